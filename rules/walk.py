"""Running a rule once for every path through its questions' readings, depth first.

Weights stay whole numbers throughout, and each `step` is explored once per set of arguments.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import lcm
from time import thread_time
from typing import Any

from rules.asks import ChoiceAsk, NumberAsk
from rules.errors import TooLarge
from rules.formula.terms import Formula
from rules.questions import Chances, Question, Reading
from rules.sheet import Ledger
from rules.table import Run, Table

DEEPEST = 200


@dataclass
class Search:
    """What the walk of a procedure shares with the walks of its steps."""

    chances: Callable[[Question[Any]], Chances[Any]]
    deadline: float
    steps: dict[Hashable, Chances[Any]] = field(default_factory=dict)
    paths: int = 0

    def count_path(self) -> None:
        self.paths += 1
        if self.paths % 16 == 0 and thread_time() > self.deadline:
            raise TooLarge

    def totals(self, formula: Formula) -> Chances[int]:
        if formula not in self.steps:
            seconds = self.deadline - thread_time()
            from rules.formula.odds import chances_of_totals

            self.deadline = thread_time() + seconds  # Importing icepool is no part of the search.
            self.steps[formula] = chances_of_totals(formula, seconds)
        return self.steps[formula]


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


class _Fork:
    """A question on the current path, and the weight of the path that leads to it."""

    __slots__ = ("reading", "total", "untried", "weight", "weight_before")

    def __init__(self, chances: Chances[Any], before: "_Fork | None") -> None:
        self.untried = iter(chances.weights)
        self.weight_before: int = before.weight if before else 1
        self.total: int = chances.total * before.total if before else chances.total
        self.advance()

    def advance(self) -> bool:
        for reading, weight in self.untried:
            self.reading: Any = reading
            self.weight: int = self.weight_before * weight
            return True
        return False


class _NoSheets(Ledger):
    def fields(self, sheet: str) -> None:
        raise TypeError("a step must not touch sheets")

    def ids(self, kind: str) -> list[str]:
        raise TypeError("a step must not touch sheets")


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
        self._path: list[_Fork] = []
        self._depth = self._used = 0
        self._stored_readings: list[Any] = []
        """Every path asks the same questions of the stored answers, so each is read only once."""

    def explore(self, rule: Callable[[], Reading]) -> Chances[Reading]:
        path = self._path
        by_total: dict[int, dict[Reading, int]] = defaultdict(lambda: defaultdict(int))
        while True:
            self._depth = self._used = 0
            result = rule()
            if not path:
                return Chances(((result, 1),), 1)
            by_total[path[-1].total][result] += path[-1].weight
            self._search.count_path()
            self.lines.clear()
            self.confided.clear()
            if self.ledger.effects:
                self.ledger.forget_changes()
            while not path[-1].advance():
                path.pop()
                if not path:
                    return _merged(by_total)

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
        reading: Reading = self._path[self._depth - 1].reading
        return reading

    def step(self, rule: Callable[..., Reading], table: Table[Any], *arguments: Any) -> Reading:
        if self._used < len(self.answers):
            return rule(table, *arguments)
        if self._depth == len(self._path):
            key = rule, table._game, arguments
            if key not in self._search.steps:
                inner = Walk(self._search, _NoSheets({}, {}), (), self.rules_of, self._nesting + 4)
                own: Table[Any] = Table(inner, table._game)
                self._search.steps[key] = inner.explore(lambda: rule(own, *arguments))
            self._fork(self._search.steps[key])
        self._depth += 1
        reading: Reading = self._path[self._depth - 1].reading
        return reading

    def total(self, formula: Formula, title: str, target: int | None) -> int:
        """A formula that has not been begun is one question, however many rounds it may take."""
        if self._used < len(self.answers):
            return super().total(formula, title, target)
        if self._depth == len(self._path):
            self._fork(self._search.totals(formula))
        self._depth += 1
        reading: int = self._path[self._depth - 1].reading
        return reading

    def _fork(self, chances: Chances[Any]) -> None:
        if self._depth + self._nesting > DEEPEST:
            raise TooLarge("That can go on for ever, so it has no table of exact odds.")
        self._path.append(_Fork(chances, self._path[-1] if self._path else None))


def _merged(by_total: Mapping[int, Mapping[Reading, int]]) -> Chances[Reading]:
    common = lcm(*by_total)
    weights: dict[Reading, int] = defaultdict(int)
    for total, results in by_total.items():
        scale = common // total
        for result, weight in results.items():
            weights[result] += weight * scale
    return Chances(list(weights.items()), common)
