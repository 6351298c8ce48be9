"""Working out from a stored answer's shape which throw or draw it answered.

A journal keeps the size of each group, but not its name nor a bag's colours. So a draw is taken
for a `Draw`, two groups of six-sided dice for a `Pool`, and other groups go unnamed.
"""

from functools import lru_cache

from rules.asks import BeadsAsk, ChanceAsk, DiceAsk, Group, Shape
from rules.dice import Pool, check_size
from rules.errors import BadInput
from rules.pieces import BEAD_COLOURS


@lru_cache(maxsize=512)
def stored_ask(shape: Shape, bag: tuple[int, ...]) -> ChanceAsk | None:
    """None for a decision, and for a shape that no question can have had."""
    try:
        match shape:
            case Shape(BeadsAsk.kind, (count,)):
                return BeadsAsk("", count, BEAD_COLOURS, bag)
            case Shape(DiceAsk.kind, (base, stress), 6):
                return Pool(base, stress).describe()
            case Shape(DiceAsk.kind, counts, sides):
                check_size(sum(counts), sides)
                name = "" if counts[1:] else "dice"
                return DiceAsk("", tuple(Group(name, count) for count in counts), sides)
    except BadInput:
        pass
    return None
