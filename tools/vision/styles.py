"""A make of die: its shape, its plastic and what is printed on each face."""

from dataclasses import dataclass

import cv2
import numpy as np

from station.vision import marks
from tools.vision import markings
from tools.vision.luck import Array, Luck, brightness
from tools.vision.solids import Solid, solid

CELL = 64
"""Each face's print is a square this many pixels wide, reaching the solid's `print_reach`."""
MIDDLE = (CELL - 1) / 2
NO_EMBLEM = -1


@dataclass(frozen=True)
class Face:
    ink: Array
    mark: int
    emblem: int = NO_EMBLEM
    text: str = ""
    """One of `marks.PRINTS`, on the dice that the `polyhedra` network learns from."""


@dataclass(frozen=True)
class Style:
    solid: Solid
    faces: list[Face]
    body: Array
    vein: Array
    veins: float
    """How many lumps of the second colour fit across the die; 0 for plain plastic."""
    inks: Array
    ball: float
    """The radius of the sphere that cuts off the corners."""
    bevel: float
    gloss: float
    clarity: float
    relief: float
    pip_glint: float
    panel: float
    """The radius of a disc of `panel_colour` under the print; 0 for none."""
    panel_colour: Array
    sheen: float = 0
    """How much each face, and the paint on it, brightens with what it happens to mirror."""


def any_style(luck: Luck, kind: str, ground: Array | None = None) -> Style:
    """`kind` is 'pips', 'symbols' or 'numerals'. The body seldom melts into `ground`."""
    sides = luck.choices((6, 8, 10, 12, 20), (24, 28, 42, 3, 3))[0] if kind == "numerals" else 6
    shape = solid(sides, luck.randint(44, 52) if sides == 10 else 0)
    panel = luck.uniform(0.75, 0.98) * (sides == 6 and luck.chance(0.1))
    faces = _numerals(luck, shape) if kind == "numerals" else _pips(luck, 0.8 if panel else 1)
    if kind == "symbols" or (kind == "numerals" and sides == 6 and luck.chance(0.1)):
        for value in luck.choice(((6,), (6,), (1,), (1, 6), (1, 6), (1, 5, 6))):
            faces[value - 1] = any_emblem(luck)
    body = luck.colour(greys=0.4)
    while ground is not None and np.abs(body - ground).max() < 0.16 and luck.chance(0.85):
        body = luck.colour(greys=0.4)
    panel_colour = luck.choice((body * luck.uniform(0.5, 0.85), luck.colour()))
    ink = any_ink(luck, panel_colour if panel else body)
    if panel and luck.chance(0.4) and abs(brightness(body) - brightness(panel_colour)) > 0.12:
        ink = body
    inks = np.tile(ink, (sides, 1))
    if sides == 6 and luck.chance(0.2):
        for value in luck.choice(((1,), (1, 4), (6,), range(1, 7))):
            inks[value - 1] = any_ink(luck, body, coloured=1)
    vein = body * luck.uniform(0.3, 1.5) if luck.chance(0.6) else (luck.colour() + body) / 2
    corner = luck.uniform(1.36, 1.75) if sides == 6 else shape.reach * luck.uniform(0.85, 1)
    return Style(
        solid=shape,
        faces=faces,
        body=body,
        vein=vein,
        veins=luck.choice((luck.uniform(3, 9), luck.scale(4, 45))) * luck.chance(0.35),
        inks=inks,
        ball=corner,
        bevel=luck.uniform(0.03, 0.3) if sides == 6 else luck.uniform(0.02, 0.08),
        gloss=luck.random() ** 1.5,
        clarity=luck.uniform(0.15, 0.9) * luck.chance(0.16),
        relief=luck.uniform(0, 0.5) * luck.chance(0.7),
        pip_glint=luck.random() * luck.chance(0.4) * (kind != "numerals"),
        panel=panel,
        panel_colour=panel_colour,
    )


