"""Outlines of pieces, and fitting one to the blobs of a mask, where pieces may touch.

An outline is the distance from a piece's centre to its edge in each of `RAYS` directions. It is
given in widths of the disc that has the piece's area, and that width is the piece's size.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from station.vision.changes import Mask
from station.vision.finding import Candidate
from station.vision.networks import Floats
from station.vision.profile import RAYS

ANGLES = np.linspace(0, math.tau, RAYS, endpoint=False)
TURN_STEP = 2
"""In a clump, the outline is tried at every second ray."""
OPEN_RIM = 0.35
"""A clump is taken apart from its edge inwards: a place loses this much for a hidden rim."""
LEAST_COVER = 0.6
REFITS = 2


@dataclass(frozen=True)
class Blob:
    """One connected part of a mask, with a margin round it."""

    mask: Mask
    left: int
    top: int

    @cached_property
    def area(self) -> int:
        return int(self.mask.sum())

    @cached_property
    def spot(self) -> Candidate:
        rows, columns = np.nonzero(self.mask)
        x, y = self.left + float(columns.mean()), self.top + float(rows.mean())
        return Candidate(x, y, 2 * math.sqrt(self.area / math.pi))

    @cached_property
    def outline(self) -> Floats:
        radii = np.linspace(0, 1.2, 48)
        x = self.spot.x - self.left + self.spot.size * np.outer(np.cos(ANGLES), radii)
        y = self.spot.y - self.top + self.spot.size * np.outer(np.sin(ANGLES), radii)
        mask, across, down = (each.astype(np.float32) for each in (self.mask, x, y))
        inside = cv2.remap(mask, across, down, cv2.INTER_LINEAR)
        outline: Floats = np.sqrt(2 * radii[1] * inside @ radii)
        return outline

    def under(self, picture: Floats) -> Floats:
        """The part of a picture of the mask's size that lies under this blob and its margin."""
        rows, columns = (np.arange(side) for side in self.mask.shape)
        return picture.take(rows + self.top, 0, mode="clip").take(
            columns + self.left, 1, mode="clip"
        )


def blobs(mask: Mask, least: float, most: float) -> Iterator[Blob]:
    """Those with an area in this range. Small holes, such as glints, are filled."""
    count, numbers, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8), None, None)
    for number in range(1, count):
        left, top, width, height, area = stats[number].tolist()
        if least <= area <= most:
            own = np.pad(numbers[top : top + height, left : left + width] == number, 4)
            _, gaps, sizes, _ = cv2.connectedComponentsWithStats(
                (~own).astype(np.uint8), connectivity=4
            )
            is_hole = sizes[:, cv2.CC_STAT_AREA] < min(area / 3, 2 * least)
            is_hole[gaps[0, 0]] = False
            yield Blob(own | is_hole[gaps.astype(int)], left - 4, top - 4)


def aligned(outline: Floats, to: Floats) -> tuple[float, Floats]:
    """The share of their joint area that two outlines have in common, and the first as turned."""
    turned = outline[(np.arange(RAYS)[:, None] + np.arange(RAYS)) % RAYS]
    shares = (np.minimum(turned, to) ** 2).sum(axis=1) / (np.maximum(turned, to) ** 2).sum(axis=1)
    return float(shares.max()), turned[shares.argmax()]


def usual_outline(alike: Sequence[Blob]) -> Floats:
    usual: Floats = np.median([aligned(b.outline, alike[0].outline)[1] for b in alike], axis=0)
    return usual


def take_apart(
    clump: Blob, outline: Floats, size: float, seams: Floats
) -> tuple[list[Candidate], Mask]:
    """The pieces in a clump, each scored by how much of it is there, and what they leave over.

    `seams` is near 1 where the colour changes, which it does not within a piece.
    """
    stamps = [_stamp(np.roll(outline, turn), size) for turn in range(0, RAYS, TURN_STEP)]
    reach = len(stamps[0]) // 2
    whole = np.pad(clump.mask, reach).astype(np.float32)
    worth = whole * (1 - np.pad(clump.under(seams), reach).astype(np.float32))
    placed: list[tuple[int, int, Floats]] = []

    def free(of: Floats) -> Floats:
        left = of.copy()
        for x, y, stamp in placed:
            left[y - reach : y + reach + 1, x - reach : x + reach + 1] *= 1 - stamp
        return left

    def cover(of: Floats, x: int, y: int, stamp: Floats) -> float:
        window = of[y - reach : y + reach + 1, x - reach : x + reach + 1]
        return float((window * stamp).sum() / stamp.sum())

    rims = [cv2.dilate(stamp, np.ones((5, 5), np.uint8)) - stamp for stamp in stamps]
    kernels = [s / s.sum() - OPEN_RIM * r / r.sum() for s, r in zip(stamps, rims, strict=True)]

    fits, turns = np.zeros_like(clump.mask, np.float32), np.zeros_like(clump.mask, int)
    tried = -worth - 1

    def best() -> tuple[int, int, Floats]:
        """The outline is tried again only where a piece was put down or taken up."""
        left = free(worth)
        x, y, width, height = cv2.boundingRect((left != tried).astype(np.uint8))
        tried[:] = left
        x0, y0 = max(0, x - 2 * reach), max(0, y - 2 * reach)
        if width:
            window = left[y0 : y + height + 2 * reach, x0 : x + width + 2 * reach]
            each = np.array([cv2.matchTemplate(window, one, cv2.TM_CCORR) for one in kernels])
            rows, columns = each[0].shape
            near = slice(y0, y0 + rows), slice(x0, x0 + columns)
            fits[near], turns[near] = each.max(axis=0), each.argmax(axis=0)
        row, column = divmod(int(fits.argmax()), len(fits[0]))
        return column + reach, row + reach, stamps[turns[row, column]]

    while free(whole).sum() > LEAST_COVER * stamps[0].sum():
        if cover(free(whole), *(place := best())) < LEAST_COVER:
            break
        placed.append(place)
    for _ in range(REFITS * len(placed) if placed[1:] else 0):
        placed.pop(0)
        placed.append(best())
    spots = []
    for _ in range(len(placed)):
        x, y, stamp = placed.pop(0)
        score = cover(free(whole), x, y, stamp)
        spots.append(Candidate(x - reach + clump.left, y - reach + clump.top, size, score))
        placed.append((x, y, stamp))
    return spots, np.asarray(free(whole)[reach:-reach, reach:-reach] > 0.5)


def _stamp(outline: Floats, size: float) -> Floats:
    """The outline filled in, in the middle of a square that has room for its rim."""
    reach = math.ceil(size * outline.max()) + 3
    down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    edge = size * np.interp(np.arctan2(down, across), ANGLES, outline, period=math.tau)
    stamp: Floats = np.clip(edge - np.hypot(across, down) + 0.5, 0, 1).astype(np.float32)
    return stamp
