"""Dice as shops sell them: tumbled, pearly, painted in metal, and lettered or bordered for show."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from tools.vision import markings, polyhedra
from tools.vision.luck import Array, Luck, blur
from tools.vision.solids import Solid
from tools.vision.styles import CELL, Face, Style

PRINTINGS = range(1000, 1700)
"""Clear of the plain printings, and of those that the checks use."""
FONTS = (
    *polyhedra.FONTS, *("routed-gothic", "routed-gothic-narrow") * 5,
    *("Blankenburg_UNZ1A", "Isabella", "BebasNeue-Regular", "ComicNeue-Bold", "LinBiolinum_RB",
      "LinLibertine_RZ", "Play-Regular", "Play-Bold", "Dustismo_Roman_Bold", "PenguinAttack",
      "dustismo_bold", "El_Abogado_Loco") * 3,
)  # fmt: skip
"""Routed Gothic is the lettering of engraving machines, which cut many dice moulds."""


def fancy_polyhedron(luck: Luck, kind: str, ground: Array) -> Style:
    number = luck.choice(PRINTINGS)
    style = polyhedra.any_polyhedron(luck, kind, ground, number, FONTS)
    reach = style.solid.reach
    style = replace(style, faces=_decorated(kind, number), sheen=luck.random() * luck.chance(0.7))
    if len(style.faces) != 6 and luck.chance(0.4):
        bluntest = 0.76 if style.solid.rests_point_up else 0.9
        ball, bevel = reach * luck.uniform(bluntest, 0.97), reach * luck.uniform(0.03, 0.075)
        style = replace(style, ball=ball, bevel=bevel)
    if luck.chance(0.15):  # flecks of a second plastic, or glitter
        fleck = (style.body + luck.colour()) / 2
        style = replace(style, veins=luck.uniform(25, 70), vein=fleck)
    return style


@cache
def _decorated(kind: str, number: int) -> list[Face]:
    luck = Luck(f"decorated {kind} {number}")
    shape, faces = polyhedra.printed_solid(kind, number, FONTS)
    if luck.chance(0.75):
        return faces
    pattern = luck.choice((_vines, _runes, _hatching))(luck) * np.float32(luck.uniform(0.6, 1))
    zoom = luck.uniform(0.75, 1) if not shape.rests_point_up else 1
    shrink = cv2.getRotationMatrix2D(((CELL - 1) / 2,) * 2, 0, zoom)
    room = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (luck.randint(6, 13),) * 2)
    cut_out = luck.chance(0.2)
    decorated = []
    for face, border in zip(faces, _borders(luck, shape, pattern), strict=True):
        ink = cv2.warpAffine(face.ink, shrink, (CELL, CELL))
        ink = np.maximum(ink, border * (cv2.dilate(ink, room) < 60)).astype(np.uint8)
        decorated.append(replace(face, ink=255 - ink if cut_out else ink))
    return decorated


def _borders(luck: Luck, shape: Solid, pattern: Array) -> list[Array]:
    """For each face, a band of the pattern along its edges, perhaps between ruled lines."""
    outer = luck.uniform(0.01, 0.06) * shape.width
    inner = outer + luck.uniform(0.06, 0.2) * shape.width
    ruled = [line for line in (outer, inner) if luck.chance(0.5)]
    borders = []
    for to_edge in polyhedra.distances_to_edge(shape):
        border = pattern * ((outer < to_edge) & (to_edge < inner))
        for line in ruled:
            border[np.abs(to_edge - line) < 0.014 * shape.width] = pattern.max()
        borders.append(blur(border, 0.5))
    return borders


def _vines(luck: Luck) -> Array:
    vines: Array = np.abs(luck.clouds(CELL, luck.uniform(6, 14))) < luck.uniform(0.15, 0.4)
    return vines * np.uint8(255)


def _runes(luck: Luck) -> Array:
    sheet, size = np.zeros((CELL, CELL), np.uint8), luck.randint(7, 12)
    for x in range(0, CELL, size):
        for y in range(0, CELL, size):
            rune = markings.glyph(luck.choice(markings.LETTERS), "Blankenburg_UNZ1A")
            markings.stamp(sheet, np.rot90(rune, luck.randrange(4)), (x, y), (size - 1, size - 1))
    return sheet


def _hatching(luck: Luck) -> Array:
    wave = np.sin(np.arange(CELL) * luck.uniform(0.7, 1.5))
    hatching: Array = wave[:, None] * wave > luck.uniform(-0.2, 0.4)
    return hatching * np.uint8(255)
