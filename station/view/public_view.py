"""Turning a turn or a record into a `RollView`. Whatever is secret is left out here.

Left out: arguments, sheets, effects, what a rule confides, the referee's reasons, and secret
answers. Hidden procedures are secret as a whole, so only the referee's pages ask to see them.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice

from rules.answers import read_counts
from rules.asks import Ask, BeadsAsk, ChanceAsk
from rules.effects import OWED, Sheets, kind_of
from rules.phrases import Phrase, _, plural, rebuilt, with_wording
from rules.stored_asks import stored_ask
from station.play.clerk import Clerk
from station.play.owed import Owed, clock_face
from station.store.records import Abandoned, Ended, Record, is_a
from station.view.model import Asked, Result, RollView, Thrown

MOST_OWED = 64


def owed_in_view(clerk: Clerk) -> tuple[Owed, ...]:
    """If there are too many, the jobs come first, since lights and cues follow their time."""
    owed = clerk.owed_lists
    if len(owed.public) <= MOST_OWED:
        return owed.public
    jobs = (job for job in owed.jobs if not job.hidden)
    return tuple(islice(chain(jobs, (roll for roll in owed.public if not roll.seconds)), MOST_OWED))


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
    if (closing := clerk.closings.get(hidden)) is None:
        return RollView()
    view = closed_roll_view(closing.record.body, undone=closing.undone)
    if closing.result and is_a(record := closing.record, Ended):
        sheets = clerk.sheets if hidden else clerk.public_sheets
        return replace(view, lines=with_lengths_now(record, sheets))
    return view


def with_lengths_now(result: Record[Ended], sheets: Sheets) -> tuple[str, ...]:
    """A result's lines. Where they give the length of a job since retimed, it is the new one."""
    lines = result.body.said()[1]
    for effect in result.effects:
        if effect.verb == "create" and kind_of(effect.sheet) == OWED and effect.sheet in sheets:
            was, now = effect.value.get("seconds"), sheets[effect.sheet]["seconds"]
            if was and was != now:
                lines = tuple(_replaced(each, _length(was), _length(now)) for each in lines)
    return lines


def _replaced(line: str, old: str, new: str) -> str:
    if isinstance(line, Phrase) and old in line.values.values():
        return rebuilt(line.template, {k: new if v == old else v for k, v in line.values.items()})
    return re.sub(rf"\b{old}\b", new, line) if old in line else line


def _length(seconds: int) -> str:
    if seconds % 60:
        return clock_face(seconds)
    return plural("{count} minute", "{count} minutes", seconds // 60)


def closed_roll_view(body: Ended | Abandoned, *, undone: bool = False) -> RollView:
    (title,) = with_wording([body.title], body.wording)
    if undone:
        taken_back = Result(body.ticket, _("Undone"), "neutral", None)
        return RollView(title, result=taken_back, lines=(_("The referee took this back."),))
    if isinstance(body, Abandoned):
        called_off = Result(body.ticket, _("Called off"), "neutral", None)
        said = with_wording([body.title, *body.lines, *body.notice], body.wording)
        return RollView(title, result=called_off, lines=tuple(said[1 + len(body.lines) :]))
    title, lines, headline = body.said()
    return RollView(
        title,
        result=Result(body.ticket, headline, body.tone, body.outcome),
        lines=lines,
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
