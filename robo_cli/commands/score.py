from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from robo_cli.commands.base import command
from robo_cli.commands.help import SectionOption
from robo_cli.commands.options import (
    CORPUS_FIELDS,
    FIELD_SECTION,
    PATH,
    corpus_option,
    execution_options,
    field_options,
    setting_options,
    statistic_option,
    typed_settings,
)
from robo_cli.commands.results import execution_of, print_runs, results_format
from robo_cli.commands.terminal import stdout_to_stderr
from robo_cli.errors import RoboError, notice
from robo_cli.settings import READING, SCORING

if TYPE_CHECKING:
    from robo_cli.inputs.columns import Columns
    from robo_cli.inputs.model import Input
    from robo_cli.inputs.reading import ReadOptions

_MANY_LINES = 10


@command(common="--reference --source --line-by-line --metric --rouge-like --format --output")
@click.argument("summaries", nargs=-1, required=True, type=PATH)
@click.option(
    "--reference",
    "references",
    multiple=True,
    type=PATH,
    metavar="PATH",
    help="A reference, or a folder of them; repeatable.",
)
@click.option(
    "--source",
    "sources",
    multiple=True,
    type=PATH,
    metavar="PATH",
    help="What was summarized, for the metrics that read it; repeatable.",
)
@click.option("--line-by-line", is_flag=True, help="Each line of a text file is a summary.")
@click.option(
    "--pair-by",
    type=click.Choice(["order"], case_sensitive=False),
    help="Vouch that the rows line up. Their order is not tested, and ids do not pair them.",
)
@corpus_option
@setting_options("split", *SCORING, *READING)
@field_options("column", "system-column", *CORPUS_FIELDS)
@click.option(
    "--given",
    "ratings",
    cls=SectionOption,
    section=FIELD_SECTION,
    multiple=True,
    metavar="NAME",
    help="A rating to keep as a metric; NAME:lower if lower is better. Repeatable.",
)
@statistic_option
@results_format
@execution_options()
def score(line_by_line: bool, statistic: str | None, style: str, **options: Any) -> None:
    """Score summaries made by anything, with ROUGE or other metrics.

    SUMMARIES are text files, each with one summary or one a line; folders with a file for each
    cluster; or tables with a row for each summary. The references lie beside them,
    or come from --reference or --corpus.

    \b
    Examples:
      robo score summary.txt --reference a.txt --reference b.txt
      robo score test.hypo --reference test.target --line-by-line --rouge-like perl --rouge-stem
      robo score mine/ theirs/ --corpus rpm2 --metric rouge2 --metric rougeSU4
      robo score rated.jsonl --metric support --given consistency --output results
    """
    from robo_cli.corpus.catalog import open_corpus
    from robo_cli.inputs.columns import Columns
    from robo_cli.inputs.reading import read_paths
    from robo_cli.running.scoring import ScoreRequest, field_remedy

    ratings = [name for names in options["ratings"] for name in names.split(",")]
    request, execution = ScoreRequest(typed_settings(options), ratings), execution_of(options)
    columns = Columns.of(options)._replace(ratings=list(request.ratings))
    summaries, references = options["summaries"], options["references"]
    paths = summaries, references, options["sources"]
    read_options = request.read_options(columns)
    _require_usable_options(*paths, options["corpus"], read_options)
    corpus_columns = columns.for_texts()
    if options["corpus"]:
        corpus_columns, read_options = _give_fields_to_corpus(
            corpus_columns, read_options, summaries, options["sources"]
        )

    def read_corpus() -> Input:
        corpus = open_corpus(options["corpus"], read_options.encoding, corpus_columns)
        corpus.require_apart(execution.output)
        return corpus.as_input(request.settings.split)

    corpus = read_corpus() if options["corpus"] else None
    inputs = read_paths(
        *paths, read_options, corpus=corpus, default_corpus=read_corpus, by_line=line_by_line
    )
    if not corpus and (missing := request.missing_from(inputs)):
        remedy = " and ".join(f"--{kind.removesuffix('s')}" for kind in missing)
        raise RoboError(
            f"{summaries[0]} comes with no {' or '.join(missing)}; give {remedy}, "
            f"or a --corpus that has them{field_remedy(inputs, missing)}"
        )
    if inputs[0].is_one_cluster:
        _require_whole_texts(inputs[0], options)
    name = _corpus_name(inputs, references, options["sources"], summaries)
    with stdout_to_stderr():
        run = request.run(name, inputs, columns, execution)
    print_runs([run], style, statistic)


