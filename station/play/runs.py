"""Runs: playing the same event again, from the start.

Every record belongs to a run, and only the latest run is folded. So a new run deletes nothing, and
a station that missed the reset cannot bring yesterday back. What is carried over is written into
the new run's own record, which makes it the same on every station.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from rules.effects import CHARACTER, Effect, Fields, Sheets, apply, kind_of
from station.errors import Conflict
from station.play.badges import CHIP, name_of
from station.play.clerk import Clerk
from station.play.imported import FOR_THE_NEXT_FILE, IMPORTED, effects_between
from station.play.players import LINK_NUMBER
from station.store.queries import JournalReader
from station.store.records import FIRST_RUN, RunBegan

WORN = ("badge", CHIP)
"""Fields that describe a thing in the room, which a reset does not change."""
PASSING = (LINK_NUMBER, *WORN)
"""Edits to these are never carried over as edits."""


@dataclass(frozen=True)
class ArchivedRun:
    number: int
    name: str
    results: int
    current: bool


def runs(journal: JournalReader) -> list[ArchivedRun]:
    """The archive, newest first."""
    results, current = journal.results_by_run(), journal.current_run()
    names = {FIRST_RUN: ""}
    for record in journal.run_beginnings():
        names[record.run] = record.body.name or names.get(record.run, "")
    listed = (
        ArchivedRun(int(n), name, results.get(n, 0), n == current) for n, name in names.items()
    )
    return sorted(listed, key=lambda run: -run.number)


def begin_run(
    clerk: Clerk, name: str = "", *, roster: bool = True, by_hand: Collection[str] = ()
) -> None:
    """Start afresh from the game files.

    With `roster`, imported characters come back as their files gave them. For each kind of sheet
    in `by_hand`, so does whatever the referee added or edited. Nothing that a roll did comes back.
    """
    journal, start = clerk.journal, clerk.starting_sheets
    run = journal.current_run()
    edits = tuple(_edits(clerk, by_hand))
    sheets = _carried(clerk, roster, edits)
    effects = [Effect("remove", id) for id in start if id not in sheets]
    for id, fields in sheets.items():
        effects += effects_between(id, start.get(id), fields)
    # Someone who resets each box in turn must not put the boxes that talk a run ahead of the rest.
    used = journal.has_records_in(run)
    if not used and not clerk.turns and sheets.keys() == clerk.sheets.keys():
        raise Conflict(f"Run {run} is as new: nothing has happened in it.")
    reason = f"Began run {int(run) + 1}{name and f': {name}'}"
    clerk.accept([journal.draft(RunBegan(name=name, reason=reason, edits=edits), effects)])


def changed_by_hand(clerk: Clerk) -> dict[str, list[str]]:
    """By kind, the names of the sheets that a new run would lose or reset unless it is told."""
    plain, kept = (
        _carried(clerk, True, ()),
        _carried(clerk, True, _edits(clerk, clerk.library.fields)),
    )
    changed: dict[str, list[str]] = {}
    for id in {**plain, **kept}:
        if plain.get(id) != kept.get(id):
            changed.setdefault(kind_of(id), []).append(name_of(id, {**plain, **kept}))
    return changed


def _carried(clerk: Clerk, roster: bool, edits: Iterable[Effect]) -> Sheets:
    live = clerk.sheets
    sheets: dict[str, Fields] = dict(clerk.starting_sheets)
    sheets |= {id: live[id] for id in FOR_THE_NEXT_FILE if id in live}
    if roster and (imported := {id: f for id, f in live.get(IMPORTED, {}).items() if id in live}):
        sheets[IMPORTED] = imported
        for id, fields in imported.items():
            apply(sheets, Effect("create", id, value=fields))
    for effect in edits:
        apply(sheets, effect)
    for id in [id for id in sheets if kind_of(id) == CHARACTER and id in live]:
        for field in WORN:
            apply(sheets, Effect("set", id, field, live[id].get(field)))
        # Today's player of this character may be someone else, so yesterday's link must stop.
        apply(sheets, Effect("set", id, LINK_NUMBER, live[id].get(LINK_NUMBER)))
        apply(sheets, Effect("add", id, LINK_NUMBER, 1))
    return sheets


def _edits(clerk: Clerk, kinds: Collection[str]) -> Iterator[Effect]:
    """The referee's own changes to these kinds of sheet, with those carried into this run."""
    journal, wanted = clerk.journal, set(kinds) & set(clerk.library.fields)
    run, undone = journal.current_run(), journal.undone()
    effects = [effect for record in journal.run_beginnings(run) for effect in record.body.edits]
    for record in journal.edits(run) if wanted else ():
        if record.id not in undone and not record.body.imported:
            effects += record.effects
    passing = {*PASSING, *clerk.library.disabling_flags}
    for effect in effects:
        if kind_of(effect.sheet) in wanted and effect.field not in passing:
            yield effect