def any_ink(luck: Luck, body: Array, coloured: float = 0.25) -> Array:
    contrast = luck.choice((0.14, 0.25, 0.35, 0.4))
    while True:
        plain = luck.shade(0.13, luck.uniform(0, 0.15), luck.choice((0.08, 0.92)))
        gold = luck.shade(0.13, luck.uniform(0.4, 0.8), luck.uniform(0.6, 0.95))
        ink = luck.choice((gold, luck.colour(0))) if luck.chance(coloured) else plain
        if abs(brightness(ink) - brightness(body)) > contrast:
            return ink
        contrast *= 0.97


def _blank() -> Array:
    return np.zeros((CELL, CELL), np.uint8)


def _pips(luck: Luck, room: float) -> list[Face]:
    spacing = luck.uniform(0.36, 0.63) * MIDDLE * room
    radius = min(luck.uniform(0.13, 0.29) * MIDDLE, spacing * luck.uniform(0.48, 0.6))
    lone = luck.uniform(1.2, 2.1) if luck.chance(0.25) else 1
    six_across, six_down = luck.uniform(0.75, 1), luck.uniform(1, 1.15)
    two = luck.uniform(0.7, 1) if luck.chance(0.25) else 1
    hollow, framed, upright_two = luck.chance(0.04), luck.chance(0.06), luck.chance(0.06)
    faces = []
    for value, places in markings.PIPS.items():
        sheet = _blank()
        across, down = {6: (six_across, six_down), 2: (two * (not upright_two), two)}.get(
            value, (1, 1)
        )
        for x, y in places:
            centre = MIDDLE + x * across * spacing, MIDDLE + y * down * spacing
            size = {1: min(radius * lone, 0.5 * MIDDLE), 6: min(radius, spacing / 2)}.get(
                value, radius
            )
            markings.spot(sheet, *centre, size)
            if hollow:
                markings.spot(sheet, *centre, size * 0.55, level=0)
        if framed:
            cv2.rectangle(sheet, (4, 4), (CELL - 5, CELL - 5), (255,), 1, cv2.LINE_AA)
        faces.append(Face(sheet[:, ::-1] if luck.chance(0.5) else sheet, marks.PIPS[value - 1]))
    return faces


def _numerals(luck: Luck, shape: Solid) -> list[Face]:
    sides = len(shape.axes)
    font = luck.choice(markings.NUMERAL_FONTS)
    height, stretch = luck.uniform(*shape.numeral_height) * MIDDLE, luck.uniform(0.8, 1.12)
    marked = luck.chance({6: 0.5, 8: 0.65, 10: 0.95}.get(sides, 1))
    mark = luck.choices(("line", "dot", "dot below"), (5, 4, 1))[0] if marked else ""
    plain_one, zero, bolder = luck.chance(0.25), luck.chance(0.8), luck.choice((1, 1, 1, 2, 3, 4))
    ornate = luck.chance(0.07) and sides == 6
    faces = []
    for value in luck.sample(range(1, sides + 1), sides):
        text = "0" if value == 10 == sides and zero else str(value)
        mask, tall = markings.numeral(text, font, mark * (value in (6, 9)), plain_one)
        mask = cv2.dilate(mask, np.ones((bolder, bolder), np.uint8))
        size = height * tall * (0.85 if len(text) > 1 else 1)
        width = size * stretch * mask.shape[1] / len(mask) * (0.85 if len(text) > 1 else 1)
        sheet = _blank()
        lift = 0.06 * height * (value in (6, 9) and mark == "line")
        markings.stamp(sheet, mask, (MIDDLE, MIDDLE - lift), (width, size))
        if ornate:
            cv2.rectangle(sheet, (5, 5), (CELL - 6, CELL - 6), (255,), 2, cv2.LINE_AA)
        faces.append(Face(sheet, marks.NUMERALS[value - 1] if value <= 10 else marks.HIGH_NUMBER))
    return faces


def any_emblem(luck: Luck) -> Face:
    number = luck.randrange(len(markings.SYMBOLS))
    sheet, size = _blank(), luck.uniform(0.6, 0.88) * CELL
    markings.stamp(sheet, markings.emblem(number), (MIDDLE, MIDDLE), (size, size))
    return Face(sheet, marks.SYMBOL, number)
