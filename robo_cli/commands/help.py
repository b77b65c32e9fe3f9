"""Help in sections: commands by job, and a command's common options before the rest."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import click

_BRIEF_NAME_WIDTH = 20  # characters


class SectionOption(click.Option):
    def __init__(self, *arguments: Any, section: str | None = None, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.section = section


class SectionCommand(click.Command):
    """`--help` lists every option. If some are named as `common`, `-h` lists only those."""

    def __init__(self, *arguments: Any, common: str = "", **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.common = common.split()
        if common:
            self.context_settings["help_option_names"] = ["--help"]
            text = "Show only the common options."
            click.help_option("-h", "brief_help", callback=_print_brief_help, help=text)(self)

    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        sections = defaultdict[str, list[tuple[str, str]]](list, {"Options": []})
        for option in self.get_params(context):
            if isinstance(option, click.Option) and (record := option.get_help_record(context)):
                section = getattr(option, "section", None)
                is_first = not section or option.opts[0] in self.common
                sections["Options" if is_first else str(section)].append(record)
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records)

    def brief_help(self, context: click.Context) -> str:
        formatter = context.make_formatter()
        self.format_usage(context, formatter)
        self.format_help_text(context, formatter)
        options = {option.opts[0]: option for option in self.params}
        records = [options[name].get_help_record(context) for name in self.common]
        with formatter.section("Common options (--help shows all)"):
            formatter.write_dl(list(filter(None, records)), col_max=_BRIEF_NAME_WIDTH)
        return formatter.getvalue().rstrip()


def _print_brief_help(context: click.Context, _option: click.Parameter, is_given: bool) -> None:
    if is_given and not context.resilient_parsing:
        assert isinstance(context.command, SectionCommand)
        click.echo(context.command.brief_help(context))
        context.exit()


class SectionGroup(click.Group):
    def __init__(self, *, sections: Mapping[str, Sequence[click.Command]], **options: Any) -> None:
        super().__init__(commands=[c for listed in sections.values() for c in listed], **options)
        self.sections = sections

    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for title, listed in self.sections.items():
            with formatter.section(title):
                rows = [(f"{c.name:{width}}", c.get_short_help_str(80)) for c in listed]
                formatter.write_dl(rows)
