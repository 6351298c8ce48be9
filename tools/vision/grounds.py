"""What pieces lie on, with the clutter that a reader must learn to pass over."""

import cv2
import numpy as np

from tools.vision import markings
from tools.vision.luck import Array, Luck, blur, floats, mix, tint


def any_ground(luck: Luck, pixels: int) -> Array:
    ground = surface(luck, pixels)
    if luck.chance(0.45):
        ground = _tray(luck, ground)
    for _ in range(luck.choice((0, 0, 1, 2, 3, 5))):
        mask = np.zeros((pixels, pixels), np.uint8)
        luck.choice((_lines, _writing, _dots, _shapes, _specks, _screws, _keys, _fingers))(
            luck, mask
        )
        strength = np.float32(luck.choice((1, luck.uniform(0.2, 1))) / 255)
        ground = mix(ground, luck.colour(0.6), blur(mask, luck.scale(0.3, 1.5)) * strength)
    if luck.chance(0.2):  # dust catches the light
        mask = np.zeros((pixels, pixels), np.uint8)
        _specks(luck, mask)
        ground = mix(ground, floats(1, 1, 1), blur(mask, 0.6) * np.float32(luck.random() / 255))
    return ground


def surface(luck: Luck, pixels: int, kind: str | None = None) -> Array:
    kind = kind or luck.choice(("plain", "plain", "paper", "felt", "wood", "stone", "check", "map"))
    colour = luck.colour(0.5)
    if kind == "felt" and luck.chance(0.4):
        colour *= luck.uniform(0.05, 0.3)
    if kind == "paper":
        colour = luck.shade(luck.random(), luck.uniform(0, 0.12), luck.uniform(0.6, 1))
    if kind == "wood":
        colour = luck.shade(
            luck.uniform(0.03, 0.12), luck.uniform(0.2, 0.8), luck.uniform(0.3, 0.9)
        )
        grain = luck.clouds(pixels, luck.scale(20, 150), luck.scale(2, 12))
        grain += luck.clouds(pixels, luck.scale(5, 30), 2)
        return mix(colour, colour * luck.uniform(0.4, 0.85), 0.5 + 0.25 * _turned(luck, grain))
    if kind in ("stone", "map"):
        lumps = luck.scale(15, 120) if kind == "stone" else luck.scale(3, 25)
        pattern = luck.clouds(pixels, lumps) + 0.5 * luck.clouds(pixels, lumps * 2.3)
        ground = mix(colour, luck.colour(0.6), pattern * luck.scale(0.2, 2))
        return mix(ground, luck.colour(0.6), luck.clouds(pixels, lumps) - 0.7)
    if kind == "check":
        wave = np.sin(np.arange(pixels, dtype=np.float32) * luck.scale(0.08, 1.6))
        weave = wave[:, None] * wave if luck.chance(0.5) else wave[:, None] + wave
        pattern = np.clip(_turned(luck, weave) * luck.scale(1, 6), 0, 1)
        return mix(colour, luck.colour(0.5), pattern * luck.uniform(0.1, 0.8))
    nap = luck.uniform(0.03, 0.15) if kind == "felt" else luck.uniform(0, 0.03)
    return mix(colour * 0.5, colour * 1.5, 0.5 + nap * luck.clouds(pixels, luck.scale(30, 250)))


def _turned(luck: Luck, pattern: Array) -> Array:
    middle = len(pattern) / 2
    turn = cv2.getRotationMatrix2D((middle, middle), luck.uniform(0, 180), 1)
    return cv2.warpAffine(pattern, turn, pattern.shape, borderMode=cv2.BORDER_REFLECT)


def _tray(luck: Luck, floor: Array) -> Array:
    """A rim, square or round, with another surface beyond it."""
    pixels = len(floor)
    x, y = pixels * luck.gauss(0.5, 0.15), pixels * luck.gauss(0.5, 0.15)
    width, inside = pixels * luck.uniform(0.7, 1.5), np.zeros((pixels, pixels), np.uint8)
    if luck.chance(0.4):
        markings.spot(inside, x, y, width / 2)
    else:
        slant = luck.choice((luck.gauss(0, 3), luck.uniform(0, 90)))
        corners = cv2.boxPoints(((x, y), (width, width * luck.uniform(0.7, 1.4)), slant))
        cv2.fillConvexPoly(inside, corners.astype(np.int32), (255,), cv2.LINE_AA)
    level = inside * np.float32(1 / 255)
    near = cv2.blur(level, (luck.randint(5, 45),) * 2)
    beyond = mix(surface(luck, pixels), luck.colour(0.6), near * luck.choice((0, 3, 30)))
    return mix(beyond, floor * tint(near ** luck.uniform(0, 1)), level)


