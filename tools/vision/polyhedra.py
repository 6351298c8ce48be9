"""Makes of every common kind of die: the solid, and what is printed where on each face."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from station.vision import marks
from station.vision.d20_layout import NEIGHBOURS
from tools.vision import markings
from tools.vision.luck import Array, Luck, brightness
from tools.vision.oddities import misprinted, worn
from tools.vision.solids import Solid, long_d4, solid, tetrahedron
from tools.vision.styles import CELL, MIDDLE, Face, Style, any_ink, any_style

PRINTINGS = 400
"""How many ways of printing each kind there are. Drawing one afresh for each die is too slow."""
FONTS = (
    *markings.NUMERAL_FONTS, "Lato-Light", "Lato-Medium", "Quicksand-Regular", "FreeMono",
    "NimbusSans-Bold", "NimbusRoman-Regular", "LiberationSerif-Regular", "DejaVuSansMono",
    "LeagueSpartan-Medium", "LeagueSpartan-Bold", "LiberationSans-Italic", "C059-BdIta",
    *("NimbusSans-Regular", "NimbusSansNarrow-Regular", "NimbusSansNarrow-Bold", "FreeSans") * 3,
)  # fmt: skip
"""Most real dice are engraved in something like Helvetica."""
NUMBERS = {
    "d4": range(1, 5),
    "d6": range(1, 7),
    "d8": range(1, 9),
    "d10": range(10),
    "d00": range(0, 100, 10),
    "d12": range(1, 13),
    "d20": range(1, 21),
}


def any_polyhedron(
    luck: Luck,
    kind: str,
    ground: Array,
    printing: int | None = None,
    fonts: tuple[str, ...] = FONTS,
) -> Style:
    """Unless told which, it has one of the printings below `PRINTINGS`."""
    shape, faces = printed_solid(kind, printing or luck.randrange(PRINTINGS), fonts)
    body = luck.colour(greys=0.3)
    while np.abs(body - ground).max() < 0.16 and luck.chance(0.8):
        body = luck.colour(greys=0.3)
    vein = body * luck.uniform(0.3, 1.6) if luck.chance(0.6) else (luck.colour() * 2 + body) / 3
    ink = _legible_ink(luck, body)
    if abs(brightness(ink) - brightness(vein)) < 0.25 and luck.chance(0.85):
        vein = (vein + body) / 2
    cube = len(faces) == 6
    return Style(
        solid=shape,
        faces=faces,
        body=body,
        vein=vein,
        veins=luck.choice((luck.uniform(2, 9), luck.scale(6, 60))) * luck.chance(0.55),
        inks=np.tile(ink, (len(faces), 1)),
        ball=luck.uniform(1.42, 1.75) if cube else shape.reach * luck.uniform(0.92, 1.02),
        bevel=luck.uniform(0.03, 0.25) if cube else luck.scale(0.012, 0.05) * shape.reach,
        gloss=luck.random() ** 1.2,
        clarity=luck.uniform(0.15, 0.9) * luck.chance(0.18),
        relief=luck.uniform(0, 0.5) * luck.chance(0.7) * (0.4 + brightness(body) / 2),
        pip_glint=0,
        panel=0,
        panel_colour=body,
    )


def _legible_ink(luck: Luck, body: Array) -> Array:
    """Makers choose paint that shows. A die that nobody could read teaches the network little."""
    inks = [any_ink(luck, body, coloured=0.45) for _ in range(luck.choice((1, 2, 3, 3)))]
    return max(inks, key=lambda ink: min(0.5, abs(brightness(ink) - brightness(body))))


@cache
def printed_solid(kind: str, number: int, fonts: tuple[str, ...]) -> tuple[Solid, list[Face]]:
    luck = Luck(f"{kind} {number}")
    if kind == "d6" and luck.chance(0.4):
        style = any_style(luck, "symbols")
        texts = ["logo" if face.mark == marks.SYMBOL else "pips" for face in style.faces]
        return style.solid, [replace(f, text=t) for f, t in zip(style.faces, texts, strict=True)]
    shape = _any_solid(luck, kind)
    typeface = _Typeface(luck, kind, shape, fonts)
    texts = _any_layout(luck, kind, shape)
    if kind == "dF":
        inks = _fate_signs(luck, texts)
    elif shape.rests_point_up:
        inks = _d4_numerals(luck, typeface, shape, texts)
    else:
        inks = [typeface.printed(text) for text in texts]
    if kind not in ("d4", "dF") and luck.chance(0.25):
        highest = texts.index(max(texts, key=int))
        inks[highest], texts[highest] = _logo(luck, typeface.height), "logo"
    wobble, wear = luck.uniform(0, 0.9), luck.uniform(0, 0.55) * luck.chance(0.25)
    inks = [worn(luck, misprinted(luck, ink, 1, wobble), wear) for ink in inks]
    if luck.chance(0.12):
        inks = list(np.maximum(inks, _ornament(luck, shape)))
    return shape, [Face(ink, marks.NOTHING, text=t) for ink, t in zip(inks, texts, strict=True)]


def _any_solid(luck: Luck, kind: str) -> Solid:
    if kind == "d4":
        return long_d4() if luck.chance(0.08) else tetrahedron()
    if kind == "d20":
        return replace(solid(20), print_reach=0.78, numeral_height=(0.34, 0.56))
    if kind == "d12":
        return replace(solid(12), print_reach=0.8, numeral_height=(0.5, 0.85))
    if kind in ("d10", "d00"):
        return replace(solid(10, luck.randint(44, 52)), numeral_height=(0.6, 1.0))
    return solid(8 if kind == "d8" else 6)


def _any_layout(luck: Luck, kind: str, shape: Solid) -> list[str]:
    """What each face says. Most layouts are shuffled, so that the network must read."""
    if kind == "dF":
        return luck.sample(["-", "", "+"] * 2, 6)
    numbers = luck.sample(NUMBERS[kind], len(NUMBERS[kind]))
    if kind == "d20" and luck.chance(0.5):
        numbers = _usual_d20(shape, numbers) or numbers
    if kind == "d10":
        if luck.chance(0.5):  # odd numbers meet at one point, and even ones at the other
            odd, even = ([n for n in numbers if n % 2 == parity] for parity in (1, 0))
            numbers = [n for pair in zip(odd, even, strict=True) for n in pair]
        if luck.chance(0.2):
            numbers = [n or 10 for n in numbers]
    return [f"{n:02}" if kind == "d00" else str(n) for n in numbers]


def _usual_d20(shape: Solid, spare: list[int], placed: tuple[int, ...] = ()) -> list[int] | None:
    """One of the ways to lay the usual numbering on the solid, found by trial and error."""
    if not spare:
        return list(placed)
    normals = shape.axes[:, 2]
    touching = (normals[: len(placed)] @ normals[len(placed)] > 0.7).tolist()
    for number in spare:
        if [other in NEIGHBOURS[number] for other in placed] == touching:
            rest = [other for other in spare if other != number]
            if layout := _usual_d20(shape, rest, (*placed, number)):
                return layout
    return None


class _Typeface:
    """How one make prints its numbers."""

    def __init__(self, luck: Luck, kind: str, shape: Solid, fonts: tuple[str, ...]) -> None:
        self.font = luck.choice(fonts)
        self.height = luck.uniform(*shape.numeral_height) * MIDDLE / shape.print_reach
        self.stretch, self.narrowing = luck.uniform(0.65, 1.1), luck.uniform(0.75, 1)
        self.shortening = luck.uniform(0.65, 0.9) if kind == "d00" else luck.uniform(0.85, 1)
        marked = luck.chance({"d6": 0.5, "d8": 0.65}.get(kind, 0.97))
        self.mark = luck.choices(("line", "dot", "dot below"), (5, 5, 1))[0] * marked
        self.plain_one, self.bolder = luck.chance(0.25), luck.choice((1, 1, 1, 2, 3))
        self.gap = luck.randint(2, 14)
        turns = {"d00": (0, 0, 90, 90, 270), "d10": (0,) * 12 + (180,), "d12": (0,) * 6 + (180,)}
        self.turn = luck.choice(turns.get(kind, (0,)))

    def printed(self, text: str) -> Array:
        mask, tall = self._mask(text)
        height = self.height * tall * (self.shortening if len(text) > 1 else 1)
        width = height * self.stretch * mask.shape[1] / len(mask)
        width *= self.narrowing if len(text) > 1 else 1
        sheet = np.zeros((CELL, CELL), np.uint8)
        lift = 0.06 * self.height * (text in ("6", "9") and self.mark == "line")
        markings.stamp(sheet, mask, (MIDDLE, MIDDLE - lift), (width, height))
        return _turned(cv2.convertScaleAbs(sheet, alpha=1.25), self.turn)

    def _mask(self, text: str) -> tuple[Array, float]:
        mark = self.mark * (text in ("6", "9"))
        mask, tall = markings.numeral(text, self.font, mark, self.plain_one)
        if len(text) > 1:
            digits = [
                markings.glyph("l", "DejaVuSans")
                if digit == "1" and self.plain_one
                else markings.glyph(digit, self.font)
                for digit in text
            ]
            first, second = (cv2.resize(digit, (digit.shape[1], 46)) for digit in digits)
            gap = np.zeros((46, self.gap + self.bolder + 5 * self.plain_one), np.uint8)
            mask, tall = np.pad(np.hstack([first, gap, second]), 4), 54 / 46
        return cv2.dilate(mask, np.ones((self.bolder, self.bolder), np.uint8)), tall


def _turned(sheet: Array, degrees: float, shift: Array | float = 0) -> Array:
    move: Array = cv2.getRotationMatrix2D((MIDDLE, MIDDLE), degrees, 1)
    move[:, 2] += shift
    return cv2.warpAffine(sheet, move, (CELL, CELL))


def _d4_numerals(luck: Luck, typeface: _Typeface, shape: Solid, texts: list[str]) -> list[Array]:
    """Each face bears the other three faces' numbers, each upright when that face is down."""
    at_apex = luck.chance(0.6)
    out = luck.uniform(1.05, 1.5) if at_apex else -luck.uniform(0.62, 0.85)
    typeface.height *= min(1, 2.05 - 0.85 * out) if at_apex else luck.uniform(0.7, 0.85)
    numerals, inks = [typeface.printed(text) for text in texts], []
    for face, axes in enumerate(shape.axes):
        sheets = []
        for down in set(range(4)) - {face}:
            up = axes[:2] @ -shape.axes[down, 2]
            shift = up / np.linalg.norm(up) * out * MIDDLE / shape.print_reach
            sheets.append(_turned(numerals[down], math.degrees(math.atan2(-up[0], -up[1])), shift))
        inks.append(np.max(sheets, axis=0))
    return inks


