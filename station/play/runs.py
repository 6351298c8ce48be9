"""Runs: playing the same event again, from the start.

Every record belongs to a run, and only the latest run is folded. So a new run deletes nothing, and
a station that missed the reset cannot bring yesterday back. What is carried over is written into
the new run's own record, which makes it the same on every station. An earlier run is brought
back in the same way, as a new run that starts from its last sheets.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from rules.effects import CHARACTER, Effect, Fields, Sheets, apply, kind_of, name_of
from rules.errors import BadInput
from station.errors import Conflict
from station.play.badges import CHIP
from station.play.clerk import Clerk
from station.play.favourites import FAVOURITE, all_favourites
from station.play.imported import FOR_THE_NEXT_FILE, IMPORTED, IMPORTED_JOBS, effects_between
from station.play.players import LINK_NUMBER
from station.play.safety_stop import EVENT
from station.play.secrecy import UNSEEN
from station.slow import Slow
from station.store.fold import fold_run
from station.store.queries import JournalReader
from station.store.records import FIRST_RUN, Edited, RunBegan

BADGE_FIELDS = ("badge", CHIP)
"""A new run keeps these as they are, since people still wear the same badges."""
NEVER_CARRIED = (LINK_NUMBER, *BADGE_FIELDS)
"""Edits to these are never carried over as edits."""
BROUGHT_BACK = "Brought back run"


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
    clerk: Clerk,
    name: str = "",
    *,
    roster: bool = True,
    added: bool = True,
    by_hand: Collection[str] = (),
) -> None:
    """Start afresh from the game files.

    With `roster`, imported characters come back as their files gave them. With `added`, so do the
    sheets that the referee added. For each kind of sheet in `by_hand`, the referee's edits to the
    others are kept too. Favourites stay with their owners. Nothing that a roll did comes back.
    """
    journal = clerk.journal
    run = journal.current_run()
    edits = _kept_edits(clerk, added, by_hand)
    sheets = _carried(clerk, roster, edits)
    effects = _effects_making(clerk.starting_sheets, sheets)
    # Someone who resets each box in turn must not put the boxes that talk a run ahead of the rest.
    used = journal.has_records_in(run) or _was_brought_back(journal)
    if not used and not clerk.turns and sheets.keys() == clerk.sheets.keys():
        raise Conflict(f"Run {run} is as new: nothing has happened in it.")
    reason = f"Began run {int(run) + 1}{name and f': {name}'}"
    clerk.accept([journal.draft(RunBegan(name=name, reason=reason, edits=edits), effects)])


def bring_back(clerk: Clerk, run: str) -> Slow[None]:
    """Play on from an archived run's last sheets, with its jobs, owed rolls, links and secrets."""
    journal = clerk.journal
    if run not in [str(each.number) for each in runs(journal) if not each.current]:
        raise BadInput(f"There is no run {run} in the archive.")
    sheets = yield from fold_run(journal, run, clerk.starting_sheets)
    if _was_brought_back(journal) and clerk.sheets == sheets.true:
        raise Conflict(f"Run {run} is back already.")
    # Only Resume ends a safety stop, and only Pause begins one.
    stop = {EVENT: {"paused": True}} if clerk.paused else {}
    public, true = (
        {id: fields for id, fields in each.items() if id != EVENT} | stop
        for each in (sheets.public, sheets.true)
    )
    body = RunBegan(
        name=f"Run {run}, brought back",
        reason=f"{BROUGHT_BACK} {run}",
        edits=tuple(_edits(clerk, run)),
    )
    began = journal.draft(body, _effects_making(clerk.starting_sheets, public))
    secret = Edited(reason=f"The secrets of run {run}", secrecy=UNSEEN, imported=True)
    secrets = replace(journal.draft(secret, _effects_making(public, true), after=1), run=began.run)
    clerk.accept([began, secrets] if secrets.effects else [began])


def added_by_hand(clerk: Clerk) -> list[str]:
    """The names of the sheets that the referee added, and that no file would bring back."""
    plain, kept = _carried(clerk, True, ()), _carried(clerk, True, _kept_edits(clerk, True, ()))
    return [name_of(id, kept) for id in kept if id not in plain and kind_of(id) != FAVOURITE]


def changed_by_hand(clerk: Clerk) -> dict[str, list[str]]:
    """By kind, the names of the other sheets that a new run would reset unless it is told."""
    plain, kept = (
        _carried(clerk, True, _kept_edits(clerk, True, kinds))
        for kinds in ((), clerk.library.fields)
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
    if IMPORTED_JOBS in live:
        _carry_jobs(sheets, live)
    for effect in edits:
        apply(sheets, effect)
    for id in [id for id in sheets if kind_of(id) == CHARACTER and id in live]:
        for field in BADGE_FIELDS:
            apply(sheets, Effect("set", id, field, live[id].get(field)))
        # Today's player of this character may be someone else, so yesterday's link must stop.
        apply(sheets, Effect("set", id, LINK_NUMBER, live[id].get(LINK_NUMBER)))
        apply(sheets, Effect("add", id, LINK_NUMBER, 1))
    kept = (each for each in all_favourites(live) if each.owner is None or each.owner in sheets)
    sheets |= {each.id: live[each.id] for each in kept}
    return sheets


def _carry_jobs(sheets: dict[str, Fields], live: Sheets) -> None:
    """Imported jobs come back as their file gave them, and those that it removed stay away."""
    imported = {id: f for id, f in live[IMPORTED_JOBS].items() if bool(f) == (id in live)}
    sheets[IMPORTED_JOBS] = imported
    for id, fields in imported.items():
        if fields:
            sheets[id] = fields
        else:
            sheets.pop(id, None)


def _was_brought_back(journal: JournalReader) -> bool:
    beginnings = journal.run_beginnings(journal.current_run())
    return any(each.body.reason.startswith(BROUGHT_BACK) for each in beginnings)


def _effects_making(before: Sheets, after: Sheets) -> list[Effect]:
    effects = [Effect("remove", id) for id in before if id not in after]
    for id, fields in after.items():
        effects += effects_between(id, before.get(id), fields)
    return effects


def _kept_edits(clerk: Clerk, added: bool, kinds: Collection[str]) -> tuple[Effect, ...]:
    edits = list(_edits(clerk, clerk.journal.current_run()))
    imported = (clerk.sheets.get(sheet, {}) for sheet in (IMPORTED, IMPORTED_JOBS))
    from_files = set(clerk.starting_sheets).union(*imported)
    new = {effect.sheet for effect in edits if effect.verb == "create"} - from_files
    return tuple(
        effect
        for effect in edits
        if (added if effect.sheet in new else kind_of(effect.sheet) in kinds)
    )


def _edits(clerk: Clerk, run: str) -> Iterator[Effect]:
    """The referee's own changes to the games' sheets in a run, with those carried into it."""
    journal, undone = clerk.journal, clerk.journal.undone()
    effects = [effect for record in journal.run_beginnings(run) for effect in record.body.edits]
    for record in journal.edits(run):
        if record.id not in undone and not record.body.imported:
            effects += record.effects
    passing = {*NEVER_CARRIED, *clerk.library.disabling_flags}
    for effect in effects:
        kind, field = kind_of(effect.sheet), effect.field
        lasts = kind in clerk.library.fields and not clerk.library.is_progress(kind, field)
        if lasts and field not in passing:
            yield effect