def knotty_wood(luck: Luck, pixels: int) -> Array:
    """A knot has a dark heart and rings round it, which could pass for a pip or a logo."""
    ground = surface(luck, pixels, "wood")
    across, down = np.meshgrid(*[np.arange(pixels, dtype=np.float32)] * 2)
    for _ in range(luck.randint(2, 6)):
        x, y = _place(luck, ground)
        radius, oblong = luck.scale(3, 20), luck.scale(0.6, 1.7)
        out = np.hypot((across - x) * oblong, (down - y) / oblong) / radius
        out += luck.uniform(0.03, 0.25) * luck.clouds(pixels, 150 / radius)
        heart = np.clip((1 - out) * luck.scale(1, 6), 0, 1) * luck.uniform(0.3, 1)
        rings = np.sin(out * luck.uniform(4, 12)) ** 2 * np.exp(-np.abs(out) * luck.uniform(0.6, 2))
        ground = mix(ground, ground * luck.uniform(0.15, 0.6), heart + rings)
    return ground


def cup(luck: Luck, ground: Array, place: Array, width: float) -> Array:
    """A small dish round a die, which could pass for a huge die with a logo on it."""
    for _ in range(luck.randint(1, 3)):
        mask = np.zeros(ground.shape[:2], np.uint8)
        x, y = place + luck.direction() * width * luck.uniform(0, 0.1)
        markings.spot(mask, x, y, width / 2 * luck.uniform(1.05, 1.6))
        markings.spot(mask, x, y, width / 2, level=0)
        ground = mix(ground, luck.colour(0.7), blur(mask, 1.5) * np.float32(luck.random() / 255))
        width *= 1.2
    return ground


def _place(luck: Luck, mask: Array) -> tuple[int, int]:
    return luck.randrange(len(mask)), luck.randrange(len(mask))


def _lines(luck: Luck, mask: Array) -> None:
    if luck.chance(0.3):
        gap = luck.randint(8, 50)
        mask[::gap], mask[:, ::gap] = 255, 255
        mask[:] = _turned(luck, mask)
    for _ in range(luck.randint(1, 4)):
        axes, weight = (luck.randint(30, 300), luck.randint(30, 300)), round(luck.scale(1, 10))
        cv2.ellipse(mask, _place(luck, mask), axes, 0, 0, 360, (255,), weight, cv2.LINE_AA)


def _writing(luck: Luck, mask: Array) -> None:
    font, height = luck.choice(markings.NUMERAL_FONTS), luck.scale(6, 40)
    x, y = _place(luck, mask)
    for place in range(luck.randint(2, 9)):
        letter = markings.glyph(luck.choice(markings.LETTERS + "0123456789aeos"), font)
        markings.stamp(mask, letter, (x + place * height * 0.8, y), (height * 0.7, height))
    mask[:] = _turned(luck, mask)


def _dots(luck: Luck, mask: Array) -> None:
    x, y = _place(luck, mask)
    radius = luck.scale(1, 5)
    gap = radius * luck.uniform(2.5, 7)
    for row in range(luck.choice((1, 1, 2, 8))):
        for column in range(luck.randint(5, 14)):
            markings.spot(mask, x + (column - 5) * gap, y + row * gap, radius)
    mask[:] = _turned(luck, mask)


def _shapes(luck: Luck, mask: Array) -> None:
    for _ in range(luck.randint(1, 5)):
        spread = luck.scale(8, 70)
        corners = luck.static(luck.randint(3, 6), 2) * spread + floats(*_place(luck, mask))
        cv2.fillPoly(mask, [corners.astype(np.int32)], (255,), cv2.LINE_AA)


def _specks(luck: Luck, mask: Array) -> None:
    for _ in range(luck.randint(3, 50)):
        markings.spot(mask, *_place(luck, mask), luck.scale(0.6, 2.5))


def _screws(luck: Luck, mask: Array) -> None:
    radius = luck.scale(3, 12)
    for _ in range(luck.randint(1, 4)):
        x, y = _place(luck, mask)
        markings.spot(mask, x, y, radius)
        kind = luck.choice((cv2.MARKER_CROSS, cv2.MARKER_TILTED_CROSS))
        cv2.drawMarker(mask, (x, y), (0,), kind, round(radius * 1.2), max(1, round(radius / 4)))


def _keys(luck: Luck, mask: Array) -> None:
    x, y = _place(luck, mask)
    side = luck.randint(10, 30)
    for row in range(luck.randint(2, 4)):
        for column in range(-3, 4):
            left, top = x + column * (side + 3) + row * side // 3, y + row * (side + 3)
            cv2.rectangle(mask, (left, top), (left + side, top + side), (255,), -1)
            letter, foot = luck.choice(markings.LETTERS), (left + side // 3, top + side // 2)
            cv2.putText(mask, letter, foot, cv2.FONT_HERSHEY_SIMPLEX, side / 80, (0,))
    mask[:] = _turned(luck, mask)


def _fingers(luck: Luck, mask: Array) -> None:
    start, width = luck.randrange(len(mask)), luck.randint(12, 40)
    for finger in range(luck.randint(1, 4)):
        x = start + finger * (width + 2)
        tip = x + luck.randint(-15, 15), luck.randint(20, 100)
        cv2.line(mask, (x, -20), tip, (255,), width, cv2.LINE_AA)
    mask[:] = np.rot90(mask, luck.randrange(4)).copy()
