"""One opinion of a die, from the two networks that look at dice.

`faces` is the better at cubes, and is the only one asked about pips. `polyhedra` tells the kinds
apart and reads the rest. Where both can read a numeral, a difference between them leaves a doubt.
"""

from dataclasses import replace

from station.vision import d20_layout, faces, fate_signs, marks, polyhedra
from station.vision.faces import NO_DIE, SYMBOL, FaceLook
from station.vision.kinds import CUBES
from station.vision.networks import Floats
from station.vision.pictures import Frame
from station.vision.polyhedra import WholeLook

SURELY_PIPS = 0.985
LIKE_A_D4 = {2: 0.995, 4: 1}
"""A d4's corners pass for these faces, so they need a higher chance to go unchecked."""
BLANK = marks.PRINTS.index("")
SURELY_READ = 0.95
SAY_OF_FACES = {"d6": 0.6, "d8": 0.3, "d10": 0.3}
"""The share that `faces` has in reading the kinds that it learnt well."""


def second_opinion(frame: Frame, seen: FaceLook) -> FaceLook:
    """Add the kind of die and, where `polyhedra` knows better, its reading and its place."""
    if seen.pips > LIKE_A_D4.get(int(seen.belief.argmax()), SURELY_PIPS):
        return seen
    whole = polyhedra.look(frame, seen.spot)
    # A second look only hardens a first guess at the kind, which must not overrule clear pips.
    is_a_guess = seen.pips > SURELY_READ and whole.kinds.max() < 0.7 and whole.kind != "d4"
    if whole.no_die < 0.98 and whole.kinds @ faces.CUBE < 0.9 and not is_a_guess:
        whole = polyhedra.look(frame, whole.spot)
    if whole.kind in CUBES and seen.belief[SYMBOL] > 0.5 and not _is_left_to_faces(seen, whole):
        # Lessons are matched where `faces` centres a symbol, so it must stay there.
        read = polyhedra.all_round(frame, whole)
        whole = replace(read, spot=seen.spot, lean=complex(*seen.lean), on_top=1)
    elif not _is_left_to_faces(seen, whole):
        whole = polyhedra.all_round(frame, polyhedra.top_face(frame, whole))
    if _is_left_to_faces(seen, whole):
        # Knots and household things pass for a symbol with one network, but seldom with both.
        return replace(seen, belief=_doubted(seen.belief, whole.no_die * seen.belief[SYMBOL] / 2))
    return fate_signs.checked(frame, _combined(frame, seen, whole))


def _combined(frame: Frame, seen: FaceLook, whole: WholeLook) -> FaceLook:
    if whole.kind == "d20" and whole.prints.max() < SURELY_READ:
        whole = d20_layout.with_neighbours(frame, whole)
    belief, lean = whole.belief, (whole.lean.real, whole.lean.imag)
    if say := SAY_OF_FACES.get(whole.kind):
        there = faces.look([(frame, whole.spot, 0)])[0]
        belief = say * faces.all_round(frame, there, 2).belief + (1 - say) * belief
    # `faces` takes a d4 or a blank for no die, so it counts only where the finder doubts too.
    belief = _doubted(belief, seen.belief[NO_DIE] * (1 - seen.spot.score))
    return replace(
        seen, belief=belief, spot=whole.spot, lean=lean, kinds=whole.kinds, on_top=whole.on_top
    )


def _is_left_to_faces(seen: FaceLook, whole: WholeLook) -> bool:
    """Whether this is no die to `polyhedra`, or a cube with no numeral on top."""
    numeral = 1 - seen.belief[NO_DIE] - seen.belief[SYMBOL] - seen.pips
    if whole.no_die > 0.5:
        # With no print to go by, only the finder can tell a blank Fate die from a square of ground.
        is_blank = whole.prints[BLANK] > 0.5 > seen.belief.max() and seen.spot.score > 0.8
        return bool(numeral < 0.5 and not is_blank)
    if seen.belief[SYMBOL] > 0.5 and whole.kinds @ faces.CUBE > 0.1:
        return bool(whole.belief[1:SYMBOL].max() < 0.8)
    if whole.kind == "d6":
        return bool(numeral < 0.5 and whole.belief[1:SYMBOL].sum() < 0.5)
    return bool(seen.pips > 0.5 and whole.kinds.max() * (1 - whole.no_die) < min(seen.pips, 0.9))


def _doubted(belief: Floats, no_die: float) -> Floats:
    """The same belief, with that much more of a chance that this is no die."""
    doubted: Floats = belief * (1 - no_die)
    doubted[NO_DIE] += no_die
    return doubted
