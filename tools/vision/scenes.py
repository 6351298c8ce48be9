"""Whole throws and draws, rendered with the truth about every piece.

python -m tools.vision.scenes sheet.png [--beads]     draws a sheet of samples
"""

import argparse
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from station.vision import marks
from tools.vision import sprites
from tools.vision.grounds import any_ground, cup
from tools.vision.lens import photograph
from tools.vision.luck import Array, Luck, blur, floats, mix, tint
from tools.vision.oddities import hard_style, odd_bead_style, odd_style
from tools.vision.sprites import Light, Sprite
from tools.vision.styles import NO_EMBLEM, Style, any_style

SCENE_PIXELS = 224


class Truth(NamedTuple):
    """A bead, or a die's top face, in pixels. The lean is the x and y of the face's normal."""

    x: float
    y: float
    size: float
    mark: int = marks.NOTHING
    emblem: int = NO_EMBLEM
    lean_x: float = math.nan
    lean_y: float = math.nan


class Side(NamedTuple):
    """Any legible face of a die, and the way from it to the top face, in face widths."""

    face: Truth
    kind: str
    text: str | None
    """One of `marks.PRINTS`, if it is known."""
    to_top_x: float
    to_top_y: float


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    pieces: list[Truth]
    sides: Sequence[Side] = ()

    def picture(self) -> Array:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


class Stage:
    """A ground under one light. Pieces are put down far ones first, then photographed."""

    def __init__(self, luck: Luck, ground: Array) -> None:
        self.luck, self.ground = luck, ground
        self.light: Light = sprites.any_light(luck)
        self.stretch = luck.scale(0.72, 1.4) ** 0.5 if luck.chance(0.2) else 1.0
        self.underfoot = floats(0, 0)
        """From the middle of a piece to the ground under it, as a slanting camera sees them."""
        self._placed: list[tuple[Sprite, Array, float]] = []

    def put_die(
        self, style: Style, top: int, place: Array, size: float, spin: float, lean: Array
    ) -> Truth:
        """`lean` is the angle, and the direction in the picture, in which the top face tips."""
        solid = style.solid
        pose = solid.pose(top, spin, lean)
        unit = size / solid.width
        across = 2 * solid.reach * unit
        pixels = round(min(max(1.35 * across, 36), max(110, 0.7 * across)))
        self._placed.append(
            (sprites.die(self.luck, style, pose, self.light, pixels), place, across)
        )
        return self.seen(style, top, pose, place, size)

    def seen(self, style: Style, number: int, pose: Array, place: Array, size: float) -> Truth:
        """Where a face of a die is in the picture. For a d4, that is a point below its apex."""
        solid = style.solid
        _, down, normal = solid.axes[number] @ pose.T
        normal = -normal if solid.rests_point_up else normal
        height = 0.5 if solid.rests_point_up else 1
        offset = (height * normal + solid.numeral_drop * down)[:2] * size / solid.width
        x, y = place + offset * floats(self.stretch, 1 / self.stretch)
        face = style.faces[number]
        return Truth(float(x), float(y), size, face.mark, face.emblem, *normal[:2].tolist())

    def put_bead(self, style: sprites.BeadStyle, body: Array, place: Array, size: float) -> Truth:
        across = size * sprites.BEAD_REACH
        pixels = round(min(max(across, 24), 72))
        sprite = sprites.bead(self.luck, style, body, self.light, pixels)
        self._placed.append((sprite, place, across))
        return Truth(float(place[0]), float(place[1]), size)

    def put(self, sprite: Sprite, place: Array, across: float) -> None:
        self._placed.append((sprite, place, across))

    def photograph(self, size: float) -> bytes:
        return photograph(self.luck, self.scene(size), size)

    def scene(self, size: float) -> Array:
        layers = [layer for placed in self._placed if (layer := self._layer(*placed))]
        scene: Array = self.ground * tint(self._shadows(layers, size))
        for window, colour, cover, clarity in layers:
            if clarity:
                colour = colour * (1 - clarity + 1.5 * clarity * blur(scene[window], size / 15))
            scene[window] = mix(scene[window], colour, cover)
        return scene

    def _layer(self, sprite: Sprite, place: Array, across: float) -> "_Layer | None":
        width, height = round(across * self.stretch), round(across / self.stretch)
        left, top = round(place[0] - width / 2), round(place[1] - height / 2)
        x0, y0 = max(left, 0), max(top, 0)
        x1, y1 = min(left + width, len(self.ground)), min(top + height, len(self.ground))
        if x1 - x0 < 2 or y1 - y0 < 2:
            return None
        both = np.dstack([sprite.colour, sprite.cover]).astype(np.float32, copy=False)
        shown = cv2.resize(blur(both, 0.35 * len(both) / across), (width, height))
        shown = shown[y0 - top : y1 - top, x0 - left : x1 - left]
        colour = cv2.cvtColor(shown, cv2.COLOR_BGRA2BGR)
        return _Layer((slice(y0, y1), slice(x0, x1)), colour, shown[..., 3], sprite.clarity)

    def _shadows(self, layers: "list[_Layer]", size: float) -> Array:
        luck = self.luck
        cover: Array = np.zeros(self.ground.shape[:2], np.float32)
        for layer in layers:
            cover[layer.window] = np.maximum(cover[layer.window], layer.cover)
        if self.underfoot.any():
            shift = floats(1, 0, self.underfoot[0], 0, 1, self.underfoot[1]).reshape(2, 3)
            cover = cv2.warpAffine(cover, shift, cover.shape)
        dx, dy = -self.light.towards[:2] * size * luck.uniform(0.1, 0.7)
        cast = cv2.warpAffine(cover, floats(1, 0, dx, 0, 1, dy).reshape(2, 3), cover.shape)
        cast = cv2.blur(cast, (1 + round(size * luck.scale(0.04, 0.6)),) * 2)
        contact = cv2.blur(cover, (2 + round(size / 5),) * 2)
        return (1 - luck.uniform(0, 0.7) * cast) * (1 - luck.uniform(0, 0.6) * contact)


