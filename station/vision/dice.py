"""Finding dice and reading their faces: a glance, and a long look only if that left any doubt."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from station.vision import colours, faces
from station.vision.faces import NO_DIE, FaceLook
from station.vision.finding import (
    Candidate,
    SearchArea,
    agreed,
    evidence,
    find,
    find_again,
    plainly_all,
    usual_size,
)
from station.vision.kinds import CUBES, KINDS
from station.vision.networks import Floats
from station.vision.opinions import second_opinion
from station.vision.profile import DiceLesson
from station.vision.taught import TURNS, taught

LOOK_SIZES = (23, 31)
"""A long look shows the finder the dice at the first width, in pixels, and in doubt at both."""
GLANCE_SIZES = (11, 120)
FIRST_SIZE = 14
"""Where the size of the dice is known, a glance shows them at least this wide."""
FAINT = 0.2
MOST_DICE = 80
SPARE_CANDIDATES = 15
QUICK_LOOKS, SECOND_LOOKS = 1, 4
PLAIN_PIPS, BEYOND_DOUBT, LIKELY_PIPS = 0.996, 0.985, 0.9
CLEAR = 0.85
"""A presence that leaves no doubt."""
POOL, OTHER_COLOUR = 8, 0.25
BODY = 0.95
"""How far a die that is no cube reaches from the middle of its top face, in face widths."""
IN_A_DISH = (0.62, 0.8)
"""The finder may take a small dish for the die in it, which is then about this much of its size."""
DISH = 1.6
"""A thing this many times as wide as the dice may be a dish, with a die for its logo."""
COCKED, COCKED_ALONE = 0.33, 0.45
"""Leans as the network gives them, which is about two thirds of the truth."""


@dataclass(frozen=True)
class Die:
    """Something that may be a die."""

    spot: Candidate
    belief: Floats
    lean: tuple[float, float]
    kinds: Floats
    on_top: float
    odd: bool = False
    """Whether its size or its colour is unlike that of every clear die."""

    @cached_property
    def kind(self) -> str:
        return KINDS[int(self.kinds.argmax())]

    @cached_property
    def presence(self) -> float:
        """The mean of two opinions, since their product lets either one hide a die.

        Clutter passes for an untaught symbol, or a blur, far more easily than for a plain face.
        """
        chances = self.belief[1 : faces.SYMBOL]
        plain = min(chances.sum(), 3 * chances.max() ** 2)
        legible = float(0.55 * (1 - self.belief[NO_DIE]) + 0.45 * plain)
        return (self.spot.score + legible) / 2 * (0.6 if self.odd else 1)

    def covers(self, other: "Die") -> bool:
        """Whether the other is this die again, or one of the faces that show beside its top."""
        if self.spot.is_at(other.spot):
            return True
        return (
            self.kind not in CUBES
            and math.dist(_place(self), _place(other)) < BODY * self.spot.size
        )


def search(
    view: SearchArea, expect: int | None, lessons: tuple[DiceLesson, ...], size: float | None = None
) -> list[Die]:
    """Every candidate, the likeliest first. `size` is that of earlier dice, in pixels."""
    scale = max(view.glance, FIRST_SIZE / size) if size else view.glance
    most = (expect or MOST_DICE) + SPARE_CANDIDATES
    glance = [spot for spot in find("dice", view, scale) if spot.score > FAINT][:most]
    firsts = faces.look([(view.pixels, spot, 0) for spot in glance])
    in_pool = (expect or 0) >= POOL
    dice = _ranked([_glanced(view, first, in_pool) for first in firsts])
    if _settled(dice, expect, scale, lessons):
        return dice
    if (size := _size_of(view, dice, expect)) is None:
        return []
    studied: dict[Candidate, Die] = {}

    def die_at(spot: Candidate) -> Die:
        """No face is centred, or studied, twice."""
        if known := next((die for at, die in studied.items() if _is_same(at, spot)), None):
            return replace(known, spot=replace(known.spot, score=spot.score))
        first = next(
            (one for one in firsts if _is_same(one.spot, spot) and _is_pips_or_symbol(one)), None
        )
        first = first and replace(first, spot=replace(first.spot, score=spot.score))
        if spot.size > DISH * size:
            first = _out_of_its_dish(view, faces.look([(view.pixels, spot, 0)])[0], [size])
        studied[spot] = study(view, spot, lessons, first)
        return studied[spot]

    def dice_at(spots: Sequence[Candidate]) -> list[Die]:
        return _ranked(_beside_a_pool(view, [die_at(spot) for spot in spots[:most]]))

    far, near = (wanted / size for wanted in LOOK_SIZES)
    spots = find("dice", view, far)
    dice = dice_at(spots)
    if plainly_all(_vouched(dice), expect):
        return dice
    if in_pool and sum(die.presence > 0.5 for die in dice) >= (expect or 0):
        # None of a pool is missing, so only the doubtful places are worth the time.
        again = [spot for spot in spots if spot.score > CLEAR]
        for spot in spots[len(again) : most]:
            again += find_again("dice", view, near, spot)
    else:
        again = find("dice", view, near, mirrored=True)
    return dice_at(agreed([spots, again]))


def study(
    view: SearchArea,
    spot: Candidate,
    lessons: tuple[DiceLesson, ...] = (),
    first: FaceLook | None = None,
) -> Die:
    """Centre on the face, then look at it turned another way or, if in doubt, several."""
    first = first or faces.look([(view.pixels, spot, 0)])[0]
    if first.belief[NO_DIE] > 0.95 and spot.score < 0.3:
        return _die(first)
    if _is_plain(first, spot) and _beyond_doubt(die := _glanced(view, first), lessons):
        return die
    if first.belief[NO_DIE] > 0.1 and spot.score > 0.3:
        first = _out_of_its_dish(view, first, [first.spot.size * share for share in IN_A_DISH])
    if _is_pips_or_symbol(first):
        if _beyond_doubt(_die(first), lessons):
            quick = _studied(view, faces.all_round(view.pixels, first, QUICK_LOOKS), lessons)
            if _beyond_doubt(quick, lessons):
                return quick
        seen = faces.all_round(view.pixels, first, SECOND_LOOKS - 1)
        if _beyond_doubt(die := _studied(view, seen, lessons), ()):
            return die
        return _studied(view, faces.further(view.pixels, first, seen), lessons)
    seen = faces.all_round(view.pixels, first, TURNS if lessons else SECOND_LOOKS)
    return _studied(view, seen, lessons)


def _is_plain(first: FaceLook, spot: Candidate) -> bool:
    """Whether both networks are so sure of pips, and of their place, that one look will do."""
    is_sure = spot.score > CLEAR and first.belief[1 : faces.SYMBOL].max() > PLAIN_PIPS
    return is_sure and first.pips > PLAIN_PIPS and _is_same(first.spot, spot)


def _is_pips_or_symbol(seen: FaceLook) -> bool:
    return bool(seen.pips + seen.belief[faces.SYMBOL] > LIKELY_PIPS)


def _is_same(one: Candidate, other: Candidate) -> bool:
    apart = math.hypot(one.x - other.x, one.y - other.y)
    return apart < 0.15 * one.size and 0.8 < one.size / other.size < 1.25


def _out_of_its_dish(view: SearchArea, seen: FaceLook, sizes: Sequence[float]) -> FaceLook:
    """A closer look at one of these sizes, if that plainly shows a smaller die with pips."""
    closer = faces.look([(view.pixels, replace(seen.spot, size=size), 0) for size in sizes])
    inner = max(closer, key=lambda one: one.pips)
    return inner if inner.pips > LIKELY_PIPS and inner.spot.size < seen.spot.size else seen


def _studied(view: SearchArea, seen: FaceLook, lessons: tuple[DiceLesson, ...]) -> Die:
    opinion = taught(lessons).opinion if lessons else second_opinion
    return _die(opinion(view.pixels, seen))


def _glanced(view: SearchArea, first: FaceLook, in_pool: bool = False) -> Die:
    """A doubtful cube in a pool gets its second opinion in the long look, which it will need."""
    is_cube = first.pips + first.belief[faces.SYMBOL] > 0.5 and not _beyond_doubt(_die(first), ())
    can_wait = first.spot.score < 0.5 or (in_pool and is_cube)
    return _die(first if can_wait else second_opinion(view.pixels, first))


def _beyond_doubt(die: Die, lessons: tuple[DiceLesson, ...]) -> bool:
    """A face that the network has taken a taught symbol for is always worth a longer look."""
    is_suspect = lessons and taught(lessons).misread_as[die.belief.argmax()] > 0.5
    return bool(die.belief[1 : faces.SYMBOL].max() > BEYOND_DOUBT and not is_suspect)


def _settled(
    dice: Sequence[Die], expect: int | None, scale: float, lessons: tuple[DiceLesson, ...]
) -> bool:
    present = [die for die in dice if die.presence > 0.3]
    return 0 < len(present) == (expect or len(present)) and all(
        die.presence > CLEAR
        and _beyond_doubt(die, lessons)
        and GLANCE_SIZES[0] < die.spot.size * scale < GLANCE_SIZES[1]
        for die in present
    )


def _size_of(view: SearchArea, glanced: Sequence[Die], expect: int | None) -> float | None:
    """How wide the dice are. Other scales are tried if too few showed at a glance."""
    best = _vouched(glanced)
    if sum(spot.score > 0.75 for spot in best) < 0.7 * (expect or 1):
        for zoom in (2.2, 0.45):
            spots = find("dice", view, view.glance * zoom)[: (expect or 5) + 3]
            firsts = faces.look([(view.pixels, spot, 0) for spot in spots])
            best = max(best, _vouched([_glanced(view, one) for one in firsts]), key=evidence)
    return usual_size(best[: expect or None])


def _beside_a_pool(view: SearchArea, dice: Sequence[Die]) -> list[Die]:
    """Among many clear dice, a doubtful thing counts for less if none of them has its colour."""
    clear = np.array([die.presence > CLEAR for die in dice])
    if clear.sum() < POOL or clear.all():
        return list(dice)
    seen = colours.placed([colours.measure(view.pixels, d.spot, colours.DIE_BODY) for d in dice])
    apart = np.linalg.norm(seen[:, None] - seen[clear], axis=2).min(axis=1)
    return [
        replace(die, odd=True) if far > OTHER_COLOUR and die.presence < 0.65 else die
        for die, far in zip(dice, apart, strict=True)
    ]


def _vouched(dice: Sequence[Die]) -> list[Candidate]:
    """The spots, scored by both networks."""
    return [replace(die.spot, score=die.presence) for die in _ranked(dice)]


def _die(seen: FaceLook) -> Die:
    return Die(seen.spot, seen.belief, seen.lean, seen.kinds, seen.on_top)


def _ranked(dice: Sequence[Die]) -> list[Die]:
    """One candidate to a place, the likeliest first. Those of an odd size count for less."""
    kept: list[Die] = []
    for die in sorted(dice, key=lambda die: -die.presence - die.on_top / 4):
        if not any(other.covers(die) for other in kept):
            kept.append(die)
    if clear := [die.spot.size for die in kept if die.presence > CLEAR]:
        kept = [d if any(map(d.spot.is_like, clear)) else replace(d, odd=True) for d in kept]
    return sorted(kept, key=lambda die: -die.presence)


def cocked(die: Die, dice: Sequence[Die]) -> bool:
    """Whether it is tipped in a way that neither its neighbours nor the camera's angle explain."""
    others = sorted(dice, key=lambda other: math.dist(_place(die), _place(other)))[1:5]
    if len(others) >= 2:
        return leans_unlike(die, others)
    # A camera at an angle only ever tips faces towards the top of the picture.
    return math.hypot(die.lean[0], max(0, die.lean[1])) > COCKED_ALONE


def leans_unlike(die: Die, others: Sequence[Die]) -> bool:
    """A cube may face the camera where others lean. On another die, such a face is a side."""
    usual = np.median([other.lean for other in others], axis=0).tolist()
    faces_camera = die.kind in (*CUBES, "d4") and math.hypot(*die.lean) < COCKED
    return math.dist(die.lean, usual) > COCKED and not faces_camera


def _place(die: Die) -> tuple[float, float]:
    return die.spot.x, die.spot.y
