"""What every command has: help in sections, and wildcards where no shell expands them."""

import glob
import os
from collections.abc import Callable
from typing import Any

import click

from robo_cli.commands.help import SectionCommand

_SHELL_EXPANDS = os.name != "nt"


class RoboCommand(SectionCommand):
    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        rest = super().parse_args(context, arguments)
        for parameter in () if _SHELL_EXPANDS else self.params:
            name = str(parameter.name)
            if isinstance(parameter.type, click.Path) and context.params.get(name):
                context.params[name] = _expanded(context.params[name], parameter, context)
        return rest


def command(
    name: str | None = None, **options: Any
) -> Callable[[Callable[..., Any]], click.Command]:
    return click.command(name, cls=RoboCommand, **options)


def _expanded(value: Any, parameter: click.Parameter, context: click.Context) -> Any:
    takes_many = isinstance(value, tuple)
    typed = value if takes_many else [value]
    paths = [type(path)(match) for path in typed for match in _matches(str(path))]
    if takes_many:
        return tuple(paths)
    if len(paths) > 1:
        raise click.BadParameter(f"{value} is {len(paths):,} paths; name one", context, parameter)
    return paths[0]


def _matches(path: str) -> list[str]:
    """Windows' wildcards are * and ?, which no name can hold. A bracket is only a bracket."""
    if os.path.lexists(path):
        return [path]
    path = os.path.expanduser(path)  # noqa: PTH111
    pattern = path.replace("[", "[[]")
    return sorted(glob.glob(pattern, recursive=True)) or [path]  # noqa: PTH207
