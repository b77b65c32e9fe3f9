"""What the scripts share: where the corpora are, and how a table gets into the docs."""

import os
import re
from pathlib import Path

from robo_cli.reporting.tables import Cell, Table
from robo_cli.statistics.resampling import interval

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("ROBO_DATA", ROOT.parent / "shared" / "data"))


def relative_gain(ours, theirs):
    """In per cent, with a paired bootstrap interval. Both have a score for each cluster."""
    return interval(lambda n: 100 * ((n * ours).sum() / (n * theirs).sum() - 1), len(ours), 10_000)


def publish(page, name, header, rows, notes=()):
    """Print a table, and put it between the page's <!-- name --> and <!-- end --> lines."""
    cells = [[cell if isinstance(cell, Cell) else str(cell) for cell in row] for row in rows]
    table = Table("", header, cells, notes)
    print(table.render("text"), end="\n\n", flush=True)
    path = ROOT / page
    marked = re.compile(f"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    text, count = marked.subn(
        lambda found: f"{found[1]}{table.render('markdown')}\n{found[2]}", path.read_text("utf-8")
    )
    if count != 1:
        raise SystemExit(f"{page} must have one place for the table {name!r}")
    path.write_text(text, "utf-8")
