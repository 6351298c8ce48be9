"""Finding dice and reading their faces: a glance, and a long look only if that left any doubt."""

import math
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from station.vision import faces
from station.vision.faces import NO_DIE, FaceLook
from station.vision.finding import Candidate, SearchArea, agreed, evidence, find, usual_size
from station.vision.likeness import Appearance
from station.vision.networks import Floats
from station.vision.profile import DiceLesson
from station.vision.taught import TURNS, taught

LOOK_SIZES = (23, 31)
"""A long look shows the finder the dice at each of these widths, in pixels."""
GLANCE_SIZES = (11, 120)
FIRST_SIZE = 14
"""Where the size of the dice is known, a glance shows them at least this wide."""
FAINT = 0.2
MOST_DICE = 80
SPARE_CANDIDATES = 15
SECOND_LOOKS = 4
BEYOND_DOUBT = 0.985
COCKED, COCKED_ALONE = 0.33, 0.45
"""Leans as the network gives them, which is about two thirds of the truth."""


@dataclass(frozen=True)
class Die:
    """Something that may be a die."""

    spot: Candidate
    belief: Floats
    lean: tuple[float, float]
    odd_size: bool = False

    @cached_property
    def presence(self) -> float:
        """The mean of two opinions, since their product lets either one hide a die.

        Clutter passes for an untaught symbol far more easily than for pips or a numeral.
        """
        legible = 1 - float(self.belief[NO_DIE] + 0.45 * self.belief[faces.SYMBOL])
        return (self.spot.score + legible) / 2 * (0.6 if self.odd_size else 1)


def search(
    view: SearchArea, expect: int | None, lessons: tuple[DiceLesson, ...], size: float | None = None
) -> list[Die]:
    """Every candidate, the likeliest first. `size` is that of earlier dice, in pixels."""
    scale = max(view.glance, FIRST_SIZE / size) if size else view.glance
    most = (expect or MOST_DICE) + SPARE_CANDIDATES
    glance = [spot for spot in find("dice", view, scale) if spot.score > FAINT][:most]
    firsts = faces.look([(view.pixels, spot, 0) for spot in glance])
    dice = _ranked([_die(first) for first in firsts])
    suspect = taught(lessons).misread_as if lessons else frozenset()
    if _settled(dice, expect, scale, suspect):
        return dice
    spots = _search_closely(view, dice, expect)[:most]
    return _ranked([study(view, spot, lessons) for spot in spots])


def study(view: SearchArea, spot: Candidate, lessons: tuple[DiceLesson, ...] = ()) -> Die:
    """Centre on the face, then look at it turned several ways."""
    first = faces.look([(view.pixels, spot, 0)])[0]
    if first.belief[NO_DIE] > 0.95 and spot.score < 0.3:
        return _die(first)
    seen = faces.all_round(view.pixels, first, TURNS if lessons else SECOND_LOOKS)
    if lessons:
        belief = taught(lessons).belief(seen.belief, Appearance.of(view.pixels, seen))
        seen = replace(seen, belief=belief)
    return _die(seen)


def _settled(
    dice: Sequence[Die], expect: int | None, scale: float, suspect: Container[int]
) -> bool:
    present = [die for die in dice if die.presence > 0.3]
    return 0 < len(present) == (expect or len(present)) and all(
        die.presence > 0.85
        and die.belief[1 : faces.SYMBOL].max() > BEYOND_DOUBT
        and int(die.belief.argmax()) not in suspect
        and GLANCE_SIZES[0] < die.spot.size * scale < GLANCE_SIZES[1]
        for die in present
    )


def _search_closely(
    view: SearchArea, glanced: Sequence[Die], expect: int | None
) -> list[Candidate]:
    """Look again at the scale that suits the dice, trying others first if too few showed."""
    best = _vouched(glanced)
    if sum(spot.score > 0.8 for spot in best) < (expect or 1):
        for zoom in (2.2, 0.45):
            spots = find("dice", view, view.glance * zoom)[: (expect or 5) + 3]
            looks = faces.look([(view.pixels, spot, 0) for spot in spots])
            best = max(best, _vouched([_die(one) for one in looks]), key=evidence)
    size = usual_size(best[: expect or None])
    if size is None:
        return []
    return agreed(
        [
            find("dice", view, wanted / size, mirrored=number % 2 == 1)
            for number, wanted in enumerate(LOOK_SIZES)
        ]
    )


def _vouched(dice: Sequence[Die]) -> list[Candidate]:
    """The spots, scored by both networks."""
    return [replace(die.spot, score=die.presence) for die in _ranked(dice)]


def _die(seen: FaceLook) -> Die:
    return Die(seen.spot, seen.belief, seen.lean)


def _ranked(dice: Sequence[Die]) -> list[Die]:
    """One candidate to a place, the likeliest first. Those of an odd size count for less."""
    kept: list[Die] = []
    for die in sorted(dice, key=lambda die: -die.presence):
        if not any(die.spot.is_at(other.spot) for other in kept):
            kept.append(die)
    clear = [die.spot.size for die in kept if die.presence > 0.85]
    if clear:
        kept = [
            die if any(map(die.spot.is_like, clear)) else replace(die, odd_size=True)
            for die in kept
        ]
    return sorted(kept, key=lambda die: -die.presence)


def cocked(die: Die, dice: Sequence[Die]) -> bool:
    """Whether it is tipped in a way that neither its neighbours nor the camera's angle explain."""
    others = sorted(dice, key=lambda other: math.dist(_place(die), _place(other)))[1:5]
    if len(others) >= 2:
        usual = np.median([other.lean for other in others], axis=0).tolist()
        return min(math.dist(die.lean, usual), math.hypot(*die.lean)) > COCKED
    # A camera at an angle only ever tips faces towards the top of the picture.
    return math.hypot(die.lean[0], max(0, die.lean[1])) > COCKED_ALONE


def _place(die: Die) -> tuple[float, float]:
    return die.spot.x, die.spot.y
