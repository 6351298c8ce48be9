"""A turn: one open procedure at this station, and how it is written to and read from steps."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.asks import BeadsAsk
from rules.effects import Sheets
from rules.errors import BadInput
from rules.library import GameLibrary
from rules.phrases import stored_wording
from rules.play import Play, Progress
from rules.stored_asks import names_to_store
from station.errors import Conflict
from station.store.records import Abandoned, Amendment, Answer, Ended, Record, Secrecy
from station.store.sheets import FoldedSheets
from station.store.steps import Answered, Began, Step, Withdrawn


@dataclass(frozen=True)
class Turn:
    play: Play
    progress: Progress
    hidden: bool
    rules: str
    """The version of the library that it began under."""
    cause: str | None = None
    """The record that made this an owed roll."""
    answers: tuple[Answer, ...] = ()
    moves: int = 0
    """Answers given or withdrawn. It only grows, so no question id is ever used twice."""
    amendment: Amendment | None = None
    past: FoldedSheets | None = None
    """For a finished result that is being corrected, the sheets as they stood before it."""

    @property
    def question_id(self) -> str:
        return f"{self.play.ticket}-{self.moves}"

    @property
    def replaces(self) -> str | None:
        """The finished result whose place this turn takes, once it has ended."""
        return self.amendment.replaces if self.amendment and self.amendment.in_place else None

    @property
    def has_thrown(self) -> bool:
        """Once chance has spoken, walking away from the result takes the referee."""
        return any(answer.shape.is_chance for answer in self.answers)

    def answering(self, text: str, sheets: Sheets, source: str, photo: str = "") -> "Turn":
        turn = self._replayed(self.play.answering(text), sheets)
        ask, text = turn.progress.answered[-1]
        secret = bool(ask.secret_to)
        answer = Answer(
            text=text,
            shape=ask.shape,
            secret=secret,
            source=source,
            photo=photo,
            bag=ask.bag if isinstance(ask, BeadsAsk) else (),
            names=names_to_store(ask),
            prompt=ask.prompt,
        )
        return replace(turn, answers=(*self.answers, answer))

    def withdrawing(self, sheets: Sheets) -> "Turn":
        if not self.answers:
            raise Conflict("Nothing has been answered yet.")
        turn = self._replayed(replace(self.play, answers=self.play.answers[:-1]), sheets)
        return replace(turn, answers=self.answers[:-1])

    def began(self) -> Step:
        play = self.play
        body = Began(
            procedure=play.procedure.name,
            given=dict(play.given),
            ticket=play.ticket,
            settles=play.settles,
            cause=self.cause,
            rules=self.rules,
            seen=dict(play.seen),
            amendment=self.amendment,
        )
        return Step(self.hidden, body)

    def answered(self, before: "Turn") -> Step:
        newly_seen = {k: v for k, v in self.play.seen.items() if k not in before.play.seen}
        return Step(self.hidden, Answered(**dict(self.answers[-1]), seen=newly_seen))

    def ended(self, secrecy: Secrecy | None) -> Ended:
        outcome = self.progress.outcome
        assert outcome
        return Ended(
            **self._played(outcome.headline),
            outcome=dict(outcome.facts),
            headline=outcome.headline,
            tone=outcome.tone,
            seen=self.named_sheets() if self.answers else {},
            secrecy=secrecy,
        )

    def abandoned(self, reason: str, notice: tuple[str, ...] = ()) -> Abandoned:
        return Abandoned(**self._played(*notice), reason=reason, notice=notice)

    def named_sheets(self) -> dict[str, dict[str, Any]]:
        """The sheets that its arguments name one by one, as the rule read them."""
        named = (id for id in self.play.given.values() if isinstance(id, str) and "/" in id)
        return {id: dict(fields) for id in named if (fields := self.progress.seen.get(id))}

    def _replayed(self, play: Play, sheets: Sheets) -> "Turn":
        progress = play.replay(sheets)
        play = replace(play, answers=tuple(t for _, t in progress.answered), seen=progress.seen)
        return replace(self, play=play, progress=progress, moves=self.moves + 1)

    def _played(self, *last_words: str) -> dict[str, Any]:
        """The fields that an ended and an abandoned procedure share."""
        play, progress = self.play, self.progress
        return {
            "procedure": play.procedure.name,
            "title": progress.title,
            "given": play.given,
            "ticket": play.ticket,
            "rules": self.rules,
            "hidden": self.hidden,
            "settles": play.settles,
            "read": tuple(sorted(id for id in progress.seen if "/" in id)),
            "answers": self.answers,
            "lines": progress.lines,
            "confided": progress.confided,
            "picture": progress.picture,
            "working": progress.working,
            "amendment": self.amendment,
            "wording": stored_wording([progress.title, *progress.lines, *last_words]),
        }


@dataclass(frozen=True)
class Closing:
    """How the last procedure closed. It is shown until the next begins."""

    record: Record[Ended | Abandoned]
    undone: bool = False

    @property
    def result(self) -> Ended | None:
        """None if the procedure was called off, or has been undone."""
        body = self.record.body
        return body if isinstance(body, Ended) and not self.undone else None


def new_ticket() -> str:
    return secrets.token_hex(6)


def begun(play: Play, sheets: Sheets, hidden: bool, rules: str, cause: str | None) -> Turn:
    progress = play.replay(sheets)
    return Turn(replace(play, seen=progress.seen), progress, hidden, rules, cause)


def resumed(
    steps: Sequence[Step], library_of: Callable[[str], GameLibrary], sheets: Sheets
) -> Turn:
    """The turn that these steps left open, or `BadInput` if the rules now ask something else."""
    (hidden, began), answers = steps[0], _standing_answers(steps)
    assert isinstance(began, Began)
    reads = (body.seen for _, body in steps if isinstance(body, Began | Answered))
    play = Play(
        library_of(began.rules).procedure(began.procedure),
        began.given,
        began.ticket,
        tuple(answer.text for answer in answers),
        {id: fields for seen in reads for id, fields in seen.items()},
        began.settles,
    )
    progress = play.replay(sheets)
    if progress.outcome or [a.shape for a in answers] != [a.shape for a, _ in progress.answered]:
        raise BadInput("it asks different questions now")
    moves = len(steps) - 1
    return Turn(play, progress, hidden, began.rules, began.cause, answers, moves, began.amendment)


def not_resumed(steps: Sequence[Step], why: str) -> Abandoned:
    """How to close a turn that cannot be resumed, from its steps alone."""
    hidden, began = steps[0]
    assert isinstance(began, Began)
    return Abandoned(
        procedure=began.procedure,
        title=began.procedure,
        given=began.given,
        ticket=began.ticket,
        hidden=hidden,
        answers=_standing_answers(steps),
        reason=why,
        notice=(why,),
    )


def _standing_answers(steps: Sequence[Step]) -> tuple[Answer, ...]:
    answers: list[Answer] = []
    for _, body in steps:
        if isinstance(body, Answered):
            answers.append(body.answer)
        elif isinstance(body, Withdrawn):
            answers.pop()
    return tuple(answers)
