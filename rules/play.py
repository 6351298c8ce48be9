"""Playing a procedure: checking its arguments, and replaying it over the answers so far."""

import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from rules.arguments import Given, Picked
from rules.asks import Ask
from rules.effects import Effect, Sheets
from rules.errors import BadInput, BrokenRules, quoted, unknown
from rules.game import Declared, Measure, Parameter, Rules
from rules.sheet import Ledger
from rules.step_odds import KeptOdds
from rules.table import Outcome, Picture, Run, Table, Waiting
from rules.working import Working


@dataclass(frozen=True)
class Procedure:
    """A declared procedure together with the game data that it is played under."""

    name: str
    declared: Declared
    rules_of: Callable[[str], Rules]
    kept_odds: KeptOdds = field(default_factory=dict, compare=False, repr=False)
    """So that a table of questions about this procedure works out each step once."""

    @property
    def game(self) -> str:
        return self.name.partition(".")[0]

    def begin(self, given: Given, sheets: Sheets, ticket: str = "trial") -> "Play":
        """A play with no answers yet. `given` may be typed text or JSON values."""
        return Play(self, self.parse(given, sheets), ticket)

    def parse(self, given: Given, sheets: Sheets, before: str = "") -> dict[str, Any]:
        """The stored form of the arguments, or only of those `before` the one named."""
        names = [parameter.name for parameter in self.declared.parameters]
        values = {argument_name(name): value for name, value in given.items()}
        if len(values) < len(given):
            raise BadInput("An argument is given twice, under two spellings.")
        for name in values:
            if name not in names:
                raise unknown(f"argument of {self.name}", name, names)
        table = self._scratch_table(sheets)
        stored: dict[str, Any] = {}
        with blaming_the_rules():
            for parameter in self.declared.parameters:
                name, value = parameter.name, values.get(parameter.name)
                if name == before:
                    break
                if value is not None:
                    earlier = self.revive(stored, table)
                    stored[name] = parameter.argument.parse(name, value, table, earlier)
                elif parameter.required:
                    raise BadInput(f"{self.name} needs {name}=… ({parameter.argument.label}).")
        return stored

    def offered(self, parameter: Parameter, stored: Given, sheets: Sheets) -> Mapping[str, str]:
        """What a menu lists for one argument, given those picked so far."""
        if not isinstance(parameter.argument, Picked):
            return {}
        table = self._scratch_table(sheets)
        with blaming_the_rules():
            return parameter.argument.offered(table, self.revive(stored, table))

    def revive(self, stored: Given, table: Table[Any]) -> dict[str, Any]:
        return {
            parameter.name: parameter.argument.revive(stored[parameter.name], table)
            for parameter in self.declared.parameters
            if parameter.name in stored
        }

    def _scratch_table(self, sheets: Sheets) -> Table[Any]:
        return Table(Run(Ledger(sheets, {}), (), self.rules_of, ""), self.game)


@dataclass(frozen=True)
class Progress:
    """Where a play stands: it has either a question or an outcome."""

    question: Ask | None
    outcome: Outcome | None
    answered: Sequence[tuple[Ask, str]]
    lines: Sequence[str]
    confided: Sequence[str]
    picture: Picture | None
    working: Working | None
    effects: Sequence[Effect]
    seen: Mapping[str, Any]
    asking: str | None
    """Whose question it is, if the rule said."""
    chances_of: str
    """The name to show beside the chances, if they could be taken for someone else's."""
    title: str


@dataclass(frozen=True)
class Play:
    """Everything needed to run a procedure again and get the same result."""

    procedure: Procedure
    given: Given
    ticket: str
    """Unique to this play. Names the rolls that it comes to owe."""
    answers: tuple[str, ...] = ()
    seen: Mapping[str, Any] = field(default_factory=dict)
    settles: str | None = None
    """The owed roll that this play takes off the list."""

    @property
    def measures(self) -> Mapping[str, Measure]:
        """The chances that are shown to the players, such as 'to succeed'."""
        declared = self.procedure.declared
        lacking = declared.measures_need and declared.measures_need not in self.given
        return {} if lacking else declared.measures

    def answering(self, text: str) -> "Play":
        return replace(self, answers=(*self.answers, text))

    def settling(self, owed: str) -> "Play":
        return replace(self, settles=owed)

    def caller(self, run: Run) -> Callable[[], Outcome]:
        """The rule with its arguments in place, to be called once for each pass of `run`."""
        table: Table[Any] = Table(run, self.procedure.game)
        rule = partial(
            self.procedure.declared.rule, table, **self.procedure.revive(self.given, table)
        )

        def call() -> Outcome:
            if self.settles:
                run.ledger.write(Effect("remove", self.settles))
            outcome = rule()
            if not isinstance(outcome, Outcome):
                raise BrokenRules(f"{self.procedure.name} must return an Outcome.")
            return outcome

        return call

    def replay(self, sheets: Sheets) -> Progress:
        """Run the rule from the top. Raises `BadInput` if an answer does not fit its question."""
        run = Run(Ledger(sheets, self.seen), self.answers, self.procedure.rules_of, self.ticket)
        question = outcome = None
        with blaming_the_rules():
            try:
                outcome = self.caller(run)()
            except Waiting as waiting:
                question = waiting.question.describe()
        if spare := self.answers[len(run.answered) :]:
            raise BadInput(
                f"One answer too many: {self.procedure.name} had ended before {quoted(spare[0])}."
            )
        said = run.answered, run.lines, run.confided, run.picture, run.working
        did = run.ledger.effects, run.ledger.seen
        title = run.title or self.procedure.declared.title
        return Progress(question, outcome, *said, *did, run.asking, run.chances_of, title)


def argument_name(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


@contextmanager
def blaming_the_rules() -> Iterator[None]:
    """Turn a mistake in a game's Python file into a message with its file and line."""
    try:
        yield
    except BadInput:
        raise
    except SyntaxError as error:
        raise BrokenRules(f"{error.filename}, line {error.lineno}: {error.msg}.") from error
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        outside = [f for f in frames if Path(f.filename).parent != Path(__file__).parent]
        own = [f for f in outside if "site-packages" not in f.filename]
        frame = (own or outside or frames)[-1]
        problem = f"{type(error).__name__}: {error}"
        raise BrokenRules(f"{frame.filename}, line {frame.lineno}: {problem}") from error
