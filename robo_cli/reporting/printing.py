"""Turns figures into files' bytes, in one style, and the same bytes for the same results."""

import io
import textwrap
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.figure import Figure

from robo_cli.errors import notice
from robo_cli.results.run import Run, score_notes
from robo_cli.text.safety import visible

MAX_FIGURES = 40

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
_DESCRIPTION = {"svg": "Description", "pdf": "Subject", "png": "Description"}
_FOOTER_LETTERS = 21  # in an inch


def figure_files(
    figures: Iterable[tuple[str, Figure]],
    style: str,
    runs: Sequence[Run],
    metrics: Sequence[str],
    *,
    titled: bool = True,
) -> list[tuple[str, bytes]]:
    """Each figure's name and file, with a footer that counts gaps and gives the signatures.

    The file's metadata has that footer too. Unless `titled`, no footer and no title is drawn.
    `figures` must be a generator, so that they are built while the style is in force.
    """
    signatures = [run.signature for run in runs]
    described = map(visible, [*score_notes(runs, metrics), *"\n".join(signatures).splitlines()])
    metadata = _UNDATED[style] | {_DESCRIPTION[style]: "\n".join(described)}
    if any("\n" in signature for signature in signatures):
        signatures = ["The systems' signatures differ: see scores.csv"]
    notes = [*score_notes(runs, metrics), *signatures]
    texts = [text for run in runs for text in (run.caption, *run.names, *metrics)]
    files: list[tuple[str, bytes]] = []
    counts = Counter[str]()
    style_sheet: dict[Any, Any] = _STYLE | {"font.family": _fonts("".join(texts))}
    with matplotlib.rc_context(style_sheet), warnings.catch_warnings(record=True) as caught:
        for name, figure in figures:
            if len(files) == MAX_FIGURES:
                notice(f"over {MAX_FIGURES} figures are needed; only the first were drawn")
                break
            if titled:
                _add_footer(figure, notes)
            else:
                _remove_title(figure)
            figure.savefig(file := io.BytesIO(), format=style, dpi=200, metadata=metadata)
            counts[name] += 1
            files.append((f"{name}-{counts[name]}" if counts[name] > 1 else name, file.getvalue()))
    if any("Glyph" in str(warning.message) for warning in caught):
        notice("no installed font has every letter of the names in the figures")
    return files


def _add_footer(figure: Figure, notes: Sequence[str]) -> None:
    width = int(figure.get_figwidth() * _FOOTER_LETTERS)
    footer = "\n".join(_wrapped(visible(note), width) for note in notes)
    figure.set_figheight(figure.get_figheight() + 0.1 * footer.count("\n"))
    figure.supxlabel(footer, fontsize=6, color="0.35")


def _remove_title(figure: Figure) -> None:
    """Several panels keep their headings, which tell them apart."""
    if figure.get_suptitle():
        figure.suptitle("")
    headed = [panel for panel in figure.axes if panel.get_title()]
    if len(headed) == 1:
        headed[0].set_title("")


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
