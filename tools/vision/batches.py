"""Training batches: scenes cut, turned and recoloured afresh every time they are shown."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from station.vision import marks
from station.vision.networks import cut, for_faces, for_finder
from tools.vision.luck import Array, Luck
from tools.vision.scenes import SCENE_PIXELS, Scene, Truth

Diet = Sequence[tuple[Sequence[Scene], float]]
"""Collections of scenes, each with its share of the training."""

WINDOW = 192
UPRIGHT = 0.4
"""Past this lean, only the picture's own 'up' says which face is on top, so it must stay up."""


def any_scene(luck: Luck, diet: Diet) -> Scene:
    collections, shares = zip(*diet, strict=True)
    scene: Scene = luck.choice(luck.choices(collections, shares)[0])
    return scene


def recoloured(luck: Luck, picture: Array) -> Array:
    order = np.eye(3)[luck.sample(range(3), 3)] if luck.chance(0.5) else np.eye(3)
    saturation = 0 if luck.chance(0.06) else luck.uniform(0.7, 1.4)
    grade = (saturation * order + (1 - saturation) / 3) * luck.scale(0.7, 1.3)
    return cv2.transform(picture, grade)


def _mirrored(picture: Array, mirror: int) -> Array:
    """A slice would do, but numpy then copies it into the batch five times more slowly."""
    return picture if mirror == 1 else cv2.flip(picture, 1)


def turned(x: float, y: float, angle: float) -> tuple[float, float]:
    """Where a step in the scene points in a crop that was cut at `angle`."""
    cos, sin = math.cos(angle), math.sin(angle)
    return x * cos + y * sin, y * cos - x * sin


def _any_angle(luck: Luck, pieces: Sequence[Truth]) -> float:
    if any(math.hypot(piece.lean_x, piece.lean_y) > UPRIGHT for piece in pieces):
        return luck.gauss(0, 0.15)
    return luck.angle()


def finder_batch(luck: Luck, diet: Diet, count: int) -> tuple[Array, Array]:
    pictures, targets = zip(
        *(_window(luck, any_scene(luck, diet)) for _ in range(count)), strict=True
    )
    return for_finder(pictures), np.array(targets, np.float32)


def _window(luck: Luck, scene: Scene) -> tuple[Array, Array]:
    picture = scene.picture()
    height, width = picture.shape[:2]
    x, y = width * luck.gauss(0.5, 0.05), height * luck.gauss(0.5, 0.05)
    zoom = luck.scale(0.85, 1.2)
    if width != SCENE_PIXELS:  # a photograph: look anywhere in it, at any scale
        x, y = width * luck.uniform(0.15, 0.85), height * luck.uniform(0.15, 0.85)
        zoom = luck.scale(0.4, 1.3)
        if scene.pieces and luck.chance(0.7):
            near = luck.choice(scene.pieces)
            zoom = min(max(zoom, 10 / near.size), 110 / near.size)
            x, y = (at + luck.uniform(-70, 70) / zoom for at in (near.x, near.y))
    angle = _any_angle(luck, scene.pieces)
    window = recoloured(luck, cut(picture, x, y, WINDOW / zoom, WINDOW, angle))
    mirror = luck.choice((1, -1))
    places = []
    for piece in scene.pieces:
        if 0 < piece.x < width and 0 < piece.y < height:
            dx, dy = turned((piece.x - x) * zoom, (piece.y - y) * zoom, angle)
            places.append((WINDOW / 2 + mirror * dx, WINDOW / 2 + dy, piece.size * zoom))
    return _mirrored(window, mirror), _finder_target(np.array(places or [(-999, -999, 32)]))


