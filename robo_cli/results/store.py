"""Puts a run on disk, and decides whether it may replace the one that is there."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from robo_cli import __version__
from robo_cli.errors import RoboError, listing, notice
from robo_cli.results.loading import FILES, FORMAT, DamagedRunError, describe, stored_lines
from robo_cli.results.run import Run, SystemScores
from robo_cli.settings import Settings
from robo_cli.text.safety import json_text, write_csv
from robo_cli.writing import locked, require_writable, settled, unedited, writing

PAGE = "report.html"

# A cluster's references, and each system's line of summaries.jsonl.
ClusterTexts = tuple[Sequence[str], Sequence[dict[str, Any]]]


class RunRequest(NamedTuple):
    """What a run was asked to do, apart from its text. An equal request may replace its results."""

    settings: dict[str, Any]
    systems: list[str]
    # The versions of the user's functions, and checksums of what methods read beyond the corpus.
    fingerprints: list[Any]
    scored_only: bool

    @property
    def is_unversioned(self) -> bool:
        """Whether one of the user's functions declares no version."""
        return None in self.fingerprints[0]


@cache
def versions() -> dict[str, str]:
    """Those of robo and of each library that it needs."""
    import re
    from importlib.metadata import distributions, requires

    needed = (line for line in requires("robo-cli") or () if "extra ==" not in line)
    names = sorted(re.split(r"[^\w.-]", line)[0] for line in needed)
    found = {name: library.version for name in names for library in distributions(name=name)}
    return {"robo": __version__} | found


def require_storable(preferred: Path, request: RunRequest, *, force: bool) -> None:
    """Refuse, before any work is done, a run that could not be saved."""
    with settled(preferred.parent):
        _choose_folder(preferred, request, force=force)


def _choose_folder(preferred: Path, request: RunRequest, *, force: bool) -> Path:
    """The folder for a run. Outside summaries by other systems get a new folder, with a number."""
    for number in count(1):
        folder = preferred if number == 1 else preferred.with_name(f"{preferred.name}-{number}")
        earlier = _describe_earlier(folder, force=force)
        if not earlier or not request.scored_only:
            break
        if {system["name"] for system in earlier["systems"]} == set(request.systems):
            break
    if earlier and not force and (cause := _how_request_differs(earlier, request)):
        raise _occupied(folder, cause)
    require_writable(folder, FILES, force=force, inherit=_holds_run(folder, earlier, force))
    return folder


def _describe_earlier(folder: Path, *, force: bool) -> dict[str, Any] | None:
    """The description of the run in this folder. Under `force`, a damaged run has none."""
    try:
        return describe(folder)
    except DamagedRunError:
        if force:
            return None
        raise


def _holds_run(folder: Path, earlier: dict[str, Any] | None, force: bool) -> bool:
    """Under `force`, a folder with these two files holds a run, however damaged it is."""
    files = folder / "run.json", folder / "scores.csv"
    return bool(earlier) or (force and all(file.is_file() for file in files))


def _how_request_differs(earlier: dict[str, Any], request: RunRequest) -> str | None:
    """A setting that the earlier run did not know of counts as having had its default."""
    before = _comparable(Settings().record() | earlier["settings"])
    now = _comparable(request.settings)
    if changed := [name for name in now if before[name] != now[name]]:
        return f"settings ({listing(changed)})"
    if sorted(system["name"] for system in earlier["systems"]) != sorted(request.systems):
        return "settings"
    known = earlier.get("fingerprints")
    if known is not None and known != json.loads(json.dumps(request.fingerprints)):
        return "versions of your functions, or of other data"
    return None


def _comparable(settings: dict[str, Any]) -> dict[str, Any]:
    """The settings that can change a score. Vectors are compared by their checksum instead."""
    comparable = {name: value for name, value in settings.items() if name != "rouge-engine"}
    if "vectors" in settings:
        comparable["vectors"] = settings["vectors"] is not None
    return comparable


def _results_differ(earlier: dict[str, Any], run: Run, request: RunRequest) -> bool:
    """Whether the texts have changed, or what a function with no version makes of them."""
    before = {system["name"]: system for system in earlier["systems"]}
    for system in run.systems:
        old = before[system.name]
        if request.is_unversioned and old["scoring"] != system.scoring:
            return True
        if (request.scored_only or request.is_unversioned) and old["checksum"] != system.checksum:
            return True
        for metric in system.scoring.keys() & old["scoring"].keys():
            if old["scoring"][metric].get("references") != system.scoring[metric].get("references"):
                return True
    # Format 1's checksum of the documents missed some changes, so it is not compared.
    return bool(earlier["format"] > 1 and earlier["corpus"]["checksum"] != run.corpus.checksum)


