"""Rendered throws of mixed kinds of dice, with the truth about every face that can be seen.

python -m tools.vision.mixed_throws sheet.png     draws a sheet of samples
"""

import sys
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from tools.vision.fancy_dice import fancy_polyhedron
from tools.vision.grounds import any_ground
from tools.vision.luck import Array, Luck, floats
from tools.vision.polyhedra import any_polyhedron
from tools.vision.scenes import SCENE_PIXELS, Scene, Side, Stage, Truth, scatter
from tools.vision.solids import turn
from tools.vision.styles import Style

SHARES = {"d4": 18, "d6": 8, "d8": 8, "d10": 12, "d00": 13, "d12": 13, "d20": 24, "dF": 4}
WIDTHS = {"d4": 1.1, "d6": 1.2, "dF": 1.2, "d20": 0.9}
"""In one set of dice, as multiples of a d10's."""
STEEPEST = 0.55
"""A face is legible if the cosine of its lean is at least this."""


def mixed_throw(luck: Luck) -> Scene:
    return _throw(luck, luck.scale(24, 35) if luck.chance(0.15) else luck.scale(35, 50))


def distant_throw(luck: Luck) -> Scene:
    """At the sizes at which the finder is shown dice, which are mostly too small to read."""
    return _throw(luck, luck.scale(13, 36))


def fancy_throw(luck: Luck, ground: Array | None = None) -> Scene:
    """Nearer, so that the print is as sharp as in a close-up."""
    return _throw(luck, luck.scale(32, 56), fancy_polyhedron, ground)


def _throw(
    luck: Luck,
    size: float,
    make: Callable[[Luck, str, Array], Style] = any_polyhedron,
    ground: Array | None = None,
) -> Scene:
    stage = Stage(luck, any_ground(luck, SCENE_PIXELS) if ground is None else ground)
    tip = luck.direction() * luck.uniform(0, 0.27)
    if luck.chance(0.3):
        tip = floats(luck.gauss(0, 0.09), -luck.uniform(0.25, 0.85))
    # The lamp is above the table, not above the camera, and shadows lie under the dice.
    towards = turn(-0.7 * tip[1], 0.7 * tip[0], 0) @ stage.light.towards
    if towards[2] > 0.4:
        stage.light = replace(stage.light, towards=towards)
    stage.underfoot = -tip * size * 0.7
    stage.stretch = stage.stretch**0.4
    gap, spread = size * luck.uniform(1.8, 2), luck.uniform(0, 0.15) / SCENE_PIXELS
    places = scatter(
        luck, luck.randint(5, 12), gap, luck.choice((0, 0.5)), SCENE_PIXELS, 0.6 * size
    )
    pieces, sides = [], []
    for place in sorted(places, key=lambda place: -float(place @ tip)):
        kind = luck.choices(list(SHARES), list(SHARES.values()))[0]
        style = make(luck, kind, stage.ground[100, 100])
        top, spin = luck.randrange(len(style.faces)), luck.angle()
        lean = tip + (place - SCENE_PIXELS / 2) * spread
        if style.solid.rests_point_up and tip[1] < -0.1:  # a d4 is often shown from low down
            lean = lean + floats(0, -luck.uniform(0, 0.45))
        own = size * WIDTHS.get(kind, 1) * luck.uniform(0.9, 1.08)
        die = stage.put_die(style, top, place, own, spin, lean)
        pieces.append(die)
        if style.solid.rests_point_up:
            sides.append(Side(die, kind, style.faces[top].text, 0, 0))
        else:
            sides += _sides(stage, style, kind, style.solid.pose(top, spin, lean), place, die)
    return Scene(stage.photograph(size * 0.3), pieces, sides)


def _sides(stage: Stage, style: Style, kind: str, pose: Array, at: Array, top: Truth) -> list[Side]:
    sides = []
    for number, face in enumerate(style.faces):
        if style.solid.axes[number, 2] @ pose[2] > STEEPEST:
            seen = stage.seen(style, number, pose, at, top.size)
            to_top = (top.x - seen.x) / top.size, (top.y - seen.y) / top.size
            sides.append(Side(seen, kind, face.text, *to_top))
    return sides


if __name__ == "__main__":
    dice_luck = Luck(0)
    rows = [np.hstack([fancy_throw(dice_luck).picture() for _ in range(6)]) for _ in range(4)]
    cv2.imwrite(sys.argv[1], np.vstack(rows))
