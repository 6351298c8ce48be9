"""Turning a turn or a record into a `RollView`. Whatever is secret is left out here.

Left out: arguments, sheets, effects, what a rule confides, the referee's reasons, and secret
answers. Hidden procedures are secret as a whole, so only the referee's pages ask to see them.
"""

from collections.abc import Sequence

from rules.asks import Ask, BeadsAsk, ChanceAsk, read_counts
from rules.stored_asks import stored_ask
from station.play.clerk import Clerk
from station.store.records import Abandoned, Ended
from station.view.model import Asked, Result, RollView, Thrown


def roll_view(clerk: Clerk, *, hidden: bool = False) -> RollView:
    if turn := clerk.turns.get(hidden):
        progress = turn.progress
        assert progress.question
        return RollView(
            progress.title,
            question=Asked(turn.question_id, progress.question),
            lines=tuple(progress.lines),
            thrown=_thrown(progress.answered),
            picture=progress.picture,
            working=progress.working,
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
        thrown=_thrown([(stored_ask(a.shape, a.bag, a.names), a.text) for a in body.answers]),
        picture=body.picture,
        working=body.working,
    )


def _thrown(answered: Sequence[tuple[Ask | None, str]]) -> Thrown | None:
    for ask, text in reversed(answered):
        if not isinstance(ask, ChanceAsk):
            continue
        if read_counts(text) is not None:
            return None  # Only tallies were keyed in, so there are no faces to show.
        groups = tuple(tuple(group.split()) for group in text.split("|"))
        names = tuple(group.name for group in ask.groups[: len(groups)])
        colours = ask.colours if isinstance(ask, BeadsAsk) else ()
        return Thrown(ask.kind, ask.shape.sides, groups, names, colours)
    return None
