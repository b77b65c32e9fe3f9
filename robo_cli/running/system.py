"""One of the things that a run compares."""

from typing import Any, NamedTuple

from robo_cli.settings import Settings


class System(NamedTuple):
    """Its summaries come from its settings' method, unless a job brings them from elsewhere."""

    name: str
    settings: Settings
    point: dict[str, Any]  # its value on each axis
    ceiling: bool = False  # It reads the references, so it only bounds the others.
