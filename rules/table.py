"""The table: all that a rule can ask, read, say or change.

A rule is a plain function of a `Table`, with no I/O, clock or randomness. `ask` returns the next
stored answer or stops the rule where it stands, so playing, resuming, undoing and working out
odds are all one act: run the function again over a list of answers.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, Concatenate, Generic, Literal, ParamSpec, TypeVar

from rules.asks import Ask
from rules.effects import OUTPUTS, OWED, WAIT, Effect, sheet_id, slug
from rules.errors import BadInput
from rules.faces import MixedThrow
from rules.formula.parsing import parse
from rules.formula.terms import Formula
from rules.formula.throwing import rounds
from rules.phrases import _, stored_wording, with_wording
from rules.questions import Question, Reading, Unseen
from rules.sheet import Ledger, Sheet
from rules.working import Working

if TYPE_CHECKING:
    from rules.game import Game, Rules

R = TypeVar("R", bound="Rules")
Other = TypeVar("Other", bound="Rules")
P = ParamSpec("P")

WORDING = "wording"

Tone = Literal["success", "failure", "alarm", "neutral"]

WINNER = "winner"
"""An outcome in which this fact is set ends a contest: one side passed as the other failed."""


class Outcome:
    """How a procedure ended: a headline for people, and facts for programs and for odds."""

    __slots__ = ("facts", "headline", "tone")

    def __init__(self, headline: str, tone: Tone = "neutral", /, **facts: Hashable) -> None:
        self.headline = headline
        self.tone = tone
        self.facts: Mapping[str, Any] = facts


@dataclass(frozen=True)
class Picture:
    """A row of places with named markers on it, such as a range track."""

    places: tuple[str, ...]
    markers: tuple[tuple[str, int], ...]
    """Each marker's label, and the index of its place."""


class Waiting(BaseException):
    """The answers ran out. Not an `Exception`, so that no rule can swallow it."""

    def __init__(self, question: Question[Any]) -> None:
        self.question = question


class Run:
    """One pass of a rule over stored answers, and all that it said and did on the way."""

    def __init__(
        self, ledger: Ledger, answers: Sequence[str], rules_of: Callable[[str], Any], ticket: str
    ) -> None:
        self.ledger = ledger
        self.answers = answers
        self.rules_of = rules_of
        self.ticket = ticket
        self.answered: list[tuple[Ask, str]] = []
        self.lines: list[str] = []
        self.confided: list[str] = []
        self.picture: Picture | None = None
        self.working: Working | None = None
        self.asking: str | None = None
        self.chances_of = ""
        self.title = ""

    def ask(self, question: Question[Reading]) -> Reading:
        if self.working and not isinstance(question, MixedThrow):
            self.working = None if question.describe().shape.is_chance else self.working
        while len(self.answered) < len(self.answers):
            answer = question.normalise(self.answers[len(self.answered)])
            self.answered.append((question.describe(), answer))
            if (reading := question.read(answer)) is not None:
                return reading
            self.lines.append(
                _("{faces} is out of range: throw again", faces=answer.replace(" ", " + "))
            )
        raise Waiting(question)

    def step(self, rule: Callable[..., Reading], table: "Table[Any]", *arguments: Any) -> Reading:
        return rule(table, *arguments)

    def look(self, part: Reading | Unseen[Reading]) -> Reading:
        assert not isinstance(part, Unseen), "a real answer leaves nothing open"
        return part

    def finish(self, first: partial[Reading], then: partial[Outcome]) -> Outcome:
        return then(first())

    def work_out(self, formula: Formula, title: str, target: int | None) -> Working:
        for working in rounds(formula, self.ask, title):
            self.working = replace(working, target=target)
        self.lines.append(f"{title}: {working}" if title else str(working))
        return working

    def total(self, formula: Formula, title: str, target: int | None) -> int:
        return self.work_out(formula, title, target).total or 0


