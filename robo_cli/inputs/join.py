"""Joins inputs into one, which has every system's summary of each cluster to score."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain, product
from typing import Any, NamedTuple

from robo_cli.errors import RoboError, listing, notice
from robo_cli.inputs import pairing
from robo_cli.inputs.columns import Columns, ambiguous_summary
from robo_cli.inputs.field_names import SEED
from robo_cli.inputs.model import TEXT_KINDS, Input
from robo_cli.inputs.order_fields import have_same_texts, no_shared_id, require_agreeing_fields
from robo_cli.inputs.order_texts import require_matching_texts
from robo_cli.inputs.repeats import require_distinct_inputs
from robo_cli.inputs.splits import choose_split, notice_split, rows_by_split
from robo_cli.inputs.spool import MISSING, Spool, SpooledList, empty_rows
from robo_cli.text.numbering import count_each


class _Chosen(NamedTuple):
    """The clusters to score, as rows of the input that defines them."""

    main: Input
    rows: Sequence[int]
    names: Sequence[str]
    split: str
    title: str  # what messages call them


def join(
    inputs: Sequence[Input], split: str | None, needed: Collection[str], named: Columns
) -> tuple[Input, str]:
    """The joined input, and its split. The first input lists the clusters to score.

    `needed` has those of "references" and "sources" that every cluster must have.
    """
    main, split, rows = _choose_clusters(inputs, split)
    title = main.name if split == "all" else f"{main.name}'s {split} split"
    names = [main.names[row] for row in rows] if len(rows) < main.size else main.names
    if named.by_order and len(set(names)) < len(names):
        names = [str(row + 1) for row in rows]
    pairing.require_distinct(main, names if main.ids else ())
    chosen = _Chosen(main, rows, names, split, title)
    aligned = [_align(one, chosen, by_order=named.by_order) for one in inputs]
    if not named.by_order:
        require_agreeing_fields(aligned, main)
    joined = Input(
        main.name,
        len(rows),
        ids=names,
        summaries=_summaries(aligned, names, title),
        references=_merge_texts(aligned, "references", names) or [()] * len(rows),
        sources=_merge_texts(aligned, "sources", names),
        tasks=next((one.tasks for one in aligned if one.tasks), ()),
        fields=kept_fields(aligned, named.kept),
    )
    joined.ratings = {
        system: {
            name: values for one in aligned for name, values in one.ratings.get(system, {}).items()
        }
        for system in joined.summaries
    }
    joined.source_lengths = _source_lengths(joined, aligned)
    for kind in needed:
        _require_texts(joined, kind, aligned)
    if not named.by_order:
        require_distinct_inputs(aligned)
        _require_matching_texts(aligned, main)
    return joined, split


def _choose_clusters(
    inputs: Sequence[Input], asked: str | None
) -> tuple[Input, str, Sequence[int]]:
    """The input that defines the clusters, the split to score, and that split's rows."""
    first = inputs[0]
    asked = asked or next((one.split for one in inputs if one.split), None)
    with_splits = next((one for one in inputs if _decides_split(one, first, asked)), first)
    # A table of summaries is scored whole, unless it holds training data.
    if with_splits.summaries and "train" not in with_splits.splits:
        asked = asked or "all"
    split = choose_split(with_splits.name, with_splits.splits, asked)
    if split != "all":
        if not (asked or with_splits.tasks):  # A corpus is expected to have other splits.
            notice_split(with_splits.name, split)
        return with_splits, split, rows_by_split(with_splits.splits)[split]
    if first.splits and not first.summaries:
        return first, split, rows_by_split(first.splits)[split]
    # Blank lines at the end of a file are records only if another input has text there.
    size = min(first.size, max(one.size - one.trailing_blanks for one in inputs))
    if not size:
        raise RoboError(f"{first.name} is empty")
    return first, split, range(size)


def _decides_split(source: Input, first: Input, asked: str | None) -> bool:
    """Sources that have a row for each cluster are used whole, unless a split was asked for."""
    only_has_sources = source is not first and not source.summaries and not source.references
    return bool(source.splits) and not (
        only_has_sources and source.size == first.size and not asked
    )


def _align(other: Input, chosen: _Chosen, *, by_order: bool) -> Input:
    """The input's record for each of the chosen clusters."""
    main, rows, names, split, title = chosen
    if other is main:
        return main.take(rows)
    own: Sequence[int] = range(other.size)
    if other.splits and split != "all":
        own = rows_by_split(other.splits).get(split, [])
    if by_order or not pairing.pairs_by_id(other, main):
        if not by_order:
            pairing.require_order(other, main, title)
        return other.take(pairing.rows_by_order(other, own, main, rows, title))
    paired = pairing.rows_by_id(other, own, main, names)
    if other.summaries and own and all(row == MISSING for row in paired):
        raise no_shared_id(other, main, title)
    if other.summaries and paired != own and (unpaired := sorted(set(own).difference(paired))):
        extra = listing(other.ids[row] for row in unpaired)
        if main.summaries:
            raise RoboError(f"{title} has nothing for cluster {extra} of {other.name}")
        notice(f"not scored, as outside {title} (see `split=`): {extra} of {other.name}")
    return other.take(paired)


