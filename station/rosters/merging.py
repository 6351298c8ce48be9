"""Setting a roster against the sheets in play.

Each import is remembered as the file gave it. So the next one can tell a field that the organiser
has corrected from one that play has changed: the first is taken, and the second is kept.
"""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from rules.effects import CHARACTER, Effect, Fields, Sheets, kind_of, name_of, sheet_id
from rules.errors import BadInput
from rules.spelling import keeping
from rules.wording import counted
from station.play.badges import CHIP, SHORTEST_NUMBER, normal_form, without_zeros
from station.play.identities import new_id
from station.play.imported import IMPORTED, IMPORTED_KEYS, effects_between
from station.play.removing import removal
from station.play.unoffered import unoffered
from station.rosters.choices import remembering
from station.rosters.fields import SheetFields
from station.rosters.matching import Doubt, match
from station.rosters.reading import ANY_SPECIALTY
from station.rosters.roster import Entry, Roster


@dataclass(frozen=True)
class EntryChange:
    id: str
    entry: Entry
    """With the fields that its sheet will have, which may not be the file's."""
    state: Literal["new", "changed", "unchanged"]
    notes: tuple[str, ...] = ()


@dataclass
class Plan:
    """An import's effects, and the words for them. The words are worked out from the effects."""

    changes: list[EntryChange] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)
    """Everything that anyone has now, and will not have afterwards."""
    doubts: list[Doubt] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    """The names of those who were imported before, and are not in this file."""
    effects: list[Effect] = field(default_factory=list)

    @property
    def summary(self) -> str:
        states = [change.state for change in self.changes]
        counts = {state: states.count(state) for state in ("new", "changed", "unchanged")}
        kinds = Counter(change.entry.kind for change in self.changes)
        if CHARACTER in kinds or not kinds:  # A roster's creatures count as its characters.
            kinds = Counter({CHARACTER: len(states)})
        if counts["new"] == len(states):
            return ", ".join(counted(count, f"new {kind}") for kind, count in kinds.items())
        tally = ", ".join(f"{count:,} {state}" for state, count in counts.items() if count)
        return f"{', '.join(counted(count, kind) for kind, count in kinds.items())}: {tally}"

    @property
    def reason(self) -> str:
        return f"Imported {self.summary}"

    @property
    def digest(self) -> str:
        """It differs between a preview and its import if play has changed what would happen."""
        return hashlib.sha256(repr((self.effects, self.losses)).encode()).hexdigest()[:16]


def check_importable(roster: Roster, *, skip_problems: bool = False) -> None:
    if roster.problems and not (skip_problems and roster.entries):
        first, count = roster.problems[0], counted(len(roster.problems), "problem")
        raise BadInput(f"Nothing was imported: {count}. Row {first.row}: {first.message}")


def plan(
    roster: Roster,
    known: SheetFields,
    sheets: Sheets,
    start: Sheets,
    used_ids: Collection[str] = (),
    *,
    remove_missing: bool = False,
    answers: Mapping[int, bool] | None = None,
) -> Plan:
    """What importing would do.

    `start` is the sheets as the game files give them, `used_ids` those that no newcomer may have,
    and `answers` says by row whether a doubtful one is the same person.
    """
    matches = match(roster, sheets, start, answers or {})
    made, imported = Plan(doubts=matches.doubts), sheets.get(IMPORTED, {})
    entries: dict[str, Entry] = {}
    for entry in _with_zeros(roster.entries, sheets, made.warnings):
        id = matches.ids.get(entry.row)
        entries[id or new_id(entry.kind, entry.name, sheets, start, used_ids, entries)] = entry

    remembered: dict[str, Fields] = {}
    after: dict[str, dict[str, Any]] = {}
    notes: dict[str, list[str]] = {}
    for id, entry in entries.items():
        before = (imported.get(id) or start.get(id, {})) if id in sheets else {}
        lasting = {k: v for k, v in before.items() if not _covers(roster, known, entry.kind, k)}
        remembered[id] = {**lasting, **entry.fields}
        after[id], notes[id] = merged(known, before, remembered[id], sheets.get(id, {}))
        # Someone whose badge was taken gets it back, though their cell is the same as last time.
        if "badge" in entry.fields and after[id].keys().isdisjoint(("badge", CHIP)):
            after[id]["badge"] = entry.fields["badge"]
    _hand_over_badges(after, notes, sheets)

    for id, entry in entries.items():
        made.changes.append(
            change_to(id, replace(entry, fields=after[id]), known, sheets, notes[id])
        )
    missing = _missing(roster, entries, sheets)
    made.missing = [name_of(id, sheets) for id in missing]
    if remove_missing and missing:
        removed = removal(missing, sheets, known.library)
        made.effects, made.losses = removed.effects, removed.losses
        for id in missing:
            after.pop(id, None)
    for id, fields in after.items():
        made.effects += effects_between(id, sheets.get(id), fields)
        made.losses += losses_of(known, id, sheets, fields)
    made.warnings += _short_badges(after[id] for id in entries)
    # Many jobs need a skill that one file does not give, so only a likely misspelling is told.
    made.warnings += [str(each) for each in unoffered({**sheets, **after}) if each.nearest]
    made.effects += _remembering_people(entries, remembered, sheets)
    made.effects += keeping(roster.spelt, sheets)
    made.effects += remembering(roster.columns, sheets)
    return made