def _lost_fields(folder: Path, run: Run) -> list[str]:
    """The stored fields for which this run has other values, or none."""
    rows = {cluster: row for row, cluster in enumerate(run.clusters)}
    lost: dict[str, None] = {}
    for line in stored_lines(folder, "references.jsonl"):
        if "fields" not in line:  # Either every line has them, or none.
            break
        for name, value in line["fields"].items():
            if name not in run.fields or run.fields[name][rows[line["cluster"]]] != value:
                lost[name] = None
    return list(lost)


def _occupied(folder: Path, cause: str) -> RoboError:
    return RoboError(
        f"{folder} holds the results of other {cause}; replace them with `force=`, "
        "or give another `output=`"
    )


def save(
    run: Run, texts: Iterable[ClusterTexts], preferred: Path, request: RunRequest, *, force: bool
) -> None:
    # The two folders above may hold figures and a report that this run outdates.
    with settled(preferred.parent.parent), locked(preferred.parent):
        folder = _choose_folder(preferred, request, force=force)
        earlier = _describe_earlier(folder, force=force)
        holds_run = _holds_run(folder, earlier, force)
        if earlier and not force and _results_differ(earlier, run, request):
            raise _occupied(folder, "functions or data" if request.is_unversioned else "data")
        if earlier and not force and (lost := _lost_fields(folder, run)):
            raise RoboError(
                f"{folder} holds the field {listing(lost)}, which this run would drop or change; "
                "give `keep_column=` as before, or replace it with `force=`"
            )
        with writing(folder, FILES, force=force, inherit=holds_run) as draft:
            with _open(draft.folder / "scores.csv") as file:
                write_csv(file, run.rows())
            description = _description(run, request, _write_texts(run, texts, draft.folder))
            (draft.folder / "run.json").write_bytes(f"{description}\n".encode())
            if has_changed := holds_run and earlier != json.loads(description):
                draft.outdated.extend(_outdated(folder))
        run.folder = folder
        if has_changed:
            _notice_outdated(draft.outdated, folder)


def _open(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", newline="")


def _write_texts(run: Run, texts: Iterable[ClusterTexts], draft: Path) -> dict[str, str]:
    """Returns each cluster's language."""
    languages: dict[str, str] = {}
    with _open(draft / "summaries.jsonl") as made, _open(draft / "references.jsonl") as wanted:
        for number, (references, summaries) in enumerate(texts):
            cluster = run.clusters[number]
            languages[cluster] = summaries[0]["language"]
            line: dict[str, Any] = {"cluster": cluster, "references": references}
            if run.fields:
                line["fields"] = {name: values[number] for name, values in run.fields.items()}
            if run.source_lengths:
                line["source_words"] = run.source_lengths[number]
            print(json_text(line), file=wanted)
            for system, summary in zip(run.systems, summaries, strict=True):
                print(json_text({"system": system.name, "cluster": cluster} | summary), file=made)
    return languages


def _description(run: Run, request: RunRequest, languages: dict[str, str]) -> str:
    description = {
        "format": FORMAT,
        "name": run.name,
        "corpus": run.corpus._asdict(),
        "settings": run.settings,
        "scored_only": run.scored_only,
        "axes": run.axes,
        "metrics": {name: scale._asdict() for name, scale in run.metrics.items()},
        "systems": list(map(_system_record, run.systems)),
        "languages": languages,
        "fingerprints": request.fingerprints,
        "versions": versions(),
    }
    return json_text(description, indent=1)


def _system_record(system: SystemScores) -> dict[str, Any]:
    names = ["name", "point", "signature", "ceiling", "scoring", "budget", "checksum"]
    if system.ceiling:
        names.append("maximizes")
    return {name: getattr(system, name) for name in names}


def _outdated(folder: Path) -> list[Path]:
    """Figures and pages that show the earlier results go, unless someone has edited them."""
    outdated = [folder / name for name in unedited(folder) if name not in FILES]
    for above in folder.parent, folder.parent.parent:
        outdated += [above / name for name in unedited(above) if _shows_runs_below(name)]
    return outdated


def _notice_outdated(removed: Sequence[Path], folder: Path) -> None:
    if removed:
        notice(f"removed, as they showed the earlier results: {listing(map(str, removed))}")
    drawn = (".png", ".svg", ".pdf", ".html")
    if left := [path.name for path in sorted(folder.iterdir()) if path.suffix in drawn]:
        notice(f"{listing(left)} in {folder} may still show the earlier results")


def _shows_runs_below(name: str) -> bool:
    return name == PAGE or name.startswith(("together-", "correlations-"))
