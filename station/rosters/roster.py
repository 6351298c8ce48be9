"""A roster as it was read: the characters that are in order, and what is wrong with the rest."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.arguments import LONGEST_TEXT
from rules.effects import CHARACTER, Fields, sheet_id
from rules.errors import BadInput
from rules.wording import shortened
from station.play.badges import normal_form
from station.play.players import LINK_NUMBER
from station.rosters.cells import is_blank
from station.rosters.columns import IGNORE, Column
from station.rosters.fields import SheetFields
from station.rosters.keys import Keys
from station.rosters.limits import MOST_PROBLEMS


@dataclass(frozen=True)
class Entry:
    row: int
    kind: str
    fields: Fields
    keys: Keys = field(default_factory=dict)

    @property
    def name(self) -> str:
        return str(self.fields["name"])

    @property
    def id(self) -> str:
        """The id that its name makes. A renamed person's sheet, or a namesake's, has another."""
        return sheet_id(self.kind, self.name)

    @property
    def stats(self) -> dict[str, int]:
        fields = sorted(self.fields.items())
        return {name: value for name, value in fields if type(value) is int and name != LINK_NUMBER}


@dataclass(frozen=True)
class Problem:
    row: int
    message: str


@dataclass
class Roster:
    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """What the organiser should know, though it stops no import."""
    columns: Sequence[Column] = ()
    table: str = ""
    """The sheet or the file in an archive that was read."""
    tables: Sequence[str] = ()
    covered: set[str] = field(default_factory=set)
    """The fields that the file has a place for. Only there does a blank mean 'does not have it'."""
    named: dict[str, int] = field(default_factory=dict)
    """The row of everyone whom the file names, in order or not, by the id of their sheet."""
    spelt: Mapping[str, str] = field(default_factory=dict)
    """How the file spells the specialties whose keys lose something."""
    _badges: dict[str, tuple[int, str | None]] = field(default_factory=dict)

    def add(
        self,
        row: int,
        cells: Iterable[tuple[str, str]],
        known: SheetFields,
        kind: str = CHARACTER,
        complaints: Sequence[str] = (),
        keys: Keys | None = None,
    ) -> None:
        """Check one row's cells, each with the field that it is for."""
        fields: dict[str, Any] = {}
        wrong = list(complaints)
        filled = [(name, cell) for name, cell in cells if not is_blank(cell)]
        if all(name != "name" for name, _ in filled):
            wrong.append("There is no name.")
        cut = []
        for name, cell in filled:
            if len(cell) > LONGEST_TEXT and known.is_prose(kind, name):
                cut.append(name)
            try:
                value = known.value(kind, name, shortened(cell, LONGEST_TEXT))
                if fields.setdefault(name, value) != value:
                    raise BadInput(
                        f"{known.label(name)} is given twice: {fields[name]} and {value}."
                    )
            except BadInput as problem:
                wrong.append(str(problem))
        entry = Entry(row, kind, fields, keys or {})
        wrong += self._claim(entry)
        who = f"{entry.name}: " if "name" in fields else ""
        self.problems += [Problem(row, who + message) for message in wrong]
        if len(self.problems) > MOST_PROBLEMS:
            first = self.problems[0]
            too_many = f"This file has over {MOST_PROBLEMS:,} problems"
            raise BadInput(f"{too_many}. The first is in row {first.row}: {first.message}")
        if not wrong:
            self.entries.append(entry)
            long = f"is cut to its first {LONGEST_TEXT:,} characters."
            self.warnings += [f"{who}{known.label(name)} {long}" for name in cut]

    @property
    def seen_by_players(self) -> list[str]:
        """The columns that a player can read on their own sheet, at once or as the game goes on."""
        return [column.title for column in self.columns if column.use not in (IGNORE, "note")]

    def _claim(self, entry: Entry) -> Iterator[str]:
        """Take its name and its badge, and say which were taken already."""
        first = self.named.setdefault(entry.id, entry.row) if "name" in entry.fields else entry.row
        if first != entry.row:
            yield f"The name {entry.name} is used twice: it is also in row {first}."
        if badge := entry.fields.get("badge"):
            this = entry.row, entry.fields.get("name")
            row, name = self._badges.setdefault(normal_form(badge), this)
            if row != entry.row:
                whose = f", for {name}" if name else ""
                yield f"The badge {badge} is used twice: it is also in row {row}{whose}."
