"""What a layout lists."""

from collections.abc import Callable
from typing import NamedTuple

from robo_cli.inputs.model import Cluster


class Entry(NamedTuple):
    """A cluster that has been found but not read."""

    id: str
    load: Callable[[], Cluster]
    split: str = "all"
    load_update: Callable[[], Cluster] | None = None  # also reads the known documents
    alias: str = ""  # its folder's name, where that is not its id
    is_numbered: bool = False  # whether its id is only the number of its line
