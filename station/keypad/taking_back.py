"""With quick keys an answer counts at its last press, so there must be a way to take that back."""

from rules.effects import OUTPUTS, kind_of, sheets_named
from station.play.clerk import Clerk
from station.play.corrections import reopening
from station.play.turn import Turn
from station.slow import finish

REASON = "Taken back at the keys"


def can_be_taken_back(clerk: Clerk, turn: Turn, text: str) -> bool:
    """False if it may open a door, by a job's end or an output, or reveals a secret choice."""
    progress = turn.answering(text, clerk.sheets_for(turn), "keys").progress
    if turn.progress.question and turn.progress.question.secret_to:
        return bool(progress.question and progress.question.secret_to)
    named = sheets_named(turn.play.given.values())
    is_job = any(kind_of(id) in clerk.library.job_kinds for id in named)
    fires = any(effect.sheet == OUTPUTS for effect in progress.effects)
    return not (progress.outcome and (is_job or fires))


def take_back_answer(clerk: Clerk) -> None:
    """Ask the last question again. A result stands until its replacement has ended."""
    if turn := clerk.public_turn:
        clerk.withdraw(turn.question_id, REASON)
    elif closing := clerk.public_closing:
        reopened = finish(reopening(clerk, closing.record.id, REASON))
        clerk.amend(reopened.turn, reopened.steps)
