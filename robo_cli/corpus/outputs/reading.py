"""Reads what `score` is given. Every fault in it is found here, before anything is scored."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from robo_cli.corpus.catalog import Corpus, open_corpus
from robo_cli.corpus.files import gather, read_references, read_whole
from robo_cli.corpus.model import Cluster
from robo_cli.corpus.outputs import of_files, of_lists, of_tables
from robo_cli.corpus.outputs.join import Side, bare_name
from robo_cli.corpus.outputs.pairing import Outputs, Sides, clusters_of_corpus, own_clusters, pair
from robo_cli.corpus.outputs.roles import Roles, companion_rows, summary_rows, which_summary
from robo_cli.corpus.tables import Table, holds_rows, is_table
from robo_cli.documents.decoding import clean
from robo_cli.errors import RoboError, holding_notices, listing, notice

_MANY_LINES = 10


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How to read the inputs: what the user named, and what the metrics want."""

    named: Roles = field(default_factory=Roles)
    split: str | None = None
    encoding: str | None = None
    # Each of these two holds "references", "sources", both or neither.
    needed: Collection[str] = ()
    read: Collection[str] = ()


def read_values(
    summaries: Any, references: Any, sources: Any, ratings: Mapping[str, Any], how: Reading
) -> Outputs:
    """What Python gives: lists, DataFrames, or lists of mappings."""
    sides = Sides()
    for kind, given in ("references", references), ("sources", sources):
        if holds_rows(given):
            sides.named[kind].append(_read_companion_table(given, kind, sides, how))
        elif given is not None:
            sides.named[kind].append(of_lists.read_companion(given, kind))
    is_named = how.named.summaries or how.named.ratings
    if is_named and not holds_rows(summaries):
        raise RoboError("only a table has fields to name; with lists, `given=` takes a mapping")
    if is_named or of_lists.has_a_row_a_summary(summaries, has_references=references is not None):
        if ratings:
            raise RoboError("beside a table, `given=` takes the names of its columns")
        sides.add(_read_table(summaries, sides, how), of_lists.ONLY_SYSTEM)
    else:
        sides.systems = of_lists.read_systems(summaries, ratings)
    for kind in how.needed:
        if not sides.has(kind):
            raise RoboError(f"these metrics need {kind}; give them as `{kind}=`")
    clusters = own_clusters(sides, how.split)
    return pair(sides, clusters, "given", how.needed)


def read_paths(
    summaries: Sequence[Path],
    references: Sequence[Path],
    sources: Sequence[Path],
    how: Reading,
    *,
    corpus: Corpus | None = None,
    by_line: bool = False,
) -> Outputs:
    """What the command line gives: text files, folders and tables."""
    _require_fitting(summaries, references, sources, how)
    if corpus and (references or how.named.references):
        raise RoboError("give the references or a --corpus, not both")
    texts = [path for path in summaries if not (path.is_dir() or is_table(path))]
    if texts and not by_line:
        if corpus or len(texts) < len(summaries) or any(map(is_table, references)):
            raise RoboError(
                f"{texts[0]} is one text, and is given beside many; if it has a summary on each "
                "line, give --line-by-line"
            )
        return _read_texts(summaries, references, sources, how)
    sides = Sides(names_sources=bool(sources or how.named.source))
    for kind, paths in ("references", references), ("sources", sources):
        for path in [f for p in paths for f in of_files.files_in(p)] if by_line else paths:
            sides.named[kind].append(_read_companion(path, kind, sides, how, by_line=by_line))
    labels = _labelled(summaries)
    folders = {label: path for label, path in labels.items() if path.is_dir()}
    for label, path in labels.items():
        if path in texts:
            sides.systems[label] = of_files.read_lines(path, "summaries", how.encoding, sides.spool)
        elif label not in folders:
            sides.add(_read_table(path, sides, how), label, is_alone=len(labels) == 1)
    files = [file for folder in folders.values() for file in of_files.files_in(folder)]
    if not corpus and how.read and not (sides.has("references") or sides.has("sources")):
        corpus = _usual_corpus(sides, files, how)
    if corpus:
        clusters = clusters_of_corpus(corpus, how.split)
    else:
        _require_needed(summaries[0], [kind for kind in how.needed if not sides.has(kind)])
        clusters = own_clusters(sides, how.split, list(dict.fromkeys(map(bare_name, files))))
    for label, folder in folders.items():
        systems = of_files.read_systems(folder, clusters, how.encoding, sides.spool)
        sides.add(systems, label, is_alone=len(labels) == 1)
    first = [*references, *summaries][0]
    name = "references" if texts else bare_name(first.resolve()) or "summaries"
    return pair(sides, clusters, corpus.name if corpus else name, how.needed)


