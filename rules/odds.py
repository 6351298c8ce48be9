"""Exact odds, from the code that plays: every way that a procedure can end, as fractions."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from inspect import unwrap
from operator import itemgetter
from time import thread_time
from typing import Any, NamedTuple

from rules.effects import Sheets
from rules.errors import TooLarge, unknown
from rules.play import Play, blaming_the_rules
from rules.questions import Chances, Reading
from rules.sheet import Ledger
from rules.step_odds import Policies, StepOdds
from rules.table import Outcome, Tone
from rules.walk import Search, Walk

__all__ = ["PATIENCE", "Odds", "TooLarge", "measured", "odds", "percent"]

PATIENCE = 0.35
"""Seconds of processor time after which a question is refused as too large."""


class Odds(NamedTuple):
    """One way to end, which comes about in `ways` of `total`. One list shares one total."""

    ways: int
    total: int
    facts: Mapping[str, Any]
    headline: str
    tone: Tone

    @property
    def p(self) -> Fraction:
        return Fraction(self.ways, self.total)


def odds(
    play: Play,
    sheets: Sheets,
    policies: Mapping[str, str] | None = None,
    patience: float = PATIENCE,
) -> list[Odds]:
    """Every way that a play can end from where it stands, likeliest first. They sum to 1.

    Questions about one `Procedure` object share the odds of its steps.
    """
    assumed = Policies(policies or {})
    steps = StepOdds(assumed, play.procedure.kept_odds)
    search = Search(lambda question: question.chances(assumed), thread_time() + patience, steps)
    walk = _OddsWalk(search, Ledger(sheets, play.seen), play.answers, play.procedure.rules_of)
    with blaming_the_rules():
        weights, total = walk.ends(play.caller(walk))
    known = {*play.procedure.declared.choices, *filter(None, assumed.consulted)}
    for name in assumed:
        if name not in known:  # A misspelt assumption must not be ignored in silence.
            raise unknown("choice", name, sorted(known))
    ranked = sorted(weights, key=itemgetter(1), reverse=True)
    return [Odds(ways, total, e.facts, e.headline, e.tone) for e, ways in ranked]


def measured(play: Play, ends: Sequence[Odds]) -> dict[str, Fraction]:
    """The chances that a procedure shows to its players, such as 'to succeed'."""
    with blaming_the_rules():
        return {
            label: Fraction(sum(end.ways for end in ends if measure(end.facts)), ends[0].total)
            for label, measure in play.measures.items()
        }


def percent(p: Fraction) -> str:
    """Rounded, but never to a certainty that is not one."""
    rounded = round(p * 100)
    if rounded == 0 and p > 0:
        return "<1%"
    return ">99%" if rounded == 100 and p < 1 else f"{rounded}%"


class _End(frozenset[tuple[str, Hashable]]):
    """An outcome as the set of its facts, so that the first with these facts stands for all."""

    __slots__ = ("facts", "headline", "tone")
    facts: Mapping[str, Any]
    headline: str
    tone: Tone

    def __new__(cls, outcome: Outcome) -> "_End":
        end = frozenset.__new__(cls, outcome.facts.items())
        end.facts, end.headline, end.tone = outcome.facts, outcome.headline, outcome.tone
        return end


class _Ends(Outcome):
    """Every way that `Table.finish` can end, which the rule returns as if it were one."""

    def __init__(self, chances: Chances[_End]) -> None:
        self.chances = chances


class _OddsWalk(Walk):
    """A walk that wants only the facts of each end, and so can skip the paths of a `finish`."""

    def ends(self, rule: Callable[[], Outcome]) -> Chances[_End]:
        def end() -> _End | _Ends:
            outcome = rule()
            return outcome if isinstance(outcome, _Ends) else _End(outcome)

        return self.explore(end).then(
            lambda end: end.chances if isinstance(end, _Ends) else Chances(((end, 1),), 1)
        )

    def finish(self, first: partial[Reading], then: partial[Outcome]) -> Outcome:
        if self.is_replaying:
            return super().finish(first, then)
        # Unwrapped, since a `step` within its own walk would run every path a second time.
        # Its odds are not kept: it is what differs between questions.
        table, *arguments = first.args
        results = self._explore_step((unwrap(first.func), table._game, arguments))
        ends_after = partial(self.chances_of_step, _to_its_end(then.func), *then.args)
        return _Ends(results.then(ends_after))


@lru_cache(maxsize=64)
def _to_its_end(rule: Callable[..., Outcome]) -> Callable[..., _End]:
    """It is the same function each time, because a step's odds are kept under its function."""
    return lambda *arguments: _End(rule(*arguments))
