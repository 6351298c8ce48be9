"""Exact odds, from the code that plays: every way that a procedure can end, as fractions."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from operator import itemgetter
from time import thread_time
from typing import Any, NamedTuple

from rules.effects import Sheets
from rules.errors import TooLarge, unknown
from rules.play import Play, blaming_the_rules
from rules.sheet import Ledger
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
    """Every way that a play can end from where it stands, likeliest first. They sum to 1."""
    assumed = _Policies(policies or {})
    search = Search(lambda question: question.chances(assumed), thread_time() + patience)
    walk = Walk(search, Ledger(sheets, play.seen), play.answers, play.procedure.rules_of)
    call = play.caller(walk)
    ends: dict[Hashable, Outcome] = {}

    def end() -> Outcome:
        """The first outcome seen with these facts stands for them all."""
        outcome = call()
        return ends.setdefault(frozenset(outcome.facts.items()), outcome)

    with blaming_the_rules():
        weights, total = walk.explore(end)
    known = {*play.procedure.declared.choices, *assumed.consulted}
    for name in assumed:
        if name not in known:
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


class _Policies(dict[str, str]):
    """Notes which choices came up, so that a misspelt assumption is not ignored in silence."""

    def __init__(self, policies: Mapping[str, str]) -> None:
        super().__init__(policies)
        self.consulted: set[str] = set()

    def get(self, name: str, default: Any = None, /) -> Any:
        self.consulted.add(name)
        return super().get(name, default)