def _finder_target(places: Array) -> Array:
    """Planes: nearness to a centre, the way to it, the piece's size, and each square's weight."""
    steps = np.arange(marks.STRIDE / 2, WINDOW, marks.STRIDE)
    x, y = np.meshgrid(steps, steps)
    distances = np.hypot(places[:, 0, None, None] - x, places[:, 1, None, None] - y)
    px, py, size = places[distances.argmin(axis=0)].transpose(2, 0, 1)
    core, fade = np.maximum(0.22 * size, 5), np.maximum(0.2 * size, 2.5)
    nearness = np.clip(1 - (distances.min(axis=0) - core) / fade, 0, 1)
    weight = np.where(nearness > 0, np.minimum(1, 7 / core), 1)
    way = [4 * (px - x) / size, 4 * (py - y) / size]
    return np.stack([nearness, *way, 2 * np.log(size / 32), weight])


def faces_batch(luck: Luck, diet: Diet, count: int) -> tuple[Array, Array]:
    """Crops, and for each its mark, emblem, offset, size and lean (NaN where unknown)."""
    examples: list[tuple[Array, list[float]]] = []
    while len(examples) < count:
        scene = any_scene(luck, diet)
        picture = scene.picture()
        legible = [piece for piece in scene.pieces if _legible(piece, picture)]
        for piece in luck.sample(legible, min(4, len(legible))):
            examples.append(_crop(luck, picture, piece))
        if any(piece.mark for piece in legible) and luck.chance(0.3):
            examples += [_crop(luck, picture, miss) for miss in _near_miss(luck, scene)]
    crops, targets = zip(*examples[:count], strict=True)
    return for_faces(crops), np.array(targets, np.float32)


def _legible(piece: Truth, picture: Array) -> bool:
    height, width = picture.shape[:2]
    room = min(piece.x, piece.y, width - piece.x, height - piece.y)
    smallest = 16 if piece.mark in (*marks.NUMERALS, marks.HIGH_NUMBER) else 12
    return piece.mark == marks.NOTHING or (piece.size >= smallest and room > 0.35 * piece.size)


def _near_miss(luck: Luck, scene: Scene) -> list[Truth]:
    """A side face, a gap between dice, a single pip, a die's whole dish: none is a die."""
    die = luck.choice(scene.pieces)
    if luck.chance(0.2):
        return [die._replace(size=die.size * luck.uniform(2.1, 4), mark=marks.NOTHING, emblem=-1)]
    if die.size > 30 and luck.chance(0.25):
        dx, dy = luck.direction() * die.size * luck.uniform(0, 0.4)
        return [Truth(die.x + dx, die.y + dy, die.size * luck.uniform(0.2, 0.36))]
    dx, dy = luck.direction() * die.size * luck.uniform(0.55, 1)
    miss = Truth(
        die.x + dx,
        die.y + dy,
        die.size * luck.uniform(0.6, 1.2),
        lean_x=die.lean_x,
        lean_y=die.lean_y,
    )
    clear = all(math.dist(miss[:2], other[:2]) > 0.55 * other.size for other in scene.pieces)
    return [miss] * clear


def _crop(luck: Luck, picture: Array, piece: Truth) -> tuple[Array, list[float]]:
    slack = 0 if piece.mark == marks.NOTHING else luck.choice((0.04, 0.07, 0.11))
    dx, dy = (min(max(luck.gauss(0, slack), -0.25), 0.25) * piece.size for _ in range(2))
    size = piece.size * math.exp(luck.gauss(0, 0.03 + 1.4 * slack))
    angle = _any_angle(luck, [piece])
    crop = cut(
        picture, piece.x - dx, piece.y - dy, size * marks.CROP_SPAN, marks.CROP_PIXELS, angle
    )
    mirror = luck.choice((1, -1)) if piece.mark < marks.NUMERALS[0] else 1
    right, down = turned(4 * dx / size, 4 * dy / size, angle)
    lean_x, lean_y = turned(2 * piece.lean_x, 2 * piece.lean_y, angle)
    shape = [mirror * right, down, 2 * math.log(piece.size / size), mirror * lean_x, lean_y]
    if piece.mark == marks.NOTHING:
        shape = [math.nan] * 5
    return _mirrored(recoloured(luck, crop), mirror), [piece.mark, piece.emblem, *shape]
