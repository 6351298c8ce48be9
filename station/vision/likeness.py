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

from station.vision import colours
from station.vision.faces import FaceLook
from station.vision.networks import Floats, cut
from station.vision.pictures import Frame

Complexes = NDArray[np.complexfloating[Any, Any]]
PIXELS = 36
SPAN = 1.2
SPOKES, RINGS = 48, 10
PRINT_RADIUS = 0.34
"""In face widths. Any farther out, the die's lit and shaded edges count for more than its print."""
MIDDLES: Complexes = np.append(0, 0.045 * np.exp(1j * math.tau * np.arange(6) / 6))
"""The network centres a logo only roughly, so the print is tried from each of these points."""
ROUND_PART = 0.3
"""How much is left out of what is the same all round, such as the ring that many logos have."""
OTHER_MAKE = 0.5
"""Dice whose colours are this far apart are surely of different makes."""


@dataclass(frozen=True)
class Appearance:
    features: Floats
    spectra: Complexes
    """Of the print along each ring: by frequency, middle and ring. A turn changes only phases."""
    colour: Floats

    @staticmethod
    def of(frame: Frame, seen: FaceLook) -> "Appearance":
        """From a look `all_round` the face, whose features hardly depend on how it lies."""
        spot = seen.spot
        crop = cut(frame, spot.x, spot.y, spot.size * SPAN, PIXELS)
        prints = rings(crop, complex(*seen.lean), PRINT_RADIUS, MIDDLES)
        prints -= ROUND_PART * prints.mean(axis=0)
        prints = prints.reshape(SPOKES, len(MIDDLES), -1)
        prints /= np.linalg.norm(prints, axis=(0, 2), keepdims=True) + 1e-6
        spectra = np.fft.rfft(prints, axis=0).astype(np.complex64)
        colour = colours.placed([colours.measure(frame, spot, colours.DIE_BODY)])[0]
        return Appearance(seen.features, spectra, colour)


class Gallery:
    def __init__(self, faces: Sequence[Appearance]) -> None:
        self._features = np.array([face.features for face in faces])
        self._spectra = np.stack([face.spectra[:, 0].conj() for face in faces], axis=-1)
        self._colours = np.array([face.colour for face in faces])

    def distances(self, face: Appearance) -> Floats:
        at_each_turn = np.fft.irfft(face.spectra @ self._spectra, SPOKES, axis=0)
        distances: Floats = 1 - (self._features @ face.features + at_each_turn.max(axis=(0, 1))) / 2
        return distances

    def of_other_makes(self, face: Appearance) -> Floats:
        """For each, from 0 if its die has this one's colour, to 1 if it plainly has another."""
        apart = np.linalg.norm(self._colours - face.colour, axis=1)
        unlike: Floats = np.minimum(1, apart / OTHER_MAKE) ** 2
        return unlike


def rings(crop: Frame, lean: complex, radius: float, middles: Complexes = MIDDLES[:1]) -> Floats:
    """The print as if from straight above, less its mean: by spoke, middle, ring and colour."""
    radii = np.linspace(0.02, radius, RINGS, dtype=np.float32)
    points = np.exp(1j * np.linspace(0, math.tau, SPOKES, endpoint=False))[:, None] * radii
    upright = math.sqrt(1 - min(abs(lean), 0.85) ** 2)
    points -= lean * (points * lean.conjugate()).real / (1 + upright)
    points = (points[:, None] + middles[:, None]) * PIXELS / SPAN + (1 + 1j) * (PIXELS - 1) / 2
    x, y = (axis.reshape(SPOKES, -1).astype(np.float32) for axis in (points.real, points.imag))
    levels = cv2.remap(crop, x, y, cv2.INTER_LINEAR).astype(np.float32).reshape(*points.shape, -1)
    levels -= (radii @ levels.mean(axis=0) / radii.sum())[:, None]
    weighted: Floats = levels * np.sqrt(radii)[:, None]
    return weighted
