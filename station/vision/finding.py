"""Where the pieces are: one finder network, run over a frame at a chosen scale.

Every position here is in pixels of the frame that was passed in.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Self

import cv2
import numpy as np

from station.vision.marks import STRIDE
from station.vision.networks import Floats, cut, for_finder, network
from station.vision.pictures import Frame, as_frame
from station.vision.reading import Box

GLANCE_PIXELS = 92_000
MOST_PIXELS = 1_200_000
TILE, TILE_MARGIN = 384, 64
"""The network needs 60 bytes a pixel and keeps them, so it sees a large picture in tiles."""
SMALL_PICTURE, SURROUND = 160, 32
"""The network never learnt from a picture that is nearly all edge, so a small one is extended."""
WINDOW = 128
"""How much of the picture round one place is looked at again."""
MOST_SPOTS = 300
FAINTEST = 0.12
SAME_PIECE = 0.55
"""Centres nearer than this many piece widths are one piece."""
ODD_SIZE = 1.8
"""Pieces on one table are alike. A thing this many times larger or smaller is something else."""


@dataclass(frozen=True)
class Candidate:
    x: float
    y: float
    size: float
    score: float = 1.0

    def is_at(self, other: "Candidate") -> bool:
        apart = math.hypot(self.x - other.x, self.y - other.y)
        return apart < SAME_PIECE * max(self.size, other.size)

    def is_like(self, size: float) -> bool:
        return size / ODD_SIZE < self.size < size * ODD_SIZE


@dataclass(frozen=True)
class SearchArea:
    """The part of a frame that holds the tray, with a little to spare for pieces at its wall."""

    pixels: Frame
    left: int
    top: int
    whole: tuple[int, int]
    area: Box

    @classmethod
    def of(cls, frame: Frame, area: Box) -> Self:
        height, width = frame.shape[:2]
        spare = 8 + 0.04 * max((area[2] - area[0]) * width, (area[3] - area[1]) * height)
        left, top = max(0, int(area[0] * width - spare)), max(0, int(area[1] * height - spare))
        right, bottom = int(area[2] * width + spare), int(area[3] * height + spare)
        return cls(frame[top:bottom, left:right], left, top, (width, height), area)

    @property
    def glance(self) -> float:
        """The scale of a first, quick look."""
        return min(1.0, math.sqrt(GLANCE_PIXELS / self.pixels[..., 0].size))

    def box(self, spot: Candidate) -> Box:
        (width, height), half = self.whole, spot.size / 2
        x, y = spot.x + self.left, spot.y + self.top
        left, right = max(0, (x - half) / width), min(1, (x + half) / width)
        return left, max(0, (y - half) / height), right, min(1, (y + half) / height)

    def spot(self, box: Box) -> Candidate:
        width, height = self.whole
        left, top, right, bottom = box[0] * width, box[1] * height, box[2] * width, box[3] * height
        size = max(right - left, bottom - top, 1)
        return Candidate((left + right) / 2 - self.left, (top + bottom) / 2 - self.top, size)

    def holds(self, spot: Candidate) -> bool:
        x, y = (spot.x + self.left) / self.whole[0], (spot.y + self.top) / self.whole[1]
        return self.area[0] <= x <= self.area[2] and self.area[1] <= y <= self.area[3]

    def overhang(self, spot: Candidate) -> float:
        """How much of the piece's width lies beyond the edge of the picture."""
        x, y = spot.x + self.left, spot.y + self.top
        return 0.5 - min(x, y, self.whole[0] - x, self.whole[1] - y) / spot.size


def find(name: str, view: SearchArea, scale: float, *, mirrored: bool = False) -> list[Candidate]:
    """Everything that might be a piece, the likeliest first."""
    height, width = view.pixels.shape[:2]
    scale = min(scale, math.sqrt(MOST_PIXELS / (height * width)))
    across, down = (32 * max(2, round(side * scale / 32)) for side in (width, height))
    small = _shrunk(view.pixels, across, down)
    answer = _answer(name, small[:, ::-1] if mirrored else small)
    wide, tall = width / across, height / down
    spots = [
        Candidate(
            (across - x if mirrored else x) * wide, y * tall, size * math.sqrt(wide * tall), score
        )
        for x, y, size, score in _peaks(answer)
    ]
    return [spot for spot in spots if view.holds(spot)]


def find_again(name: str, view: SearchArea, scale: float, spot: Candidate) -> list[Candidate]:
    """What a mirrored look at another scale finds in this one place."""
    window = cut(view.pixels, spot.x, spot.y, WINDOW / scale, WINDOW)[:, ::-1]
    spots = (
        Candidate(
            spot.x - (x - WINDOW / 2) / scale,
            spot.y + (y - WINDOW / 2) / scale,
            size / scale,
            score,
        )
        for x, y, size, score in _peaks(network(name)(for_finder([window]))[0])
    )
    return [other for other in spots if other.is_at(spot) and view.holds(other)]


