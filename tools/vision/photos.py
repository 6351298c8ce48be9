"""The real training photographs as scenes, with help from networks trained on renders alone.

Each publisher draws boxes differently, so the networks move every box onto its die's top face.
The check sets are never opened here.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from station.vision import faces, marks, polyhedra
from station.vision.finding import Candidate, SearchArea, agreed, find
from station.vision.kinds import KINDS
from station.vision.labels import Label, read_labels
from station.vision.networks import cut
from station.vision.pictures import Frame, as_frame, load
from station.vision.polyhedra import WholeLook
from station.vision.reading import WHOLE_PICTURE
from tools.vision.luck import Array, Luck, floats
from tools.vision.scenes import SCENE_PIXELS, Scene, Side, Truth
from tools.vision.styles import NO_EMBLEM

TRAINING_SETS = ("byler", "matteop", "epanemu")
LURIG_PIXELS = 228
BOX_SIZES = (26, 40, 58)
"""Each photograph is searched with its boxes scaled to these widths."""


def _labels(folder: Path, name: str) -> Iterator[tuple[Frame, Label]]:
    for label in read_labels(folder / f"{name}.jsonl"):
        if label.boxes:
            yield load(folder / label.file), label


def _scene(frame: Frame, pieces: list[Truth]) -> Scene:
    return Scene(cv2.imencode(".jpg", frame)[1].tobytes(), pieces)


def photographed(folder: Path, name: str, most: int | None) -> list[Scene]:
    return [_recentred(frame, label) for frame, label in islice(_labels(folder, name), most)]


def is_held_out(label: Label) -> bool:
    """One in four of `lurig`'s poses is kept from training, to check slanting views and the d4."""
    return int((label.pose or "").rpartition("-")[2]) % 4 == 1


def lurig(folder: Path, most: int | None) -> list[Scene]:
    """Its labels give no places, so each top face is where the network best sees its number."""
    labels = [label for label in read_labels(folder / "lurig.jsonl") if not is_held_out(label)]
    scenes = (_located(load(folder / label.file), label) for label in labels[:most])
    return [scene for scene in scenes if scene]


def _located(photo: Frame, label: Label) -> Scene | None:
    frame = as_frame(cv2.resize(photo, (LURIG_PIXELS,) * 2, interpolation=cv2.INTER_AREA))
    kind, text = label.die or "", "".join(map(str, label.faces or ()))

    def is_right_kind(seen: WholeLook) -> float:
        return float((1 - seen.no_die) * seen.shapes[KINDS.index(kind)])

    def beside(seen: WholeLook, ways: int) -> list[WholeLook]:
        x, y, size = seen.spot.x, seen.spot.y, seen.spot.size
        steps = (cmath.rect(0.7 * size, math.tau * (way / ways - 0.25)) for way in range(ways))
        near = [polyhedra.look(frame, Candidate(x + s.real, y + s.imag, size)) for s in steps]
        return [polyhedra.centred(frame, one.spot) for one in near]

    def is_the_top(seen: WholeLook) -> float:
        return float(seen.prints[marks.PRINTS.index(text)]) * (seen.on_top + 0.01)

    spots = find("dice", SearchArea.of(frame, WHOLE_PICTURE), 0.45)[:2]
    places = [*((spot.x, spot.y) for spot in spots), (LURIG_PIXELS / 2,) * 2]
    starts = [Candidate(x, y, LURIG_PIXELS / 4.5) for x, y in places]
    found = [polyhedra.centred(frame, polyhedra.look(frame, start).spot) for start in starts]
    top = max(found, key=is_right_kind)
    others = [] if kind == "d4" else [one for one in beside(top, 5) if is_right_kind(one) > 0.5]
    top = max([top, *others], key=is_the_top)
    if is_right_kind(top) < 0.5 or (kind != "d4" and is_the_top(top) < 0.01):
        return None
    sides = [_side(top, top, kind, text)]
    for other in others:
        if all(
            math.dist(s.face[:2], (other.spot.x, other.spot.y)) > 0.45 * s.face.size for s in sides
        ):
            sides.append(_side(other, top, kind, None))
    return replace(_scene(frame, [sides[0].face]), sides=sides)


def _side(seen: WholeLook, top: WholeLook, kind: str, text: str | None) -> Side:
    at, size = seen.spot, top.spot.size
    face = Truth(at.x, at.y, size, lean_x=seen.lean.real, lean_y=seen.lean.imag)
    return Side(face, kind, text, (top.spot.x - at.x) / size, (top.spot.y - at.y) / size)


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
