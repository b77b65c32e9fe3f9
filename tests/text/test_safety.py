import json

import pytest

from robo_cli.text.safety import csv_text, json_text, visible


@pytest.mark.parametrize("char", ["\x1b", "\n", "\x9b", "\u202e", "\ud800"])
def test_nothing_that_a_terminal_obeys_is_printed(char):
    text = f"é{char}b"
    assert visible(text).isprintable() and len(visible(text)) == 3
    assert char not in json_text(text) and json.loads(json_text(text)) == text


def test_a_spreadsheet_computes_no_cell_and_distinct_cells_stay_distinct():
    cells = ["=1+1", " =1+1", "'=1+1", "+1", "-1", "@a"]
    assert [csv_text(cell) for cell in cells] == ["'" + cell for cell in cells]
    assert csv_text("a=1") == "a=1"
