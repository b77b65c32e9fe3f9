"""Settings for getting from files to sentences."""

import codecs
from dataclasses import dataclass
from typing import Any

from robo_cli.errors import RoboError
from robo_cli.settings.kinds import NAME, Kind, choice, setting


def _encoding(given: Any) -> str:
    try:
        "".encode(given)
    except (LookupError, TypeError, ValueError):
        raise RoboError(f"unknown encoding {given!r}; try utf-8, cp1252 or utf-16") from None
    return codecs.lookup(given).name


@dataclass(frozen=True, kw_only=True)
class ReadingSettings:
    split: str | None = setting(
        "corpus",
        None,
        NAME,
        "Clusters to use, such as dev, update or all; test by default, if the corpus has one.",
    )
    encoding: str | None = setting(
        "files", None, Kind("NAME", _encoding), "Encoding of the files; detected if not given."
    )
    sentences: str = setting(
        "reading",
        "auto",
        choice("auto", "prose", "lines"),
        "Split text as prose, or take a line a sentence.",
    )
    language: str = setting(
        "reading", "auto", NAME, "A code or a name, such as fr or French; or none."
    )