def _missing(roster: Roster, listed: Collection[str], sheets: Sheets) -> list[str]:
    """Those who were imported before, and whom no row names, not even one with a problem."""
    unread = roster.named.keys() - {entry.id for entry in roster.entries}
    absent = (id for id in sheets.get(IMPORTED, {}) if id in sheets and id not in listed)
    return [id for id in absent if unread.isdisjoint(_names_as_ids(id, sheets))]


def _remembering_people(
    entries: Mapping[str, Entry], given: Mapping[str, Fields], sheets: Sheets
) -> Iterator[Effect]:
    """What the next import needs: the fields that the file gave, and the keys to know each by."""
    old_keys = sheets.get(IMPORTED_KEYS, {})
    keys = {id: {**old_keys.get(id, {}), **e.keys} for id, e in entries.items() if e.keys}
    for sheet, kept in (IMPORTED, given), (IMPORTED_KEYS, keys):
        if news := {id: new for id, new in kept.items() if sheets.get(sheet, {}).get(id) != new}:
            yield Effect("create", sheet, value=news)


def change_to(
    id: str, entry: Entry, known: SheetFields, sheets: Sheets, notes: Sequence[str]
) -> EntryChange:
    """`entry` has the fields that its sheet will have."""
    if id not in sheets:
        return EntryChange(id, entry, "new", tuple(notes))
    told = (*_differences(known, sheets[id], entry.fields), *notes)
    return EntryChange(id, entry, "unchanged" if entry.fields == sheets[id] else "changed", told)


def _names_as_ids(id: str, sheets: Sheets) -> Iterator[str]:
    """As `Roster.named` would list someone, by their name here or in the last file."""
    for name in name_of(id, sheets), sheets[IMPORTED][id].get("name", ""):
        yield sheet_id(kind_of(id), name)


def _with_zeros(entries: list[Entry], sheets: Sheets, warnings: list[str]) -> list[Entry]:
    """Puts back the zeros of badges that the station knows: a spreadsheet turns 0041 into 41."""
    holders = [*sheets.values(), *sheets.get(IMPORTED, {}).values()]
    codes = {str(fields[name]) for fields in holders for name in ("badge", CHIP) if name in fields}
    listed = {entry.fields.get("badge") for entry in entries}
    worn = {str(fields.get("badge")) for fields in sheets.values()}
    padded = {without_zeros(code): code for code in sorted(codes - listed) if code.isdecimal()}
    fuller = {
        short: code
        for short, code in padded.items()
        if short in listed and short not in worn and short != code
    }
    for short, code in list(fuller.items())[:1]:
        badges = counted(len(fuller), "badge")
        warnings.append(
            f"The spreadsheet dropped the zeros of {badges}. {short} is read as {code}."
        )
    return [
        replace(entry, fields={**entry.fields, "badge": fuller[entry.fields["badge"]]})
        if entry.fields.get("badge") in fuller
        else entry
        for entry in entries
    ]


def _short_badges(characters: Iterable[Fields]) -> Iterator[str]:
    badges = (str(fields.get("badge", "")) for fields in characters)
    if short := [code for code in badges if code.isdecimal() and len(code) < SHORTEST_NUMBER]:
        yield (
            f"Under {SHORTEST_NUMBER} digits: {counted(len(short), 'badge')}, such as {short[0]}. "
            "Keyed on a menu, a number so short may only pick a line."
        )


def _differences(known: SheetFields, before: Fields, after: Fields) -> Iterator[str]:
    for name in {**before, **after}:
        if (old := before.get(name)) != (new := after.get(name)):
            yield f"{known.label(name)} from {known.spelt(old)} to {known.spelt(new)}"


def losses_of(known: SheetFields, id: str, sheets: Sheets, after: Fields) -> list[str]:
    """The fields that go blank, and a badge or a chip that is no longer theirs."""
    lost = [
        "their chip" if name == CHIP else f"{known.label(name)} {known.spelt(value)}"
        for name, value in sheets.get(id, {}).items()
        if name not in after or (name in ("badge", CHIP) and not _is_same(value, after[name]))
    ]
    return [f"{name_of(id, sheets)} loses {', '.join(lost)}."] if lost else []


def _is_same(code: object, other: object) -> bool:
    return without_zeros(str(code)) == without_zeros(str(other))


def _covers(roster: Roster, known: SheetFields, kind: str, name: str) -> bool:
    is_specialty = known.declared(kind, name) is None
    return name in roster.covered or (is_specialty and ANY_SPECIALTY in roster.covered)


def merged(
    known: SheetFields, before: Fields, now: Fields, live: Fields
) -> tuple[dict[str, Any], list[str]]:
    """The sheet after the import, and a note for each of the file's changes that is not taken."""
    fields, notes = dict(live), []
    for name in {**before, **now}:
        old, new, played = before.get(name), now.get(name), live.get(name)
        if new in (old, played):
            continue
        # Play changes neither a name nor a badge, so a file that does so has the last word.
        if played != old and name not in ("name", "badge"):
            kept = (
                f"stays {known.spelt(played)}, as changed here (the file says {known.spelt(new)})"
            )
            notes.append(f"{known.label(name)} {kept}")
            continue
        fields[name] = new
    return {name: value for name, value in fields.items() if value is not None}, notes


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
        if old and not _is_same(old, new):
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
