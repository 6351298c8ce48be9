"""The ways that a play could end, with their effects: what a referee may force it to.

A ruling should change as little as it can. So of all the ways to one headline, the one that is
offered is the nearest to what really happened, or else the one that gives and takes the least.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from time import thread_time
from typing import Any

from rules.effects import Effect, Sheets
from rules.errors import TooLarge
from rules.odds import PATIENCE
from rules.play import Play, Progress, blaming_the_rules
from rules.questions import Chances, Question
from rules.sheet import Ledger
from rules.table import Outcome
from rules.walk import Search, Walk, every_answer

Explorer = Callable[[Question[Any]], Chances[Any]]


@dataclass(frozen=True, eq=False)
class Ending:
    outcome: Outcome
    effects: Sequence[Effect]
    seen: Mapping[str, Any]


def endings(play: Play, sheets: Sheets, like: Progress | None = None) -> dict[str, Ending]:
    """An ending for each headline. `like` is how this play really went, if it has been played."""
    weights = _explore_most(play, sheets, like)
    likeliest_first = [ending for ending, _ in sorted(weights, key=lambda weighted: -weighted[1])]
    nearest: dict[str, Ending] = {}
    for ending in sorted(likeliest_first, key=partial(_distance, like)):
        nearest.setdefault(ending.outcome.headline, ending)
    return {ending.outcome.headline: nearest[ending.outcome.headline] for ending in likeliest_first}


def _explore_most(
    play: Play, sheets: Sheets, like: Progress | None
) -> Sequence[tuple[Ending, int]]:
    """Try every decision from the first throw on or, if that is too many, keep more as it was."""
    answered = like.answered if like else ()
    texts = tuple(text for _, text in answered)
    decided = len(list(takewhile(lambda each: not each[0].shape.is_chance, answered)))
    first = decided if decided < len(texts) else 0
    for kept in range(first, max(1, len(texts))):
        with suppress(TooLarge):
            explorer = partial(every_answer, also=texts)
            return _explore(replace(play, answers=play.answers + texts[:kept]), sheets, explorer)
    return _explore(play, sheets, lambda question: question.chances({}))


def _explore(play: Play, sheets: Sheets, explorer: Explorer) -> Sequence[tuple[Ending, int]]:
    ledger = Ledger(sheets, play.seen)
    search = Search(explorer, thread_time() + PATIENCE)
    walk = Walk(search, ledger, play.answers, play.procedure.rules_of)
    walk.ticket = play.ticket
    call = play.caller(walk)
    found: dict[Hashable, Ending] = {}

    def end() -> Ending:
        outcome = call()
        key = outcome.headline, frozenset(outcome.facts.items()), repr(ledger.effects)
        return found.setdefault(key, Ending(outcome, tuple(ledger.effects), ledger.seen))

    with blaming_the_rules():
        return walk.explore(end).weights


def _distance(like: Progress | None, ending: Ending) -> tuple[int, float, int]:
    """How many facts differ, by how much, and in how many effects."""
    facts = like.outcome.facts if like and like.outcome else {}
    gaps = list(_gaps(facts, ending.outcome.facts))
    theirs, mine = (
        Counter(map(repr, each)) for each in (like.effects if like else (), ending.effects)
    )
    return len(gaps), sum(gaps), (theirs - mine).total() + (mine - theirs).total()


def _gaps(real: Mapping[str, Any], forced: Mapping[str, Any]) -> Iterator[float]:
    for name, value in forced.items():
        if (was := real.get(name)) != value and (was or value):
            numbers = isinstance(value or 0, int | float) and isinstance(was or 0, int | float)
            yield abs((value or 0) - (was or 0)) if numbers else 1
