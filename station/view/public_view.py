"""Turning a turn or a record into a `RollView`. Whatever is secret is left out here.

Left out: arguments, sheets, effects, what a rule confides, the referee's reasons, and secret
answers. Hidden procedures are secret as a whole, so only the referee's pages ask for their story.
"""

from collections.abc import Sequence

from rules.questions import read_counts
from station.play.clerk import Clerk
from station.store.records import Abandoned, Answer, Ended
from station.view.model import Asked, Result, RollView, Thrown


def roll_view(clerk: Clerk, *, hidden: bool = False) -> RollView:
    if turn := clerk.turns.get(hidden):
        progress = turn.progress
        assert progress.question
        return RollView(
            turn.play.procedure.declared.title,
            question=Asked(turn.question_id, progress.question),
            lines=tuple(progress.lines),
            thrown=_thrown(turn.answers),
            picture=progress.picture,
            answered=len(progress.answered),
        )
    closing = clerk.closings.get(hidden)
    return closed_roll_view(closing.record.body, undone=closing.undone) if closing else RollView()


def closed_roll_view(body: Ended | Abandoned, *, undone: bool = False) -> RollView:
    if undone:
        taken_back = Result(body.ticket, "Undone", "neutral", None)
        return RollView(body.title, result=taken_back, lines=("The referee took this back.",))
    if isinstance(body, Abandoned):
        called_off = Result(body.ticket, "Called off", "neutral", None)
        return RollView(body.title, result=called_off, lines=body.notice)
    return RollView(
        body.title,
        result=Result(body.ticket, body.headline, body.tone, body.outcome),
        lines=body.lines,
        thrown=_thrown(body.answers),
        picture=body.picture,
    )


def _thrown(answers: Sequence[Answer]) -> Thrown | None:
    last = next((answer for answer in reversed(answers) if answer.shape.is_chance), None)
    if last is None or read_counts(last.text) is not None:
        return None  # If only tallies were keyed in, there are no faces to show.
    groups = tuple(tuple(group.split()) for group in last.text.split("|"))
    return Thrown(last.shape.kind, last.shape.sides, groups)
