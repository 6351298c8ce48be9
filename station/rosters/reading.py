"""From a file's bytes to a checked `Roster`."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from rules.effects import CHARACTER, slug
from rules.errors import BadInput, quoted, unknown
from station.rosters import foundry
from station.rosters.cells import field_name, is_blank, is_error, whole_number
from station.rosters.choices import recalled
from station.rosters.columns import (
    BADGE,
    IGNORE,
    LEVEL,
    NAME,
    SPECIALTY,
    Column,
    columns_of,
    levels_in,
    pairs_of,
)
from station.rosters.fields import RESERVED, SheetFields
from station.rosters.files import Contents, Rows, Worksheet, contents
from station.rosters.headings import header_of, headings_at
from station.rosters.keys import keys_by_row
from station.rosters.limits import MOST_CELLS, MOST_ROWS, TOO_MANY_CELLS, TOO_MANY_ROWS, TOP_ROWS
from station.rosters.names import whole_name
from station.rosters.roster import Problem, Roster

ANY_SPECIALTY = "*"
"""In `Roster.covered`: the file lists each character's specialties, so any other is gone."""
LAST_LATIN_LETTER = "\u017f"
MOST_COMPARED, CELLS_COMPARED = 100, 30_000
"""How many tables, and how many of their cells in all, are looked at to find the roster."""
SUMS = re.compile(r"(grand-|sub-?)?totals?|sum|average")


class TableBody(NamedTuple):
    """A table's rows, without its titles, comments and headings."""

    sheet: Worksheet
    header: int
    headings: list[str]
    rows: Rows


def read_roster(
    data: bytes, known: SheetFields, chosen: Mapping[str, str] | None = None, table: str = ""
) -> Roster:
    """`chosen` says what columns are for, and `table` which sheet or packed file to read."""
    roster = _read(contents(data), known, chosen or {}, table)
    roster.spelt = known.spelt_in_file
    if names := _illegible([entry.name for entry in roster.entries]):
        listed = ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if names[5:] else "")
        advice = "Install one on the station, or add a name in Latin letters."
        roster.warnings.append(f"The box's screens have no font for {listed}. {advice}")
    return roster


def _illegible(names: Sequence[str]) -> list[str]:
    if all(max(name) <= LAST_LATIN_LETTER for name in names):  # Loading fonts takes time.
        return []
    from station.screens.font_fallback import is_legible

    return [name for name in names if not is_legible(name)]


def _read(found: Contents, known: SheetFields, chosen: Mapping[str, str], table: str) -> Roster:
    if found.documents and not found.tables:
        for name, why in found.unreadable.items():
            raise BadInput(f"{name}: {why}")
        return foundry.read_actors(found.documents, known)
    roster, body = body_of(found, known, table)
    sheet, header, headings, rows = body
    roster.columns = columns = columns_of(
        headings, rows, known, chosen, sheet.hidden_columns, recalled(headings, known.sheets)
    )
    if hidden := [c.title for c in columns if c.index in sheet.hidden_columns and c.use == IGNORE]:
        roster.warnings.append(f"Hidden in the spreadsheet, so left out: {', '.join(hidden)}.")
    if all(column.use != NAME for column in columns):
        headed = ", ".join(quoted(column.heading) for column in columns[:8])
        roster.problems.append(Problem(header, f"No column is headed Name or Character: {headed}."))
        return roster
    _read_rows(roster, rows, len(headings), known, row_doubts(body, columns))
    if not roster.entries and not roster.problems:
        raise BadInput(f"There are no characters under the headings in row {header}.")
    return roster


def body_of(found: Contents, known: SheetFields, table: str) -> tuple[Roster, TableBody]:
    """The table to read, and a roster with no entries yet."""
    table = _table_to_read(found, known, table)
    sheet = found.tables[table]
    rows, (_, header) = sheet.rows, header_of(sheet.rows, known)
    headings, last = headings_at(header, sheet, known)
    repeats = [rows[header], rows.get(last, ())]
    body = {n: row for n, row in rows.items() if n > last and not _is_aside(row, repeats)}
    if len(body) > MOST_ROWS:
        raise BadInput(TOO_MANY_ROWS)
    roster = Roster(table=table, warnings=found.warnings)
    roster.tables = [name for name, each in found.tables.items() if each.rows]
    for number, title in _banners(sheet, body).items():
        del body[number]
        roster.warnings.append(f"Row {number}, {quoted(title)}, is taken for a title and left out.")
    if table:
        headings += [""] * (max(map(len, body.values()), default=0) - len(headings))
    if len(headings) * len(body) > MOST_CELLS:
        raise BadInput(TOO_MANY_CELLS)
    return roster, TableBody(sheet, header, headings, body)


def overflow(row: int, name: str) -> Problem:
    advice = "Put quotation marks around a cell that holds the separator."
    return Problem(row, f"{quoted(name)} has more cells than headings. {advice}")


