"""Setting a roster against the sheets in play.

Each import is remembered as the file gave it. So the next one can tell a field that the organiser
has corrected from one that play has changed: the first is taken, and the second is kept.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from rules.effects import CHARACTER, Effect, Fields, Sheets, kind_of, sheet_id
from rules.errors import BadInput
from rules.questions import counted
from station.play.badges import CHIP, name_of, normal_form
from station.play.imported import IMPORTED, effects_between
from station.rosters.fields import SheetFields, label_of
from station.rosters.reading import ANY_SPECIALTY
from station.rosters.roster import Entry, Roster


@dataclass(frozen=True)
class EntryChange:
    entry: Entry
    state: Literal["new", "changed", "unchanged"]
    notes: tuple[str, ...] = ()


@dataclass
class Plan:
    changes: list[EntryChange] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    """The names of those who were imported before, and are not in this file."""
    effects: list[Effect] = field(default_factory=list)

    @property
    def summary(self) -> str:
        states = [change.state for change in self.changes]
        counts = {state: states.count(state) for state in ("new", "changed", "unchanged")}
        if counts["new"] == len(states):
            return counted(len(states), "new character")
        tally = ", ".join(f"{count:,} {state}" for state, count in counts.items() if count)
        return f"{counted(len(states), 'character')}: {tally}"

    @property
    def reason(self) -> str:
        return f"Imported {self.summary}"


def check_importable(roster: Roster, *, skip_problems: bool = False) -> None:
    if roster.problems and not (skip_problems and roster.entries):
        first, count = roster.problems[0], counted(len(roster.problems), "problem")
        raise BadInput(f"Nothing was imported: {count}. Row {first.row}: {first.message}")


def plan(
    roster: Roster,
    known: SheetFields,
    sheets: Sheets,
    start: Sheets,
    *,
    remove_missing: bool = False,
) -> Plan:
    """What importing would do. `start` is the sheets as the game files give them."""
    imported = sheets.get(IMPORTED, {})
    # The referee may have corrected a name since, and a sheet keeps its id when that happens.
    renamed = (id for id in sheets if id not in roster.named)
    ids = {sheet_id(kind_of(id), name_of(id, sheets)): id for id in renamed}
    ids |= {id: id for id in sheets}
    made, remembered = Plan(), {}
    after: dict[str, dict[str, Any]] = {}
    notes: dict[str, list[str]] = {}
    entries = {ids.get(entry.id, entry.id): entry for entry in roster.entries}
    for id, entry in entries.items():
        before = (imported.get(id) or start.get(id, {})) if id in sheets else {}
        lasting = {k: v for k, v in before.items() if not _covers(roster, known, entry.kind, k)}
        remembered[id] = {**lasting, **entry.fields}
        after[id], notes[id] = _merged(before, remembered[id], sheets.get(id, {}))
    _hand_over_badges(after, notes, sheets)

    for id, entry in entries.items():
        state: Literal["changed", "unchanged"]
        state = "unchanged" if after[id] == sheets.get(id) else "changed"
        made.changes.append(EntryChange(entry, state if id in sheets else "new", tuple(notes[id])))
    for id, fields in after.items():
        made.effects += effects_between(id, sheets.get(id), fields)
    named = {ids.get(id, id) for id in roster.named}
    missing = [id for id in imported if id in sheets and id not in named]
    made.missing = [name_of(id, sheets) for id in missing]
    if remove_missing:
        made.effects += [Effect("remove", id) for id in missing]
    if news := {id: fields for id, fields in remembered.items() if imported.get(id) != fields}:
        made.effects.append(Effect("create", IMPORTED, value=news))
    return made


def _covers(roster: Roster, known: SheetFields, kind: str, name: str) -> bool:
    is_specialty = known.declared(kind, name) is None
    return name in roster.covered or (is_specialty and ANY_SPECIALTY in roster.covered)


def _merged(before: Fields, now: Fields, live: Fields) -> tuple[dict[str, Any], list[str]]:
    merged, notes = dict(live), []
    for name in {**before, **now}:
        old, new, played = before.get(name), now.get(name), live.get(name)
        if new in (old, played):
            continue
        # Play changes neither a name nor a badge, so a file that does so has the last word.
        if played != old and name not in ("name", "badge"):
            kept = f"stays {_spelt(played)}, as changed here (the file says {_spelt(new)})"
            notes.append(f"{label_of(name)} {kept}")
            continue
        merged[name] = new
        if live:
            notes.append(f"{label_of(name)} from {_spelt(played)} to {_spelt(new)}")
    return {name: value for name, value in merged.items() if value is not None}, notes


def _hand_over_badges(
    after: dict[str, dict[str, Any]], notes: Mapping[str, list[str]], sheets: Sheets
) -> None:
    """A number has one wearer, and the chip inside a badge goes wherever its number does."""
    wearers = {
        normal_form(str(fields["badge"])): id
        for id, fields in sheets.items()
        if kind_of(id) == CHARACTER and "badge" in fields
    }
    chips = {normal_form(str(fields[CHIP])): id for id, fields in sheets.items() if CHIP in fields}
    for id in list(after):
        old, new = (normal_form(str(f.get("badge", ""))) for f in (sheets.get(id, {}), after[id]))
        if new == old:
            continue
        if old:
            after[id].pop(CHIP, None)
        if (holder := chips.get(new, id)) != id and holder != wearers.get(new):
            notes[id].append(f"Takes the chip of {name_of(holder, sheets)}")
            after.setdefault(holder, dict(sheets[holder])).pop(CHIP, None)
        if (former := wearers.get(new)) is None:
            continue
        notes[id].append(f"Takes the badge of {name_of(former, sheets)}")
        if CHIP in sheets[former]:
            after[id][CHIP] = sheets[former][CHIP]
        loser = after.setdefault(former, dict(sheets[former]))
        if normal_form(str(loser.get("badge", ""))) == new:
            del loser["badge"]
            loser.pop(CHIP, None)


def _spelt(value: object) -> str:
    if value is None or value == []:
        return "blank"
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = ", ".join(value) if isinstance(value, list) else str(value)
    return text if len(text) <= 40 else f"{text[:39]}…"