def _require_fitting(
    summaries: Sequence[Path], references: Sequence[Path], sources: Sequence[Path], how: Reading
) -> None:
    """Each path must exist, and an option that names a field needs a table to find it in."""
    for path in *summaries, *references, *sources:
        if str(path) != "-" and not path.exists():
            raise RoboError(f"{path} does not exist")
    named = how.named
    if named.ratings and (others := [path for path in summaries if not is_table(path)]):
        raise RoboError(f"--given reads a field beside each summary, and {others[0]} has no fields")
    for option, typed, paths in (
        ("--column", named.summaries, summaries),
        ("--system-column", named.system, summaries),
        ("--reference-column", named.references, references or summaries),
        ("--source-column", named.source, sources or summaries),
    ):
        if typed and not any(map(is_table, paths)):
            raise RoboError(f"{option} names a field of JSON, CSV or TSV, and {paths[0]} has none")
    if (sources or named.source) and "sources" not in how.read:
        notice("none of these metrics reads the sources; --metric support or novelty would")
    if (references or named.references) and "references" not in how.read:
        notice("none of these metrics reads the references")


def _require_needed(summary: Path, lacking: Sequence[str]) -> None:
    for kind in sorted(lacking):
        raise RoboError(
            f"{summary} comes with no {kind}; give --{kind[:-1]}, or a --corpus that has them"
        )


def _labelled(paths: Sequence[Path]) -> dict[str, Path]:
    """Each path by its system's name, which is its last part if that tells it from the others."""
    paths = list(dict.fromkeys(paths))
    short = [
        clean(path.resolve().name if path.is_dir() else Path(path.name.removesuffix(".gz")).stem)
        for path in paths
    ]
    return {
        name if short.count(name) == 1 else clean(path.as_posix()): path
        for name, path in zip(short, paths, strict=True)
    }


def _read_companion(path: Path, kind: str, sides: Sides, how: Reading, *, by_line: bool) -> Side:
    if path.is_dir():
        return of_files.read_folder(path, kind, how.encoding, sides.spool)
    if is_table(path):
        return _read_companion_table(path, kind, sides, how)
    if not by_line:
        raise RoboError(
            f"{path} is one text, and there are many summaries; give a folder or a table of "
            f"{kind}, or --line-by-line"
        )
    return of_files.read_lines(path, kind, how.encoding, sides.spool)


def _read_companion_table(table: Table, kind: str, sides: Sides, how: Reading) -> Side:
    name = str(table) if isinstance(table, Path) else f"the table of {kind}"
    rows = companion_rows(table, kind, how.named, how.encoding, name)
    return of_tables.read_companion(rows, kind, of_tables.ClusterRows(name, sides.spool))


def _read_table(table: Table, sides: Sides, how: Reading) -> dict[str, Side]:
    # Beside a file of references or of sources, the options that name their fields are about it.
    named = how.named._replace(
        references=() if sides.named["references"] else how.named.references,
        source=None if sides.named["sources"] else how.named.source,
    )
    read = [kind for kind in how.read if not sides.named[kind]]
    name = str(table) if isinstance(table, Path) else "the table"
    clusters = of_tables.ClusterRows(name, sides.spool)
    rows = summary_rows(table, named, read, how.encoding, name)
    systems, roles = of_tables.read_summaries(rows, clusters, sides.spool)
    for kind, side in clusters.sides.items():
        sides.found[kind].append(side)
    if not named.summaries and "summary" in (*roles.references, *roles.others):
        doubt = which_summary(name, ["summary", *roles.summaries])
        if sides.named["references"]:
            raise doubt
        sides.doubt = doubt
    against = f" against {listing(roles.references)}" if roles.references else ""
    source = f", with {roles.source} as the source" if roles.source else ""
    notice(f"{name}: scoring the field {listing(roles.summaries)}{against}{source}")
    return systems


def _usual_corpus(sides: Sides, files: Sequence[Path], how: Reading) -> Corpus | None:
    """The corpus that `evaluate` would use, if the summaries are named after its clusters."""
    with holding_notices():  # They are given if the corpus is then used.
        clusters = clusters_of_corpus(open_corpus(None, how.encoding), None)
    ids = (id for side in sides.systems.values() for id in side.ids)
    if any(of_files.cluster_of(file, clusters) for file in files) or any(map(clusters.find, ids)):
        return open_corpus(None, how.encoding)
    return None


def _read_texts(
    summaries: Sequence[Path], references: Sequence[Path], sources: Sequence[Path], how: Reading
) -> Outputs:
    """One cluster, with a text file for each system."""
    if how.split not in (None, "all"):
        raise RoboError("text files have no splits; leave --split out")
    given = {"references": references, "sources": sources}
    _require_needed(summaries[0], [kind for kind in how.needed if not given[kind]])
    files = [file for path in references for file in of_files.files_in(path)]
    wanted = read_references(files, how.encoding)
    documents = tuple(gather(sources, how.encoding))
    if "sources" in how.needed and not any(document.whole_text.strip() for document in documents):
        raise RoboError(f"there is no text in {listing(map(str, sources))}")
    made = {label: [read_whole(path, how.encoding)] for label, path in _labelled(summaries).items()}
    lines = [len(text.splitlines()) for text in (*wanted, *(text for [text] in made.values()))]
    if len(lines) > 1 and min(lines) == max(lines) >= _MANY_LINES:
        notice("each file is scored as one text; for a summary a line, give --line-by-line")
    originals = [Cluster("summary", documents)] if documents else []
    return Outputs("references", "all", ["summary"], made, [wanted], originals)
