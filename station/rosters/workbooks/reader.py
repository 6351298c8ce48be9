"""Takes a workbook on standard input, and writes JSON: each visible sheet, or why it is refused."""

import io
import json
import sys
from datetime import date, time, timedelta
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from station.rosters import limits
from station.rosters.workbooks.layout import Layout, of_ods, of_xlsx

MOST_BYTES = 160_000_000
MOST_SECONDS = 30
"""Of processor. The limits on size refuse far sooner; this allows for the slowest Pi."""
MOST_ELEMENTS = 1_200_000
MOST_MERGED = 20_000
EXACT_DIGITS = 15
"""A spreadsheet keeps this many digits of a number, and makes the rest zeros."""


class Refused(Exception):
    pass


def sheets_of(data: bytes) -> dict[str, Any]:
    layouts = _layouts(ZipFile(io.BytesIO(data))) if data.startswith(b"PK") else {}
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets: dict[str, Any] = {}
    room = limits.MOST_CELLS
    for each in book.sheets_metadata:
        if each.visible != SheetVisibleEnum.Visible:
            continue
        try:
            layout = layouts.get(each.name, Layout())
            _check_extent(layout, room)
            sheet = book.get_sheet_by_name(each.name)
            if not layouts:
                layout.reach(*sheet.end or (0, 0))
                layout.merged = sheet.merged_cell_ranges or []
                _check_extent(layout, room)
            room -= layout.height * layout.width
            sheets[each.name] = {
                "rows": _rows(sheet, layout),
                "hidden_rows": layout.hidden_rows,
                "hidden_columns": layout.hidden_columns,
                "merged": layout.merged,
            }
        except Refused as why:
            sheets[each.name] = str(why)
    return sheets


def _layouts(archive: ZipFile) -> dict[str, Layout]:
    parts = (archive.read(name) for name in archive.namelist() if name.endswith((".xml", ".rels")))
    if sum(part.count(b"<") - part.count(b"</") for part in parts) > MOST_ELEMENTS:
        raise Refused("This workbook holds too much. Copy the roster to a new file.")
    if "content.xml" not in archive.namelist():
        return of_xlsx(archive)
    layouts, room = of_ods(archive), limits.MOST_CELLS
    for layout in layouts.values():  # Calamine loads every sheet of an ods as it opens the file.
        _check_extent(layout, room)
        room -= layout.height * layout.width
    return layouts


def _check_extent(layout: Layout, room: int) -> None:
    if layout.width > limits.MOST_COLUMNS:
        raise Refused(limits.TOO_MANY_COLUMNS)
    if layout.height * layout.width > room:
        raise Refused(limits.TOO_MANY_CELLS)
    if len(layout.merged) > MOST_MERGED or len(layout.hidden_columns) > MOST_MERGED:
        raise Refused(f"A sheet may have at most {MOST_MERGED:,} merged cells or hidden columns.")


def _rows(sheet: CalamineSheet, layout: Layout) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, each with its place."""
    top, left = sheet.start or (0, 0)
    rows = {}
    for row, values in enumerate(sheet.to_python(), start=top):
        if values.count("") < len(values):
            rows[row] = [""] * left + [v if type(v) is str else _as_text(v) for v in values]
            if len(rows) > limits.MOST_ROWS + limits.TOP_ROWS:
                raise Refused(limits.TOO_MANY_ROWS)
    for (row, column), text in layout.shown.items():
        cells = rows.setdefault(row, [])
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text
    return sorted(rows.items())


def _as_text(value: object) -> str:
    """A number that has lost digits, or was taken for a time, is written so that it shows."""
    if isinstance(value, int | float) and abs(value) >= 10**EXACT_DIGITS:
        return f"{value:.5E}"
    if isinstance(value, float):
        return f"{value:.{EXACT_DIGITS}g}"
    if isinstance(value, time | timedelta):
        return f"{date.min} {value}"
    return str(value)


def _limit_this_process() -> None:
    """Windows has none of these limits. There, the parent's timeout is the only one."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
        if sys.platform == "linux":  # macOS refuses this limit.
            resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))


def main() -> None:
    _limit_this_process()
    try:
        answer = json.dumps(sheets_of(sys.stdin.buffer.read()))
        if len(answer) > limits.LARGEST_UNPACKED:
            raise Refused("This workbook holds too much text. Copy the roster to a new file.")
    except Refused as why:
        answer = json.dumps(str(why))
    except PasswordError:
        answer = json.dumps("This workbook has a password. Save it without one.")
    print(answer)
