"""Turns figures into files' bytes, in one style, and the same bytes for the same results."""

import io
import textwrap
import warnings
from collections import Counter
from collections.abc import Iterable
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.figure import Figure

from robo_cli.errors import notice
from robo_cli.text.safety import visible

MOST_FIGURES = 40

_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # A name such as $x_1$ is text.
    "text.usetex": False,
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "lines.linewidth": 1.3,
    "grid.color": "0.9",
    "grid.linewidth": 0.6,
    "pdf.fonttype": 42,  # Publishers refuse Type 3.
    "svg.hashsalt": "robo",
}
_UNDATED: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_FOOTER_LETTERS = 21  # in an inch


def print_figures(
    figures: Iterable[tuple[str, Figure]], style: str, signature: str, texts: Iterable[str]
) -> list[tuple[str, bytes]]:
    """`figures` must be lazy, to be built in the style. `texts` are the user's names in them."""
    if "\n" in signature:
        signature = "The systems' signatures differ: see scores.csv"
    printed: list[tuple[str, bytes]] = []
    counts = Counter[str]()
    style_sheet: dict[Any, Any] = _STYLE | {"font.family": _fonts("".join(texts))}
    with matplotlib.rc_context(style_sheet), warnings.catch_warnings(record=True) as caught:
        for name, figure in figures:
            if len(printed) == MOST_FIGURES:
                notice(f"over {MOST_FIGURES} figures are needed; only the first were drawn")
                break
            footer = _wrapped(visible(signature), int(figure.get_figwidth() * _FOOTER_LETTERS))
            figure.supxlabel(footer, fontsize=6, color="0.35")
            figure.savefig(file := io.BytesIO(), format=style, dpi=200, metadata=_UNDATED[style])
            counts[name] += 1
            printed.append(
                (f"{name}-{counts[name]}" if counts[name] > 1 else name, file.getvalue())
            )
    if any("Glyph" in str(warning.message) for warning in caught):
        notice("no installed font has every letter of the names in the figures")
    return printed


def _wrapped(signature: str, width: int) -> str:
    """Lines break between a signature's parts, so that each part can be copied whole."""
    lines = textwrap.fill(signature.replace("|", "| "), width, break_on_hyphens=False)
    return lines.replace("| ", "|")


def _fonts(text: str) -> list[str]:
    """The usual font, then installed ones for the letters that it lacks."""
    families = ["DejaVu Sans"]
    missing = set(map(ord, visible(text)))
    fonts = sorted(font_manager.fontManager.ttflist, key=lambda f: (f.name not in families, f.name))
    for font in (font for font in fonts if missing and not font.name.startswith("Last Resort")):
        if covered := missing & font_manager.get_font(font.fname).get_charmap().keys():
            families.append(font.name)
            missing -= covered
    return list(dict.fromkeys(families))
