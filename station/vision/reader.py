"""Read the dice or the beads in one frame. Safe to call from any thread.

The expected count only tips candidates that are borderline. A piece that is plainly there is
never dropped to fit it, and one that is plainly absent is never made up.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rules.phrases import _, any_of, marked
from rules.pieces import BEAD_COLOURS
from station.vision import beads, colours, dice, faces, palette, polyhedra
from station.vision.empty_tray import without_fixtures
from station.vision.fate_signs import FATE_DIE, MOST_DOUBT
from station.vision.finding import Candidate, SearchArea
from station.vision.kinds import CUBES, FACES, KINDS, faces_of, mixture_doubt
from station.vision.networks import network
from station.vision.palette import Naming
from station.vision.pictures import Frame
from station.vision.profile import Colour, Profile
from station.vision.reading import UNCLEAR_KIND, Piece, Reading, count_doubt
from station.vision.shapes import find_shaped
from station.vision.table_memory import TableMemory
from station.vision.taught import taught

ABSENT, LIKELY, PRESENT = 0.2, 0.5, 0.8
"""Steps in a candidate's score. Between the outer two, the expected count decides."""
SURELY_THERE = 0.7
SURELY_NOT = 0.4
SURE_FACE = 0.93
SURE_KIND = 0.8
SURELY_ON_TOP = 0.9
STEEPEST_TOP = 0.45
"""Past this lean, another face of a many-sided die looks more like its top."""
FEWEST_PIXELS = 13
"""A die narrower than this has too few pixels on each pip to be trusted."""
UNTAUGHT = Profile()


def read_dice(
    frame: Frame,
    *,
    expect: int | None = None,
    kinds: Sequence[str] = (),
    profile: Profile | None = None,
    memory: TableMemory | None = None,
) -> Reading:
    """The dice in `frame`. `expect` is how many were thrown, and `kinds` names each one's kind."""
    profile = profile or UNTAUGHT
    view = SearchArea.of(frame, profile.area)
    memory = memory or TableMemory()
    candidates = memory.sized(dice.search(view, expect, profile.dice, memory.die_size))
    candidates = without_fixtures(view, profile, candidates, lambda die: die.spot)
    count, doubt = _how_many([die.presence for die in candidates], expect, "die")
    thrown = [_as_asked(die, kinds) for die in candidates[:count]]
    memory.note_dice(thrown)
    seen = [colours.measure(view.pixels, die.spot, colours.DIE_BODY) for die in thrown]
    pieces = []
    for die, colour, role in zip(thrown, seen, _roles(seen, profile), strict=True):
        kind, kind_doubt = _kind(die, kinds)
        face, face_doubt = _face(die, kind, told=kind in kinds)
        why = _die_doubt(view, die, memory.cocked(die, thrown)) or kind_doubt or face_doubt
        name = colours.everyday_name(colour)
        pieces.append(Piece(view.box(die.spot), name, face, role, why, kind))
    found = [piece.die or "" for piece in pieces]
    wrong_kinds = mixture_doubt(found, kinds) if len(set(kinds)) > 1 else None
    return Reading(_left_to_right(pieces), doubt, wrong_kinds)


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
    blank, middle = np.zeros((16, 16, 3), np.uint8), Candidate(8, 8, 8)
    faces.look([(blank, middle, 0)])
    polyhedra.look(blank, middle)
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


def _as_asked(die: dice.Die, wanted: Sequence[str]) -> dice.Die:
    """Where the only cubes that were thrown are Fate dice, a misshapen sign is no logo."""
    if "dF" not in wanted or "d6" in wanted or die.kinds @ FATE_DIE < 0.95 * (1 - MOST_DOUBT):
        return die
    belief = die.belief * (np.arange(faces.COLUMNS) != faces.SYMBOL)
    return replace(die, belief=belief / belief.sum(), kinds=FATE_DIE)


def _kind(die: dice.Die, wanted: Sequence[str]) -> tuple[str, str | None]:
    """Knowing what was thrown settles a close call, but never hides a die of another kind."""
    chances = dict(zip(KINDS, die.kinds.tolist(), strict=True))
    allowed = {kind: chances[kind] for kind in wanted or KINDS}
    kind, total = max(allowed, key=allowed.__getitem__), sum(allowed.values())
    if total < 0.5:
        doubt = _("looks like a {kind}, not a {wanted}", kind=die.kind, wanted=any_of(*allowed))
        return (kind if total > 0.1 else die.kind), doubt
    is_symbol = die.belief[faces.SYMBOL] > 0.5  # That is the doubt to name, and its cause.
    return kind, None if is_symbol or allowed[kind] > SURE_KIND * total else UNCLEAR_KIND


def _face(die: dice.Die, kind: str, *, told: bool) -> tuple[int | None, str | None]:
    """Unless it was `told` to be a d6, a cube may have any face: a symbol can be taught as any."""
    belief = die.belief / (die.belief[1:].sum() + 1e-9)
    chances = {face: float(belief[faces.column(face)]) for face in FACES}
    if kind in ("d6", "d8") and chances[6] + chances[9] > 0.5 and (told or chances[9] < 0.99):
        chances[6] += chances.pop(9)  # With no 9 to confuse it with, a 6 often goes unmarked.
    face, anything = (max(each, key=chances.__getitem__) for each in (faces_of(kind), chances))
    if int(belief[1:].argmax()) + 1 == faces.SYMBOL:
        return (face if chances[face] > 0.1 else None), _("unknown symbol")
    if anything != face and chances[anything] > SURE_FACE:
        if kind == "d6" and not told:
            return anything, None
        return anything, _("shows {face}, which no {kind} has", face=anything, kind=kind)
    steep = kind not in (*CUBES, "d4") and math.hypot(*die.lean) > STEEPEST_TOP
    if steep or die.on_top < SURELY_ON_TOP:
        return face, _("unclear which face is on top")
    return face, None if chances[face] > SURE_FACE else _("unclear face")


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
