"""One die or one bead, lit and seen from the camera, on a clear square.

The camera looks down the z axis from far away; x runs right and y down the picture.
"""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from tools.vision import markings
from tools.vision.luck import Array, Luck, blur, floats, mix, tint
from tools.vision.styles import CELL, MIDDLE, Style


@dataclass(frozen=True)
class Sprite:
    colour: Array
    cover: Array
    """How much of each pixel the piece fills."""
    clarity: float
    """How much of the ground shows through it."""


@dataclass(frozen=True)
class Light:
    towards: Array
    ambient: float
    glints: list[Array]
    """The normals that mirror a lamp into the camera."""
    sharpness: float


def any_light(luck: Luck) -> Light:
    towards = _unit(floats(*luck.direction() * luck.uniform(0, 1.4), 1))
    lamps = [towards] + [
        _unit(floats(*luck.direction() * luck.uniform(0.2, 2), 1))
        for _ in range(luck.choice((0, 0, 1, 2, 3)))
    ]
    glints = [_unit(lamp + floats(0, 0, 1)) for lamp in lamps]
    return Light(towards, luck.uniform(0.25, 0.9), glints, luck.scale(15, 250))


def _unit(vector: Array) -> Array:
    unit: Array = vector / np.linalg.norm(vector)
    return unit


@cache
def _grid(pixels: int) -> tuple[Array, Array]:
    steps = (np.arange(pixels, dtype=np.float32) + 0.5) * 2 / pixels - 1
    x, y = np.meshgrid(steps, steps)
    return x, y


def _lit(paint: Array, normal: Array, light: Light, gloss: float | Array) -> Array:
    """`normal` has a row for each axis, and a column for each pixel."""
    shape = paint.shape[:2]
    facing = np.maximum(light.towards @ normal, 0) / float(light.towards[2]) ** 0.7
    shine = np.exp(light.sharpness * (np.array(light.glints) @ normal - 1)).max(axis=0)
    diffuse = light.ambient + (1 - light.ambient) * facing
    shine += 0.12 * (1 - normal[2])  # every surface mirrors the room at a glancing angle
    lit: Array = paint * tint(diffuse.reshape(shape)) + tint((gloss * shine).reshape(shape))
    return lit


def die(luck: Luck, style: Style, pose: Array, light: Light, pixels: int) -> Sprite:
    """Cast a ray through each pixel at the solid, cut by its ball, turned by `pose`."""
    shape = (pixels, pixels)
    x, y = (axis.ravel() * np.float32(style.solid.reach) for axis in _grid(pixels))
    axes = style.solid.axes @ pose.T
    normals = axes[:, 2]
    rise = np.where(np.abs(normals[:, 2]) < 1e-3, np.float32(1e-3), normals[:, 2])
    depths = (1 - normals[:, :2] @ np.stack([x, y])) / rise[:, None]
    ball = np.sqrt(np.maximum(style.ball**2 - x * x - y * y, 0))
    flat = depths[rise > 0].min(axis=0)
    near, far = np.minimum(flat, ball), np.maximum(depths[rise < 0].max(axis=0), -ball)
    point = np.stack([x, y, np.clip(near, -3, 3)])
    heights = normals @ point
    normal = normals.T @ np.maximum(heights - (1 - style.bevel), 0)
    normal = np.where(ball < flat, point, normal)
    normal /= np.sqrt((normal * normal).sum(axis=0)) + 1e-6

    paint = mix(style.body, style.vein, _veins(luck, style, pixels))
    if style.panel:
        off_centre = np.sqrt(np.maximum((point * point).sum(axis=0) - 1, 0)).reshape(shape)
        paint = mix(paint, style.panel_colour, (style.panel - off_centre) * pixels / 3)
    if style.clarity:
        behind = np.stack([x, y, np.clip(far, -3, 3)])
        ghost = blur(_print(style, axes, behind, np.flatnonzero(rise < 0), pixels)[0], pixels / 70)
        paint = mix(paint, style.inks[1], ghost * style.clarity * luck.uniform(0.1, 0.6))
    ink, face = _print(style, axes, point, np.flatnonzero(rise > 0), pixels)
    paint = mix(paint, style.inks.take(face, axis=0).reshape(*shape, 3), ink)
    if style.sheen:
        paint = _mirroring(luck, paint, ink, face.reshape(shape), style.sheen)
    # A flat face mirrors a lamp all over or not at all; more than a sheen would hide its print.
    on_flat = (normals @ normal).max(axis=0) > 0.999
    gloss = style.gloss * np.where(on_flat, np.float32(0.22), np.float32(0.8))
    colour = _lit(paint, normal, light, gloss) + tint(_hollows(style, ink, light))
    cover = blur((near > far).reshape(shape).astype(np.float32), style.bevel * pixels / 9)
    return Sprite(colour, np.clip((cover - 0.5) * 6, 0, 1), style.clarity * 0.5)


