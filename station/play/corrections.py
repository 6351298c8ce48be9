"""The referee's last word: correcting an answer, forcing an outcome, or undoing a record.

Each is first worked out as a `Revision`, which changes nothing. It can then be previewed or carried
out. A finished result is played again on the sheets as they stood before it, and stands until its
replacement has ended. No roll is made up: a correction asks for any throw that it now needs, and a
forced result records none.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.effects import Sheets
from rules.endings import Ending, endings
from rules.errors import BadInput, unknown
from rules.phrases import _
from rules.play import Play
from rules.table import Outcome
from station.errors import Conflict
from station.play.clerk import Clerk
from station.play.drafting import draft_result, draft_undo, standing_result
from station.play.turn import Turn, begun, new_ticket
from station.slow import Slow
from station.store.queries import JournalReader
from station.store.records import Amendment, Answer, AnyRecord, Ended, Record, is_a
from station.store.steps import Step

FORCED = _("Ruled by the referee")


@dataclass(frozen=True)
class Replayed:
    """A turn as the referee has changed it. It has ended, or else asks for another throw."""

    turn: Turn
    steps: Sequence[Step] = ()


@dataclass(frozen=True)
class Undoing:
    record: str
    reason: str


Revision = Replayed | Undoing


def correcting(clerk: Clerk, record_id: str, index: int, text: str, reason: str) -> Slow[Replayed]:
    """Replace one answer. Later ones are kept for as long as the same questions come up."""
    record = standing_result(clerk.journal, record_id)
    answers = record.body.answers
    if not 0 <= index < len(answers):
        raise BadInput("That result has no such answer.")
    start, sheets = yield from _from_the_top(clerk, record, "corrected", reason)
    right = answers[index].model_copy(update={"text": text, "source": "referee"})
    corrected = _answered(start, [*answers[:index], right, *answers[index + 1 :]], sheets, index)
    turn = corrected.turn
    if turn.progress.outcome and _same_ending(turn, _answered(start, answers, sheets, -1).turn):
        # No fact has changed. The record is trusted over the replay, which may have seen less.
        outcome = Outcome(record.body.headline, record.body.tone, **record.body.outcome)
        turn = replace(
            turn, progress=replace(turn.progress, outcome=outcome, effects=record.effects)
        )
    return replace(corrected, turn=turn)


def reopening(clerk: Clerk, record_id: str, reason: str) -> Slow[Replayed]:
    """A finished result, back at its last question."""
    record = standing_result(clerk.journal, record_id)
    start, sheets = yield from _from_the_top(clerk, record, "corrected", reason)
    kept = record.body.answers[:-1]
    return _answered(start, kept, sheets, len(kept))


def forcible(clerk: Clerk, target: str) -> Slow[list[str]]:
    """The headlines that an open question, or a finished record, can be forced to."""
    _, ways = yield from _endings(clerk, target, "")
    return list(ways)


def forcing(clerk: Clerk, target: str, headline: str, reason: str) -> Slow[Replayed]:
    turn, ways = yield from _endings(clerk, target, reason)
    if headline not in ways:
        raise unknown("outcome", headline, ways)
    ending, progress = ways[headline], turn.progress
    ended = replace(
        progress,
        question=None,
        outcome=ending.outcome,
        lines=[*progress.lines, FORCED],
        effects=ending.effects,
        seen=ending.seen,
    )
    return Replayed(replace(turn, progress=ended))


def undoing(clerk: Clerk, record_id: str | None, reason: str) -> Slow[Undoing]:
    """With no id, the result that is on show."""
    yield
    if not (id := record_id or (clerk.public_closing and clerk.public_closing.record.id)):
        raise Conflict("There is no result on show to undo.")
    return Undoing(id, reason)


def drafts_of(clerk: Clerk, revision: Revision) -> Sequence[AnyRecord]:
    """The records that it would store now. There are none while another throw is needed."""
    if isinstance(revision, Undoing):
        return draft_undo(clerk.journal, revision.record, revision.reason)
    turn = revision.turn
    if not turn.progress.outcome:
        return ()
    undos, result = draft_result(clerk.journal, turn, turn.past or clerk.fold.sheets)
    return [*undos, result]


def carry_out(clerk: Clerk, revision: Revision) -> Slow[None]:
    """A finished result is changed without disturbing the table, unless it needs another throw."""
    if isinstance(revision, Replayed) and (
        revision.turn.progress.question or _is_open(clerk, revision.turn)
    ):
        clerk.amend(revision.turn, revision.steps)
    else:
        clerk.accept(drafts_of(clerk, revision), in_strides=True)
    while not clerk.refold():
        yield


def outdated_results(journal: JournalReader, page: Sequence[AnyRecord]) -> set[str]:
    """Those in `page` that read a sheet as a record had left it, before that was overruled."""
    history, outdated = journal.history(), set[str]()
    for id, undos in history.undos.items():
        if not page or undos[0].order < page[-1].order or not (taken := journal.find(id)):
            continue
        standing = journal.find(history.standing_version(id) or "")
        kept = standing.effects if standing else ()
        changed = {e.sheet for e in (*taken.effects, *kept) if (e in kept) != (e in taken.effects)}
        outdated.update(
            record.id
            for record in page
            if is_a(record, Ended) and taken.order < record.order < undos[0].order
            if changed.intersection(record.body.read)
        )
    return outdated


def _is_open(clerk: Clerk, turn: Turn) -> bool:
    return any(each.question_id == turn.question_id for each in clerk.turns.values())


def _from_the_top(
    clerk: Clerk, record: Record[Ended], how: Literal["corrected", "forced"], reason: str
) -> Slow[tuple[Turn, Sheets]]:
    """A finished result, back at its first question."""
    body, past = record.body, (yield from clerk.sheets_before(record))
    first = [record, *clerk.journal.earlier_versions(record)][-1]
    procedure = clerk.library_of(body.rules).procedure(body.procedure)
    play = Play(procedure, body.given, new_ticket(), seen=first.body.seen, settles=body.settles)
    sheets = past.for_a_roll(hidden=body.hidden)
    turn = begun(play, sheets, body.hidden, body.rules, record.about)
    amendment = Amendment(how=how, reason=reason, replaces=record.id, in_place=True)
    return replace(turn, amendment=amendment, past=past), sheets


def _answered(turn: Turn, answers: Sequence[Answer], sheets: Sheets, needed: int) -> Replayed:
    """Give the answers that still fit. Those up to the index `needed` must."""
    steps = [turn.began()]
    for index, answer in enumerate(answers):
        try:
            if turn.progress.question is None or turn.progress.question.shape != answer.shape:
                raise BadInput("The rules no longer ask that question. Undo it, and roll again.")
            before, turn = turn, turn.answering(answer.text, sheets, answer.source, answer.photo)
        except BadInput:
            if index <= needed:
                raise
            break
        steps.append(turn.answered(before))
    return Replayed(turn, steps)


def _same_ending(one: Turn, other: Turn) -> bool:
    def ending(turn: Turn) -> object:
        outcome = turn.progress.outcome
        return outcome and (outcome.headline, outcome.facts, turn.progress.effects)

    return ending(one) == ending(other)


def _endings(clerk: Clerk, target: str, reason: str) -> Slow[tuple[Turn, dict[str, Ending]]]:
    for turn in clerk.turns.values():
        if turn.question_id == target:
            ruling = Amendment(how="forced", reason=reason)
            if turn.amendment:
                ruling = turn.amendment.model_copy(update={"how": "forced", "reason": reason})
            return replace(turn, amendment=ruling), endings(turn.play, clerk.sheets_for(turn))
    record = standing_result(clerk.journal, target)
    turn, sheets = yield from _from_the_top(clerk, record, "forced", reason)
    versions = (record, *clerk.journal.earlier_versions(record))
    thrown = next((each.body.answers for each in versions if each.body.answers), ())
    real = _answered(turn, thrown, sheets, -1).turn
    return turn, endings(turn.play, sheets, like=real.progress)
