"""Training batches for the `polyhedra` network: crops that show a whole die round one face."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from station.vision import marks
from station.vision.networks import cut_whole_die, for_faces
from tools.vision.batches import UPRIGHT, Diet, any_scene, recoloured, turned
from tools.vision.luck import Array, Luck
from tools.vision.scenes import Scene, Side, Truth

UNKNOWN = -1
CROPS_A_SCENE = 6


def whole_dice_batch(luck: Luck, diet: Diet, count: int) -> tuple[Array, Array]:
    """Crops, and for each its shape, its print and the measures that `marks` lists, or NaN."""
    examples: list[tuple[Array, list[float]]] = []
    while len(examples) < count:
        scene = any_scene(luck, diet)
        picture = scene.picture()
        sides = [side for side in scene.sides if luck.chance(_interest(side.face))]
        for side in luck.sample(sides, min(CROPS_A_SCENE, len(sides))):
            examples.append(_face(luck, picture, side))
        for miss in _misses(luck, scene):
            crop = _crop(luck, picture, miss, luck.angle())
            examples.append((crop, [0, UNKNOWN, *[math.nan] * marks.MEASURES]))
    crops, targets = zip(*examples[:count], strict=True)
    return for_faces(crops), np.array(targets, np.float32)


def cubes(scenes: Sequence[Scene]) -> list[Scene]:
    """Those of the other networks' scenes whose dice have pips and logos, labelled for this one."""
    texts = dict.fromkeys(marks.PIPS, "pips") | {marks.SYMBOL: "logo"}
    return [
        replace(scene, sides=[Side(die, "d6", texts[die.mark], 0, 0) for die in scene.pieces])
        for scene in scenes
        if any(die.mark in marks.PIPS for die in scene.pieces)
        and all(die.mark in texts for die in scene.pieces)
    ]


def only(scenes: Sequence[Scene], *wanted: str) -> list[Scene]:
    """With only these prints or kinds of dice, which chance alone brings up too seldom to learn."""
    kept = (
        replace(one, sides=[side for side in one.sides if {side.text, side.kind} & set(wanted)])
        for one in scenes
    )
    return [scene for scene in kept if scene.sides]


def _interest(face: Truth) -> float:
    """Faces that could be on top are shown most.

    This goes by the lean alone, so that the odds which the network learns of a face's being on top
    are the true ones.
    """
    facing = math.hypot(face.lean_x, face.lean_y) < 0.45
    return 1 if facing or (face.lean_y < 0 and abs(face.lean_x) < 0.25) else 0.08


def _misses(luck: Luck, scene: Scene) -> list[Truth]:
    """Things that are no die: false alarms, bare ground, part of a die, or one far too small."""
    if not scene.sides:
        return luck.sample(scene.pieces, min(3, len(scene.pieces)))
    if luck.chance(0.72):
        return []
    die = luck.choice(scene.pieces)
    if luck.chance(0.4):
        dx, dy = luck.direction() * die.size * luck.uniform(0, 0.7)
        return [Truth(die.x + dx, die.y + dy, die.size * luck.scale(0.25, 0.45))]
    if luck.chance(0.2):
        return [die._replace(size=die.size * luck.scale(2.3, 3.4))]
    dx, dy = luck.direction() * die.size * luck.uniform(1.1, 3)
    miss = Truth(die.x + dx, die.y + dy, die.size * luck.scale(0.6, 1.3))
    return [miss] * all(math.dist(miss[:2], other[:2]) > 1.1 * other.size for other in scene.pieces)


def _crop(luck: Luck, picture: Array, at: Truth, angle: float) -> Array:
    return recoloured(luck, cut_whole_die(picture, at.x, at.y, at.size, angle))


def _face(luck: Luck, picture: Array, side: Side) -> tuple[Array, list[float]]:
    face, is_d4 = side.face, side.kind == "d4"
    slack = luck.choice((0.025, 0.025, 0.06, 0.12)) * (1.7 if is_d4 else 1)
    limit = 0.5 if is_d4 else 0.22
    dx, dy = (min(max(luck.gauss(0, slack), -limit), limit) * face.size for _ in range(2))
    size = face.size * math.exp(luck.gauss(0, 0.04 + 1.3 * min(slack, 0.13)))
    # Only the picture's own 'up' says which face is on top, or which numeral of a d4 counts.
    upright = luck.chance(0.35) or (is_d4 and math.hypot(face.lean_x, face.lean_y) > UPRIGHT)
    angle = luck.gauss(0, 0.12) if upright else luck.angle()
    crop = _crop(luck, picture, Truth(face.x - dx, face.y - dy, size), angle)
    on_top = side.to_top_x == side.to_top_y == 0
    top = [*turned(2 * side.to_top_x, 2 * side.to_top_y, angle), on_top]
    return crop, [
        marks.SHAPES.index(side.kind),
        UNKNOWN if side.text is None else marks.PRINTS.index(side.text),
        *turned(4 * dx / size, 4 * dy / size, angle),
        2 * math.log(face.size / size),
        *turned(2 * face.lean_x, 2 * face.lean_y, angle),
        *(top if upright else [math.nan] * 3),
    ]
