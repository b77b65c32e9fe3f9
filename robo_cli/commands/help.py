"""Help in sections: commands by job, and a command's everyday options before the rest."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import click


class SectionOption(click.Option):
    def __init__(self, *arguments: Any, section: str | None = None, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.section = section


class SectionCommand(click.Command):
    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        sections = defaultdict[str, list[tuple[str, str]]](list, {"Options": []})
        for option in self.get_params(context):
            if isinstance(option, click.Option) and (record := option.get_help_record(context)):
                sections[getattr(option, "section", None) or "Options"].append(record)
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records)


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
