"""The records that a finished turn or an undo comes to. Nothing here stores them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.effects import OWED, WAIT, Effect, kind_of
from rules.errors import BadInput
from station.errors import Conflict
from station.play.secrecy import as_told
from station.play.turn import Turn
from station.store.journal import Journal
from station.store.records import AnyRecord, Edited, Ended, Record, Voided, is_a
from station.store.sheets import FoldedSheets


def draft_result(
    journal: Journal, turn: Turn, sheets: FoldedSheets, undos: Sequence[Record[Voided]] = ()
) -> tuple[list[Record[Voided]], Record[Ended]]:
    """A finished turn's record and, before it, `undos` and the undo of what it replaces."""
    replaced = standing_result(journal, turn.replaces) if turn.replaces else None
    turn, secrecy = as_told(turn, sheets)
    after = len(undos) + bool(replaced)
    record = journal.draft(turn.ended(secrecy), about=turn.cause, after=after)
    versions = [replaced, *journal.earlier_versions(replaced)] if replaced else []
    station = versions[-1].station if versions else record.station
    origin = {"cause": record.id, "station": station, "hidden": turn.hidden}
    effects = [_placing_wait(effect, record.station) for effect in turn.progress.effects]
    record = replace(record, effects=_placing_owed(effects, origin, versions))
    if secrecy and secrecy.apparent:
        apparent = tuple(_placing_owed(secrecy.apparent, origin, versions))
        body = turn.ended(secrecy.model_copy(update={"apparent": apparent}))
        record = replace(record, body=body)
    if not (replaced and turn.amendment):
        return [*undos], record
    undo = Voided(reason=turn.amendment.reason, flagged=(), replaced_by=record.id)
    return [*undos, journal.draft(undo, about=replaced.id, after=len(undos))], record


def draft_claim(journal: Journal, id: str) -> list[Record[Voided]]:
    """The undo of a plain roll whose dice another has taken, unless it is undone already."""
    undo = Voided(reason="A roll that was begun just afterwards took its dice.", flagged=())
    return [] if id in journal.undone() else [journal.draft(undo, about=id)]


def draft_undo(journal: Journal, id: str, reason: str) -> list[Record[Voided]]:
    """Undoing an undo puts its record back, and undoing a correction's puts back the original."""
    record = journal.record(id)
    if is_a(record, Voided):
        ids = _undos_to_lift(journal, record)
    elif isinstance(record.body, Ended | Edited):
        ids = [_check_standing(journal, record).id]
    else:
        raise BadInput("Only a result, an edit or an undo can be undone.")
    body = Voided(reason=reason, flagged=())
    return [journal.draft(body, about=id, after=after) for after, id in enumerate(ids)]


def standing_result(journal: Journal, id: str) -> Record[Ended]:
    if not is_a(record := journal.record(id), Ended):
        raise BadInput("Only a result can be corrected or forced.")
    _check_standing(journal, record)
    return record


def _check_standing(journal: Journal, record: AnyRecord) -> AnyRecord:
    history = journal.history()
    if record.run != journal.current_run():
        raise Conflict("That belongs to an earlier run.")
    if (standing := history.standing_version(record.id)) is None:
        raise Conflict("That is undone already.")
    if standing != record.id:
        raise Conflict(f"That is undone already: {standing} has taken its place.")
    return record


def _undos_to_lift(journal: Journal, undo: Record[Voided]) -> list[str]:
    """Cut-off stations may each have undone the same record, and all of those undos must go."""
    history, target = journal.history(), journal.record(str(undo.about))
    if undo.run != journal.current_run():
        raise Conflict("That belongs to an earlier run.")
    if undo.id in history.undos:
        raise Conflict("That is put back already.")
    if correction := undo.body.replaced_by:
        if history.standing_version(correction) != correction:
            raise Conflict("That correction has been changed since. Take the later change back.")
        return [undo.id]
    if is_a(target, Ended) and _made_again(journal, target):
        raise Conflict("That roll has been made again since. Undo the later result first.")
    return [each.id for each in history.undos[target.id] if not each.replaced_by]


def _made_again(journal: Journal, result: Record[Ended]) -> bool:
    undone = journal.undone()
    rivals = journal.caused_by(result.about) if result.about else []
    return any(
        each.settles == result.body.settles and each.id not in undone for each in rivals
    ) or any(each.id not in undone for each in journal.corrections_of(result))


def _placing_wait(effect: Effect, station: str) -> Effect:
    begins = effect.verb == "create" and kind_of(effect.sheet) == WAIT
    return effect._replace(value={**effect.value, "station": station}) if begins else effect


def _placing_owed(
    effects: Sequence[Effect], origin: Mapping[str, Any], versions: Sequence[AnyRecord]
) -> list[Effect]:
    """Marks each roll that is owed with where it came from.

    One that an earlier version of the result also owed keeps its id, so that its result stands.
    """
    earlier = {e.sheet: e.value for record in versions for e in _owing(record.effects)}
    same: dict[str, str] = {}
    placed = {}
    for effect in _owing(effects):
        wanted = effect.value["procedure"], effect.value["given"]
        alike = (id for id, old in earlier.items() if (old["procedure"], old["given"]) == wanted)
        same[effect.sheet] = id = next(alike, effect.sheet)
        old = earlier.pop(id, origin)
        placed[id] = {**effect.value, **{key: old[key] for key in origin}}
    renamed = (effect._replace(sheet=same.get(effect.sheet, effect.sheet)) for effect in effects)
    return [
        effect._replace(value=placed[effect.sheet])
        if effect.verb == "create" and effect.sheet in placed
        else effect
        for effect in renamed
    ]


def _owing(effects: Sequence[Effect]) -> Iterator[Effect]:
    return (each for each in effects if each.verb == "create" and kind_of(each.sheet) == OWED)