def _require_matching_texts(aligned: Sequence[Input], main: Input) -> None:
    """Test each system against each input of texts that it is paired with by order."""
    # Lists come from a program, such as a training loop, which must never be stopped.
    systems = [one for one in aligned if one.summaries and not one.is_plain_list]
    for kind in TEXT_KINDS:
        with_texts = [one for one in aligned if one.has(kind)]
        separate = [one for one in with_texts if not one.summaries]
        for system, texts in product(systems, separate or with_texts[:1]):
            if _is_paired_by_order(system, texts, main):
                require_matching_texts(system, texts, kind)


def _is_paired_by_order(system: Input, texts: Input, main: Input) -> bool:
    """Whether neither ids nor texts of their own tie these summaries to those texts."""
    if pairing.pairs_by_id(system, main) and pairing.pairs_by_id(texts, main):
        return False
    if system is texts:  # One system's rows may hold the texts of all.
        return bool(system.columns.system) and len(system.summaries) > 1
    return not have_same_texts(system, texts)


def _summaries(inputs: Sequence[Input], names: Sequence[str], title: str) -> dict[str, Any]:
    """Every system must have every summary, so that no mean is over fewer clusters."""
    summaries = {}
    for system, column in chain.from_iterable(one.summaries.items() for one in inputs):
        if system in summaries:
            raise RoboError(f"two systems are named {system}; rename one")
        if missing := [names[row] for row in empty_rows(column)]:
            raise RoboError(f"{system} has no summary for cluster {listing(missing)} of {title}")
        summaries[system] = column
    return summaries


def _merge_texts(inputs: Sequence[Input], kind: str, names: Sequence[str]) -> Sequence[Any]:
    """Each cluster's references or sources.

    The texts of inputs that hold no summaries are added together. Where those inputs have none,
    the texts beside the summaries are used, and every system's must be the same.
    """
    with_texts = [one for one in inputs if one.has(kind)]
    if len(with_texts) <= 1:
        return getattr(with_texts[0], kind) if with_texts else ()
    separate_columns = [getattr(one, kind) for one in with_texts if not one.summaries]
    tables = [one for one in with_texts if one.summaries]
    merged, differ, overlap = SpooledList(Spool()), False, False
    for row, name in enumerate(names):
        separate = tuple(chain.from_iterable(column[row] for column in separate_columns))
        beside = [texts for one in tables if (texts := getattr(one, kind)[row])]
        if len({tuple(sorted(texts)) for texts in beside}) > 1:
            raise RoboError(f"{listing(one.name for one in tables)} give {name} other {kind}")
        if separate and beside:
            differ, overlap = True, overlap or not set(separate).isdisjoint(beside[0])
        merged.append(separate or (beside[0] if beside else ()))
    if kind == "references" and differ and not overlap:
        columns = tables[0].columns
        if "summary" in columns.references:  # Then `summary` may not be the reference.
            raise ambiguous_summary(tables[0].name, ["summary", *columns.summaries])
        notice(f"the references of {with_texts[0].name} are used, not those beside the summaries")
    return merged


def _source_lengths(joined: Input, inputs: Sequence[Input]) -> Sequence[int]:
    """A table has counted its sources' words, even if no metric reads the sources."""
    with_sources = [one for one in inputs if one.has("sources")]
    counted = [one.source_lengths for one in with_sources or inputs if one.source_lengths]
    if counted and len(with_sources) <= 1:
        return counted[0]
    return [sum(count_each([source.text for source in sources])) for sources in joined.sources]


def kept_fields(inputs: Sequence[Input], kept: Collection[str]) -> dict[str, Any]:
    fields = {}
    for name in (name.strip().lower() for name in kept):
        columns = [list(one.fields[name]) for one in inputs if name in one.fields]
        if not columns:
            raise RoboError(f"`keep_column=` names {name}, and no input has a value in that field")
        if any(column != columns[0] for column in columns):
            raise RoboError(f"the inputs disagree on {name}, so it cannot be kept for a cluster")
        fields[name] = columns[0]
    return fields


def _require_texts(joined: Input, kind: str, inputs: Sequence[Input]) -> None:
    column = getattr(joined, kind)
    rows = empty_rows(column) if column else range(joined.size)
    if not (names := listing(joined.ids[row] for row in rows)):
        return
    if files := [one.name for one in inputs if one.is_line_file and getattr(one, kind)]:
        raise RoboError(f"line {names} of {listing(files)} is empty")
    remedy = "; give --source" if joined.tasks and kind == "sources" else ""
    raise RoboError(f"cluster {names} has no {kind}{remedy}")


def with_system_names(source: Input, label: str, *, is_alone: bool) -> Input:
    """A system with no name of its own takes the label of its file or folder."""

    def name_of(own: str) -> str:
        if not own or own.startswith(f"{SEED}="):
            return f"{label} {own}".strip()
        return own if is_alone else f"{label}: {own}"

    return replace(
        source,
        summaries={name_of(own): column for own, column in source.summaries.items()},
        ratings={name_of(own): columns for own, columns in source.ratings.items()},
    )
