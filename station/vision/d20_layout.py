"""The numerals beside a d20's top face, as evidence of what that face shows.

Most makers number a d20 alike, so a blurred 16 that lies beside 3, 6 and 8 is no 18. On a die that
is numbered otherwise, the neighbours seldom fit any face, and then change nothing.
"""

import cmath
import math
from dataclasses import replace

import numpy as np

from station.vision import marks, polyhedra
from station.vision.pictures import Frame
from station.vision.polyhedra import WholeLook

_ODD = {
    1: (7, 13, 19), 3: (16, 17, 19), 5: (13, 15, 18), 7: (1, 15, 17), 9: (6, 11, 19),
    11: (4, 9, 13), 13: (1, 5, 11), 15: (5, 7, 12), 17: (3, 7, 10), 19: (1, 3, 9),
}  # fmt: skip
NEIGHBOURS = _ODD | {21 - face: tuple(21 - n for n in beside) for face, beside in _ODD.items()}
"""Opposite faces sum to 21, which gives the even numbers' neighbours."""
_BESIDE = np.array([np.isin(marks.PRINTS, [*map(str, NEIGHBOURS[n])]) for n in range(1, 21)])
WAYS, STEP = 6, 0.62
"""Neighbours are looked for in this many directions, this many face widths away."""
CHANCE_FITS = 8
"""Discounts a fit, since two neighbours of three often match by chance on another numbering."""
MOST_ODDS = 10
"""They are seen at a slant, so they make one face at most this much likelier than another."""


def with_neighbours(frame: Frame, top: WholeLook) -> WholeLook:
    fit = np.full(20, 1 / CHANCE_FITS)
    for side in _sides(frame, top):
        fit *= 0.05 + 0.95 * (_BESIDE @ side.prints) * 20 / 3
    prints = top.prints.copy()
    prints[1:21] *= np.minimum(1 + fit, MOST_ODDS)
    prints[1:21] *= top.prints[1:21].sum() / prints[1:21].sum()
    return replace(top, prints=prints)


def _sides(frame: Frame, top: WholeLook) -> list[WholeLook]:
    """Up to three faces beside the top one, the most legible first."""

    def apart(one: WholeLook, other: WholeLook) -> float:
        return math.hypot(one.spot.x - other.spot.x, one.spot.y - other.spot.y) / top.spot.size

    steps = (cmath.rect(STEP * top.spot.size, math.tau * way / WAYS) for way in range(WAYS))
    spots = (replace(top.spot, x=top.spot.x + s.real, y=top.spot.y + s.imag) for s in steps)
    sides: list[WholeLook] = []
    for side in sorted((polyhedra.centred(frame, s) for s in spots), key=lambda s: -s.prints.max()):
        if apart(side, top) < 0.85 and all(apart(side, other) > 0.4 for other in (top, *sides)):
            sides.append(side)
    return sides[:3]
