"""Which row of a roster is which of the people already on the station.

An ID column decides first, and then the name. Whoever is left may have been renamed. A badge, a
player or a row's number can also be handed to a newcomer, so it settles that only together with a
similar name. Anything less is a doubt for the organiser. Until they answer, a doubtful row is taken
for a newcomer wherever the name differs, so that nobody gets another's link and secrets.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from rules.effects import Sheets, kind_of, name_of, name_slug, sheet_id
from station.play.badges import CHIP, without_zeros
from station.play.imported import IMPORTED, IMPORTED_KEYS
from station.rosters.keys import CERTAIN, COUNTING, Keys
from station.rosters.roster import Entry, Roster

SIMILAR = 0.75
"""The least share of their letters that two spellings of one name have in common."""
MOST_PAIRS = 10_000
"""Past this many pairs of new and missing people, a name alone raises no doubt, to save time."""


@dataclass(frozen=True)
class Doubt:
    row: int
    name: str
    was: str
    """The name on the station of the one whom the row may be."""
    why: str
    same: bool
    """What the import goes by: the organiser's answer, or else the safer guess."""
    answered: bool

    @property
    def question(self) -> str:
        return f"Is {self.name} (row {self.row}) the same person as {self.was}? {self.why}"


@dataclass
class Matches:
    ids: dict[int, str] = field(default_factory=dict)
    """By row. A row that is not here is a newcomer's."""
    doubts: list[Doubt] = field(default_factory=list)


class Person(NamedTuple):
    """Someone on the station, as a file might know them."""

    id: str
    name: str
    last_name_imported: str
    keys: Keys


def match(roster: Roster, sheets: Sheets, start: Sheets, answers: Mapping[int, bool]) -> Matches:
    """`answers` says, by row, whether a doubtful one is the same person."""
    return _Matcher(roster, sheets, start, answers).matches()


