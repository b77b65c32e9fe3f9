"""Pairs many summaries with their clusters. Every fault is found here, before any is scored."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from robo_cli.corpus.catalog import Corpus, open_corpus
from robo_cli.corpus.model import Cluster
from robo_cli.corpus.outside import fields
from robo_cli.corpus.outside.names import Names, bare_name, files_in
from robo_cli.corpus.outside.spool import Spooled
from robo_cli.corpus.outside.submissions import Places, Submissions
from robo_cli.corpus.outside.task import Columns, Inputs, Task
from robo_cli.corpus.records import split_name
from robo_cli.errors import RoboError, holding_notices, listing, notice

_OPTIONS = {"references": "--reference", "sources": "--source"}


class _Selection(NamedTuple):
    """The clusters to score, among all that there are."""

    corpus: str
    split: str
    ids: list[str]
    all_ids: list[str]


def of_many(inputs: Inputs) -> Task:
    found = Submissions(inputs)
    corpus = _corpus(found)
    if corpus:
        names = _names_in(corpus)
        chosen = _Selection(corpus.name, *corpus.select(inputs.split), list(names.ids))
    else:
        chosen = _own_selection(found)
        names = Names(chosen.all_ids, {})
    found.read_folders(names)
    own_names = {system: _own_names(found, system, chosen, names) for system in found.summaries}
    places = {
        system: [found.summaries[system][name] for name in own] for system, own in own_names.items()
    }
    row_names = next(iter(own_names.values()))  # What lies beside the summaries goes by these.
    if corpus:
        clusters = _of_corpus(found, corpus, chosen.split, row_names)
    else:
        clusters = _of_submissions(found, chosen.ids, row_names)
    _say_fields(found, from_corpus=bool(corpus))
    summaries = {system: Spooled[str](found.spool, own) for system, own in places.items()}
    given = {
        name: [[found.ratings[name][place] for place in own] for own in places.values()]
        for name in inputs.given
    }
    return Task(chosen.corpus, chosen.split, clusters, summaries, found.spool.size, given)


def _corpus(found: Submissions) -> Corpus | None:
    """The one that was named, or the usual one if the summaries come with nothing and fit it."""
    inputs = found.inputs
    if not inputs.corpus:
        comes_with_text = found.references or found.documents or inputs.references or inputs.sources
        if comes_with_text or not inputs.read or not _fits_usual_corpus(found):
            return None
    corpus = open_corpus(inputs.corpus, inputs.encoding)
    corpus.require_apart(inputs.output)
    return corpus


def _fits_usual_corpus(found: Submissions) -> bool:
    with holding_notices():  # They are given if the corpus is then used.
        names = _names_in(open_corpus(None, found.inputs.encoding))
    ids = (id for places in found.summaries.values() for id in places)
    return any(map(names.split, _files_in_folders(found.inputs))) or any(map(names.find, ids))


def _names_in(corpus: Corpus) -> Names:
    aliases = {entry.id: entry.alias for entry in corpus.entries()}
    return Names(aliases, {alias: id for id, alias in aliases.items() if alias})


def _files_in_folders(inputs: Inputs) -> list[Path]:
    return [file for path in inputs.summaries if path.is_dir() for file in files_in(path)]


def _own_selection(found: Submissions) -> _Selection:
    inputs = found.inputs
    if inputs.references:
        ids = list(found.references)
    elif inputs.sources and not found.summaries:
        ids = list(found.documents)
    elif found.summaries:
        ids = list(dict.fromkeys(id for places in found.summaries.values() for id in places))
    else:
        ids = list(dict.fromkeys(map(bare_name, _files_in_folders(inputs))))
    first = inputs.references[0] if inputs.references else inputs.summaries[0]
    if not ids:
        raise RoboError(f"{first} holds no reference or source to score against")
    split = split_name(inputs.split) if inputs.split else _usual_split(set(found.splits.values()))
    chosen = ids if split == "all" else [id for id in ids if found.splits.get(id) == split]
    if not chosen:
        remedy = "leave --split out" if inputs.split else "to score it, give --split train"
        raise RoboError(f"no row of {first} is in the split {split}; {remedy}")
    return _Selection(bare_name(first.resolve()) or "summaries", split, chosen, ids)


def _usual_split(splits: set[str]) -> str:
    """Training data is never scored unasked."""
    if "train" not in splits:
        return "all"
    return "dev" if "dev" in splits and "test" not in splits else "test"


def _own_names(found: Submissions, system: str, chosen: _Selection, names: Names) -> list[str]:
    """The name under which the system has its summary of each chosen cluster."""
    own, where = found.summaries[system], f"{chosen.corpus}'s {chosen.split} split"
    if system not in found.named and (found.inputs.corpus or found.inputs.references):
        ids = chosen.ids if len(own) == len(chosen.ids) else chosen.all_ids
        if len(own) != len(ids):
            raise RoboError(
                f"{system} has {len(own):,} summaries with no `id`, "
                f"and {where} has {len(chosen.ids):,} clusters"
            )
        notice(f"rows with no `id` are paired with those of {chosen.corpus} by their order")
    else:
        ids = [names.find(name) or name for name in own]
    by_id = dict(zip(ids, own, strict=True))
    if len(by_id) < len(own):
        doubled = next(name for id, name in zip(ids, own, strict=True) if by_id[id] != name)
        raise RoboError(f"{system} has several summaries for the cluster of {doubled}")
    if missing := [id for id in chosen.ids if id not in by_id]:
        remedy = "" if found.references else "; are --corpus and --split right?"
        raise RoboError(
            f"{system} has no summary for cluster {listing(missing)} of {where}{remedy}"
        )
    if len(own) > len(chosen.ids):
        extra = sorted(by_id.keys() - set(chosen.ids))
        notice(f"not scored, as outside {where} (see --split): {listing(extra)} of {system}")
    return [by_id[id] for id in chosen.ids]


def _of_submissions(found: Submissions, ids: list[str], row_names: list[str]) -> Columns:
    inputs, nothing = found.inputs, found.spool.put(())

    def column(kind: str, places: Places, keys: list[str]) -> Sequence[Any]:
        if kind in inputs.needed and not places:
            raise RoboError(
                f"{inputs.summaries[0]} comes with no {kind}; "
                f"give {_OPTIONS[kind]}, or a --corpus that has its clusters"
            )
        if kind in inputs.needed and (bare := [key for key in keys if key not in places]):
            raise RoboError(f"cluster {listing(bare)} has no {kind}")
        if not places:
            return [()] * len(keys)
        return Spooled(found.spool, [places.get(key, nothing) for key in keys])

    references = column("references", found.references, ids)
    documents = column("sources", found.documents, ids if inputs.sources else row_names)
    return Columns(ids, references, documents)


def _of_corpus(
    found: Submissions, corpus: Corpus, split: str, row_names: list[str]
) -> Sequence[Cluster]:
    """The corpus's clusters. What it lacks may lie beside the summaries."""
    inputs, spool, places = found.inputs, found.spool, []
    agree = overruled = False
    clusters = corpus.clusters(split, need_documents=False, need_references=False)
    for cluster, name in zip(clusters, row_names, strict=True):
        beside = spool.get(found.references[name]) if name in found.references else ()
        agree |= not set(beside).isdisjoint(cluster.references)
        overruled |= bool(beside and cluster.references)
        documents = cluster.documents
        if inputs.sources or inputs.source_column or not documents:
            place = found.documents.get(cluster.id if inputs.sources else name)
            documents = () if place is None else spool.get(place)
        cluster = replace(cluster, references=cluster.references or beside, documents=documents)
        _require_inputs(cluster, corpus.name, inputs)
        places.append(spool.put(cluster))
    if overruled and not agree:
        _refuse_doubtful_gold(found)
        notice(f"the references of {corpus.name} are used, not those beside the summaries")
    return Spooled(spool, places)


def _refuse_doubtful_gold(found: Submissions) -> None:
    """`summary` was taken for the reference. If the corpus has others, it may be the prediction."""
    for path, chosen in found.fields.items():
        if chosen.references == ("summary",) and not found.inputs.columns:
            keys = "summary", *chosen.summaries
            raise fields.which(path, keys, "the summary to score", "--column")


def _require_inputs(cluster: Cluster, corpus: str, inputs: Inputs) -> None:
    if "references" in inputs.needed and not cluster.references:
        raise RoboError(f"cluster {cluster.id} of {corpus} has no references")
    if "sources" in inputs.needed and not any(map(str.strip, cluster.texts)):
        raise RoboError(f"cluster {cluster.id} of {corpus} has no documents; give --source")


def _say_fields(found: Submissions, *, from_corpus: bool) -> None:
    for path, chosen in found.fields.items():
        message = f"{path}: scoring the field {listing(chosen.summaries)}"
        if chosen.references and not from_corpus:
            message += f" against {listing(chosen.references)}"
        if chosen.source:
            message += f", with {chosen.source} as the source"
        notice(message)
