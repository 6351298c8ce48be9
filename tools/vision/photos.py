"""The real training photographs as scenes, with help from networks trained on renders alone.

Each publisher draws boxes differently, so the networks move every box onto its die's top face.
The check sets are never opened here.
"""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from station.vision import faces
from station.vision.finding import Candidate, SearchArea, agreed, find
from station.vision.labels import Label, read_labels
from station.vision.networks import cut
from station.vision.pictures import Frame, load
from station.vision.reading import WHOLE_PICTURE
from tools.vision.luck import Array, Luck, floats
from tools.vision.scenes import SCENE_PIXELS, Scene, Truth
from tools.vision.styles import NO_EMBLEM

TRAINING_SETS = ("byler", "matteop", "epanemu")
BOX_SIZES = (26, 40, 58)
"""Each photograph is searched with its boxes scaled to these widths."""


def _labels(folder: Path, name: str) -> Iterator[tuple[Frame, Label]]:
    for label in read_labels(folder / f"{name}.jsonl"):
        if label.boxes:
            yield load(folder / label.file), label


def _scene(frame: Frame, pieces: list[Truth]) -> Scene:
    return Scene(cv2.imencode(".jpg", frame)[1].tobytes(), pieces)


def photographed(folder: Path, name: str) -> list[Scene]:
    return [_recentred(frame, label) for frame, label in _labels(folder, name)]


def bare_table(luck: Luck, scenes: Sequence[Scene]) -> Array:
    """A ground to render on, cut from a photograph where no die lies."""
    while True:
        scene = luck.choice(scenes)
        picture, span = scene.picture(), luck.scale(130, 420)
        y, x = (luck.uniform(span / 2, side - span / 2) for side in picture.shape[:2])
        if all(math.hypot(die.x - x, die.y - y) > 0.6 * span + die.size for die in scene.pieces):
            cast = floats(*(luck.uniform(0.8, 1.3) / 255 for _ in range(3)))
            return cut(picture, x, y, span, SCENE_PIXELS, luck.angle()) * cast


def _recentred(frame: Frame, label: Label) -> Scene:
    view = SearchArea.of(frame, WHOLE_PICTURE)
    drawn = [(box[0], view.spot(box[1:])) for box in label.boxes or ()]
    usual = float(np.median([box.size for _, box in drawn]))
    spots = agreed([find("dice", view, min(2, size / usual)) for size in BOX_SIZES])
    pieces, painted = [], frame.copy()
    for face, box in drawn:
        fitting = [spot for spot in spots if _within(spot, box)]
        fitting.append(Candidate(box.x, box.y, 0.7 * box.size, 0.3))
        firsts = faces.look([(frame, spot, 0) for spot in fitting])
        centred = faces.look([(frame, first.spot, 0) for first in firsts])
        best = max(centred, key=lambda seen: _support(seen, face) - _apart(seen.spot, box))
        if _support(best, face) > 0.7 and _within(best.spot, box):
            spot = best.spot
            pieces.append(Truth(spot.x, spot.y, spot.size, face, NO_EMBLEM, *best.lean))
        else:
            _paint_out(painted, box)
    return _scene(painted, pieces)


def _support(seen: faces.FaceLook, face: int) -> float:
    """Up to 1 for being a die, and up to 1 more for showing the face that its label gives."""
    return float((seen.spot.score + 1 - seen.belief[faces.NO_DIE]) / 2 + seen.belief[face])


def _apart(spot: Candidate, box: Candidate) -> float:
    return math.hypot(spot.x - box.x, spot.y - box.y) / box.size


def _within(spot: Candidate, box: Candidate) -> bool:
    return _apart(spot, box) < 0.45 and spot.size > 0.35 * box.size


def _paint_out(frame: Frame, box: Candidate) -> None:
    """A die whose top face was not found would otherwise be taught as bare table."""
    left, top = max(0, round(box.x - 0.6 * box.size)), max(0, round(box.y - 0.6 * box.size))
    patch = frame[top : round(box.y + 0.6 * box.size), left : round(box.x + 0.6 * box.size)]
    patch[:] = np.median(np.vstack([patch[0], patch[-1], patch[:, 0], patch[:, -1]]), axis=0)