def _fate_signs(luck: Luck, texts: list[str]) -> list[Array]:
    long, thick = round(CELL * luck.uniform(0.2, 0.38)), luck.randint(2, 7)
    middle, bar = CELL // 2, np.zeros((CELL, CELL), np.uint8)
    if luck.chance(0.4):
        ends = (middle - long + thick, middle), (middle + long - thick, middle)
        cv2.line(bar, *ends, (255,), 2 * thick, cv2.LINE_AA)
    else:
        bar[middle - thick : middle + thick, middle - long : middle + long] = 255
    if luck.chance(0.1):  # only the outline is painted
        bar[cv2.erode(bar, np.ones((5, 5), np.uint8)) > 0] = 0
    signs = {"-": bar, "": 0 * bar, "+": np.maximum(bar, bar.T)}
    return [signs[text] for text in texts]


def _logo(luck: Luck, numeral_height: float) -> Array:
    sheet = np.zeros((CELL, CELL), np.uint8)
    size = min(0.88 * CELL, numeral_height * luck.uniform(1.1, 1.6))
    logo = markings.emblem(luck.randrange(len(markings.SYMBOLS)))
    markings.stamp(sheet, logo, (MIDDLE, MIDDLE), (size, size))
    return sheet


def _ornament(luck: Luck, shape: Solid) -> Array:
    """For each face, a painted rim or a band of scrollwork along its edges."""
    outer = luck.choice((0, luck.uniform(0, 0.08))) * shape.width
    inner = outer + luck.uniform(0.025, 0.11) * shape.width
    scrolls = np.abs(luck.clouds(CELL, luck.uniform(8, 22))) < luck.choice((0.3, 0.6, 9))
    level, to_edge = luck.randint(130, 255), np.array(list(distances_to_edge(shape)))
    return np.array(((to_edge < inner) & (to_edge > (outer or -9)) & scrolls) * level, np.uint8)


def distances_to_edge(shape: Solid) -> Iterator[Array]:
    """For each face, how far inside it each pixel of its print lies."""
    steps = (np.arange(CELL) / MIDDLE - 1) * shape.print_reach
    across, down = np.meshgrid(steps, steps + shape.numeral_drop)
    points = np.stack([across, down, np.ones_like(down)], axis=-1)
    for axes in shape.axes:
        others = shape.axes[:, 2] @ axes.T
        others = others[np.abs(others[:, 2]) < 0.99]
        yield ((1 - points @ others.T) / np.hypot(others[:, 0], others[:, 1])).min(axis=-1)
