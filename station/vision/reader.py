"""Read the dice or the beads in one frame. Safe to call from any thread.

The expected count only tips candidates that are borderline. A piece that is plainly there is
never dropped to fit it, and one that is plainly absent is never made up.
"""

from collections.abc import Sequence

import numpy as np

from rules.phrases import _, marked
from rules.pieces import BEAD_COLOURS
from station.vision import beads, colours, dice, faces, palette
from station.vision.empty_tray import without_fixtures
from station.vision.finding import Candidate, SearchArea
from station.vision.networks import network
from station.vision.palette import Naming
from station.vision.pictures import Frame
from station.vision.profile import MOST_FACE, Colour, Profile
from station.vision.reading import Piece, Reading, count_doubt
from station.vision.shapes import find_shaped
from station.vision.table_memory import TableMemory
from station.vision.taught import taught

ABSENT, LIKELY, PRESENT = 0.2, 0.5, 0.8
"""Steps in a candidate's score. Between the outer two, the expected count decides."""
SURELY_THERE = 0.7
SURELY_NOT = 0.4
SURE_FACE = 0.93
FEWEST_PIXELS = 13
"""A die narrower than this has too few pixels on each pip to be trusted."""
UNTAUGHT = Profile()


def read_dice(
    frame: Frame,
    *,
    expect: int | None = None,
    sides: int | None = None,
    profile: Profile | None = None,
    memory: TableMemory | None = None,
) -> Reading:
    """The dice in `frame`. `expect` is how many were thrown, `sides` the most that any has."""
    profile = profile or UNTAUGHT
    view = SearchArea.of(frame, profile.area)
    memory = memory or TableMemory()
    candidates = memory.sized(dice.search(view, expect, profile.dice, memory.die_size))
    candidates = without_fixtures(view, profile, candidates, lambda die: die.spot)
    count, doubt = _how_many([die.presence for die in candidates], expect, "die")
    thrown = candidates[:count]
    memory.note_dice(thrown)
    seen = [colours.measure(view.pixels, die.spot, colours.DIE_BODY) for die in thrown]
    pieces = []
    for die, colour, role in zip(thrown, seen, _roles(seen, profile), strict=True):
        face, face_doubt = _face(die, min(sides or MOST_FACE, MOST_FACE))
        why = _die_doubt(view, die, memory.cocked(die, thrown)) or face_doubt
        pieces.append(Piece(view.box(die.spot), colours.everyday_name(colour), face, role, why))
    return Reading(_left_to_right(pieces), doubt)


def read_beads(
    frame: Frame,
    *,
    expect: int | None = None,
    profile: Profile | None = None,
    bag: Sequence[str] = BEAD_COLOURS,
) -> Reading:
    """The beads in `frame`. Only a `bag` of red and navy is read for sure with no lesson."""
    profile = profile or UNTAUGHT
    view = SearchArea.of(frame, profile.area)
    shape = profile.bead_shape
    spots = find_shaped(view, profile, shape) if shape else beads.search(view, expect)
    candidates = without_fixtures(view, profile, spots, lambda spot: spot)
    count, doubt = _how_many([spot.score for spot in candidates], expect, "bead")
    drawn = candidates[:count]
    seen = [colours.measure(view.pixels, spot, colours.BEAD_BODY) for spot in drawn]
    pieces = [
        Piece(view.box(spot), name, doubt=_bead_doubt(view, spot) or why)
        for spot, (name, why) in zip(drawn, _bead_names(view, seen, profile, bag), strict=True)
    ]
    return Reading(_left_to_right(pieces), doubt)


def warm_up(profile: Profile | None = None) -> None:
    """Do the slow work of a first reading now, so that no player waits for it."""
    for name in ("dice", "beads"):
        network(name)(np.zeros((1, 3, 64, 64), np.float32))
    faces.look([(np.zeros((16, 16, 3), np.uint8), Candidate(8, 8, 8), 0)])
    if profile and profile.dice:
        taught(profile.dice)
    if profile and profile.beads:
        palette.of_beads(profile.beads)


