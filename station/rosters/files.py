"""A file's bytes as tables of text, or as JSON. What it holds decides, never what it is called."""

import csv
import io
import json
import re
import subprocess
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, islice
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rules.errors import BadInput
from station.background import in_process
from station.rosters import limits
from station.rosters.cells import normalise
from station.rosters.limits import MOST_COLUMNS, MOST_ROWS, TOP_ROWS

WORKBOOK_READER = "station.rosters.workbooks.reader"
SEPARATORS = ",;\t|"
OLD_WORKBOOK = (
    "An .xls file does not say which cells are hidden, are errors or show leading zeros. "
    "Hidden ones are read, and errors are taken as blank. Check them, or save it as .xlsx."
)

Rows = Mapping[int, Sequence[str]]
"""The rows that hold anything, by the number that a spreadsheet shows beside them."""

_LIKE_A_HEADING = re.compile(r"[\w ]{0,20}(name|character|badge) *", re.IGNORECASE)
_LIKE_JSON = re.compile(r"\s*+((```|//).*+\s++)?(\{|\[\s*+[{\]])")


class Merged(NamedTuple):
    """Cells that are shown as one. Rows are by number, and columns count from 0."""

    rows: range
    columns: range


@dataclass
class Worksheet:
    rows: Rows
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: Sequence[Merged] = ()


@dataclass
class Contents:
    tables: dict[str, Worksheet] = field(default_factory=dict)
    """By the name of the sheet, or of the file in an archive. A lone table's name is empty."""
    documents: list[Any] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)
    """Why not, for each table that could not be read. It may be one that nobody wants."""
    warnings: list[str] = field(default_factory=list)


def check_size(size: int) -> None:
    if size > limits.LARGEST_FILE:
        raise BadInput(f"A roster may be at most {limits.LARGEST_FILE // 10**6} MB.")


def contents(data: bytes) -> Contents:
    check_size(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return replace(_workbook(data), warnings=[OLD_WORKBOOK])
    if data.startswith(b"PK\x03\x04"):
        try:
            return _archive(data)
        except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
            raise BadInput(f"This archive or workbook cannot be opened: {error}.") from error
    _check_cells([data])
    text = _text(data)
    if _LIKE_JSON.match(text):
        return Contents(documents=_documents(text))
    return Contents({"": Worksheet(_separated(text))})


def _check_cells(files: Iterable[bytes]) -> None:
    """Counting the marks between cells or values is far quicker than reading them."""
    marks = f"{SEPARATORS}\r\n[{{".encode()
    trimmed = (_without_empty_end(file) for file in files)
    if sum(len(file) - len(file.translate(None, marks)) for file in trimmed) > limits.MOST_CELLS:
        raise BadInput(limits.TOO_MANY_CELLS)


def _without_empty_end(data: bytes) -> bytes:
    """A spreadsheet may write a million empty rows below the table."""
    return data.rstrip(f"{SEPARATORS}\r\n ".encode())


def _text(data: bytes) -> str:
    try:
        return _without_empty_end(data).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadInput("This is not UTF-8 text. Save it as 'CSV UTF-8', or as .xlsx.") from error


def _documents(text: str) -> list[Any]:
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"This JSON cannot be read: {error}.") from error
    return parsed if isinstance(parsed, list) else [parsed]


