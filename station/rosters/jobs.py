"""A spreadsheet of jobs, gauges and item cards: a row for each, and a column for each field."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.arguments import Flag, Who
from rules.effects import CHARACTER, Fields, Sheets, kind_of, name_of, sheet_id, slug
from rules.errors import BadInput, quoted, unknown
from rules.gauges import GAUGE, GaugeMoves
from rules.library import GameLibrary
from rules.story import CARD, JOB
from station.play.badges import wearer
from station.play.identities import new_id
from station.play.imported import IMPORTED_JOBS
from station.rosters.cells import field_name, is_blank
from station.rosters.choices import recalled
from station.rosters.columns import IGNORE, NAME, Column, chosen_uses, filled_columns
from station.rosters.fields import SheetFields
from station.rosters.files import contents
from station.rosters.reading import SUMS, TableBody, body_of, overflow, row_doubts
from station.rosters.roster import Problem, Roster

KINDS = JOB, GAUGE, CARD
KIND = "kind"
MOST_JOBS = 500
GAUGES_FIRST = "Each gauge needs a row whose Kind is gauge, unless it is on the station already."
HEADINGS = {
    NAME: r"((job|task|gauge|card|item)_)?(name|title)|(job|task|gauge|(item_)?card|item)s?",
    KIND: r"type",
    "station": r"stations|where|location",
    "minutes": r"(time|duration|length)(_in)?(_mins?|_minutes)?|mins?",
    "needs": r"requires|prerequisites?|needs_first",
    "once": r"once_only",
    "back_after": r"((comes_)?back|returns|repeats)_after(_mins?|_minutes)?|cool_?down",
    "success_text": r"(on_)?success(_words|_says?|_message)?",
    "failure_text": r"(on_)?failure(_words|_says?|_message)?",
    "note": r"notes|comments?",
}
"""Headings that are understood besides each field's own name and label."""


class JobFields(SheetFields):
    """What a row may hold. Its `sheets` come to include those that the file would add."""

    def __init__(self, library: GameLibrary, sheets: Sheets, used: Collection[str] = ()) -> None:
        """`used` are the ids that nothing new may have."""
        super().__init__(library, sheets)
        self._used = used
        self._labels = {
            field: argument.label
            for kind in reversed(KINDS)
            for field, (_, argument) in library.fields[kind].items()
            if not argument.progress
        } | {KIND: "Kind", "badge": "Badge"}
        self._by_heading = {field_name(label): field for field, label in self._labels.items()}
        self._by_heading |= {field: field for field in (*self._labels, "note")}
        earlier = {id: f for id, f in sheets.get(IMPORTED_JOBS, {}).items() if f and id in sheets}
        self._ids = {
            sheet_id(kind_of(id), name_of(id, each)): id
            for each in (earlier, sheets)
            for id in each
            if kind_of(id) in KINDS
        }

    def id_of(self, kind: str, name: str) -> str:
        """That of the sheet with this name, here or in the last file, or else a new one."""
        if (plain := sheet_id(kind, name)) not in self._ids:
            self._ids[plain] = new_id(kind, name, self.sheets, self._used)
        return self._ids[plain]

    def field_for(self, heading: str) -> str | None:
        key = field_name(heading)
        others = (field for field, pattern in HEADINGS.items() if re.fullmatch(pattern, key))
        return self._by_heading.get(key) or next(others, None)

    def is_name(self, heading: str) -> bool:
        return self.field_for(heading) == NAME

    def knows(self, field: str) -> bool:
        return self.field_for(field) is not None

    def label(self, field: str) -> str:
        return self._labels.get(field, field.capitalize())

    def labels(self) -> dict[str, str]:
        return dict(sorted(self._labels.items(), key=lambda pair: pair[1]))

    def all_in_words(self, kind: str, fields: Fields) -> str:
        shown = (
            field
            for field in self.library.fields[kind]
            if field in fields and field in self._labels
        )
        return " · ".join(
            [kind.capitalize(), *(f"{self.label(f)}: {self.spelt(fields[f])}" for f in shown)]
        )

    def _parse(self, kind: str, field: str, cell: str) -> Any:
        argument = self.declared(kind, field)
        if argument is None or argument.progress:
            raise BadInput(f"A {kind} has no {quoted(self.label(field))}. Leave that cell empty.")
        if isinstance(argument, Who) and argument.many:
            return list(dict.fromkeys(self._listed(argument.kind, cell)))
        try:
            value = super()._parse(kind, field, cell)
        except BadInput as problem:
            if not isinstance(argument, GaugeMoves):
                raise
            raise BadInput(f"{problem} {GAUGES_FIRST}") from problem
        return (value or None) if isinstance(argument, Flag) else value

    def _listed(self, kind: str, cell: str, separators: str = "\n;|,") -> Iterator[str]:
        """A name may hold a comma, so a cell is split only as far as it has to be."""
        if (id := self._ids.get(sheet_id(kind, cell))) or not slug(cell):
            yield from filter(None, [id])
        elif separators:
            for part in cell.split(separators[0]):
                yield from self._listed(kind, part.strip(), separators[1:])
        else:
            names = (name_of(id, self.sheets) for id in self.sheets if kind_of(id) == kind)
            raise unknown(kind, cell, names)


