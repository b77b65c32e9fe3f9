"""Results go to standard output; errors, notices and progress go to standard error."""

import atexit
import errno
import gc
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, redirect_stdout
from typing import Any

import click

from robo_cli import progress
from robo_cli.commands.help import SectionGroup
from robo_cli.errors import RoboError, Terminated, with_options

_SECONDS_BEFORE_BAR = 0.5

# A failed gate exits apart from an error's 1, so that a pipeline can tell the two.
FAILED_STATUS = 3


class _ShortUsageError(click.ClickException):
    exit_code = click.UsageError.exit_code


class RoboGroup(SectionGroup):
    """Turns a user's mistake into one line and a non-zero exit."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        for stream in sys.stdout, sys.stderr:
            _write_utf8(stream)
        # On Windows, click would expand every argument: a sentence, and a file that exists, too.
        return super().main(*arguments, windows_expand_args=False, **options)

    def resolve_command(
        self, context: click.Context, arguments: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(context, arguments)
        if command and not context.resilient_parsing:
            _refuse_repeats(click.Context(command, context, name), rest)
        return name, command, rest

    def invoke(self, context: click.Context) -> Any:
        from robo_cli.text.safety import visible

        _prepare(context)
        try:
            result = super().invoke(context)
            sys.stdout.flush()
            return result
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            command = (error.ctx or context).command_path
            message = f"{visible(with_options(error.format_message()))}\nSee: {command} --help"
            raise _ShortUsageError(message) from None
        except RoboError as error:
            raise click.ClickException(visible(with_options(str(error)))) from None
        except MemoryError:
            raise click.ClickException("out of memory; try a smaller input") from None
        except OSError as error:
            if _is_closed_pipe(error):
                raise BrokenPipeError(errno.EPIPE, error.strerror) from None  # click ends quietly.
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(visible(f"{where}{error.strerror or error}")) from None


def _write_utf8(stream: object) -> None:
    """A file or a pipe gets the same bytes on every system. A terminal keeps its encoding."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="replace")
        if not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to a closed pipe an invalid argument."""
    is_invalid = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (is_invalid and not sys.stdout.isatty())


def _refuse_repeats(context: click.Context, arguments: list[str]) -> None:
    """Refuse two values for an option that takes one, where click would keep the last."""
    command = context.command
    if isinstance(command, click.Group) and arguments and arguments[0] in command.commands:
        name, *rest = arguments
        _refuse_repeats(click.Context(command.commands[name], context, name), rest)
        return
    options = [option for option in command.params if isinstance(option, click.Option)]
    # A trial parse, in which every option is repeatable, shows all that was typed.
    trial = click.Command(None, params=list(map(_repeatable, options)))
    typed = trial.make_context(None, arguments.copy(), resilient_parsing=True).params
    for option in options:
        if not option.multiple and len(set(typed[str(option.name)] or ())) > 1:
            names = "/".join([option.opts[0], *option.secondary_opts])
            raise click.UsageError(f"{names} takes one value here, but was given several", context)


def _repeatable(option: click.Option) -> click.Option:
    first, *others = option.opts
    names = [str(option.name), "/".join([first, *option.secondary_opts]), *others]
    return click.Option(names, is_flag=option.is_flag, nargs=option.nargs, multiple=True)


def _prepare(context: click.Context) -> None:
    """Set up notices, signals and progress bars for one command."""
    import logging

    from robo_cli.text.safety import visible

    class Notices(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if (message := record.getMessage()) not in said:
                said.add(message)
                click.echo(f"Note: {visible(with_options(message))}", file=sys.stderr)

    said: set[str] = set()
    logging.getLogger("robo").addHandler(handler := Notices())
    context.call_on_close(lambda: logging.getLogger("robo").removeHandler(handler))
    if threading.current_thread() is threading.main_thread():
        usual = signal.signal(signal.SIGTERM, _terminate)
        context.call_on_close(lambda: signal.signal(signal.SIGTERM, usual))
    progress.watcher.set(_bar if sys.stderr.isatty() else None)
    # Lists of words hold no cycles, so frequent garbage collection would only waste time on them.
    gc.set_threshold(200_000, 20, 100)
    # The last collection, at exit, would only free what the system frees anyway.
    atexit.register(gc.freeze)


def _terminate(number: int, _frame: object) -> None:
    """Ending by an exception lets temporary files and workers be cleaned up."""
    raise Terminated(128 + number)


def _bar(items: Iterable[Any], total: int, label: str) -> Iterator[Any]:
    outer = progress.watcher.set(None)  # Work inside this work shows no bar of its own.
    try:
        started, remaining = time.monotonic(), iter(items)
        for done, item in enumerate(remaining, 1):
            yield item
            if time.monotonic() - started > _SECONDS_BEFORE_BAR:
                from rich.console import Console
                from rich.progress import track

                console = Console(stderr=True)
                yield from track(remaining, label, total, done, console=console, transient=True)
    finally:
        progress.watcher.reset(outer)


def stdout_to_stderr() -> AbstractContextManager[object]:
    """What the user's own code prints is not a result, and must not get into a CSV."""
    return redirect_stdout(sys.stderr)


def has_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def say(text: str) -> None:
    """Print a line that may hold a user's text, with its control characters made visible."""
    from robo_cli.text.safety import visible

    click.echo(visible(text))


def print_json(value: object) -> None:
    from robo_cli.text.safety import write_json

    write_json(sys.stdout, value)


def print_csv(rows: Iterable[Sequence[object]]) -> None:
    from robo_cli.text.safety import write_csv

    write_csv(sys.stdout, rows)


def print_records(records: Sequence[dict[str, Any]], columns: Sequence[str], style: str) -> None:
    if style == "json":
        print_json(records)
    else:
        print_csv([columns, *([record[column] for column in columns] for record in records)])
