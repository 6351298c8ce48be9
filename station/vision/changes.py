"""What has changed in the tray, judged from thumbnails, which is cheap enough for every frame."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from station.vision.pictures import Frame, as_frame
from station.vision.reading import Box

ACROSS = 192
LEAST_CHANGE, MOST_NOISE = 20, 48
"""In levels out of 255. Between the two, the threshold follows the picture's own noise."""
FAINT_CHANGE = 12
HAND_SHARE = 0.025
"""Anything that reaches in from the rim and covers this much of the tray is taken for a hand."""
SHADE, TINT = 0.45, 0.2
"""Changes of brightness and of colour, as logarithms, that a soft shadow stays within."""
MOST_DIMMING = 0.6
PIECE_REACH = 0.8
"""A piece's sides and shadow reach this many of its widths beyond its top face."""

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Thumbnail:
    pixels: Frame
    area: Box

    def window(self, box: Box, reach: float = 0) -> tuple[slice, slice]:
        """The rows and columns under a box that is given in fractions of the whole picture."""
        spans = []
        for axis, size in enumerate(reversed(self.pixels.shape[:2])):
            scale = size / (self.area[axis + 2] - self.area[axis])
            low, high = ((edge - self.area[axis]) * scale for edge in box[axis::2])
            margin = reach * (high - low)
            spans.append(slice(max(0, int(low - margin)), max(0, int(high + margin) + 1)))
        return spans[1], spans[0]

    def mask(self, boxes: Iterable[Box], reach: float = 0) -> Mask:
        under = np.zeros(self.pixels.shape[:2], bool)
        for box in boxes:
            under[self.window(box, reach)] = True
        return under


def crop(frame: Frame, box: Box) -> Frame:
    height, width = frame.shape[:2]
    left, top = int(max(0, box[0]) * width), int(max(0, box[1]) * height)
    return frame[
        top : max(top + 1, round(box[3] * height)), left : max(left + 1, round(box[2] * width))
    ]


def thumbnail(frame: Frame, area: Box) -> Thumbnail:
    tray = crop(frame, area)
    scale = ACROSS / max(tray.shape[:2])
    width, height = (max(1, round(side * scale)) for side in tray.shape[1::-1])
    # Averaging every pixel takes milliseconds. Four samples to a cell halve the noise, and do.
    samples = cv2.resize(tray, (2 * width, 2 * height), interpolation=cv2.INTER_NEAREST)
    pixels = cv2.resize(samples, (width, height), interpolation=cv2.INTER_AREA)
    return Thumbnail(as_frame(pixels), area)


def averaged(frames: Iterable[Frame]) -> Frame:
    """Frames of a still tray as one, with less of the sensor's noise and of a lamp's flicker."""
    mean, *others = frames
    for count, frame in enumerate(others, start=2):
        mean = as_frame(cv2.addWeighted(mean, 1 - 1 / count, frame, 1 / count, 0))
    return mean


def moved(before: Thumbnail, after: Thumbnail) -> bool:
    change = cv2.absdiff(before.pixels, after.pixels).reshape(len(after.pixels), -1)
    threshold = min(max(LEAST_CHANGE, 7 * cv2.mean(change)[0]), MOST_NOISE)
    return int(np.count_nonzero(change > round(threshold))) > 2


def changed_at(before: Thumbnail, after: Thumbnail, box: Box) -> bool:
    window = after.window(box)
    change = np.abs(before.pixels[window].astype(int) - after.pixels[window])
    return not change.size or float(np.percentile(change.max(axis=2), 75)) > FAINT_CHANGE


def covered(before: Thumbnail, after: Thumbnail, pieces: Iterable[Box]) -> bool:
    """Whether something more than these pieces came or went: a hand, a lid, another light."""
    change = differing(before, after)
    return bool(at_rim(change, after.mask(pieces, PIECE_REACH), HAND_SHARE * change.size).any())


def overlooked(before: Thumbnail, after: Thumbnail, pieces: Sequence[Box]) -> bool:
    """Whether something of about a piece's size came or went, besides these pieces."""
    rest = differing(before, after) & ~after.mask(pieces, PIECE_REACH)
    sizes = cv2.connectedComponentsWithStats(rest.astype(np.uint8))[2][1:, cv2.CC_STAT_AREA]
    return bool(sizes.max(initial=0) > min(after.mask([box]).sum() for box in pieces) / 2)


def differing(before: Thumbnail, after: Thumbnail) -> Mask:
    """The pixels that differ by more than a shadow, or a dimming of the whole tray, explains."""
    old, new = (
        np.log(cv2.blur(each.pixels, (3, 3)).astype(np.float32) + 24) for each in (before, after)
    )
    change = new - old
    change -= np.clip(np.median(change[::4, ::4]), -MOST_DIMMING, MOST_DIMMING)
    blue, green, red = cv2.split(change)
    tint = np.maximum(np.abs(blue - green), np.abs(red - green))
    return np.asarray((np.abs(green) > SHADE) | (tint > TINT))


def at_rim(change: Mask, pieces: Mask, least: float) -> Mask:
    """The shapes that reach in from the rim, and have more than `least` pixels outside `pieces`."""
    # An arm may come in over a piece, so shapes are traced first and the pieces discounted after.
    count, shapes = cv2.connectedComponents(change.astype(np.uint8))
    sizes = np.bincount(shapes[change & ~pieces], minlength=count)
    rim = np.concatenate([shapes[0], shapes[-1], shapes[:, 0], shapes[:, -1]])
    return np.isin(shapes, np.intersect1d(rim, np.flatnonzero(sizes > least)))