def _veins(luck: Luck, style: Style, pixels: int) -> Array:
    if not style.veins:
        return np.zeros((pixels, pixels), np.float32)
    return 0.35 + 0.45 * luck.clouds(pixels, style.veins, style.veins * luck.uniform(0.5, 1.5))


def _mirroring(luck: Luck, paint: Array, ink: Array, face: Array, sheen: float) -> Array:
    """Each face mirrors its own part of the room, and metal paint flashes or goes dull."""
    room = floats(*(luck.random() ** 3 for _ in range(face.max() + 1)))[face]
    veil = 0.4 * sheen * room * np.clip(0.7 + 0.5 * luck.clouds(len(ink), 3), 0, 1.5)
    flash = 1 + 0.3 * sheen * ink * luck.clouds(len(ink), luck.scale(4, 25))
    return mix(paint * tint(flash), floats(1, 1, 1), veil)


def _print(
    style: Style, axes: Array, point: Array, seen: Array, pixels: int
) -> tuple[Array, Array]:
    """The ink at each point, and which of the faces in `seen` the point lies on."""
    which = (axes[seen, 2] @ point).argmax(axis=0)
    chosen = which * point.shape[1] + np.arange(point.shape[1])
    u = (axes[seen, 0] @ point).take(chosen)
    v = (axes[seen, 1] @ point).take(chosen) - np.float32(style.solid.numeral_drop)
    reach = np.float32(style.solid.print_reach)
    u, v = ((np.clip(axis / reach, -1, 1) + 1) * np.float32(MIDDLE) for axis in (u, v))
    sheet = np.hstack([style.faces[index].ink for index in seen])
    sheet = blur(sheet, 0.3 * CELL * style.solid.reach / float(reach) / pixels)
    u += which.astype(np.float32) * CELL
    ink = cv2.remap(sheet, u.reshape(pixels, -1), v.reshape(pixels, -1), cv2.INTER_LINEAR)
    return ink.astype(np.float32) / 255, seen[which]


def _hollows(style: Style, ink: Array, light: Light) -> Array:
    """Engraving: one wall of each hollow is lit, the other shaded, and wet paint glints."""
    pixels = len(ink)
    soft = blur(ink, pixels / 40)
    step = round(pixels / 45) or 1
    shift = (step * round(float(light.towards[1]) * 2), step * round(float(light.towards[0]) * 2))
    moved = np.roll(soft, shift, axis=(0, 1))
    glint = np.clip((moved - 0.85) * 7, 0, 1) * style.pip_glint
    hollows: Array = ink * ((moved - soft) * style.relief + glint * 0.6)
    return hollows


@dataclass(frozen=True)
class BeadStyle:
    shape: str
    oblong: float
    dome: float
    lumpy: float
    gloss: float
    clarity: float
    swirl: float
    letter: str
    hole: float
    bend: float = 0
    speckle: float = 0


BEAD_REACH = 1.5
"""A bead's sprite reaches this many of the bead's mean radii from its centre."""