def _table_to_read(found: Contents, known: SheetFields, wanted: str) -> str:
    def likeness(name: str) -> tuple[bool, bool, int]:
        # LarpManager's archive has a Name column in most of its files, and this one is the cast.
        its_cast = bool(re.search(r"(^|/)characters?(\.[ct]sv)?$", name.lower()))
        if name not in found.tables:
            return its_cast, True, 0
        if name not in names[:MOST_COMPARED]:
            return its_cast, False, 0
        top = islice(found.tables[name].rows.items(), TOP_ROWS)
        corner = {number: row[:width] for number, row in top if any(row[:width])}
        return (its_cast, *header_of(corner, known)[0]) if corner else (its_cast, False, 0)

    names = [*(name for name, table in found.tables.items() if table.rows), *found.unreadable]
    width = CELLS_COMPARED // TOP_ROWS // max(1, len(names[:MOST_COMPARED]))
    if not names:
        raise BadInput("There is nothing in this file: no rows, and no Foundry VTT actors.")
    named = [name for name in names if slug(wanted) in (slug(name), slug(name.rpartition(".")[0]))]
    if wanted and not named:
        raise unknown("sheet", wanted, filter(None, names))
    name = named[0] if wanted else max(names, key=likeness) if names[1:] else names[0]
    if name in found.unreadable:
        raise BadInput(f"{name}: {found.unreadable[name]}")
    return name


def _is_aside(row: Sequence[str], headings: Sequence[Sequence[str]]) -> bool:
    """A comment, or the headings again at the top of a second page."""
    first, *others = filter(None, row)
    return row in headings or (not others and first.startswith(("# ", "```")))


def _banners(table: Worksheet, body: Rows) -> dict[int, str]:
    """Rows whose only cell is merged across the table, as over a group of characters."""
    width = max(map(len, body.values()), default=0)
    across = (m.rows.start for m in table.merged if len(m.columns) > max(1, width // 2))
    filled = {number: list(filter(None, body[number])) for number in across if number in body}
    return {number: cells[0] for number, cells in filled.items() if len(cells) == 1}


def row_doubts(body: TableBody, columns: Sequence[Column]) -> dict[int, str]:
    """The rows that a workbook does not show as they would be read, each with the reason."""
    doubts: dict[int, str] = {}
    table, numbers = body.sheet, list(body.rows)
    taken = [column for column in columns if column.use != IGNORE]
    places = [column.index for column in taken]
    for rows, span in table.merged:
        covered = taken[bisect_left(places, span.start) : bisect_left(places, span.stop)]
        # The first cell of the range holds the value, so it alone is in no doubt.
        is_sound = [column.index for column in covered[:2]] == [span.start]
        first = bisect_left(numbers, rows.start + is_sound)
        if covered and (doubtful := numbers[first : bisect_left(numbers, rows.stop)]):
            why = (
                f"{covered[-1].title} is merged with another cell. Unmerge them, and fill in each."
            )
            doubts |= dict.fromkeys(doubtful, why)
    return doubts | dict.fromkeys(table.hidden_rows, "This row is hidden. Show it, or delete it.")


def _read_rows(
    roster: Roster, body: Rows, width: int, known: SheetFields, doubts: Mapping[int, str]
) -> None:
    pairs, keys = pairs_of(roster.columns), keys_by_row(roster.columns, body)
    uses: dict[str, list[Column]] = {}
    for column in roster.columns:
        if column.use not in (IGNORE, SPECIALTY, LEVEL):
            uses.setdefault(column.use, []).append(column)
    roster.covered = {*uses, ANY_SPECIALTY} if pairs else set(uses)
    known.note_spellings(c.heading for c in roster.columns if c.use == field_name(c.heading))

    for number, cells in body.items():
        row = [*cells, *[""] * (width - len(cells))]
        if any(row[width:]):
            roster.problems.append(overflow(number, row[uses[NAME][0].index]))
            continue
        given = [(use, cell) for use, each in uses.items() for cell in _cells_for(use, each, row)]
        complaints = []
        for specialty, level in pairs:
            try:
                value = row[level.index] if level else None
                listed = _specialties(row[specialty.index], value, specialty)
                known.note_spellings(name for name, _ in listed)
                given += [(field_name(name), cell) for name, cell in listed]
            except BadInput as problem:
                complaints.append(str(problem))
        by_use = dict(given)
        is_sum = BADGE not in by_use and SUMS.fullmatch(slug(by_use.get(NAME, "")[:80]))
        if (given or complaints) and not is_sum:
            complaints += [doubts[number]] if number in doubts else []
            roster.add(number, given, known, CHARACTER, complaints, keys[number])


def _cells_for(use: str, columns: Sequence[Column], row: Sequence[str]) -> list[str]:
    """The parts of a name or of a note are joined. Other columns of one use have to agree."""
    parts = [(c.heading, row[c.index]) for c in columns if not is_blank(row[c.index])]
    cells = [cell for _, cell in parts]
    if use not in (NAME, "note") or not parts:
        return cells
    if error := next(filter(is_error, cells), None):
        return [error]
    if use == NAME:
        return [whole_name(parts)]
    # A bare number would tell the referee nothing.
    return ["\n".join(c if whole_number(c) is None else f"{heading}: {c}" for heading, c in parts)]


def _specialties(named: str, level: str | None, column: Column) -> list[tuple[str, str]]:
    """`level` is None where the levels have no column, and are in the cell: 'Surgery 2'."""
    if is_blank(named):
        if level and not is_blank(level):
            raise BadInput(f"There is a level of {quoted(level)}, but {column.heading} is empty.")
        return []
    listed = levels_in(named) if level is None else [] if is_blank(level) else [(named, level)]
    if not listed:
        raise BadInput(f"{quoted(named)} has no level.")
    for name, _ in listed:
        if len(name) > 40 or is_error(name) or field_name(name) in ("", *RESERVED):
            raise BadInput(f"{quoted(name)} cannot be the name of a specialty.")
    return listed
