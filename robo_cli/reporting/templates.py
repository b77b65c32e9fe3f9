"""Fills the HTML templates of this folder, keeping users' text as text."""

from pathlib import Path

import jinja2

from robo_cli.text.safety import visible


def render(template: str, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
    )
    return environment.get_template(template).render(values)