def _archive(data: bytes) -> Contents:
    limit = f"{limits.MOST_MEMBERS:,} files and {limits.LARGEST_UNPACKED // 10**6} MB"
    too_large = BadInput(f"An archive or workbook may unpack to at most {limit}.")
    if data.count(b"PK\x01\x02") > limits.MOST_MEMBERS:  # Each entry of its index starts so.
        raise too_large
    archive = ZipFile(io.BytesIO(data))
    members = archive.infolist()
    if sum(each.file_size for each in members) > limits.LARGEST_UNPACKED:
        raise too_large
    if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in members):
        raise BadInput("This archive is compressed in an unusual way. Make an ordinary ZIP.")
    if {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
        return _workbook(data)

    # A member may be larger than it claims, so no more than it claims is unpacked.
    files = {m.filename: archive.open(m).read(m.file_size) for m in filter(_is_wanted, members)}
    check_size(sum(len(file) for name, file in files.items() if not _is_json(name)))
    _check_cells(files.values())
    found = Contents()
    for name, file in files.items():
        try:
            if _is_json(name):
                found.documents += _documents(_text(file))
            else:
                found.tables[name] = Worksheet(_with_line_breaks(_text(file)))
        except BadInput as problem:
            found.unreadable[name] = str(problem)
    return found


def _with_line_breaks(text: str) -> Rows:
    """LarpManager writes a line break inside a cell as a tag."""
    rows = _separated(text)
    if "<br />" not in text:
        return rows
    return {n: [cell.replace("<br />", "\n").strip() for cell in row] for n, row in rows.items()}


def _is_wanted(member: ZipInfo) -> bool:
    """macOS packs a hidden twin beside every file."""
    path = PurePosixPath(member.filename.lower())
    return path.suffix in (".csv", ".tsv", ".json") and not path.name.startswith(".")


def _is_json(name: str) -> bool:
    return name.lower().endswith(".json")


def _separated(text: str) -> Rows:
    separator = max(SEPARATORS, key=lambda separator: _evenness(text, separator))
    # Strict reading is what stops one stray quotation mark from swallowing the rows below it.
    text = re.sub(rf'(?<!")" ++(?=[{re.escape(separator)}\r\n]|\Z)', '"', text)
    reader = _reader(text, separator, strict=True)
    read = 0

    def rows() -> Iterator[list[str]]:
        nonlocal read
        for read, row in enumerate(reader, start=1):  # noqa: B007 - the message below uses it
            yield row

    try:
        return _filled(enumerate(rows(), start=1))
    except csv.Error as error:
        advice = "Look for a quotation mark that is not closed."
        raise BadInput(f"Row {read + 1} cannot be read ({error}). {advice}") from error


def _reader(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _evenness(text: str, separator: str) -> tuple[bool, int]:
    """Whether this sets a heading like Name apart, and how much it splits into rows of one width.

    `csv.Sniffer` is no use here: a title row, or 'Reyes, Ida' between semicolons, misleads it.
    """
    if separator not in text:
        return False, 0
    try:
        rows = list(islice(_reader(text[:100_000], separator, strict=False), 2 * TOP_ROWS))
    except csv.Error:
        return False, 0
    split = [row for row in rows if len(row) > 1]
    headed = any(_LIKE_A_HEADING.fullmatch(cell) for row in split for cell in row)
    widths = [len(row) for row in split]
    return headed, max((widths.count(width) * width for width in widths), default=0)


def _filled(rows: Iterable[tuple[int, Sequence[str]]]) -> Rows:
    filled, normalised = {}, cache(normalise)
    for number, row in rows:
        if any(row) and any(cells := list(map(normalised, row))):
            if any(cells[MOST_COLUMNS:]):
                raise BadInput(limits.TOO_MANY_COLUMNS)
            filled[number] = cells[:MOST_COLUMNS]
            if len(filled) > MOST_ROWS + TOP_ROWS:
                raise BadInput(limits.TOO_MANY_ROWS)
    return filled


def _workbook(data: bytes) -> Contents:
    try:
        read = in_process(WORKBOOK_READER, data, limits.WORKBOOK_SECONDS, quiet=True)
    except subprocess.SubprocessError as error:
        advice = "Save it again, or copy the roster to a new file."
        raise BadInput(f"This workbook is damaged, or holds too much. {advice}") from error
    sheets = json.loads(read)
    if isinstance(sheets, str):
        raise BadInput(sheets)
    found = Contents()
    for title, sheet in sheets.items():
        if isinstance(sheet, str):
            found.unreadable[title] = sheet
        else:
            found.tables[title] = _table_of(sheet)
    return found


def _table_of(sheet: Mapping[str, Any]) -> Worksheet:
    rows = _filled((row + 1, cells) for row, cells in sheet["rows"])
    merged = [
        Merged(range(top + 1, bottom + 2), range(left, min(right + 1, MOST_COLUMNS)))
        for (top, left), (bottom, right) in sheet["merged"]
    ]
    hidden_rows = _within(sheet["hidden_rows"], [number - 1 for number in rows])
    hidden_columns = _within(sheet["hidden_columns"], range(MOST_COLUMNS))
    return Worksheet(rows, {row + 1 for row in hidden_rows}, hidden_columns, merged)


def _within(runs: Iterable[Sequence[int]], places: Sequence[int]) -> set[int]:
    """Those of the ordered `places` that lie from the first to the last of some run."""
    found = (places[bisect_left(places, low) : bisect_right(places, high)] for low, high in runs)
    return set(chain.from_iterable(found))
