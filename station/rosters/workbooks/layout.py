"""What calamine does not tell of a sheet, found in the XML of an xlsx or ods file."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, reduce
from itertools import product
from string import digits
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from station.rosters.limits import MOST_CELLS

Attributes = dict[str, str]
Place = tuple[int, int]
"""A row and a column, each counted from 0."""
_ZERO_PADDED = re.compile(r"0[0-9]+")


@dataclass
class Layout:
    hidden_rows: list[tuple[int, int]] = field(default_factory=list)
    """The first and the last of each run."""
    hidden_columns: list[tuple[int, int]] = field(default_factory=list)
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    shown: dict[Place, str] = field(default_factory=dict)
    """Errors, formulas that have no value, and numbers with leading zeros, as they are shown."""
    height: int = 0
    width: int = 0

    def reach(self, row: int, column: int) -> None:
        if row >= self.height:
            self.height = row + 1
        if column >= self.width:
            self.width = column + 1


def of_xlsx(archive: ZipFile) -> dict[str, Layout]:
    def elements(member: str, path: str) -> list[ElementTree.Element]:
        present = member in archive.namelist()
        return ElementTree.fromstring(archive.read(member)).findall(path) if present else []

    codes = elements("xl/styles.xml", "{*}numFmts/{*}numFmt")
    zeros = {c.get("numFmtId"): c.get("formatCode", "") for c in codes}
    padding = {
        str(style): len(code)
        for style, element in enumerate(elements("xl/styles.xml", "{*}cellXfs/{*}xf"))
        if set(code := zeros.get(element.get("numFmtId"), "")) == {"0"}
    }
    targets = {
        link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))).lower()
        for link in elements("xl/_rels/workbook.xml.rels", "*")
    }
    members = {f"/{member.lower()}": member for member in archive.namelist()}
    layouts = {}
    for sheet in elements("xl/workbook.xml", "{*}sheets/{*}sheet"):
        id = next(value for name, value in sheet.items() if name.endswith("}id"))
        scan = _XlsxScan(padding)
        scan.read(archive, members.pop(targets[id]))
        layouts[sheet.get("name", "")] = scan.layout
    return layouts


def of_ods(archive: ZipFile) -> dict[str, Layout]:
    scan = _OdsScan()
    scan.read(archive, "content.xml")
    return scan.layouts


class _Scan:
    """One pass over the XML. Most cells are of no interest, so text is gathered only on demand."""

    def __init__(self) -> None:
        self.layout = Layout()
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        self._row = self._column = -1

    def read(self, archive: ZipFile, member: str) -> None:
        self._parser.Parse(archive.read(member), True)

    def _start(self, name: str, attributes: Attributes) -> None:
        raise NotImplementedError

    def _gather(self, cell: str, then: Callable[[dict[str, str]], None]) -> None:
        """When the element `cell` ends, pass on the text of each element within it, by tag."""
        texts: dict[str, str] = {}
        pieces: list[str] = []

        def end(name: str) -> None:
            texts[name.rpartition(":")[2]] = "".join(pieces).strip()
            pieces.clear()
            if name == cell:
                self._parser.CharacterDataHandler = self._parser.EndElementHandler = None
                then(texts)

        self._parser.CharacterDataHandler, self._parser.EndElementHandler = pieces.append, end


class _XlsxScan(_Scan):
    def __init__(self, padding: dict[str, int]) -> None:
        super().__init__()
        self._padding = padding
        self._cell: Attributes = {}

    def _start(self, name: str, attributes: Attributes) -> None:
        tag = name.rpartition(":")[2]
        if tag == "c":
            self._cell = attributes
            if "r" in attributes:
                self._row, self._column = _place(attributes["r"])
            else:
                self._column += 1
        elif tag in ("v", "is", "f"):
            self.layout.reach(self._row, self._column)
            odd = tag == "f" or self._cell.get("t") == "e" or self._cell.get("s") in self._padding
            if odd and not self._parser.EndElementHandler:
                self._gather(f"{name.removesuffix(tag)}c", self._note_cell)
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
            if _is_hidden(attributes, "ht"):
                self.layout.hidden_rows.append((self._row, self._row))
        elif tag == "col" and _is_hidden(attributes, "width"):
            first, last = int(attributes["min"]) - 1, int(attributes["max"]) - 1
            self.layout.hidden_columns.append((first, last))
        elif tag == "mergeCell":
            corners = attributes["ref"].split(":")
            self.layout.merged.append((_place(corners[0]), _place(corners[-1])))

    def _note_cell(self, texts: dict[str, str]) -> None:
        kind, value, place = self._cell.get("t", "n"), texts.get("v"), (self._row, self._column)
        if kind == "e":
            self.layout.shown[place] = value or "#N/A"
        elif kind == "n" and not value and "f" in texts:
            self.layout.shown[place] = f"={texts['f']}"
        elif kind == "n" and value and value.isdecimal():
            padded = value.zfill(self._padding.get(self._cell.get("s", ""), 0))
            if padded != value:
                self.layout.shown[place] = padded


class _OdsScan(_Scan):
    """A row, a column or a cell may stand for any number of like ones that follow it."""

    def __init__(self) -> None:
        super().__init__()
        self.layouts: dict[str, Layout] = {}
        self._rows = range(0)
        self._noted = 0

    def _start(self, name: str, attributes: Attributes) -> None:
        hidden = attributes.get("table:visibility", "visible") != "visible"
        if name == "table:table":
            self.layout = self.layouts[attributes.get("table:name", "")] = Layout()
            self._rows, self._column = range(0), -1
        elif name == "table:table-row":
            count = int(attributes.get("table:number-rows-repeated", 1))
            self._rows, self._column = range(self._rows.stop, self._rows.stop + count), -1
            if hidden:
                self.layout.hidden_rows.append((self._rows.start, self._rows.stop - 1))
        elif name in ("table:table-column", "table:table-cell", "table:covered-table-cell"):
            first = self._column + 1
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            if hidden:
                self.layout.hidden_columns.append((first, self._column))
            if name != "table:table-column":
                self._cell(name, attributes, range(first, self._column + 1))

    def _cell(self, name: str, attributes: Attributes, columns: range) -> None:
        row, column = self._rows.start, columns.start
        down = int(attributes.get("table:number-rows-spanned", 1)) - 1
        across = int(attributes.get("table:number-columns-spanned", 1)) - 1
        if down or across:
            self.layout.merged.append(((row, column), (row + down, column + across)))
        kind, formula = attributes.get("office:value-type"), attributes.get("table:formula")
        if not kind and not formula:
            return
        self.layout.reach(self._rows.stop - 1, columns.stop - 1)
        is_error = attributes.get("calcext:value-type") == "error"

        def note(texts: dict[str, str]) -> None:
            text = texts.get("p", "")
            if formula and not kind and "p" not in texts:
                text = formula.removeprefix("of:")
            elif not (is_error or not kind or _ZERO_PADDED.fullmatch(text)):
                return
            self._noted += len(self._rows) * len(columns)
            if self._noted <= MOST_CELLS:  # Past that, the workbook is refused for its size.
                self.layout.shown |= dict.fromkeys(product(self._rows, columns), text)

        if formula or is_error or kind == "float":
            self._gather(name, note)


def _place(reference: str) -> Place:
    """'B3' is (2, 1)."""
    letters = reference.rstrip(digits)
    return int(reference[len(letters) :]) - 1, _column_at(letters)


@cache
def _column_at(letters: str) -> int:
    return reduce(lambda sum, letter: 26 * sum + ord(letter) - 64, letters[:7].upper(), 0) - 1


def _is_hidden(attributes: Attributes, size: str) -> bool:
    return attributes.get("hidden") in ("1", "true") or attributes.get(size) == "0"
