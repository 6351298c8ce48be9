"""Turning a turn or a record into a `Story`. Whatever is secret is left out here.

Left out: arguments, sheets, effects, what a rule confides, the referee's reasons, and secret
answers. Hidden procedures are secret as a whole, so only the referee's pages ask for their story.
"""

from collections.abc import Sequence

from rules.questions import read_counts
from station.play.clerk import Clerk
from station.store.records import Abandoned, Answer, Ended
from station.view.model import Asked, Result, Story, Thrown


def story(clerk: Clerk, *, hidden: bool = False) -> Story:
    if turn := clerk.turns.get(hidden):
        progress = turn.progress
        assert progress.question
        return Story(
            turn.play.procedure.declared.title,
            question=Asked(turn.question_id, progress.question),
            lines=tuple(progress.lines),
            thrown=_thrown(turn.answers),
            picture=progress.picture,
            answered=len(progress.answered),
        )
    closing = clerk.closings.get(hidden)
    return story_of(closing.record.body, undone=closing.undone) if closing else Story()


def story_of(body: Ended | Abandoned, *, undone: bool = False) -> Story:
    if undone:
        taken_back = Result(body.ticket, "Undone", "neutral", None)
        return Story(body.title, result=taken_back, lines=("The referee took this back.",))
    if isinstance(body, Abandoned):
        called_off = Result(body.ticket, "Called off", "neutral", None)
        return Story(body.title, result=called_off, lines=body.notice)
    return Story(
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
