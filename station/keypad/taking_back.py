"""With quick keys an answer counts at its last press, so there must be a way to take that back."""

from rules.effects import kind_of
from station.play.clerk import Clerk
from station.play.corrections import reopening
from station.play.owed import sheets_named
from station.play.turn import Turn
from station.slow import finish

REASON = "Taken back at the keys"


def can_be_taken_back(clerk: Clerk, turn: Turn, text: str) -> bool:
    """False if the answer ends a job, which may open a door, or brings a secret choice to light."""
    progress = turn.answering(text, clerk.sheets_for(turn), "keys").progress
    if turn.progress.question and turn.progress.question.secret_to:
        return bool(progress.question and progress.question.secret_to)
    named = sheets_named(turn.play.given.values())
    is_job = any(kind_of(id) in clerk.library.job_kinds for id in named)
    return not (is_job and progress.outcome)


def take_back_answer(clerk: Clerk) -> None:
    """Ask the last question again. A result stands until its replacement has ended."""
    if turn := clerk.public_turn:
        clerk.withdraw(turn.question_id, REASON)
    elif closing := clerk.public_closing:
        reopened = finish(reopening(clerk, closing.record.id, REASON))
        clerk.amend(reopened.turn, reopened.steps)
