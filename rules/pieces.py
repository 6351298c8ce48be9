"""The pieces that questions ask for: the usual sorts, and how they are grouped and counted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from rules.phrases import _, joined, marked, plural

Role = Literal["base", "stress"]
ROLES: tuple[Role, ...] = get_args(Role)
"""The groups of a `Pool`. A reader tells them apart by the colour of the dice."""
HIT_FACE, PANIC_FACE = 6, 1
SYMBOL_FACES = (HIT_FACE, PANIC_FACE)
"""The faces that special dice mark with a symbol instead of pips."""
BEAD_COLOURS = ("red", "navy")
"""The colours of a `Draw`, and of any bag whose game names no others."""


@dataclass(frozen=True)
class Group:
    """Pieces of one sort in a throw or a draw, such as the stress dice."""

    name: str
    count: int


@dataclass(frozen=True)
class Tally:
    """One of the few counts that can stand in for a whole throw or draw.

    It counts the dice of `group` that show one of `faces`, or else the beads of `colour`.
    """

    label: str
    most: int
    yes_or_no: bool = False
    group: str = ""
    faces: tuple[int, ...] = ()
    colour: str = ""


def dice_in(groups: Sequence[Group]) -> str:
    """'3 base + 2 stress dice'."""
    sizes = joined(" + ", *(joined(" ", str(g.count), marked(g.name)) for g in groups if g.count))
    return plural("{sizes} die", "{sizes} dice", sum(g.count for g in groups), sizes=sizes)


def of_colour(count: int, colour: str) -> str:
    """'2 red'."""
    return _("{count} {colour}", count=count, colour=marked(colour))


def written(groups: Iterable[Group]) -> str:
    """'2d6 + 1d8', for groups that are named for their kind of die."""
    return " + ".join(f"{group.count}{group.name}" for group in groups)
