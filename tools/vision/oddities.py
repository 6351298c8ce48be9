"""Dice and beads that are worn, fancy or badly made, as those in real bags often are."""

from dataclasses import replace

import cv2
import numpy as np

from station.vision import marks
from tools.vision import markings
from tools.vision.luck import Array, Luck, blur, brightness
from tools.vision.sprites import BeadStyle, any_bead_style
from tools.vision.styles import CELL, MIDDLE, Face, Style, any_style


def odd_style(luck: Luck, kind: str, ground: Array | None = None) -> Style:
    style = any_style(luck, kind, ground)
    faces = style.faces
    if kind != "numerals" and luck.chance(0.12):
        faces = _shaped_pips(luck, faces)
    zoom = luck.uniform(0.72, 1.08) if kind == "numerals" else luck.uniform(0.88, 1.1)
    wobble = luck.uniform(0, 1.3 if kind == "numerals" else 0.6)
    wear = luck.uniform(0, 0.5) * luck.chance(0.35)
    border = _border(luck) * (len(faces) == 6 and luck.chance(0.1))
    inks = [worn(luck, misprinted(luck, face.ink, zoom, wobble), wear) for face in faces]
    faces = [replace(f, ink=np.maximum(ink, border)) for f, ink in zip(faces, inks, strict=True)]
    if luck.chance(0.15):  # two plastics swirled together, or glitter
        veins = luck.choice((luck.uniform(2, 5), luck.uniform(25, 60)))
        style = replace(style, veins=veins, vein=0.3 * style.body + 0.7 * luck.colour())
    return replace(style, faces=faces)


def hard_style(luck: Luck, kind: str, ground: Array) -> Style:
    """Makes whose outline or print hardly shows: black dice in a black tray, clear ones, inlays."""
    trait = luck.choices(("camouflaged", "faint", "clear", "inlaid"), (5, 2, 2, 2))[0]
    style = odd_style(luck, kind)
    while trait == "inlaid" and kind != "numerals" and not style.panel:
        style = odd_style(luck, kind)
    if trait == "camouflaged":
        body = np.minimum(ground * luck.uniform(0.4, 1.3), 1)
        ink = np.full_like(style.inks, 0.9 if brightness(body) < 0.5 else 0.08)
        return replace(style, body=body, vein=body, inks=ink, panel=0, gloss=style.gloss / 2)
    if trait == "faint":
        under = style.panel_colour if style.panel else style.body
        return replace(style, inks=under + (style.inks - under) * luck.uniform(0.35, 0.7))
    return replace(style, clarity=luck.uniform(0.6, 0.95)) if trait == "clear" else style


def _shaped_pips(luck: Luck, faces: list[Face]) -> list[Face]:
    shape = markings.glyph(luck.choice("■◆♥★✚▲⬢♠☠"), markings.SYMBOL_FONT)
    spacing = luck.uniform(0.48, 0.6) * MIDDLE
    size = spacing * luck.uniform(0.7, 0.95)

    def printed(value: int) -> Face:
        sheet = np.zeros((CELL, CELL), np.uint8)
        for x, y in markings.PIPS[value]:
            markings.stamp(sheet, shape, (MIDDLE + x * spacing, MIDDLE + y * spacing), (size, size))
        return Face(sheet, value)

    return [printed(face.mark) if face.mark in marks.PIPS else face for face in faces]


def misprinted(luck: Luck, ink: Array, zoom: float, wobble: float) -> Array:
    """Off centre and a little bent, which also makes many typefaces out of a few."""
    steps = (np.arange(CELL, dtype=np.float32) - MIDDLE) / zoom + MIDDLE
    x, y = (
        axis + wobble * luck.clouds(CELL, 4) + luck.gauss(0, 0.8)
        for axis in np.meshgrid(steps, steps)
    )
    return cv2.remap(np.ascontiguousarray(ink), x, y, cv2.INTER_LINEAR)


def worn(luck: Luck, ink: Array, wear: float) -> Array:
    left = 1 - wear * np.clip(0.5 + 0.6 * luck.clouds(CELL, luck.scale(3, 20)), 0, 1)
    faded: Array = (ink * left).astype(np.uint8)
    return faded


def _border(luck: Luck) -> Array:
    """Scrollwork round the edge of a face."""
    scrolls = np.abs(luck.clouds(CELL, luck.uniform(8, 20))) < luck.uniform(0.2, 0.6)
    width = luck.randint(5, 9)
    scrolls[width:-width, width:-width] = False
    return blur(scrolls.astype(np.uint8) * np.uint8(luck.randint(120, 255)), 0.6)


def odd_bead_style(luck: Luck) -> BeadStyle:
    """The usual beads, and beans, eggs, counters and speckled sweets too."""
    style = any_bead_style(luck)
    if style.shape == "round" and luck.chance(0.25):
        style = replace(style, oblong=luck.uniform(1.3, 2.1), bend=luck.uniform(0, 0.3))
    if luck.chance(0.15):
        style = replace(style, dome=luck.uniform(-2, 0.2))
    if luck.chance(0.15):
        style = replace(style, lumpy=luck.uniform(0.04, 0.11))
    return replace(style, speckle=luck.uniform(0.05, 0.35) * luck.chance(0.2))
