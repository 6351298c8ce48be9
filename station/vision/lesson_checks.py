"""Whether a picture shows what its lesson says. Each check raises `NotSeen`, naming the cause.

A check refuses only what is plainly wrong, since lessons are for pieces that the reader is poor at.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from rules.errors import BadInput
from station.vision import beads, colours, dice, faces
from station.vision.empty_tray import without_fixtures
from station.vision.finding import Candidate, SearchArea
from station.vision.kinds import FACES
from station.vision.likeness import Appearance, Gallery
from station.vision.networks import Floats
from station.vision.palette import SPREAD
from station.vision.profile import Colour, PieceShape, Profile
from station.vision.reader import LIKELY, PRESENT, SURE_FACE, SURE_KIND, SURELY_THERE
from station.vision.reading import Box
from station.vision.shapes import odd_pieces
from station.vision.taught import TURNS

SURE_BEAD = 0.95
UNLIKE_A_DIE = 0.25
"""A belief in 'no die'. The finder takes glossy beads for dice, and the face network doubts it."""
SAME_COLOUR = 1.5
OTHER_HUE, OTHER_LIGHTNESS = 5.5, 8
"""All in the palette's spreads. Red is 10 from orange, and a shadow can darken a piece by 6."""
OTHER_SYMBOL = 0.38
"""In the units of `likeness`. Seen from above, two dice with one face are within 0.3."""
FROM_ABOVE = 0.3
"""A face that leans more than this looks too distorted to compare."""
DIE_RIM = colours.DIE_BODY[:, -30:]
"""The outermost of those points, where a large symbol does not hide the die's own colour."""
WITH_LOGOS = ("d6", "d8", "d10", "d12", "d20")
NEAR_CORNER = 0.3
"""In fractions of the width and height that the four pieces span."""


class NotSeen(BadInput):
    """The picture does not show what the lesson says that it does."""


def dice_in(view: SearchArea, profile: Profile) -> list[dice.Die]:
    """The dice to learn from, without any clutter."""
    found = [die for die in dice.search(view, None, profile.dice) if die.presence > LIKELY]
    found = without_fixtures(view, profile, found, lambda die: die.spot)
    check_not_beads(view, found)
    if kept := [
        die for die in found if die.belief[faces.NO_DIE] < LIKELY or die.spot.score > PRESENT
    ]:
        return kept
    raise NotSeen("No dice can be seen. Lay them in the tray, apart from each other.")


def beads_in(view: SearchArea, profile: Profile) -> tuple[PieceShape | None, list[Candidate]]:
    """The beads to learn from, without any clutter, and their shape unless they are round."""
    found = [spot for spot in beads.search(view, None) if spot.score > SURELY_THERE]
    found = without_fixtures(view, profile, found, lambda spot: spot)
    shape, spots = odd_pieces(view, profile, (), found) or (None, found)
    sure = [spot for spot in found if spot.score > SURE_BEAD]
    for die in without_fixtures(view, profile, dice.search(view, None, ()), lambda die: die.spot):
        face = _plain_face(die)
        # A bead's hole or glint can pass for one pip.
        if face and (face > 1 or not (shape or _is_among(die, sure))):
            raise NotSeen("There are dice in the picture. This lesson is for beads alone.")
    if not spots:
        raise NotSeen("No beads can be seen. Lay them in the tray, apart from each other.")
    return shape, spots


def check_empty(view: SearchArea) -> None:
    """A screw or a knot may pass for a bead or for one pip, so only plainer dice are refused."""
    if any((_plain_face(die) or 0) > 1 for die in dice.search(view, None, ())):
        raise NotSeen("There are dice in the picture. Take everything out of the tray.")


def check_not_beads(view: SearchArea, found: Sequence[dice.Die]) -> None:
    if found and np.median([die.belief[faces.NO_DIE] for die in found]) < UNLIKE_A_DIE:
        return
    sure = [spot for spot in beads.search(view, None) if spot.score > SURE_BEAD]
    if sure and 2 * sum(_is_among(die, sure) for die in found) >= len(found):
        raise NotSeen("These look like beads. This lesson is for dice.")


def check_dice_of_one_colour(view: SearchArea, spots: Sequence[Candidate]) -> None:
    """The whole face may be mostly ink and the rim mostly shadow, so both must differ."""
    try:
        check_one_colour([colours.measure(view.pixels, s, DIE_RIM) for s in spots], "dice")
    except NotSeen:
        check_one_colour([colours.measure(view.pixels, s, colours.DIE_BODY) for s in spots], "dice")


def check_one_colour(seen: Sequence[Colour], pieces: str) -> None:
    apart = _unlikeness(seen)
    typical = int(apart.sum(axis=1).argmin())
    if apart[typical].max() > 1:
        odd = seen[int(apart[typical].argmax())]
        one, other = colours.everyday_name(seen[typical]), colours.everyday_name(odd)
        which = f"{one} and {other}" if one != other else f"two kinds of {one}"
        raise NotSeen(f"The {pieces} differ in colour: {which}. Teach one colour at a time.")