class Table(Generic[R]):
    __slots__ = ("_game", "_run", "rules")

    def __init__(self, run: Run, game: str) -> None:
        self._run = run
        self._game = game
        self.rules: R = run.rules_of(game)
        """The game's YAML file, checked against its `Rules` model."""

    def ask(self, question: Question[Reading]) -> Reading:
        return self._run.ask(question)

    def look(self, part: Reading | Unseen[Reading]) -> Reading:
        """A part of a reading that few paths need. Odds try its values only on those paths."""
        return self._run.look(part)

    def roll(
        self,
        formula: str,
        numbers: Mapping[str, int] | None = None,
        *,
        title: str = "",
        target: int | None = None,
    ) -> int:
        """Ask for the dice of a formula, such as `2d6+@cool`, show the sum, and give the total.

        `numbers` has each @name. `title` leads the prompts, and `target` is marked on plots.
        """
        return self._run.total(parse(formula, numbers), title, target)

    def roll_for_faces(
        self,
        formula: str,
        numbers: Mapping[str, int] | None = None,
        *,
        title: str = "",
        target: int | None = None,
    ) -> Working:
        """As `roll`, but gives every die too. Odds try each throw, so only a few dice have any."""
        return self._run.work_out(parse(formula, numbers), title, target)

    def turn_to(self, who: Sheet | str) -> None:
        """Questions from now on are theirs: no other player's phone may answer them.

        Until this is called, they belong to the procedure's first character. A step, which holds
        no sheets, gives the id.
        """
        self._run.asking = who if isinstance(who, str) else who.id

    def show_chances_of(self, name: str) -> None:
        """Name whose chances are shown, where more than one person throws."""
        self._run.chances_of = name

    def entitle(self, title: str) -> None:
        """Show this roll under a title of its own, in place of the procedure's."""
        self._run.title = title

    def say(self, line: str) -> None:
        """Show everyone a short line, such as a sum term by term."""
        self._run.lines.append(line)

    def confide(self, line: str) -> None:
        """Tell the referee alone."""
        self._run.confided.append(line)

    def draw_track(self, places: Iterable[str], markers: Mapping[str, int]) -> None:
        """Show a row of places, with each marker at the place of that index."""
        self._run.picture = Picture(tuple(places), tuple(markers.items()))

    def find(self, id: str) -> Sheet | None:
        ledger = self._run.ledger
        return None if ledger.fields(id) is None else Sheet(ledger, id)

    def sheet(self, id: str) -> Sheet:
        if sheet := self.find(id):
            return sheet
        raise BadInput(f"The sheet {id} is gone.")

    def sheets(self, kind: str) -> list[Sheet]:
        return [Sheet(self._run.ledger, id) for id in self._run.ledger.ids(kind)]

    def create(self, kind: str, name: str, /, **fields: Any) -> Sheet:
        """A new sheet. If there is one of that name already, it takes these fields."""
        if not slug(name):
            raise BadInput("A name needs at least one letter or digit.")
        id = sheet_id(kind, name)
        self._run.ledger.write(Effect("create", id, value={"name": name, **fields}))
        return Sheet(self._run.ledger, id)

    def owe(
        self,
        procedure: Callable[..., Outcome],
        label: str,
        given: Mapping[str, Any],
        *,
        people: Iterable[Sheet] = (),
        seconds: int = 0,
    ) -> Sheet:
        """Put another procedure of this game on the list of owed rolls, taken in any order.

        With `seconds`, it cannot be taken until that much play time has been served.
        """
        ledger = self._run.ledger
        fields = {
            **label_fields(label),
            "procedure": f"{self._game}.{procedure_name(procedure)}",
            "given": {name: _stored(value) for name, value in given.items()},
            "people": _stored(list(people)),
            "seconds": seconds,
        }
        # The id is public, so it must not count other effects, which may be secret.
        prefix = f"{OWED}/{self._run.ticket}-"
        id = f"{prefix}{sum(e.verb == 'create' and prefix in e.sheet for e in ledger.effects)}"
        ledger.write(Effect("create", id, value=fields))
        return Sheet(ledger, id)

    def owed(self, *procedures: Callable[..., Outcome]) -> list[Sheet]:
        """The rolls still owed that would play one of these procedures of this game."""
        names = {f"{self._game}.{procedure_name(procedure)}" for procedure in procedures}
        return [roll for roll in self.sheets(OWED) if roll.text("procedure") in names]

    def wait(self, about: Sheet, label: str, *, seconds: int) -> None:
        """Put down a sheet of the kind `WAIT`, which goes once that much play time has passed."""
        id = f"{WAIT}/{self._run.ticket}-{slug(about.id)}"
        fields = {"name": label, "about": about.id, "seconds": seconds, "station": ""}
        self._run.ledger.write(Effect("create", id, value=fields))

    def fire(self, output: str) -> None:
        """Switch on the output of this name, on whichever box has it, once the result is stored."""
        self._run.ledger.write(Effect("create", OUTPUTS, value={"fired": output}))

    def finish(self, first: partial[Reading], *, then: partial[Outcome]) -> Outcome:
        """Give `then(first())`, to be returned as it is. Each is a step, with its arguments.

        Odds multiply the two out, and do not run the whole rule for every way that it can end.
        """
        if first.keywords or then.keywords:
            raise TypeError("a step takes its arguments by position")
        return self._run.finish(first, then)

    def playing(self, game: "Game[Other]") -> "Table[Other]":
        """The same table under another game's rules, to borrow its rolls."""
        return Table(self._run, game.name)


def step(
    rule: Callable[Concatenate[Table[R], P], Reading],
) -> Callable[Concatenate[Table[R], P], Reading]:
    """Mark part of a rule whose odds can be worked out once and reused.

    A step takes hashable arguments by position, returns a hashable value and touches no sheet.
    """

    @wraps(rule)
    def stepped(table: Table[R], /, *arguments: P.args, **keywords: P.kwargs) -> Reading:
        if keywords:
            raise TypeError("a step takes its arguments by position")
        return table._run.step(rule, table, *arguments)

    return stepped


def label_fields(label: str) -> dict[str, str]:
    """The fields that hold an owed roll's label, so that any station can translate it."""
    wording = stored_wording([label])
    return {"name": label, WORDING: wording} if wording else {"name": label}


def label_of(roll: Mapping[str, Any]) -> str:
    return with_wording([roll["name"]], roll.get(WORDING))[0]


def procedure_name(rule: Callable[..., Outcome]) -> str:
    return rule.__name__.strip("_").replace("_", "-")


def _stored(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_stored(item) for item in value]
    return value.id if isinstance(value, Sheet) else value
