"""Pictures of a tray, drawn from a few letters.

'k6 y1' is a black 6 and a yellow 1, 'r n' a red and a navy bead, and '.' an empty place. A die
that ends in '?' is a doubtful one.
"""

import cv2
import numpy as np

from station.vision.pictures import Frame
from station.vision.reading import Piece

WIDTH, HEIGHT, SIDE = 640, 360, 44
FELT, SKIN = (70, 115, 55), (130, 160, 215)
PAINTS = {
    "k": ("black", (25, 25, 25)),
    "y": ("yellow", (40, 205, 235)),
    "w": ("white", (235, 235, 235)),
    "r": ("red", (30, 25, 200)),
    "n": ("navy", (125, 40, 15)),
    "o": ("orange", (20, 130, 250)),
}
PIPS = {1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}
NOISE = np.random.default_rng(0).integers(0, 5, (3, HEIGHT, WIDTH, 3), np.uint8)


def pieces(layout: str, shift: int = 0) -> tuple[Piece, ...]:
    found = []
    for place, word in enumerate(layout.split()):
        x, y = 110 + 100 * (place % 5) + shift, 100 + 120 * (place // 5) + 23 * (place % 2) + shift
        box = x / WIDTH, y / HEIGHT, (x + SIDE) / WIDTH, (y + SIDE) / HEIGHT
        if word != ".":
            face = int(word[1]) if word[1:2].isdigit() else None
            doubt = "unclear face" if word.endswith("?") else None
            found.append(Piece(box, PAINTS[word[0]][0], face, None, doubt))
    return tuple(found)


def picture(layout: str = "", shift: int = 0, hand: int = 0, light: float = 1.0) -> Frame:
    """`hand` is how far a hand reaches in from the left, in pixels."""
    frame = np.full((HEIGHT, WIDTH, 3), FELT, np.uint8)
    for piece in pieces(layout, shift):
        x, y = round(piece.box[0] * WIDTH), round(piece.box[1] * HEIGHT)
        paint = dict(PAINTS.values())[piece.colour]
        if piece.face is None:
            _marble(frame, x + 22, y + 22, paint)
            continue
        cv2.rectangle(frame, (x + 4, y + 4), (x + SIDE - 4, y + SIDE - 4), paint, -1)
        cv2.rectangle(frame, (x + 4, y + 4), (x + SIDE - 4, y + SIDE - 4), paint, 8, cv2.LINE_AA)
        ink = (240, 240, 240) if piece.colour == "black" else (20, 20, 20)
        for pip in PIPS[piece.face]:
            centre = x + 10 + 12 * (pip % 3), y + 10 + 12 * (pip // 3)
            cv2.circle(frame, centre, 4, ink, -1, cv2.LINE_AA)
    if hand:
        cv2.line(frame, (0, 140), (hand - 60, 140), SKIN, 120)
    return np.asarray(cv2.convertScaleAbs(frame, alpha=light), np.uint8)


def _marble(frame: Frame, x: int, y: int, paint: tuple[int, int, int]) -> None:
    """Shaded, with a glint and a shadow: a flat disc might be print on the felt."""
    down, across = np.mgrid[-32:32, -32:32][..., None] / 20
    window = frame[y - 32 : y + 32, x - 32 : x + 32]
    shadow = np.clip(3.3 - 3 * np.hypot(across - 0.2, down - 0.2), 0, 1)
    radius = np.hypot(across, down)
    lit = 0.5 + 0.55 * np.sqrt(np.clip(1 - radius**2, 0, 1)) - 0.15 * (across + down)
    glint = 255 * np.exp(-((np.hypot(across + 0.3, down + 0.35) / 0.13) ** 2))
    cover = np.clip(20 * (1 - radius), 0, 1)
    window[:] = np.clip(
        window * (1 - shadow / 2) * (1 - cover) + cover * (lit * paint + glint), 0, 255
    )