def _give_fields_to_corpus(
    own: Columns, options: ReadOptions, summaries: Sequence[Path], sources: Sequence[Path]
) -> tuple[Columns, ReadOptions]:
    """The references' field is the corpus's. So is the sources', unless another input has it."""
    from robo_cli.inputs.tables import has_field, is_table

    named = options.columns
    own, named = own._replace(references=named.references), named._replace(references=())
    if (source := named.source) and not sources:
        tables = filter(is_table, summaries)
        if not any(has_field(table, source, options.encoding) for table in tables):
            own, named = own._replace(source=source), named._replace(source=None)
    return own, options._replace(columns=named)


def _require_usable_options(
    summaries: Sequence[Path],
    references: Sequence[Path],
    sources: Sequence[Path],
    corpus: str | None,
    options: ReadOptions,
) -> None:
    """Each path must exist, and an option that names a field needs a table to find it in."""
    from robo_cli.inputs.tables import is_table

    named, every = options.columns, [*summaries, *references, *sources]
    if absent := [path for path in every if str(path) != "-" and not path.exists()]:
        raise RoboError(f"{absent[0]} does not exist")
    if corpus and references:
        raise RoboError("give the references or a --corpus, not both")
    if named.ratings and (others := [path for path in summaries if not is_table(path)]):
        raise RoboError(f"--given reads a field beside each summary, and {others[0]} has no fields")
    for option, typed, paths in (
        ("--column", named.summaries, summaries),
        ("--system-column", named.system, summaries),
        ("--reference-column", named.references and not corpus, references or summaries),
        ("--source-column", named.source and (sources or not corpus), sources or summaries),
        ("--id-column", named.id and not corpus, every),
    ):
        if typed and not any(map(is_table, paths)):
            raise RoboError(f"{option} names a field of a table, and {paths[0]} has none")
    if (sources or named.source) and "sources" not in options.kinds:
        notice("none of these metrics reads the sources; --metric support or novelty would")
    if (references or named.references) and "references" not in options.kinds:
        notice("none of these metrics reads the references")


def _require_whole_texts(cluster: Input, options: dict[str, Any]) -> None:
    """Files that all have the same many lines most likely hold a summary on each."""
    if options["split"] not in (None, "all"):
        raise RoboError("text files have no splits; leave --split out")
    texts = [*cluster.references[0], *(text for [text] in cluster.summaries.values())]
    [lines, *others] = {len(text.splitlines()) for text in texts}
    if len(texts) > 1 and not others and lines >= _MANY_LINES and not options["sentences"]:
        raise RoboError(
            f"every file has {lines:,} lines. If each line is a summary, give --line-by-line; "
            "if each file is one, give --sentences auto"
        )


def _corpus_name(
    inputs: Sequence[Input],
    references: Sequence[Path],
    sources: Sequence[Path],
    summaries: Sequence[Path],
) -> str:
    """The name that the results are stored under, which other systems' runs must share."""
    from robo_cli.inputs.model import bare_name

    if inputs[0].tasks:
        return inputs[0].name
    has_lines = any(one.summaries and one.is_line_file for one in inputs)
    paths = [*references, *(sources if has_lines else summaries)]
    if inputs[0].is_one_cluster or not paths or str(paths[0]) == "-":
        return "references"
    return bare_name(Path(os.path.abspath(paths[0]))) or "summaries"  # noqa: PTH100
