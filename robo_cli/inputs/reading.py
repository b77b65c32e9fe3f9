"""Picks a reader for each path or Python value that `score` is given, and lists the inputs.

The references come first in the list, as the first input defines the clusters to score.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from robo_cli.errors import RoboError, holding_notices, listing, notice
from robo_cli.inputs import from_files, from_lists
from robo_cli.inputs.columns import Columns, ambiguous_summary
from robo_cli.inputs.field_names import IDS, MODELS, PREDICTION, SYSTEMS
from robo_cli.inputs.files import read_documents, read_references, read_whole
from robo_cli.inputs.frames import column_names, holds_rows, is_frame, rereadable, splits_of
from robo_cli.inputs.from_files import files_in
from robo_cli.inputs.from_table import read_table
from robo_cli.inputs.join import with_system_names
from robo_cli.inputs.model import Input, bare_name
from robo_cli.inputs.spool import Spool
from robo_cli.inputs.system_names import by_system_name
from robo_cli.inputs.tables import TableSource, is_folder, is_table


class ReadOptions(NamedTuple):
    columns: Columns  # as the user named them
    kinds: Collection[str]  # those of "references" and "sources" that the metrics read
    encoding: str | None = None
    split: str | None = None


def read_values(
    summaries: Any, references: Any, sources: Any, ratings: Mapping[str, Any], options: ReadOptions
) -> list[Input]:
    """What Python gives: lists, Series, or tables."""
    summaries, references, sources = map(rereadable, (summaries, references, sources))
    named, separate = options.columns, {"references": list[Input](), "sources": list[Input]()}
    for kind, argument in ("references", references), ("sources", sources):
        if holds_rows(argument):
            separate[kind].append(_read_text_table(argument, kind, options))
        elif argument is not None:
            separate[kind].append(from_lists.read_texts(argument, kind, named.id))
    has_names = named.summaries or named.ratings
    if has_names and not holds_rows(summaries):
        raise RoboError("only a table has fields to name; with lists, `given=` takes a mapping")
    if has_names or _has_row_per_summary(summaries, named, has_references=references is not None):
        if ratings:
            raise RoboError("beside a table, `given=` takes the names of its columns")
        table = _read_summary_table(summaries, separate, options)
        systems = [with_system_names(table, from_lists.ONLY_SYSTEM, is_alone=True)]
    else:
        systems = from_lists.read_summaries(summaries, ratings, named.id)
    return [*separate["references"], *systems, *separate["sources"]]


def _has_row_per_summary(summaries: Any, named: Columns, *, has_references: bool) -> bool:
    """Whether this is a table as the command reads one, and not a column for each system."""
    if not is_frame(summaries) or splits_of(summaries):
        return holds_rows(summaries)
    names = {name.strip().lower() for name in column_names(summaries)}
    has_summary = "summary" in names or any(map(PREDICTION.fullmatch, names))
    has_systems = not names.isdisjoint((*SYSTEMS, *MODELS))
    has_ids = not names.isdisjoint((*IDS, (named.id or "id").lower()))
    return has_ids or (has_summary and (has_systems or not has_references))


def read_paths(
    summaries: Sequence[Path],
    references: Sequence[Path],
    sources: Sequence[Path],
    options: ReadOptions,
    *,
    corpus: Input | None,
    default_corpus: Callable[[], Input],
    by_line: bool,
) -> list[Input]:
    """What the command line gives: text files, folders and tables."""
    paths = by_system_name(files_in(*summaries) if by_line else summaries)
    folders = {name: path for name, path in paths.items() if is_folder(path)}
    texts = [path for path in paths.values() if not (path.is_dir() or is_table(path))]
    if texts and not by_line:
        if corpus or len(texts) < len(paths) or any(map(is_table, references)):
            raise RoboError(
                f"{texts[0]} is one text, and is given beside many; if it has a summary on each "
                "line, give --line-by-line"
            )
        return [_read_one_cluster(paths, references, sources, options.encoding)]

    spool = Spool()
    separate = {
        "references": _read_each(references, "references", options, spool, by_line=by_line),
        "sources": _read_each(sources, "sources", options, spool, by_line=by_line),
    }
    # A corpus has texts of its own, so a table's need not be there.
    table_options = _without_needs(options) if corpus else options
    systems = {}
    for name, path in paths.items():
        if path in texts:
            systems[name] = from_files.read_lines(path, "summaries", options.encoding, spool)
        elif name not in folders:
            systems[name] = _read_summary_table(path, separate, table_options)

    read = [*separate["references"], *systems.values(), *separate["sources"]]
    has_texts = any(one.has(kind) for one in read for kind in separate)
    files = files_in(*folders.values())
    if options.kinds and not (corpus or has_texts):
        corpus = _corpus_if_named(default_corpus, read, files)
    if corpus and (sources or options.columns.source):
        corpus = replace(corpus, sources=())
    leading = [corpus] if corpus else separate["references"]

    # A folder's files are named after the clusters of the first input, if there is one.
    naming = [] if options.columns.by_order else [*leading, *read]
    for name, folder in folders.items():
        clusters = naming[0] if naming else _named_after(files)
        systems[name] = from_files.read_summary_folder(folder, clusters, options.encoding, spool)
    named = [with_system_names(systems[name], name, is_alone=len(paths) == 1) for name in paths]
    if not leading and folders == paths:  # A folder cannot show that one of its files is missing.
        return [*separate["sources"], *named]
    return [*leading, *named, *separate["sources"]]


def _without_needs(options: ReadOptions) -> ReadOptions:
    return options._replace(columns=options.columns._replace(needed=()))


def _named_after(files: Sequence[Path]) -> Input:
    names = list(dict.fromkeys(map(bare_name, files)))
    return Input("the folders", len(names), ids=names)


def _read_each(
    paths: Sequence[Path], kind: str, options: ReadOptions, spool: Spool, *, by_line: bool
) -> list[Input]:
    files = files_in(*paths) if by_line else paths
    return [_read_texts(path, kind, options, spool, by_line=by_line) for path in files]


def _read_texts(
    path: Path, kind: str, options: ReadOptions, spool: Spool, *, by_line: bool
) -> Input:
    if is_folder(path):
        return from_files.read_folder(path, kind, options.encoding, spool)
    if is_table(path):
        return _read_text_table(path, kind, options)
    if not by_line:
        raise RoboError(
            f"{path} is one text, and there are many summaries; give a folder or a table of "
            f"{kind}, or --line-by-line"
        )
    return from_files.read_lines(path, kind, options.encoding, spool)


def _read_text_table(table: TableSource, kind: str, options: ReadOptions) -> Input:
    """A table of "references" or of "sources"."""
    named = options.columns
    own = named.for_texts()
    if kind == "references":
        own = own._replace(references=named.references)
    else:
        own = own._replace(source=named.source)
    name = f"the table of {kind}"
    found = read_table(table, [kind], own, options.encoding, name, split=options.split)
    columns = listing(found.columns.references) or found.columns.source
    ids = f", and the ids in {found.columns.id}" if named.id else ""
    notice(f"{found.name}: the {kind} are in {columns}{ids}")
    return found


def _read_summary_table(
    table: TableSource, separate: Mapping[str, Sequence[Input]], options: ReadOptions
) -> Input:
    """References or sources that were given `separate` are not looked for in the table."""
    named = options.columns._replace(
        references=() if separate["references"] else options.columns.references,
        source=None if separate["sources"] else options.columns.source,
    )
    kinds = {"summaries", *(kind for kind in options.kinds if not separate[kind])}
    found = read_table(table, kinds, named, options.encoding, split=options.split)
    columns = found.columns
    if separate["references"] and not named.summaries and "summary" in columns.unused:
        raise ambiguous_summary(found.name, ["summary", *columns.summaries])
    against = f" against {listing(columns.references)}" if columns.references else ""
    source = f", with {columns.source} as the source" if columns.source else ""
    notice(f"{found.name}: scoring the field {listing(columns.summaries)}{against}{source}")
    return found


def _corpus_if_named(
    read_corpus: Callable[[], Input], inputs: Sequence[Input], files: Sequence[Path]
) -> Input | None:
    """The corpus, if any of the summaries is named after one of its clusters."""
    with holding_notices() as notices:
        corpus = read_corpus()
    ids = (id for one in inputs for id in one.ids)
    has_named_file = any(from_files.cluster_of(file, corpus) for file in files)
    if not (has_named_file or any(map(corpus.find, ids))):
        return None
    for message, kind in notices:
        notice(message, kind)
    return corpus


def _read_one_cluster(
    summaries: Mapping[str, Path],
    references: Sequence[Path],
    sources: Sequence[Path],
    encoding: str | None,
) -> Input:
    """One cluster, with a text file for each system."""
    documents = tuple(d for d in read_documents(sources, encoding) if d.whole_text.strip())
    if sources and not documents:
        raise RoboError(f"there is no text in {listing(map(str, sources))}")
    return Input(
        "references",
        size=1,
        is_one_cluster=True,
        ids=["summary"],
        summaries={label: [read_whole(path, encoding)] for label, path in summaries.items()},
        references=[read_references(files_in(*references), encoding)],
        sources=[documents],
    )