def any_bead_style(luck: Luck) -> BeadStyle:
    shape = luck.choices(("round", "pony", "cut"), (7, 2.5, 0.5))[0]
    return BeadStyle(
        shape=shape,
        oblong=luck.choice((1.05, 1.15, 1.3, 1.9)),
        dome=luck.uniform(0.3, 1),
        lumpy=luck.uniform(0, 0.06) * luck.chance(0.5),
        gloss=luck.uniform(0.2, 1.5) if luck.chance(0.75) else 0.05,
        clarity=luck.uniform(0.2, 0.75) * luck.chance(0.3),
        swirl=luck.uniform(0.1, 0.6) * luck.chance(0.18),
        letter=luck.choice("msSM") if shape == "round" and luck.chance(0.3) else "",
        hole=luck.uniform(0.2, 0.5) * (shape == "pony"),
    )


def bead(luck: Luck, style: BeadStyle, body: Array, light: Light, pixels: int) -> Sprite:
    x, y = (axis * BEAD_REACH for axis in _grid(pixels))
    cos, sin = luck.direction()
    on_its_side = style.shape == "pony" and luck.chance(0.45)
    longest = 1.5 if on_its_side else 1.1 if style.shape == "pony" else style.oblong
    stretch = math.sqrt(luck.uniform((1 + longest) / 2 if longest > 1.4 else 1, longest))
    u, v = (x * cos + y * sin) / stretch, (y * cos - x * sin) * stretch
    v += np.float32(style.bend) * (u * u - 0.3)
    power = luck.uniform(2.6, 4) if on_its_side or style.shape == "cut" else 2
    radius = (np.abs(u) ** power + np.abs(v) ** power) ** (1 / power)
    radius *= 1 + style.lumpy * luck.clouds(pixels, 3)
    cover = np.clip((1 - radius) * pixels / 3 + 0.5, 0, 1)
    out = radius
    if style.hole and not on_its_side:
        cover *= np.clip((radius - style.hole) * pixels / 3 + 0.5, 0.25 * luck.random(), 1)
        out = (2 * radius - 1 - style.hole) / (1 - style.hole)
    out = np.clip(out, -1, 1)
    tilt = out * np.abs(out) ** (2 - 2 * style.dome) / (np.hypot(x, y) + 1e-3)
    normal = np.stack([x * tilt, y * tilt, np.sqrt(1.001 - out * out)]).reshape(3, -1)
    if style.shape == "cut":
        normal = np.round(normal * 2) / 2 + floats(0, 0, 0.1)[:, None]
    normal /= np.sqrt((normal * normal).sum(axis=0))

    other = luck.choice((luck.colour(), body * 0.4, floats(0.9, 0.9, 0.9)))
    paint = mix(body, other, style.swirl * luck.clouds(pixels, 3, 8))
    if style.speckle:
        paint = mix(paint, other, style.speckle * luck.clouds(pixels, luck.uniform(8, 22)))
    if style.letter and luck.chance(0.55):
        sheet, size = np.zeros((pixels, pixels), np.uint8), pixels * luck.uniform(0.2, 0.3)
        centre = pixels * luck.gauss(0.5, 0.04), pixels * luck.gauss(0.5, 0.04)
        markings.stamp(sheet, markings.glyph(style.letter, "C059-Bold"), centre, (size, size))
        letter = np.rot90(sheet, luck.randrange(4)) * np.float32(luck.uniform(0.3, 0.9) / 255)
        paint = mix(paint, floats(0.9, 0.9, 0.9), letter)
    if style.clarity:  # glass gathers light on its far side, and is dark at the rim
        gathered = np.exp(-3 * ((x + light.towards[0]) ** 2 + (y + light.towards[1]) ** 2))
        paint *= tint(1 + style.clarity * (1.5 * gathered - out**4))
    return Sprite(_lit(paint, normal, light, style.gloss), cover, style.clarity)