def _answer(name: str, picture: Frame) -> Floats:
    height, width = picture.shape[:2]
    if max(height, width) < SMALL_PICTURE:
        framed = np.pad(picture, ((SURROUND, SURROUND), (SURROUND, SURROUND), (0, 0)), "edge")
        inside = slice(SURROUND // STRIDE, -SURROUND // STRIDE)
        return network(name)(for_finder([framed]))[0, :, inside, inside]
    answer = np.empty((4, height // STRIDE, width // STRIDE), np.float32)
    for (rows, kept_rows), (columns, kept_columns) in product(_tiles(height), _tiles(width)):
        tile = network(name)(for_finder([picture[rows, columns]]))[0]
        under_tile = answer[:, rows.start // STRIDE :, columns.start // STRIDE :]
        under_tile[:, kept_rows, kept_columns] = tile[:, kept_rows, kept_columns]
    return answer


def _tiles(side: int) -> Iterator[tuple[slice, slice]]:
    """Along one side: each tile's pixels, and which squares of its answer are not margin."""
    count = math.ceil(side / TILE) if side > TILE + 2 * TILE_MARGIN else 1
    for start, end in pairwise(32 * (side // 32 * n // count) for n in range(count + 1)):
        first = max(0, start - TILE_MARGIN)
        kept = slice((start - first) // STRIDE, (end - first) // STRIDE)
        yield slice(first, end + TILE_MARGIN), kept


def _shrunk(frame: Frame, width: int, height: int) -> Frame:
    """As good as averaging over areas, which OpenCV does quickly only when it halves."""
    halvings = min(3, max(0, round(math.log2(frame.shape[1] / width) - 0.9)))
    small = cv2.resize(frame, (width << halvings, height << halvings))
    for _ in range(halvings):
        small = cv2.resize(small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return as_frame(small)


def _peaks(answer: Floats) -> list[list[float]]:
    """Each square near a piece votes for its centre and size. Votes that agree are averaged."""
    rows, columns = np.nonzero(answer[0] > math.log(FAINTEST / (1 - FAINTEST)))
    odds, right, down, log_size = answer[:, rows, columns]
    score, size = 1 / (1 + np.exp(-odds)), 32 * np.exp(np.clip(log_size / 2, -3, 3))
    x, y = (columns + 0.5) * STRIDE + right * size / 4, (rows + 0.5) * STRIDE + down * size / 4
    votes = np.stack([x, y, size, score], axis=1)[np.argsort(-score)]
    peaks: list[list[float]] = []
    while len(votes) and len(peaks) < MOST_SPOTS:
        best = votes[0]
        apart = np.hypot(votes[:, 0] - best[0], votes[:, 1] - best[1]) / best[2]
        agreeing = votes[apart < 0.25]
        weights = agreeing[:, 3] ** 2
        peaks.append([*(weights @ agreeing[:, :3] / weights.sum()).tolist(), float(best[3])])
        votes = votes[apart > SAME_PIECE + 0.2 * (best[3] - votes[:, 3])]
    return peaks


def usual_size(spots: Sequence[Candidate]) -> float | None:
    """The size of the pieces that were clearly seen, if any were."""
    best = max((spot.score for spot in spots), default=0)
    sizes = [spot.size for spot in spots if spot.score > max(0.35, 0.8 * best)]
    return float(np.median(sizes)) if sizes else None


def _same(one: Candidate, other: Candidate) -> bool:
    return one.is_at(other) and one.is_like(other.size)


def agreed(looks: Sequence[Sequence[Candidate]]) -> list[Candidate]:
    """Several looks as one. A piece's score is its mean, counting 0 where it went unseen."""
    if len(looks) == 1:
        return list(looks[0])
    groups: list[dict[int, Candidate]] = []
    numbered = [(number, spot) for number, look in enumerate(looks) for spot in look]
    for number, spot in sorted(numbered, key=lambda pair: -pair[1].score):
        group = next((one for one in groups if _same(spot, next(iter(one.values())))), None)
        if group is None:
            groups.append({number: spot})
        else:
            group.setdefault(number, spot)
    merged = []
    for group in groups:
        scores = [spot.score for spot in group.values()]
        x, y, size = np.average([(s.x, s.y, s.size) for s in group.values()], 0, scores).tolist()
        merged.append(Candidate(x, y, size, sum(scores) / len(looks)))
    return sorted(merged, key=lambda spot: -spot.score)


def plainly_all(spots: Sequence[Candidate], expect: int | None) -> bool:
    """Whether the expected number are clear and all else is faint, so that looking can stop."""
    scores = [spot.score for spot in spots if spot.score > 0.3]
    return len(scores) == expect and min(scores, default=0) > 0.85


def evidence(look: Sequence[Candidate]) -> float:
    """For choosing between looks: a few clear pieces outweigh many faint ones."""
    return sum(spot.score**6 for spot in look)
