"""One of the things that a run compares."""

from typing import Any, NamedTuple

from robo_cli.settings import Settings


class System(NamedTuple):
    """Its summaries come from its settings' method, unless a job brings them from elsewhere."""

    name: str
    settings: Settings
    point: dict[str, Any]  # its value on each axis
    ceiling: bool = False  # It reads the references, so it only bounds the others.


def spell(value: object) -> str:
    """A setting's value as a config would write it."""
    if value is None or isinstance(value, bool):
        return {None: "none", True: "true", False: "false"}[value]
    return f"{value:.12g}" if isinstance(value, float) else str(value)
