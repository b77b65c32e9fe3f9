"""Options that commands share. Those of settings are made from robo_cli.settings."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from robo_cli.commands.help import SectionOption
from robo_cli.commands.terminal import stdout_to_stderr
from robo_cli.errors import RoboError
from robo_cli.metrics import METRICS
from robo_cli.metrics.rouge import STATISTICS
from robo_cli.settings import READING, SCORING, SETTINGS, SUMMARIZING, names_in
from robo_cli.settings.parsers import SWITCH, Parser, choice
from robo_cli.summarizers import TABLES

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Command], Command]

WEIGHING, COMPARING = names_in("terms"), names_in("measure")
EVALUATING = (*SUMMARIZING, *SCORING, *names_in("corpus"), *READING)

PATH = click.Path(path_type=Path)

# These settings take a name from a table, or the user's own function.
_NAMES: dict[str, Collection[str]] = {**TABLES, "metric": [*METRICS, "all"], "checker": ["nli"]}
# Help lists a setting in the first section that has it.
_SECTIONS = {
    "Comparing sentences": (*COMPARING, *WEIGHING),
    "Choosing sentences": SUMMARIZING,
    "Scoring": SCORING,
    "Reading": READING,
}
FIELD_SECTION = "Fields of a table, by name or by a path such as doc.texts.0"
# Each option's help, and whether it is repeatable.
_FIELDS = {
    "column": ("The summary to score; repeat it for several systems.", True),
    "reference-column": ("A reference; repeatable.", True),
    "source-column": ("What is summarized.", False),
    "system-column": ("The name of each row's system; repeatable.", True),
    "id-column": ("The name of each row's cluster, by which tables are paired.", False),
    "keep-column": ("A field to store with the results, for compare --by; repeatable.", True),
    "lists": ("What a list in a cell is, where its field's name does not say.", False),
}
CORPUS_FIELDS = ("source-column", "reference-column", "id-column", "lists")


class ParsedValue(click.ParamType[Any]):
    def __init__(self, parser: Parser, names: Sequence[str] = ()) -> None:
        self.parser, self.name, self.names = parser, parser.metavar, names or parser.choices

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            if param and param.name == "metric":
                value = list(map(_loaded, value.split(",")))
            elif param and param.name in _NAMES:
                value = _loaded(value)
            return self.parser.parse(value)
        except RoboError as error:
            self.fail(str(error), param, ctx)

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return [CompletionItem(name) for name in self.names if name.startswith(incomplete)]


def _loaded(name: str) -> Any:
    """The name, or the function that it stands for. Only the command line loads code."""
    if ":" not in name:
        return name
    from robo_cli.user_code import load_function

    with stdout_to_stderr():
        return load_function(name.strip())


def option_group(*options: Decorator[Any]) -> Decorator[Any]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def setting_options(
    *names: str,
    repeated: Collection[str] = (),
    defaults: Mapping[str, Any] = {},
    without: Collection[str] = (),
) -> Decorator[Any]:
    """An option per setting. One that is left out is None, so that a config's value stands.

    `without` has the names of a table that this command refuses, and so does not offer.
    """
    options = []
    for name in names:
        setting = SETTINGS[name]
        parser = setting.parser
        offered = [value for value in _NAMES.get(name, ()) if value not in without]
        text = _help(name, offered, name in repeated, defaults.get(name, setting.default))
        sections = (title for title, listed in _SECTIONS.items() if name in listed)
        option = partial(click.option, cls=SectionOption, section=next(sections, None), help=text)
        option = partial(option, multiple=name in repeated or name == "metric")
        if parser is SWITCH:
            options.append(option(f"--{name}/--no-{name}", setting.keyword, default=None))
        else:
            option = partial(option, type=ParsedValue(parser, offered), metavar=parser.metavar)
            options.append(option(f"--{name}", setting.keyword))
    return option_group(*options)


def _help(name: str, offered: Sequence[str], repeated: bool, default: Any) -> str:
    text = SETTINGS[name].help
    if offered:
        text += f" One of: {', '.join(offered)}; or module:function."
    if repeated and name in TABLES:
        text += " Repeatable, or all."
    if isinstance(default, bool):
        default = name if default else f"no-{name}"
    elif isinstance(default, tuple):
        default = ", ".join(default)
    return text if default is None else f"{text}  [default: {default}]"


def typed_settings(options: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that were typed, under their public names."""
    found = {name: options.get(setting.keyword) for name, setting in SETTINGS.items()}
    found["metric"] = sum(found["metric"] or (), ())
    return {name: value for name, value in found.items() if value is not None and value != ()}


def field_options(*names: str) -> Decorator[Any]:
    """The options that say how to read a table, which `Columns.of` takes."""
    options = []
    for name in names:
        text, is_repeatable = _FIELDS[name]
        option = partial(click.option, f"--{name}", cls=SectionOption, section=FIELD_SECTION)
        if name == "lists":
            choices = click.Choice(["texts", "sentences"], case_sensitive=False)
            options.append(option(type=choices, help=text))
        else:
            options.append(option(metavar="NAME", multiple=is_repeatable, help=text))
    return option_group(*options)


def format_option(*styles: str) -> Decorator[Any]:
    choices = click.Choice(styles, case_sensitive=False)
    return click.option("--format", "style", type=choices, default=styles[0], show_default=True)


corpus_option = click.option(
    "--corpus",
    metavar="NAME|PATH",
    help="If not given: $ROBO_CORPUS, else RPM2 if installed, else the demo.",
)
workers_option = click.option(
    "--workers", type=int, metavar="N", default=-1, help="Cores to use.  [default: all]"
)

metrics_option = click.option(
    "--metric",
    "metrics",
    multiple=True,
    metavar="NAME",
    callback=lambda _, __, typed: [name for names in typed for name in names.split(",")],
    help="Show only this metric; repeatable.",
)
statistic_option = click.option(
    "--statistic",
    type=ParsedValue(choice(*STATISTICS)),
    metavar="|".join(STATISTICS),
    help="What to compare.  [default: recall under one word budget or --limit-words, else f1]",
)
baseline_option = click.option(
    "--baseline", metavar="SYSTEM", help="What the others are set against.  [default: the first]"
)
system_option = click.option(
    "--system",
    multiple=True,
    metavar="NAME[=LABEL]",
    help="Show only these systems, in this order and under these labels; repeatable. "
    "A pattern such as 'ours*=Ours' makes several the runs of one.",
)
force_option = click.option("--force", is_flag=True, help="Replace files that were edited by hand.")


def execution_options(output: str | None = None) -> Decorator[Any]:
    kept = "Keep the results, in DIR/<name>/<corpus>/."
    return option_group(
        click.option(
            "--output", type=PATH, metavar="DIR", default=output, show_default=True, help=kept
        ),
        click.option("--force", is_flag=True, help="Replace other or edited results."),
        field_options("keep-column"),
        workers_option,
        click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
    )
