"""A tray for tests to put pieces in. The networks never trained on its numerals or logos."""

from dataclasses import replace

import cv2
import numpy as np

from station.vision.kinds import faces_of
from tools.vision import markings, sprites, styles
from tools.vision.luck import Luck, floats
from tools.vision.scenes import Stage
from tools.vision.solids import solid

COLOURS = {
    "white": (0.9, 0.9, 0.9),
    "black": (0.09, 0.08, 0.08),
    "yellow": (0.1, 0.8, 0.92),
    "red": (0.1, 0.08, 0.75),
    "navy": (0.38, 0.13, 0.06),
    "green": (0.2, 0.6, 0.1),
    "orange": (0.05, 0.45, 0.95),
    "purple": (0.5, 0.1, 0.42),
}
BEADS = {
    "marble": sprites.BeadStyle("round", 1.02, 1, 0, 1, 0.1, 0.1, "", 0),
    "glass stone": sprites.BeadStyle("round", 1.25, 0.5, 0.04, 1.2, 0.4, 0, "", 0),
    "pony bead": sprites.BeadStyle("pony", 1.05, 0.9, 0, 0.4, 0, 0, "", 0.4),
}


def _logo(name):
    sheet = np.zeros((64, 64), np.uint8)
    outline = {
        "bolt": [(38, 5), (13, 36), (29, 36), (23, 59), (52, 25), (35, 25)],
        "crown": [(9, 52), (7, 15), (21, 32), (32, 9), (43, 32), (57, 15), (55, 52)],
        "star": [(52, 32), (38, 38), (32, 52), (26, 38), (12, 32), (26, 26), (32, 12), (38, 26)],
    }[name]
    return cv2.fillPoly(sheet, [np.array(outline)], 255, cv2.LINE_AA)


def _numeral(value, height):
    text = np.zeros((120, 200), np.uint8)
    cv2.putText(text, str(value), (20, 90), cv2.FONT_HERSHEY_SIMPLEX, 2.5, 255, 6, cv2.LINE_AA)
    x, y, w, h = cv2.boundingRect(text)
    sheet = np.zeros((64, 64), np.uint8)
    markings.stamp(
        sheet, text[y : y + h, x : x + w], (31.5, 31), (min(height * w / h, 1.25 * height), height)
    )
    if value in (6, 9):
        sheet[35 + height // 2 : 38 + height // 2, 23:41] = 255
    return sheet


def _fate_sign(face):
    bar = np.zeros((64, 64), np.uint8)
    bar[27:37, 12:52] = 255
    return {-1: bar, 0: 0 * bar, 1: np.maximum(bar, bar.T)}[face]


def _printed(kind):
    """The solid, its faces in order, and the print on each."""
    if kind == "dF":
        return solid(6), [-1, 0, 1, 1, 0, -1], list(map(_fate_sign, [-1, 0, 1, 1, 0, -1]))
    faces = Luck(kind).sample(faces_of(kind), len(faces_of(kind)))
    shape = solid(len(faces))
    shape = replace(shape, print_reach=0.8) if len(faces) > 10 else shape
    texts = [face % 10 if kind == "d10" else face or "00" for face in faces]
    height = {"d6": 38, "d00": 22, "d20": 20}.get(kind, 27)
    return shape, faces, [_numeral(text, height) for text in texts]


def _style(shape, prints, colour, ball):
    body = floats(*COLOURS[colour])
    ink = floats(*COLOURS["black" if colour in ("white", "yellow") else "white"])
    return styles.Style(
        shape, [styles.Face(sheet, 0) for sheet in prints], body, body, 0,
        np.tile(ink, (len(prints), 1)), ball, 0.06, 0.3, 0, 0.1, 0, 0, body,
    )  # fmt: skip


def _pips(value):
    sheet = np.zeros((64, 64), np.uint8)
    for x, y in markings.PIPS[value]:
        markings.spot(sheet, 31.5 + 16 * x, 31.5 + 16 * y, 6)
    return sheet


class Tray:
    def __init__(self, seed=0, pixels=480, size=40, ground=(0.55, 0.6, 0.62)):
        self.luck, self.size, self.pixels = Luck(seed), size, pixels
        self.stage = Stage(self.luck, np.full((pixels, pixels, 3), ground, np.float32))
        self.stage.stretch = 1
        self.stage.light = replace(sprites.any_light(Luck(1)), ambient=0.7)
        self.count = 0

    def _next_place(self, gap):
        """In rows from the top left, so that a gap near 1 makes the pieces touch."""
        row, column = divmod(self.count, int((self.pixels - 2 * self.size) / (gap * self.size)))
        self.count += 1
        return (floats(column, row) * gap + 1.5) * self.size

    def dice(self, faces, colour="white", *, sides=None, logos=None, gap=1.9, lean=(0, 0)):
        """With `sides`, the dice have numerals. `logos` names those that replace some faces."""
        shape = solid(sides or 6)
        prints = [
            _numeral(value % 10, 38 if sides == 6 else 28) if sides else _pips(value)
            for value in range(1, (sides or 6) + 1)
        ]
        for value, name in (logos or {}).items():
            prints[value - 1] = _logo(name)
        style = _style(shape, prints, colour, 1.58)
        for face in faces:
            spin = self.luck.angle() if gap > 1.4 else 0
            place = self._next_place(gap)
            self.stage.put_die(style, face - 1, place, self.size, spin, floats(*lean))
        return self

    def polyhedra(self, throw, colour="navy", *, logos=None):
        """`throw` is as in 'd20:17 dF:-1'. `logos` names those that replace some faces."""
        for kind, face in (die.split(":") for die in throw.split()):
            shape, faces, prints = _printed(kind)
            for value, name in (logos or {}).items():
                small = cv2.resize(_logo(name), (32, 32), interpolation=cv2.INTER_AREA)
                prints[faces.index(value)] = np.pad(small, 16)
            style, place = _style(shape, prints, colour, 0.96 * shape.reach), self._next_place(2.5)
            top = faces.index(int(face))
            self.stage.put_die(style, top, place, self.size, self.luck.angle(), floats(0, 0))
        return self

    def beads(self, colours, kind="marble", gap=1.5):
        for colour in colours.split():
            body = floats(*COLOURS[colour])
            self.stage.put_bead(BEADS[kind], body, self._next_place(gap), self.size)
        return self

    def frame(self, light=(1, 1, 1)):
        scene = cv2.GaussianBlur(self.stage.scene(self.size), (0, 0), 0.6) * floats(*light) * 255
        noise = np.random.default_rng(0).normal(0, 1.5, scene.shape)
        return np.clip(scene + noise, 0, 255).astype(np.uint8)


def faces(reading):
    return sorted(die.face or 0 for die in reading.pieces)