def check_colour_is_free(
    seen: Sequence[Colour], taught: Sequence[Colour], taught_as: str, pieces: str
) -> None:
    """`taught` are the colours of a lesson that gave its pieces another name."""
    if np.median(np.linalg.norm(_steps(seen, taught), axis=2).min(axis=1)) < SAME_COLOUR:
        raise NotSeen(
            f"{pieces.capitalize()} of this colour were taught as {taught_as}. "
            "Lay the other colour, or remove that lesson."
        )


def check_not_swapped(
    seen: Sequence[Colour], name: str, bag: Sequence[str], profile: Profile
) -> None:
    """Any colour may stand for navy, but plain red does so only beside a red that was taught."""
    (plain, plainly), count = Counter(map(colours.red_or_navy, seen)).most_common(1)[0]
    untaught = set(bag) - {name, *profile.bead_colours}
    if plainly and 2 * count > len(seen) and plain in untaught:
        raise NotSeen(
            f"These beads look {plain}. If they stand for {name}, teach the {plain} ones first."
        )


def check_one_symbol(view: SearchArea, found: Sequence[dice.Die], face: int) -> None:
    if others := sorted({shown for die in found if (shown := _plain_face(die))} - {face}):
        listed = " and ".join(f"a {other}" for other in others)
        raise NotSeen(f"The picture shows {listed}. Turn every die to the symbol for {face}.")
    symbols = [die for die in found if not _plain_face(die) and math.hypot(*die.lean) < FROM_ABOVE]
    prints = [_print_on(view, die.spot) for die in symbols]
    rims = [colours.measure(view.pixels, die.spot, DIE_RIM) for die in symbols]
    apart = _unlikeness(rims)
    for one, other in combinations(range(len(symbols)), 2):
        # One symbol in black on yellow and in white on black looks like two.
        comparable = apart[one, other] < 1
        if comparable and Gallery([prints[one]]).distances(prints[other])[0] > OTHER_SYMBOL:
            raise NotSeen("The dice show different faces. Teach one symbol at a time.")


def check_logos(found: Sequence[dice.Die]) -> None:
    """Each die's kind says what its logo stands for, so that must be plain."""
    for die in found:
        if die.belief[1 : faces.SYMBOL].max() > SURE_FACE:
            raise NotSeen(f"A {die.kind} shows no logo. Turn every die's logo up.")
        if die.kinds.max() < SURE_KIND or die.kind not in WITH_LOGOS:
            raise NotSeen(f"Each die must plainly be one of {', '.join(WITH_LOGOS)}.")


def check_in_corners(boxes: Sequence[Box]) -> None:
    """Four pieces mark a tray only if each is at its own corner of the space that they span."""
    edges = np.array(boxes)
    centres, sizes = (edges[:, :2] + edges[:, 2:]) / 2, edges[:, 2:] - edges[:, :2]
    span = np.ptp(centres, axis=0)
    if (span > 2 * sizes.mean(axis=0)).all():
        places = (centres - centres.min(axis=0)) / span
        corners = places.round()
        if np.abs(places - corners).max() < NEAR_CORNER and len(np.unique(corners, axis=0)) == 4:
            return
    raise NotSeen("The four pieces are not in four corners. Put one in each corner of the tray.")


def _steps(seen: Sequence[Colour], others: Sequence[Colour]) -> Floats:
    """From each colour to each of the others: two steps of hue, then one of lightness."""
    return (colours.placed(seen)[:, None] - colours.placed(others)) / SPREAD


def _unlikeness(seen: Sequence[Colour]) -> Floats:
    """For each pair of colours, a number that is over 1 if no shadow explains the difference."""
    steps = _steps(seen, seen)
    hue, lightness = np.linalg.norm(steps[..., :2], axis=2), np.abs(steps[..., 2])
    unlikeness: Floats = np.maximum(hue / OTHER_HUE, lightness / OTHER_LIGHTNESS)
    return unlikeness


def _is_among(die: dice.Die, spots: Sequence[Candidate]) -> bool:
    """Size counts too, since a large die's pips pass for beads."""
    return any(die.spot.is_at(spot) and spot.size > die.spot.size / 3 for spot in spots)


def _plain_face(die: dice.Die) -> int | None:
    """The number that it shows, if there is no doubt of that at all."""
    chances = die.belief[1 : faces.SYMBOL]
    return FACES[int(chances.argmax())] if chances.max() > dice.BEYOND_DOUBT else None


def _print_on(view: SearchArea, spot: Candidate) -> Appearance:
    first = faces.look([(view.pixels, spot, 0)])[0]
    return Appearance.of(view.pixels, faces.all_round(view.pixels, first, TURNS))
