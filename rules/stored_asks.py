"""Working out from a stored answer's shape which throw or draw it answered.

A journal keeps the size of each group. Unless it has `names` too, a draw is taken for a `Draw`,
two groups of six-sided dice for a `Pool`, and other groups go unnamed.
"""

import re
from functools import lru_cache

from rules.answers import LONGEST_ANSWER
from rules.asks import Ask, BeadsAsk, ChanceAsk, DiceAsk, Shape
from rules.dice import Pool
from rules.errors import BadInput
from rules.pieces import BEAD_COLOURS, Group


@lru_cache(maxsize=512)
def stored_ask(shape: Shape, bag: tuple[int, ...], names: tuple[str, ...] = ()) -> ChanceAsk | None:
    """None for a decision, and for a shape that no question can have had."""
    try:
        match shape:
            case Shape(BeadsAsk.kind, (count,)):
                return BeadsAsk("", count, names or BEAD_COLOURS, bag)
            case Shape(DiceAsk.kind, counts, sides) if sides and len(names) == len(counts):
                return _if_possible(list(map(Group, names, counts)), sides)
            case Shape(DiceAsk.kind, (base, stress), 6):
                return Pool(base, stress).describe()
            case Shape(DiceAsk.kind, _, 0, dice):
                terms = re.findall(r"([0-9]{1,4})(dF|d[0-9]{1,4})", dice)
                return _if_possible([Group(die, int(count)) for count, die in terms], 0)
            case Shape(DiceAsk.kind, counts, sides):
                name = "" if counts[1:] else "dice"
                return _if_possible([Group(name, count) for count in counts], sides)
    except BadInput:
        pass
    return None


def names_to_store(ask: Ask) -> tuple[str, ...]:
    """The `names` that `stored_ask` needs for this question: none, for the usual ones."""
    if not isinstance(ask, ChanceAsk):
        return ()
    assumed = stored_ask(ask.shape, ())
    return () if assumed and _names(assumed) == _names(ask) else _names(ask)


def _names(ask: ChanceAsk) -> tuple[str, ...]:
    return ask.colours if isinstance(ask, BeadsAsk) else tuple(group.name for group in ask.groups)


def _if_possible(groups: list[Group], sides: int) -> DiceAsk | None:
    ask = DiceAsk("", tuple(groups), sides)
    for group in groups:
        ask.die_of(group)  # It raises for a kind of die that does not exist.
    return ask if 1 <= ask.pieces <= LONGEST_ANSWER else None