class _Matcher:
    def __init__(
        self, roster: Roster, sheets: Sheets, start: Sheets, answers: Mapping[int, bool]
    ) -> None:
        kinds = {entry.kind for entry in roster.entries}
        self._rows = {entry.row: entry for entry in roster.entries}
        self._keys = {entry.row: _keys_of(entry) for entry in roster.entries}
        self._people = {id: _person(id, sheets) for id in sheets if kind_of(id) in kinds}
        # A row with a problem still names its person, and a game file's people are in no roster.
        unread = roster.named.keys() - {entry.id for entry in roster.entries}
        self._not_renamed = start.keys() - sheets.get(IMPORTED, {}).keys() | {
            p.id for p in self._people.values() if sheet_id(kind_of(p.id), p.name) in unread
        }
        self._answers, self._found = answers, Matches()
        self._agreed: Counter[str] = Counter()
        self._differed: Counter[str] = Counter()

    def matches(self) -> Matches:
        self._by_id_column()
        self._by_name("name")
        self._by_name("last_name_imported")
        self._by_likeness()
        self._found.doubts.sort(key=lambda doubt: doubt.row)
        return self._found

    def _by_id_column(self) -> None:
        for entry, person in self._sharing_a_key(CERTAIN):
            if entry.row in self._rows and person.id in self._people:
                self._settle(entry, person)

    def _by_name(self, which: str) -> None:
        named: dict[str, list[Person]] = {}
        for person in self._people.values():
            named.setdefault(sheet_id(kind_of(person.id), getattr(person, which)), []).append(
                person
            )
        for entry in [entry for entry in self._rows.values() if entry.id in named]:
            # Of two namesakes who fit equally well, the later is the one imported last.
            person = max(reversed(named[entry.id]), key=lambda p: len(self._compare(entry, p)[0]))
            ids = [key for key in self._compare(entry, person)[1] if key.startswith(CERTAIN)]
            if ids:  # Where no row has kept its ID, it is the column that has changed.
                self._ask(entry, person, "The ID differs.", guess=not self._agreed[ids[0]])
            else:
                self._settle(entry, person)

    def _by_likeness(self) -> None:
        self._people = {id: p for id, p in self._people.items() if id not in self._not_renamed}
        pairs = list(self._sharing_a_key())
        if len(self._rows) * len(self._people) <= MOST_PAIRS:
            pairs += [(entry, p) for entry in self._rows.values() for p in self._people.values()]
        ranked = []
        for entry, person in pairs:
            # Rows that were sorted or deleted have passed their numbers on.
            shared = [
                key
                for key in self._compare(entry, person)[0]
                if not (key.startswith(COUNTING) and self._differed[key])
            ]
            similar = _is_like(entry.name, person)
            if kind_of(person.id) == entry.kind and (shared or similar):
                ranked.append((similar and bool(shared), len(shared), shared, entry, person))
        for is_sure, _, shared, entry, person in sorted(ranked, key=lambda r: r[:2], reverse=True):
            if entry.row not in self._rows or person.id not in self._people:
                continue
            if is_sure and not any(k.startswith(CERTAIN) for k in self._compare(entry, person)[1]):
                self._settle(entry, person)
            else:
                columns = " and ".join(key.rpartition(":")[2].replace("_", " ") for key in shared)
                why = f"They have the same {columns}." if shared else "The names are alike."
                self._ask(entry, person, why, guess=False)

    def _sharing_a_key(self, prefix: str = "") -> Iterator[tuple[Entry, Person]]:
        holders = {key: person for person in self._people.values() for key in person.keys.items()}
        for entry in list(self._rows.values()):
            for key in self._keys[entry.row].items():
                if key[0].startswith(prefix) and key in holders:
                    yield entry, holders[key]

    def _compare(self, entry: Entry, person: Person) -> tuple[Sequence[str], Sequence[str]]:
        """Of the keys that both have, those that agree and those that differ."""
        keys = self._keys[entry.row]
        both = [key for key in keys if key in person.keys]
        agreeing = [key for key in both if keys[key] == person.keys[key]]
        return agreeing, [key for key in both if key not in agreeing]

    def _ask(self, entry: Entry, person: Person, why: str, *, guess: bool) -> None:
        same, answered = self._answers.get(entry.row, guess), entry.row in self._answers
        self._found.doubts.append(Doubt(entry.row, entry.name, person.name, why, same, answered))
        if same:
            self._settle(entry, person)
        else:  # The person stays free, since another row may be theirs.
            del self._rows[entry.row]

    def _settle(self, entry: Entry, person: Person) -> None:
        agreeing, differing = self._compare(entry, person)
        self._agreed.update(agreeing)
        self._differed.update(differing)
        self._found.ids[entry.row] = person.id
        del self._rows[entry.row], self._people[person.id]


def _keys_of(entry: Entry) -> Keys:
    badge = entry.fields.get("badge")
    return {**entry.keys, "badge": without_zeros(badge)} if badge else entry.keys


def _person(id: str, sheets: Sheets) -> Person:
    imported, name = sheets.get(IMPORTED, {}).get(id, {}), name_of(id, sheets)
    keys = dict(sheets.get(IMPORTED_KEYS, {}).get(id, {}))
    if badge := imported.get("badge") or sheets[id].get("badge") or sheets[id].get(CHIP):
        keys["badge"] = without_zeros(str(badge))
    return Person(id, name, imported.get("name", name), keys)


def _is_like(name: str, person: Person) -> bool:
    """Whether it could be a correction of a name that they have had. Guard 2 is none of Guard 1."""
    first_name = person.id.partition("/")[2].partition("~")[0]
    new = name_slug(name)
    for old in {name_slug(person.name), name_slug(person.last_name_imported), first_name}:
        if re.findall(r"\d+", old) != re.findall(r"\d+", new):
            continue
        fewer, more = sorted((set(old.split("-")), set(new.split("-"))), key=len)
        letters = SequenceMatcher(None, old, new)
        if fewer <= more or (letters.quick_ratio() >= SIMILAR and letters.ratio() >= SIMILAR):
            return True
    return False
