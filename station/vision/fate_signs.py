"""Whether a print is really a plus or a minus, by its shape and with no network.

The network takes some logos for Fate signs, and is sure of it, so this has to agree.
"""

from dataclasses import replace
from functools import cache
from itertools import product

import cv2
import numpy as np

from station.vision.faces import CUBE, SYMBOL, FaceLook, column
from station.vision.kinds import KINDS
from station.vision.likeness import PIXELS, SPAN, SPOKES, rings
from station.vision.networks import Floats, cut
from station.vision.pictures import Frame, as_frame

HALF_LENGTHS, HALF_WIDTHS = (0.2, 0.28, 0.36), (0.04, 0.1)
"""Of a sign's bars, in face widths."""
SIGN_RADIUS = 0.41
UNLIKE, ALIKE = 0.68, 0.78
"""Correlations with the best-fitting sign."""
MOST_DOUBT = 0.7
"""A print that fits no sign is this likely to be a logo on a d6."""
FATE_DIE: Floats = np.eye(len(KINDS))[KINDS.index("dF")]


def checked(frame: Frame, seen: FaceLook) -> FaceLook:
    """The same opinion, unless it is of a Fate sign that the print does not bear out."""
    face = max((1, -1), key=lambda face: seen.belief[column(face)])
    if seen.kinds @ FATE_DIE < 0.5 or seen.belief[column(face)] < 0.3:
        return seen
    crop = cut(frame, seen.spot.x, seen.spot.y, seen.spot.size * SPAN, PIXELS)
    print_, ideals = _softly(crop, complex(*seen.lean)), _drawn(face)
    fit = min(_correlation(print_, ideals), _correlation(_arms(print_), _arms(ideals)))
    doubt = float(np.interp(fit, (UNLIKE, ALIKE), (MOST_DOUBT, 0)))
    belief = seen.belief * (1 - doubt)
    belief[SYMBOL] += doubt
    return replace(seen, belief=belief, kinds=seen.kinds * (1 - doubt) + CUBE * doubt)


def _correlation(seen: Floats, ideals: Floats) -> float:
    """At the best turn of the best ideal, in whatever colour. Both are by spoke and ring."""
    spectra = np.fft.rfft(ideals, axis=0).conj(), np.fft.rfft(seen, axis=0)
    products = np.fft.irfft(np.einsum("krn,krc->knc", *spectra), SPOKES, axis=0)
    lengths = np.linalg.norm(ideals, axis=(0, 1)) * np.linalg.norm(seen) + 1e-9
    return float((np.linalg.norm(products, axis=2) / lengths).max())


def _arms(print_: Floats) -> Floats:
    """Without the round part, which any logo has, or the lopsided part, which bad centring adds."""
    even: Floats = print_ + np.roll(print_, SPOKES // 2, axis=0)
    even -= even.mean(axis=0)
    return even


@cache
def _drawn(face: int) -> Floats:
    out = np.abs(np.arange(PIXELS) - (PIXELS - 1) / 2) * SPAN / PIXELS
    bars = [np.outer(out < wide, out < long) for long, wide in product(HALF_LENGTHS, HALF_WIDTHS)]
    signs = [bar | bar.T if face == 1 else bar for bar in bars]
    return np.dstack([_softly(as_frame(255 * one), 0j) for one in signs])


def _softly(crop: Frame, lean: complex) -> Floats:
    """Blurred, so that a sign still fits when it is a little off centre."""
    return rings(as_frame(cv2.GaussianBlur(crop, (0, 0), 1)), lean, SIGN_RADIUS)[:, 0]
