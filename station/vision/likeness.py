"""How unlike two faces are, however they are turned: 0 for twins, and about 0.3 for strangers.

The network's features shrug off light and blur, but take some logos for one another. The print
itself tells those apart, and is upset by a glint. So each has half the say.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from station.vision.faces import FaceLook
from station.vision.networks import Floats, cut
from station.vision.pictures import Frame

PIXELS = 36
SPAN = 1.2
SPOKES = 48
RADII = np.linspace(0.02, 0.41, 10, dtype=np.float32)
"""In face widths. They stop short of the edge, where the neighbours would show."""


@dataclass(frozen=True)
class Appearance:
    features: Floats
    spectrum: NDArray[np.complexfloating[Any, Any]]
    """Of the print along each ring. Turning the die changes only its phases."""

    @staticmethod
    def of(frame: Frame, seen: FaceLook) -> "Appearance":
        """From a look `all_round` the face, whose features hardly depend on how it lies."""
        spot = seen.spot
        around = rings(cut(frame, spot.x, spot.y, spot.size * SPAN, PIXELS), complex(*seen.lean))
        return Appearance(seen.features, np.fft.rfft(around, axis=0).reshape(SPOKES // 2 + 1, -1))


class Gallery:
    def __init__(self, faces: Sequence[Appearance]) -> None:
        self._features = np.array([face.features for face in faces])
        self._spectra = np.array([face.spectrum for face in faces], np.complex64).conj()

    def distances(self, face: Appearance) -> Floats:
        at_each_turn = np.fft.irfft(np.einsum("nkr,kr->nk", self._spectra, face.spectrum), SPOKES)
        distances: Floats = 1 - (self._features @ face.features + at_each_turn.max(axis=1)) / 2
        return distances


def rings(crop: Frame, lean: complex) -> Floats:
    """The print, by spoke and ring, as if seen from straight above, levelled to unit length."""
    points = np.exp(1j * np.linspace(0, math.tau, SPOKES, endpoint=False))[:, None] * RADII
    upright = math.sqrt(1 - min(abs(lean), 0.85) ** 2)
    points -= lean * (points * lean.conjugate()).real / (1 + upright)
    points = points * PIXELS / SPAN + complex(1, 1) * (PIXELS - 1) / 2
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
    levels = cv2.remap(crop, x, y, cv2.INTER_LINEAR).astype(np.float32).reshape(*x.shape, -1)
    levels -= np.average(levels.mean(axis=0), axis=0, weights=RADII)
    levels *= np.sqrt(RADII)[:, None]
    levelled: Floats = levels / (np.linalg.norm(levels) + 1e-6)
    return levelled
