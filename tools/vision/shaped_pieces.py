"""Pieces that no network has trained on, and a ground with slots and screws that pass for beads."""

import math

import cv2
import numpy as np

from tools.vision.luck import Array, Luck, floats
from tools.vision.scenes import Stage
from tools.vision.sprites import Sprite

KINDS = ("three lobes", "cube", "token")
COLOURS = {
    "red": (0.1, 0.08, 0.75),
    "navy": (0.42, 0.14, 0.06),
    "green": (0.2, 0.6, 0.1),
    "yellow": (0.1, 0.8, 0.92),
}
GROUNDS = ((0.8, 0.82, 0.82), (0.45, 0.46, 0.47), (0.42, 0.56, 0.68), (0.16, 0.15, 0.15))
"""White plastic, aluminium, plywood and black plastic."""
PIXELS, REACH = 72, 1.5


def put(stage: Stage, luck: Luck, kind: str, colour: str, place: Array, size: float) -> None:
    """`size` is the width of the smallest ring that the piece would pass through, roughly."""
    down, across = (np.mgrid[:PIXELS, :PIXELS] + 0.5) * 2 * REACH / PIXELS - REACH
    points = (across + 1j * down) * np.exp(1j * luck.angle())
    if kind == "three lobes":
        lobes = [abs(points - 0.58 * np.exp(1j * math.tau * n / 3)) for n in range(3)]
        depth = np.minimum(0.5 - np.min(lobes, axis=0), abs(points) - 0.15)
        depth = np.maximum(depth, np.minimum(0.45 - abs(points), abs(points) - 0.15))
        bevel = 0.45
    else:
        sides, inner = (4, 0.8) if kind == "cube" else (5, 0.9)
        walls = [(points * np.exp(1j * math.tau * n / sides)).real for n in range(sides)]
        depth, bevel = inner - np.max(walls, axis=0), 0.18
    height = np.sqrt(bevel**2 - (bevel - depth.clip(0, bevel)) ** 2)
    slope_y, slope_x = np.gradient(height, 2 * REACH / PIXELS)
    normal = np.dstack([-slope_x, -slope_y, np.ones_like(height)])
    normal /= np.linalg.norm(normal, axis=2, keepdims=True)
    light = stage.light
    lit = light.ambient + (1 - light.ambient) * (normal @ light.towards).clip(0)
    shine = np.exp(light.sharpness * (normal @ np.transpose(light.glints) - 1)).max(axis=2)
    gloss = 0.8 if kind == "three lobes" else 0.1
    paint = lit[..., None] * floats(*COLOURS[colour]) + gloss * shine[..., None]
    cover = (depth * PIXELS / 3 + 0.5).clip(0, 1)
    stage.put(Sprite(paint, cover, 0.25 * (kind == "three lobes")), place, size * REACH)


def slotted(luck: Luck, pixels: int, size: float, shade: tuple[float, float, float]) -> Array:
    ground = np.full((pixels, pixels, 3), np.multiply(shade, 255), np.uint8)
    step = round(3.2 * size)
    for top in range(step // 3, pixels, step):
        for left in range(step // 4, pixels, step):
            ends = (left, top), (left + round(1.6 * size), top)
            cv2.line(ground, *ends, (22, 20, 20), round(0.35 * size), cv2.LINE_AA)
    for _ in range(6):
        x, y, radius = luck.randrange(pixels), luck.randrange(pixels), round(0.35 * size)
        for share, level in ((1.1, 50), (1, 130), (0.8, 170), (0.55, 205)):
            cv2.circle(ground, (x, y), round(share * radius), (level,) * 3, -1, cv2.LINE_AA)
        cv2.drawMarker(ground, (x, y), (40, 40, 40), cv2.MARKER_CROSS, radius, 2)
    mottled = 0.85 + 0.2 * luck.clouds(pixels, 3, 8)
    return np.asarray(ground * mottled[..., None] / 255, np.float32)
