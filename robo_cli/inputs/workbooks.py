"""The table in an Excel workbook, with its cells as a CSV file would hold them."""

from collections.abc import Collection
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from robo_cli.documents.decoding import MAX_FILE_BYTES, require_size
from robo_cli.errors import RoboError, listing
from robo_cli.inputs.cells import as_label
from robo_cli.inputs.delimited import CsvLine, under_header, without_blank_lines
from robo_cli.inputs.field_names import is_usual_name

Sheet = tuple[list[str], list[CsvLine]]  # the header, and the lines under it

_MAX_UNPACKED_BYTES = 10 * MAX_FILE_BYTES  # A sheet's XML is several times as long as its text.


def read_sheet(path: Path, named: Collection[str]) -> Sheet:
    """The one visible sheet that holds a table, or the one that has the fields that were named."""
    sheets = {name: under_header(lines, named) for name, lines in _lines_by_sheet(path).items()}
    tables = {name: sheet for name, sheet in sheets.items() if _is_table(*sheet, named)} or sheets
    if len(tables) > 1:
        having = {name: sheet for name, sheet in tables.items() if _has_named(sheet[0], named)}
        if len(having) != 1:
            raise RoboError(
                f"which of the sheets {listing(having or tables)} of {path} is meant? "
                "Hide the others, or save it in a file of its own"
            )
        tables = having
    return next(iter(tables.values()), ([], []))


def _is_table(header: list[str], lines: list[CsvLine], named: Collection[str]) -> bool:
    """A single column under no known name is a sheet of notes."""
    is_known = any(name.lower() in named or is_usual_name(name.lower()) for name in header)
    return bool(lines) and (len(header) > 1 or is_known)


def _has_named(header: list[str], named: Collection[str]) -> bool:
    return bool(named) and set(named) <= set(map(str.lower, header))


def _lines_by_sheet(path: Path) -> dict[str, list[CsvLine]]:
    found = {}
    try:
        with ZipFile(path) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        require_size(unpacked, f"{path}, unpacked,", _MAX_UNPACKED_BYTES)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            for sheet in workbook.sheets_metadata:
                is_visible = sheet.visible == SheetVisibleEnum.Visible
                if is_visible and sheet.typ == SheetTypeEnum.WorkSheet:
                    cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                    found[sheet.name] = _lines(cells)
    except (BadZipFile, CalamineError):
        raise RoboError(f"{path} is damaged or has a password; save it again as .xlsx") from None
    return {name: lines for name, lines in found.items() if lines}


def _lines(sheet: Any) -> list[CsvLine]:
    top, _ = sheet.start or (0, 0)
    lines = [
        CsvLine(number, [as_label(cell) or "" for cell in cells])
        for number, cells in enumerate(sheet.to_python(), top + 1)
    ]
    return without_blank_lines(lines) if sheet.width > 1 else lines