class _Layer(NamedTuple):
    window: tuple[slice, slice]
    colour: Array
    cover: Array
    clarity: float


def scatter(
    luck: Luck, count: int, gap: float, huddle: float, pixels: int, margin: float = 0
) -> list[Array]:
    """Up to `count` places at least `gap` apart; `huddle` of them touch an earlier one."""
    places = np.zeros((0, 2), np.float32)
    for _ in range(count * 6):
        place = floats(*(luck.uniform(margin, pixels - margin) for _ in range(2)))
        if len(places) and luck.chance(huddle):
            place = places[luck.randrange(len(places))]
            place = place + luck.direction() * gap * luck.uniform(1.001, 1.12)
        clear = not len(places) or ((places - place) ** 2).sum(axis=1).min() >= gap**2
        if clear and margin <= place.min() and place.max() <= pixels - margin:
            places = np.vstack([places, place])
        if len(places) == count:
            break
    return list(places)


def lattice(luck: Luck, count: int, gap: float, angle: float, slant: float) -> list[Array]:
    """Pieces pushed together in rows."""
    across = floats(math.cos(angle), math.sin(angle)) * gap
    down = floats(math.cos(angle + slant), math.sin(angle + slant)) * gap
    columns = luck.randint(2, 7)
    start = floats(luck.gauss(0.5, 0.1), luck.gauss(0.5, 0.1)) * SCENE_PIXELS
    start -= (across * (columns - 1) + down * (count // columns)) / 2
    return [
        start + across * (index % columns) + down * (index // columns) + luck.direction() * gap / 40
        for index in range(count)
    ]


def any_throw(luck: Luck, make: Callable[[Luck, str, Array], Style] = any_style) -> Scene:
    kind = luck.choices(("pips", "symbols", "numerals"), (36, 20, 44))[0]
    size = luck.scale(10, 22) if luck.chance(0.2) else luck.scale(18, 52)
    size = luck.scale(50, 135) if luck.chance(0.1) else size
    stage = Stage(luck, any_ground(luck, SCENE_PIXELS))
    most = min(18, 1 + round(20_000 / size**2))
    count = luck.randint(0, 2) if luck.chance(0.2) else luck.randint(1, most)
    styles = [make(luck, kind, stage.ground[100, 100]) for _ in range(luck.choice((1, 2, 3, 4, 5)))]
    tip = luck.direction() * luck.uniform(0, 0.36) * luck.random() ** 0.5
    if oblique := luck.chance(0.3):
        tip = floats(luck.gauss(0, 0.12), -luck.uniform(0.3, 0.92))
    spread = luck.uniform(0, 0.35) / SCENE_PIXELS
    rows, angle = kind != "numerals" and luck.chance(0.15), luck.angle()
    gap = size * (luck.uniform(1.12, 1.35) if kind != "numerals" else luck.uniform(1.45, 1.7))
    places = scatter(luck, count, gap, luck.choice((0, 0.5, 0.9)), SCENE_PIXELS, size / 4)
    if rows:
        places = lattice(luck, count, size * luck.uniform(1.03, 1.15), angle, math.pi / 2)
    if 0 < len(places) < 4 and luck.chance(0.3):
        stage.ground = cup(luck, stage.ground, places[0], size * luck.uniform(1.9, 4))
    if luck.chance(0.08):
        _stray_beads(stage, places, size)
    pieces = []
    for place in sorted(places, key=lambda place: -float(place @ tip)):
        style = luck.choice(styles)
        lean = tip + (place - SCENE_PIXELS / 2) * spread
        lean *= {6: 1, 8: 0.6, 10: 0.45}.get(len(style.faces), 0.25)
        if not oblique and len(style.faces) == 6 and luck.chance(0.03):  # cocked
            lean = luck.direction() * luck.uniform(0.45, 0.72)
        place = floats(
            place[0], SCENE_PIXELS / 2 + (place[1] - SCENE_PIXELS / 2) * math.cos(tip[1])
        )
        spin = angle + luck.randrange(4) * math.pi / 2 + luck.gauss(0, 0.04 if rows else 9)
        own = size * (1 if rows or len(styles) < 3 else luck.uniform(0.8, 1.05))
        pieces.append(stage.put_die(style, _any_top(luck, style), place, own, spin, lean))
    return Scene(stage.photograph(size * (0.7 if kind == "numerals" else 1)), pieces)


def odd_throw(luck: Luck) -> Scene:
    return any_throw(luck, odd_style)


def hard_throw(luck: Luck) -> Scene:
    return any_throw(luck, hard_style)


def _any_top(luck: Luck, style: Style) -> int:
    """Faces that are hard to tell apart come up more often than they would by chance."""
    hard = (marks.SYMBOL, marks.NUMERALS[5], marks.NUMERALS[8])
    weights = [2 if face.mark in hard else 1 for face in style.faces]
    return luck.choices(range(len(weights)), weights)[0]


def _stray_beads(stage: Stage, dice: list[Array], size: float) -> None:
    luck = stage.luck
    style = sprites.any_bead_style(luck)
    for place in scatter(luck, 5, size, 0.5, SCENE_PIXELS):
        if all(np.hypot(*(place - die)) > 1.6 * size for die in dice):
            stage.put_bead(style, luck.colour(), place, size * luck.uniform(0.6, 1.1))


def any_draw(luck: Luck, ground: Array | None = None) -> Scene:
    size = luck.scale(17, 42) if luck.chance(0.7) else luck.scale(9, 110)
    stage = Stage(luck, any_ground(luck, SCENE_PIXELS) if ground is None else ground)
    most = min(45, 1 + round(26_000 / size**2))
    count = 0 if luck.chance(0.04) else luck.randint(1, luck.choice((min(6, most), most, most)))
    styles = [odd_bead_style(luck) for _ in range(luck.choice((1, 1, 1, 3)))]
    palette = [luck.colour(0.2) for _ in range(luck.choice((1, 2, 2, 5, 6)))]
    if luck.chance(0.4):
        palette += [luck.shade(0.63, luck.uniform(0.4, 0.9), luck.uniform(0.06, 0.35))] * 2
    floor = stage.ground[100, 100]
    palette = [c if np.abs(c - floor).max() > 0.13 or luck.chance(0.25) else 1 - c for c in palette]
    heaped = luck.chance(0.15)
    gap = size * (luck.uniform(0.62, 0.8) if heaped else luck.uniform(0.8, 1.02))
    gap *= max(style.oblong for style in styles) ** 0.25
    places = scatter(luck, count, gap, luck.choice((0, 0.6, 0.95, 1)), SCENE_PIXELS)
    if luck.chance(0.15):
        places = lattice(luck, count, gap * 1.05, luck.angle(), math.pi / luck.choice((2, 3)))
    if luck.chance(0.06):
        place = floats(luck.uniform(0, SCENE_PIXELS), luck.uniform(0, SCENE_PIXELS))
        places = [other for other in places if np.hypot(*(other - place)) > 1.3 * size]
        stage.put_die(
            any_style(luck, "pips"), luck.randrange(6), place, size, luck.angle(), 0 * place
        )
    uneven = luck.choice((0.03, 0.06, 0.15))
    pieces = [
        stage.put_bead(
            luck.choice(styles),
            luck.choice(palette) * luck.uniform(0.9, 1.1),
            place,
            size * luck.uniform(1 - 2 * uneven, 1 + uneven),
        )
        for place in places
    ]
    return Scene(stage.photograph(size * 1.3), pieces)


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw a sheet of rendered scenes.")
    parser.add_argument("sheet")
    parser.add_argument("--beads", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    luck, render = Luck(arguments.seed), any_draw if arguments.beads else odd_throw
    rows = [np.hstack([render(luck).picture() for _ in range(7)]) for _ in range(5)]
    cv2.imwrite(arguments.sheet, np.vstack(rows))


if __name__ == "__main__":
    main()
