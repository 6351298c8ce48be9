"""Scenes that are labelled only with what must not be read as a die."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from station.vision import faces, marks
from station.vision.finding import Candidate, SearchArea, find
from station.vision.pictures import as_frame, encode
from station.vision.reading import WHOLE_PICTURE
from tools.vision.grounds import any_ground, knotty_wood, surface
from tools.vision.lens import photograph
from tools.vision.luck import Luck, blur, floats, mix
from tools.vision.scenes import SCENE_PIXELS, Scene, Truth


def empty_table(luck: Luck) -> Scene:
    make = knotty_wood if luck.chance(0.3) else any_ground
    return Scene(photograph(luck, make(luck, SCENE_PIXELS), 20), [])


def false_alarms(scenes: Sequence[Scene], zooms: Sequence[float]) -> list[Scene]:
    """What the finder mistakes for dice in these scenes."""
    mistaken = []
    tipped = faces.UPRIGHT + 0.1  # never turned upside down, which could put a side face on top
    for scene in scenes:
        view = SearchArea.of(scene.picture(), WHOLE_PICTURE)
        alarms = [
            Truth(spot.x, spot.y, spot.size, lean_x=tipped, lean_y=0)
            for zoom in zooms
            for spot in find("dice", view, zoom)
            if all(_is_not(spot, die) for die in scene.pieces)
        ]
        if alarms:
            mistaken.append(Scene(scene.jpeg, alarms))
    return mistaken


def _is_not(spot: Candidate, die: Truth) -> bool:
    apart = math.hypot(spot.x - die.x, spot.y - die.y)
    return apart > 0.6 * die.size or not 0.4 < spot.size / die.size < 2.2


def hidden(luck: Luck, scenes: Sequence[Scene]) -> list[Scene]:
    """One die in each scene, with so much of its face covered that a pip could be missing."""
    covered = []
    for scene in scenes:
        if not (large := [die for die in scene.pieces if die.size > 16]):
            continue
        die, way = luck.choice(large), luck.direction()
        radius = die.size * luck.scale(0.45, 3)
        x, y = floats(die.x, die.y) + way * (radius + die.size * luck.uniform(-0.15, 0.12))
        mask = np.zeros((SCENE_PIXELS, SCENE_PIXELS), np.float32)
        cv2.circle(mask, (round(x), round(y)), round(radius), (1,), -1)
        picture = (
            scene.picture() * (1 - luck.uniform(0, 0.6) * blur(mask, die.size / 10))[..., None]
        )
        picture = mix(picture, surface(luck, SCENE_PIXELS) * 230, blur(mask, luck.uniform(0.4, 1)))
        frame = as_frame(picture.clip(0, 255))
        covered.append(Scene(encode(frame), [die._replace(mark=marks.NOTHING, emblem=-1)]))
    return covered


def beadless(scenes: Sequence[Scene]) -> list[Scene]:
    """Real tables, cables and dice, for the bead finder to pass over."""
    return [Scene(scene.jpeg, []) for scene in scenes]
