"""The four trained networks, and the pictures that they are fed.

Training cuts and scales its pictures with these same functions, so the two cannot drift apart.
"""

import math
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from station.vision.marks import WHOLE_DIE_PIXELS, WHOLE_DIE_SPAN
from station.vision.pictures import Frame, as_frame

Floats = NDArray[np.floating[Any]]
FOLDER = Path(__file__).parent
MAGNIFIED = 1.7


class Network:
    """One ONNX file in `cv2.dnn`, which may be used by only one thread at a time."""

    def __init__(self, path: Path) -> None:
        self._net = cv2.dnn.readNetFromONNX(str(path))
        self._lock = threading.Lock()

    def __call__(self, batch: Floats) -> Floats:
        with self._lock:
            self._net.setInput(np.ascontiguousarray(batch))
            return np.array(self._net.forward(), np.float32)


@cache
def network(name: str) -> Network:
    return Network(FOLDER / f"{name}.onnx")


def cut(frame: Frame, x: float, y: float, span: float, pixels: int, angle: float = 0) -> Frame:
    """The square `span` wide around (x, y), turned by `angle` and scaled to `pixels`."""
    fineness = 1 if span < 1.4 * pixels else 2 if span < 5 * pixels else 4  # then average
    side = pixels * fineness
    cos, sin = math.cos(angle) * span / side, math.sin(angle) * span / side
    half = (side - 1) / 2
    to_frame = [[cos, -sin, x - 0.5 - half * (cos - sin)], [sin, cos, y - 0.5 - half * (sin + cos)]]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    fine = cv2.warpAffine(
        frame, np.array(to_frame), (side, side), None, flags, cv2.BORDER_REPLICATE
    )
    return as_frame(cv2.resize(fine, (pixels, pixels), interpolation=cv2.INTER_AREA))


def cut_whole_die(frame: Frame, x: float, y: float, size: float, angle: float = 0) -> Frame:
    """The die round a face `size` wide, as through a lens that magnifies the middle.

    A d20's numeral needs the pixels and its outline does not, so this takes a third as many.
    """
    pixels = round(WHOLE_DIE_PIXELS * MAGNIFIED)
    even = cut(frame, x, y, size * WHOLE_DIE_SPAN, pixels, angle)
    across, down = _lens(pixels)
    return as_frame(cv2.remap(even, across, down, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE))


@cache
def _lens(pixels: int) -> Floats:
    """Where each pixel of a whole die's crop comes from, in an even crop that is `pixels` wide."""
    steps = (np.arange(WHOLE_DIE_PIXELS, dtype=np.float32) + 0.5) * 2 / WHOLE_DIE_PIXELS - 1
    places = np.array(np.meshgrid(steps, steps))
    out = np.minimum(1, (places**2).sum(axis=0))
    sources: Floats = (places * (1 + (MAGNIFIED - 1) * out) / MAGNIFIED + 1) * pixels / 2 - 0.5
    return sources


def for_finder(pictures: Sequence[Frame]) -> Floats:
    batch = np.array(pictures, np.float32)
    batch -= 110
    batch /= 64
    return batch.transpose(0, 3, 1, 2)


def for_faces(crops: Sequence[Frame]) -> Floats:
    """Each crop is levelled by its own middle, so that dark print on a dark die stands out."""
    batch = np.array(crops, np.float32)
    rim = batch.shape[1] // 4
    for crop in batch:
        mean, spread = cv2.meanStdDev(crop[rim:-rim, rim:-rim])
        gain = 1 / (float(spread.mean()) + 8)
        crop[:] = cv2.transform(crop, np.hstack([np.eye(3), -mean]) * gain)
    return batch.transpose(0, 3, 1, 2)
