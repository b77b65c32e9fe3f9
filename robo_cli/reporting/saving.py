"""Writes figures and pages. Each names its maker, so that only robo's own are ever replaced."""

from collections.abc import Mapping
from pathlib import Path

from robo_cli.errors import RoboError

MAKER = "robo-cli"


def save(files: Mapping[Path, bytes]) -> None:
    for path in files:
        if path.is_file() and (earlier := path.read_bytes()) and MAKER.encode() not in earlier:
            raise RoboError(f"{path} is in the way and is not robo's; move it or use --output")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
