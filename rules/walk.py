"""Running a rule once for every path through its questions' readings, depth first.

Weights stay whole numbers throughout, and each `step` is explored once per set of arguments.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from time import thread_time
from typing import Any

from rules.asks import ChoiceAsk, NumberAsk
from rules.errors import TooLarge
from rules.formula.terms import Formula
from rules.questions import Chances, Question, Reading, Unseen
from rules.sheet import Ledger
from rules.step_odds import StepOdds
from rules.table import Run, Table

DEEPEST = 200

_Path = tuple[tuple[Any, ...], int, int]
"""Readings, and their chance as a weight and a total."""


@dataclass
class Search:
    """What the walk of a procedure shares with the walks of its steps."""

    chances: Callable[[Question[Any]], Chances[Any]]
    deadline: float
    steps: StepOdds = field(default_factory=StepOdds)
    paths: int = 0

    def count_path(self) -> None:
        self.paths += 1
        if self.paths % 16 == 0 and thread_time() > self.deadline:
            raise TooLarge

    def totals(self, formula: Formula) -> Chances[int]:
        seconds = self.deadline - thread_time()
        from rules.formula.odds import chances_of_totals

        self.deadline = thread_time() + seconds  # Importing icepool is no part of the search.
        return chances_of_totals(formula, seconds)


def every_answer(question: Question[Any], also: Iterable[str] = ()) -> Chances[Any]:
    """Explore each option of a choice, and a few numbers, with any of `also` that fit."""
    ask = question.describe()
    if isinstance(ask, ChoiceAsk):
        return Chances.of({question.read(option.name): 1 for option in ask.options})
    if isinstance(ask, NumberAsk):
        given = (int(text) for text in also if text.removeprefix("-").isdigit())
        numbers = [*spread(ask.low, ask.high), *(n for n in given if ask.low <= n <= ask.high)]
        return Chances.of({question.read(str(number)): 1 for number in numbers})
    return question.chances({})


def spread(low: int, high: int) -> list[int]:
    """A modest number first, then both ends."""
    return list(dict.fromkeys([min(max(2, low), high), low, high]))


class _NoSheets(Ledger):
    def fields(self, sheet: str) -> None:
        raise TypeError("a step must not touch sheets")

    def ids(self, kind: str) -> list[str]:
        raise TypeError("a step must not touch sheets")


_NO_SHEETS = _NoSheets({}, {})


class Walk(Run):
    """A run that, past the stored answers, answers each question with the path's reading."""

    def __init__(
        self,
        search: Search,
        ledger: Ledger,
        answers: Sequence[str],
        rules_of: Callable[[str], Any],
        nesting: int = 0,
    ) -> None:
        super().__init__(ledger, answers, rules_of, "odds")
        self._search = search
        self._nesting = nesting
        self._untried: list[_Path] = []
        self._path: tuple[Any, ...] = ()
        self._weight = self._total = 1
        self._depth = self._used = 0
        self._stored_readings: list[Any] = []
        """Every path asks the same questions of the stored answers, so each is read only once."""

    @property
    def is_replaying(self) -> bool:
        """Whether there are stored answers still to give."""
        return self._used < len(self.answers)

    def explore(self, rule: Callable[[], Reading]) -> Chances[Reading]:
        by_total: dict[int, dict[Reading, int]] = defaultdict(lambda: defaultdict(int))
        self._untried = [((), 1, 1)]
        while self._untried:
            self._path, self._weight, self._total = self._untried.pop()
            self._depth = self._used = 0
            result = rule()
            by_total[self._total][result] += self._weight
            self._search.count_path()
            self.lines.clear()
            self.confided.clear()
            if self.ledger.effects:
                self.ledger.forget_changes()
        return Chances.mixed([(1, total, each.items()) for total, each in by_total.items()])

    def ask(self, question: Question[Reading]) -> Reading:
        while self._used < len(self.answers):
            if self._used == len(self._stored_readings):
                answer = question.normalise(self.answers[self._used])
                self._stored_readings.append(question.read(answer))
            stored: Reading | None = self._stored_readings[self._used]
            self._used += 1
            if stored is not None:
                return stored
        if self._depth == len(self._path):
            self._fork(self._search.chances(question))
        self._depth += 1
        reading: Reading = self._path[self._depth - 1]
        return reading

    def look(self, part: Reading | Unseen[Reading]) -> Reading:
        if not isinstance(part, Unseen):
            return part
        if self._depth == len(self._path):
            self._fork(Chances.of(part.weights))
        self._depth += 1
        reading: Reading = self._path[self._depth - 1]
        return reading

    def step(self, rule: Callable[..., Reading], table: Table[Any], *arguments: Any) -> Reading:
        if self._used < len(self.answers):
            return rule(table, *arguments)
        if self._depth == len(self._path):
            self._fork(self.chances_of_step(rule, table, *arguments))
        self._depth += 1
        reading: Reading = self._path[self._depth - 1]
        return reading

    def total(self, formula: Formula, title: str, target: int | None) -> int:
        """A formula that has not been begun is one question, however many rounds it may take."""
        if self._used < len(self.answers):
            return super().total(formula, title, target)
        if self._depth == len(self._path):
            self._fork(self._search.steps.once(self._search.totals, formula))
        self._depth += 1
        reading: int = self._path[self._depth - 1]
        return reading

    def chances_of_step(
        self, rule: Callable[..., Reading], table: Table[Any], *arguments: Any
    ) -> Chances[Reading]:
        return self._search.steps.once(self._explore_step, (rule, table._game, arguments))

    def _explore_step(self, step: tuple[Callable[..., Reading], str, Any]) -> Chances[Reading]:
        rule, game, arguments = step
        inner = Walk(self._search, _NO_SHEETS, (), self.rules_of, self._nesting + 4)
        return inner.explore(partial(rule, Table(inner, game), *arguments))

    def _fork(self, chances: Chances[Any]) -> None:
        """Go on with the first reading, and leave the others for later."""
        if self._depth + self._nesting > DEEPEST:
            raise TooLarge("That can go on for ever, so it has no table of exact odds.")
        path, weight, total = self._path, self._weight, self._total * chances.total
        for reading, ways in reversed(chances.weights):
            self._untried.append(((*path, reading), weight * ways, total))
        self._path, self._weight, self._total = self._untried.pop()
