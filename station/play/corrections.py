"""The referee's last word: correcting an answer, or forcing an outcome.

A finished result is played again on the sheets as they stood before it. The new result and the
voiding of the old one are stored together, and the old one stays in the log. Neither makes up a
roll: a correction asks for any throw that it now needs, and a forced result records none.
"""

from dataclasses import replace

from rules.effects import Fields, Sheets, apply
from rules.endings import Ending, endings
from rules.errors import BadInput, unknown
from rules.play import Play
from station.play.clerk import Clerk
from station.play.turn import Turn, begun, new_ticket
from station.store.records import Amendment, Ended, Record, is_a
from station.store.steps import Step

FORCED = "Ruled by the referee"


def correct(clerk: Clerk, record_id: str, index: int, text: str, reason: str) -> None:
    """Replace one answer. Later ones are kept for as long as the same questions come up."""
    record = _result(clerk, record_id)
    turn, sheets = _again(
        clerk, record, Amendment(how="corrected", reason=reason, replaces=record.id)
    )
    answers = list(record.body.answers)
    if not 0 <= index < len(answers):
        raise BadInput("That result has no such answer.")
    answers[index] = answers[index].model_copy(update={"text": text, "source": "referee"})
    steps = [turn.began()]
    for position, answer in enumerate(answers):
        if turn.progress.question is None or turn.progress.question.shape != answer.shape:
            if position <= index:
                raise BadInput("The rules no longer ask that question. Undo it, and roll again.")
            break
        try:
            before, turn = turn, turn.answering(answer.text, sheets, answer.source, answer.photo)
        except BadInput:
            if position <= index:
                raise
            break
        steps.append(turn.answered(before))
    clerk.amend(turn, steps, record)


def forcible(clerk: Clerk, target: str) -> list[str]:
    """The headlines that an open question, or a finished record, can be forced to."""
    return list(_endings(clerk, target, "")[2])


def force(clerk: Clerk, target: str, headline: str, reason: str) -> None:
    turn, record, ways = _endings(clerk, target, reason)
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
    steps: list[Step] = [turn.began()] if record else []
    clerk.amend(replace(turn, progress=ended), steps, record)


def _endings(
    clerk: Clerk, target: str, reason: str
) -> tuple[Turn, Record[Ended] | None, dict[str, Ending]]:
    for turn in clerk.turns.values():
        if turn.question_id == target:
            replaces = turn.amendment.replaces if turn.amendment else None
            turn = replace(
                turn, amendment=Amendment(how="forced", reason=reason, replaces=replaces)
            )
            return turn, None, endings(turn.play, clerk.sheets)
    record = _result(clerk, target)
    turn, sheets = _again(clerk, record, Amendment(how="forced", reason=reason, replaces=record.id))
    return turn, record, endings(turn.play, sheets)


def _result(clerk: Clerk, id: str) -> Record[Ended]:
    if not is_a(record := clerk.journal.record(id), Ended):
        raise BadInput("Only a result can be corrected or forced.")
    return record


def _again(clerk: Clerk, record: Record[Ended], amendment: Amendment) -> tuple[Turn, Sheets]:
    """A finished result, back at its first question."""
    body, sheets = record.body, _sheets_before(clerk, record)
    procedure = clerk.library_of(body.rules).procedure(body.procedure)
    play = Play(procedure, body.given, new_ticket(), settles=body.settles)
    turn = begun(play, sheets, body.hidden, body.rules, record.about)
    return replace(turn, amendment=amendment), sheets


def _sheets_before(clerk: Clerk, record: Record[Ended]) -> Sheets:
    """The sheets when these dice were first counted out, with all that was undone only later."""
    journal = clerk.journal
    first = [record, *journal.earlier_versions(record)][-1]
    undone = journal.undone() - {void.about for void in journal.voids_since(first.order)}
    sheets: dict[str, Fields] = dict(clerk.starting_sheets)
    for id, effects in journal.effects(first.run, before=first.order):
        for effect in effects if id not in undone else ():
            apply(sheets, effect)
    return sheets