def _how_many(scores: Sequence[float], expect: int | None, one: str) -> tuple[int, str | None]:
    """How many of the candidates, whose scores fall from first to last, are pieces."""
    fewest, count, most = (sum(s > step for s in scores) for step in (PRESENT, LIKELY, ABSENT))
    if expect is not None and fewest <= expect <= most:
        count = expect
    doubt = count_doubt(count, expect, one)
    if not doubt and count < len(scores) and scores[count] > SURELY_NOT:
        doubt = _("there may be another die") if one == "die" else _("there may be another bead")
    return count, doubt


def _face(die: dice.Die, sides: int) -> tuple[int | None, str | None]:
    belief = die.belief[1:] / (die.belief[1:].sum() + 1e-9)
    face, anything = int(belief[:sides].argmax()) + 1, int(belief.argmax()) + 1
    if anything == faces.SYMBOL:
        return (face if belief[face - 1] > 0.1 else None), _("unknown symbol")
    chance = float(belief[face - 1])
    if face == 6 and sides < 9:
        chance += float(belief[9 - 1])  # with no 9 to confuse it with, a 6 often goes unmarked
    if anything > sides and chance < 0.5:
        return (anything if anything <= MOST_FACE else None), _(
            "shows more than {face}", face=sides
        )
    return face, None if chance > SURE_FACE else _("unclear face")


def _die_doubt(view: SearchArea, die: dice.Die, cocked: bool) -> str | None:
    if die.presence < SURELY_THERE or die.belief[faces.NO_DIE] > 0.3:
        return _("hidden, or not a die")
    if view.overhang(die.spot) > 0.12:
        return _("partly out of view")
    if die.spot.size < FEWEST_PIXELS:
        return _("too small to read")
    return _("cocked die") if cocked else None


def _roles(seen: Sequence[Colour], profile: Profile) -> list[str | None]:
    if not profile.roles:
        return [None] * len(seen)
    namings = palette.of_roles(profile.roles).name(seen)
    return [naming.name if naming.known and not naming.rival else None for naming in namings]


def _bead_doubt(view: SearchArea, spot: Candidate) -> str | None:
    if spot.score < SURELY_THERE:
        return _("hidden, or not a bead")
    return _("partly out of view") if view.overhang(spot) > 0.3 else None


def _bead_names(
    view: SearchArea, seen: list[Colour], profile: Profile, bag: Sequence[str]
) -> list[tuple[str, str | None]]:
    known = palette.of_beads(profile.beads) if profile.beads else None
    namings = known.name(seen) if known else [Naming("", known=False)] * len(seen)
    spoken_for = known.spoken_for if known else set()
    light = colours.poor_light(view.pixels)
    names: list[tuple[str, str | None]] = []
    for colour, naming in zip(seen, namings, strict=True):
        plain_name, plainly = colours.red_or_navy(colour)
        if naming.known:
            # Poor light squeezes colours together, so one taught colour proves nothing in it.
            alone = light if len(profile.bead_colours) < 2 else None
            names.append(
                (
                    naming.name,
                    _("{one} or {other}", one=marked(naming.name), other=marked(naming.rival))
                    if naming.rival
                    else alone,
                )
            )
        elif set(bag) != set(BEAD_COLOURS):
            guesses = (plain_name if plainly else "", colours.everyday_name(colour))
            guess = next((name for name in guesses if name in bag), naming.name or guesses[1])
            names.append((guess, light or _("colour not taught")))
        elif not naming.name or (plainly and plain_name not in spoken_for):
            names.append((plain_name, light or (None if plainly else _("neither red nor navy"))))
        else:
            names.append((naming.name, light or _("unknown colour")))
    return names


def _left_to_right(pieces: list[Piece]) -> tuple[Piece, ...]:
    return tuple(sorted(pieces, key=lambda piece: piece.box))
