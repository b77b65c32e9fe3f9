"""Options that commands share. Those of settings are made from robo_cli.settings."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from robo_cli.errors import RoboError
from robo_cli.metrics import METRICS
from robo_cli.metrics.rouge import STATISTICS
from robo_cli.settings import READING, SCORING, SETTINGS
from robo_cli.settings.kinds import SWITCH, Kind, choice
from robo_cli.summarizers import TABLES

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Command], Command]

WEIGHING = ("stop-words", "stem", "idf")
COMPARING = ("measure", "k", "ngram", "vectors")
CHOOSING = (
    "method",
    "lambda",
    "damping",
    "epsilon",
    "words",
    "max-sentences",
    "order",
    "query",
    "seed",
)
SUMMARIZING = (*CHOOSING, *COMPARING, *WEIGHING, *READING)
EVALUATING = (*SUMMARIZING, "known-documents", "split", *SCORING)

PATH = click.Path(path_type=Path)


class Checked(click.ParamType[Any]):
    def __init__(self, kind: Kind, names: Sequence[str] = ()) -> None:
        self.kind, self.name, self.names = kind, kind.metavar, names or kind.choices

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.kind.parse(value)
        except RoboError as error:
            self.fail(str(error), param, ctx)

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return [CompletionItem(name) for name in self.names if name.startswith(incomplete)]


def _together(options: Sequence[Decorator[Any]]) -> Decorator[Any]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def setting_options(
    *names: str, repeated: Sequence[str] = (), defaults: Mapping[str, Any] = {}
) -> Decorator[Any]:
    """An option per setting. One that is left out is None, so that a config's value stands."""
    return _together([_option(name, name in repeated, defaults) for name in names])


def _option(name: str, repeated: bool, defaults: Mapping[str, Any]) -> Decorator[Any]:
    setting = SETTINGS[name]
    kind, text = setting.metadata["kind"], setting.metadata["help"]
    default = defaults.get(name, setting.default)
    if kind is SWITCH:
        text += f"  [default: {'' if default else 'no-'}{name}]"
        return click.option(f"--{name}/--no-{name}", setting.name, default=None, help=text)
    names = list(TABLES.get(name, kind.choices))
    if names and kind.metavar == "NAME":
        text += f" One of: {', '.join(names)}."
    if repeated and name in TABLES:
        text += " Repeatable, or all."
    if default is not None:
        text += f"  [default: {', '.join(default) if isinstance(default, tuple) else default}]"
    multiple = repeated or name == "metric"
    return click.option(
        f"--{name}",
        setting.name,
        type=Checked(kind, names),
        metavar=kind.metavar,
        multiple=multiple,
        help=text,
    )


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that were typed, under their public names."""
    found = {name: options.get(setting.name) for name, setting in SETTINGS.items()}
    found["metric"] = sum(found["metric"] or (), ())
    return {name: value for name, value in found.items() if value is not None and value != ()}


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


shown_score_options = _together(
    [
        click.option(
            "--metric", type=Checked(choice(*METRICS)), metavar="NAME", help="[default: rouge2]"
        ),
        click.option(
            "--statistic",
            type=Checked(choice(*STATISTICS)),
            metavar="|".join(STATISTICS),
            help="[default: recall]",
        ),
    ]
)
baseline_option = click.option(
    "--baseline", metavar="SYSTEM", help="What the others are set against.  [default: the first]"
)


def execution_options(output: str | None = None) -> Decorator[Any]:
    kept = "Keep the results, in DIR/<name>/<corpus>/."
    return _together(
        [
            click.option(
                "--output", type=PATH, metavar="DIR", default=output, show_default=True, help=kept
            ),
            click.option("--force", is_flag=True, help="Replace the results of other settings."),
            workers_option,
            click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
        ]
    )
