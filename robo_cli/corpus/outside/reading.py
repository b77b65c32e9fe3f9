"""Chooses how to read what `robo score` is given."""

from robo_cli.corpus.outside.pairing import of_many
from robo_cli.corpus.outside.task import Inputs, Task
from robo_cli.corpus.outside.texts import of_lines, of_texts
from robo_cli.corpus.tables import is_table
from robo_cli.errors import RoboError, notice


def read_task(inputs: Inputs, *, by_line: bool) -> Task:
    if (inputs.references or inputs.reference_columns) and inputs.corpus:
        raise RoboError("give the references or a --corpus, not both")
    companions = *inputs.references, *inputs.sources
    for path in *inputs.summaries, *companions:
        if str(path) != "-" and not path.exists():
            raise RoboError(f"{path} does not exist")
    many = [path for path in inputs.summaries if path.is_dir() or is_table(path)]
    texts = [path for path in inputs.summaries if path not in many]
    _refuse_idle_fields(inputs)
    _notice_unread(inputs)
    if many and texts:
        raise RoboError(f"{texts[0]} is one text and {many[0]} holds many; score them apart")
    if many:
        if by_line:
            raise RoboError(f"--line-by-line is for text files, which {many[0]} is not")
        if single := [path for path in companions if not (path.is_dir() or is_table(path))]:
            raise RoboError(
                f"{many[0]} holds many summaries and {single[0]} is one text; "
                "give a folder or a table with one for each cluster"
            )
        return of_many(inputs)
    if tables := [
        path for path in (companions if by_line else inputs.references) if is_table(path)
    ]:
        raise RoboError(f"{tables[0]} is a table; give it as --corpus, with --line-by-line")
    if inputs.corpus and not by_line:
        raise RoboError(
            f"{texts[0]} is one text, and a corpus has many clusters; "
            "give --line-by-line, or else --reference FILE"
        )
    if inputs.split and not inputs.corpus and inputs.split != "all":
        raise RoboError("text files have no splits; leave --split out")
    return of_lines(inputs) if by_line else of_texts(inputs)


def _refuse_idle_fields(inputs: Inputs) -> None:
    """An option that names a field needs a table to find it in."""
    if inputs.given and (others := [path for path in inputs.summaries if not is_table(path)]):
        raise RoboError(f"--given reads a field beside each summary, and {others[0]} has no fields")
    for option, typed, paths in (
        ("--column", inputs.columns, inputs.summaries),
        ("--reference-column", inputs.reference_columns, inputs.references or inputs.summaries),
        ("--source-column", inputs.source_column, inputs.sources or inputs.summaries),
    ):
        if typed and not any(map(is_table, paths)):
            raise RoboError(f"{option} names a field of JSON, CSV or TSV, and {paths[0]} has none")


def _notice_unread(inputs: Inputs) -> None:
    if (inputs.sources or inputs.source_column) and "sources" not in inputs.read:
        notice("none of these metrics reads the sources; --metric support or novelty would")
    if (inputs.references or inputs.reference_columns) and "references" not in inputs.read:
        notice("none of these metrics reads the references")