def read_jobs(data: bytes, known: JobFields, chosen: Mapping[str, str], table: str) -> Roster:
    found = contents(data)
    if found.documents and not found.tables:
        raise BadInput("Jobs are read from a spreadsheet, and this is JSON.")
    roster, body = body_of(found, known, table)
    if len(body.rows) > MOST_JOBS:
        raise BadInput(f"A file of jobs may have at most {MOST_JOBS} rows.")
    roster.columns = columns = _columns(body, known, chosen)
    if all(column.use != NAME for column in columns):
        headed = ", ".join(quoted(column.heading) for column in columns[:8])
        roster.problems.append(Problem(body.header, f"No column is headed Name or Job: {headed}."))
        return roster
    if left_out := [column.title for column in columns if column.use == IGNORE and column.examples]:
        roster.warnings.append(f"Left out: {', '.join(left_out)}. Open Columns to take one in.")
    roster.covered = {column.use for column in columns} - {IGNORE, KIND}
    rows = list(_rows(roster, body))
    known.sheets = {**dict(_named_in(rows, known)), **known.sheets}
    doubts = row_doubts(body, columns)
    people = {id: fields for id, fields in known.sheets.items() if kind_of(id) == CHARACTER}
    for number, kind, cells in rows:
        complaints = [doubts[number]] if number in doubts else []
        if (badge := dict(cells).get("badge")) and (who := wearer(badge, people)):
            complaints.append(f"{name_of(who, people)} has that badge.")
        roster.add(number, cells, known, kind, complaints)
    roster.problems.sort(key=lambda problem: problem.row)
    if not roster.entries and not roster.problems:
        raise BadInput(f"There are no jobs under the headings in row {body.header}.")
    return roster


Row = tuple[int, str, list[tuple[str, str]]]
"""A row's number, its kind of sheet, and each filled cell with its field."""


def _columns(body: TableBody, known: JobFields, chosen: Mapping[str, str]) -> list[Column]:
    columns = [column for column, _ in filled_columns(body.headings, body.rows)]
    earlier = recalled(body.headings, known.sheets)
    uses = {c.index: earlier[c.key(columns)] for c in columns if c.key(columns) in earlier}
    uses |= chosen_uses(chosen, columns)

    columns = [replace(column, chosen=column.index in uses) for column in columns]
    for column in columns:
        guess = column.index not in body.sheet.hidden_columns and known.field_for(column.heading)
        is_second_name = guess == NAME and NAME in uses.values()
        uses.setdefault(column.index, IGNORE if is_second_name else guess or IGNORE)
    return [replace(column, use=uses[column.index]) for column in columns]


def _rows(roster: Roster, body: TableBody) -> Iterator[Row]:
    """A row with no kind has that of its worksheet, such as 'Gauges', or else is a job."""
    usual = _kind(roster.table.rpartition("/")[2].partition(".")[0]) or JOB
    taken = [column for column in roster.columns if column.use != IGNORE]
    for number, row in body.rows.items():
        cells = [(c.use, row[c.index]) for c in taken if c.index < len(row)]
        cells = [(use, cell) for use, cell in cells if not is_blank(cell)]
        word = dict(cells).get(KIND, usual)
        if SUMS.fullmatch(slug(dict(cells).get(NAME, "")[:80])):
            continue
        if any(row[len(body.headings) :]):
            roster.problems.append(overflow(number, dict(cells).get(NAME, "")))
        elif not (kind := _kind(word)):
            roster.problems.append(Problem(number, str(unknown(KIND, word, KINDS))))
        elif cells := [(use, cell) for use, cell in cells if use != KIND]:
            # A column of tick boxes says FALSE in the rows of every kind.
            ticks = (pair for pair in cells if kind == JOB or pair[1].lower() != "false")
            yield number, kind, list(ticks)


def _kind(word: str) -> str | None:
    singular = slug(word).removesuffix("s")
    kind = {"task": JOB, "item": CARD, "item-card": CARD}.get(singular, singular)
    return kind if kind in KINDS else None


def _named_in(rows: Sequence[Row], known: JobFields) -> Iterator[tuple[str, Fields]]:
    """A job may name another job, or a gauge, that is further down the file."""
    for _, kind, cells in rows:
        if slug(name := dict(cells).get(NAME, "")):
            yield known.id_of(kind, name), {NAME: " ".join(name.split())}
