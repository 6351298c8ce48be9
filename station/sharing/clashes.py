"""Clashes: two stations seated the same player, or changed the same thing, while cut off.

Both records stand, and a flag is written for the referee. If a record arrives that comes before
one of this station's own in the order, neither writer can have known of the other. So the writer
of the later record always finds out, and only it writes the flag.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rules import story
from rules.effects import OUTPUTS, OWED, Effect, Sheets, kind_of
from station.errors import Conflict
from station.play.clerk import Clerk
from station.play.imported import FOR_THE_NEXT_FILE, IMPORTED, IMPORTED_JOBS
from station.play.safety_stop import EVENT
from station.store.checking import CLASH
from station.store.queries import JournalReader
from station.store.records import AnyRecord, Edited, Order

MOST_NAMED = 3
UNCONTESTED = (IMPORTED, IMPORTED_JOBS, OUTPUTS, *FOR_THE_NEXT_FILE)


class Claim(NamedTuple):
    """Something that two stations should not both lay hands on."""

    how: str
    what: str
    field: str = ""


class Mine(NamedTuple):
    id: str
    order: Order
    run: str
    value: Any


class Clashes:
    def __init__(self, journal: JournalReader, station: str) -> None:
        self._station = station
        self._position = 0
        self._latest: dict[Claim, Mine] = {}
        self._read_own(journal)

    def accept(self, clerk: Clerk, arriving: Sequence[AnyRecord]) -> None:
        """Store records and their flags in one commit, so that no power cut can part them."""
        clerk.accept([*arriving, *self._flags(clerk, arriving)], in_strides=True)

    def _flags(self, clerk: Clerk, arriving: Sequence[AnyRecord]) -> list[AnyRecord]:
        self._read_own(clerk.journal)
        run = clerk.journal.current_run()
        found: dict[str, tuple[AnyRecord, dict[Claim, None]]] = {}
        for record in arriving:
            for claim, value in _claims(record) if record.run == run else ():
                mine = self._latest.get(claim)
                unaware = mine and mine.run == run and mine.order > record.order
                if mine and unaware and (value is ANY or value != mine.value):
                    found.setdefault(mine.id, (record, {}))[1][claim] = None
        effects = [
            Effect("create", f"{CLASH}/{mine}", value=self._flag(mine, *theirs, clerk.sheets))
            for mine, theirs in found.items()
            if f"{CLASH}/{mine}" not in clerk.sheets
        ]
        if not effects:
            return []
        flag = clerk.journal.draft(Edited(reason="A clash between stations"), effects)
        return [replace(flag, clock=max(flag.clock, *(r.clock + 1 for r in arriving)))]

    def _read_own(self, journal: JournalReader) -> None:
        last = journal.last_position()
        for record in journal.arrived_changes(self._position, last, self._station):
            for claim, value in _claims(record):
                self._latest[claim] = Mine(record.id, record.order, record.run, value)
        self._position = last

    def _flag(
        self, mine: str, theirs: AnyRecord, claims: dict[Claim, None], sheets: Sheets
    ) -> dict[str, Any]:
        deeds = [_in_words(claim, sheets) for claim in list(claims)[:MOST_NAMED]]
        if len(claims) > MOST_NAMED:
            deeds.append(f"{len(claims) - MOST_NAMED} more")
        name = f"{theirs.station} and {self._station} both {' and '.join(deeds)}"
        return {"name": name, "records": [theirs.id, mine]}


def let_stand(clerk: Clerk, clash: str) -> None:
    """Take a clash's flag down, and leave both of its records in play."""
    flag = clerk.sheets.get(clash)
    if flag is None or kind_of(clash) != CLASH:
        raise Conflict("That clash is settled already.")
    clerk.edit([Effect("remove", clash)], f"Let it stand that {flag['name']}")


ANY = object()
"""The value of a claim that clashes even when both stations did exactly the same."""


def _claims(record: AnyRecord) -> Iterator[tuple[Claim, Any]]:
    if record.replaces:
        yield Claim("corrected", record.replaces), ANY
    for effect in record.effects if record.kind != "run" else ():
        kind = kind_of(effect.sheet)
        if kind == CLASH or effect.sheet in UNCONTESTED or story.adds_up(effect):
            continue
        if effect.sheet == EVENT:
            yield Claim("paused", EVENT), effect.value
        elif effect.verb == "create" and kind == OWED:
            yield from ((Claim("seated", who), ANY) for who in effect.value["people"])
        elif effect.verb == "create":
            yield from ((Claim("changed", effect.sheet, f), v) for f, v in effect.value.items())
        elif effect.verb != "remove":
            value = ANY if effect.verb == "add" else effect.value
            yield Claim("changed", effect.sheet, effect.field), value
        elif kind == OWED and record.kind == "ended":
            yield Claim("settled", effect.sheet), ANY


def _in_words(claim: Claim, sheets: Sheets) -> str:
    name = sheets.get(claim.what, {}).get("name", claim.what.partition("/")[0])
    return {
        "corrected": "corrected the same result",
        "paused": "paused or resumed play",
        "settled": "rolled the same owed roll",
        "seated": f"seated {name}",
        "changed": f"changed {claim.field.replace('_', ' ')} for {name}",
    }[claim.how]
