"""Counting pieces of a known outline in a mask of what is not ground."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from station.vision.changes import Mask
from station.vision.finding import Candidate
from station.vision.networks import Floats
from station.vision.outlines import Blob, aligned, blobs, take_apart

ALIKE, PLAINLY_ALIKE = 0.78, 0.85
"""Shares of area that two outlines have in common. A square and a disc have 0.83."""
WHOLE, PARTIAL = 0.8, 0.65
"""How much of a piece in a clump must be there for it to be sure, and to be counted."""
LEFT_OVER = 0.35
"""This much of a piece, unexplained, may be another."""
SURE, UNSURE, GUESSED, PERHAPS = 0.99, 0.6, 0.48, 0.45
"""The scores given, which the reader takes as it takes the network's."""
LARGEST_CLUMP, SMALL_CLUMP, MOST_IN_CLUMPS = 40, 3.5, 150
"""In pieces. Taking clumps apart is slow, and a picture with more is not of the taught ground."""
SEAM = 4.5
"""A change of hue, in the palette's spreads, that no piece has within it."""


def fit(
    mask: Mask, points: Floats, outline: Floats, size: float, most: float = MOST_IN_CLUMPS
) -> list[Candidate]:
    """The likeliest first. `points` are the pixels' colours, and clumps may hold `most` pieces.

    `size` may be off by a third, since a camera may be nearer than it was, or at a slant.
    """
    found = list(blobs(tidied(mask), LEFT_OVER * _area(size) / 2, LARGEST_CLUMP * _area(size)))
    fitting = [
        blob
        for blob in found
        if 0.5 < blob.area / _area(size) < 1.9 and aligned(blob.outline, outline)[0] > ALIKE
    ]
    size = median_size(fitting) if fitting else size
    seams, spots = _seams(points), []
    for blob in sorted(found, key=lambda blob: blob.area):
        pieces = blob.area / _area(size)
        if any(blob is each for each in fitting) and 0.65 < pieces < 1.45:
            spots.append(replace(blob.spot, score=SURE))
        elif pieces > LEFT_OVER:
            clumps = _thick_parts(blob, size)
            room = sum(clump.area for clump in clumps) / _area(size)
            if 0 < room <= most:
                most -= room
                spots += [s for clump in clumps for s in _in_clump(clump, outline, size, seams)]
            elif clumps or max(blob.mask.shape) < 2 * size:
                spots.append(replace(blob.spot, size=size, score=PERHAPS))
    return sorted(spots, key=lambda spot: -spot.score)


def with_plain_ones(
    spots: Sequence[Candidate], masks: Sequence[Mask], outline: Floats, size: float
) -> list[Candidate]:
    """With the pieces that other masks show, in place of any doubts that lay there.

    One that lies alone with just the outline is sure. A patch of light can pass for a small clump.
    """
    kept = [spot for spot in spots if spot.score == SURE]
    size = float(np.median([spot.size for spot in kept])) if kept else size

    def others(most: float) -> Iterator[Blob]:
        for mask in masks:
            rest = tidied(mask & ~discs(mask.shape, kept, 0.5))
            yield from blobs(rest, 0.72 * _area(size), most * _area(size))

    def keep(pieces: Iterable[Candidate]) -> None:
        kept.extend(piece for piece in pieces if not any(map(piece.is_at, kept)))

    for blob in others(1.35):
        if aligned(blob.outline, outline)[0] > PLAINLY_ALIKE:
            keep([replace(blob.spot, score=SURE)])
    keep(spot for spot in spots if spot.score == UNSURE)
    for blob in others(2 * SMALL_CLUMP):
        for clump in _thick_parts(blob, size):
            if clump.area < SMALL_CLUMP * _area(size):
                pieces, rest = take_apart(clump, outline, size, np.zeros(masks[0].shape))
                if rest.sum() < 0.25 * clump.area and all(one.score > WHOLE for one in pieces):
                    keep(replace(piece, score=GUESSED) for piece in pieces)
    keep(spots)
    return kept


def discs(shape: tuple[int, ...], spots: Iterable[Candidate], reach: float) -> Mask:
    """What lies within `reach` widths of any of the spots."""
    covered = np.zeros(shape, np.uint8)
    for spot in spots:
        cv2.circle(covered, (round(spot.x), round(spot.y)), round(reach * spot.size), (1,), -1)
    return covered > 0


def _area(size: float) -> float:
    return math.pi * size**2 / 4


def _seams(points: Floats) -> Floats:
    hue = np.ascontiguousarray(points[..., :2])
    steps = cv2.morphologyEx(hue, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    seams: Floats = np.clip(np.linalg.norm(steps, axis=2) / SEAM - 0.5, 0, 0.7)
    return seams


def _thick_parts(blob: Blob, size: float) -> list[Blob]:
    """Without the slots, rims and streaks of light, which have no room for a piece."""
    box = (round(0.7 * size),) * 2
    filled = cv2.blur(blob.mask.astype(np.float32), box, borderType=cv2.BORDER_CONSTANT)
    near = cv2.dilate((filled > 0.55).astype(np.uint8), np.ones((round(0.9 * size),) * 2, np.uint8))
    parts = blobs(blob.mask & (near > 0), LEFT_OVER * _area(size), blob.area + 1)
    return [replace(part, left=blob.left + part.left, top=blob.top + part.top) for part in parts]


def _in_clump(clump: Blob, outline: Floats, size: float, seams: Floats) -> list[Candidate]:
    pieces, rest = take_apart(clump, outline, size, seams)
    area = _area(size)
    if clump.area - rest.sum() < clump.area / 2:  # A slot or a rim, with a piece's colour.
        return [replace(clump.spot, size=size, score=PERHAPS)]
    adds_up = abs(clump.area / area - len(pieces)) < 0.4 + 0.04 * len(pieces)
    spots = [
        replace(piece, score=SURE if adds_up and piece.score > WHOLE else UNSURE)
        if piece.score > PARTIAL
        else replace(piece, score=PERHAPS)
        for piece in pieces
    ]
    for over in blobs(tidied(rest), LEFT_OVER * area, rest.size):
        spots.append(Candidate(over.spot.x + clump.left, over.spot.y + clump.top, size, PERHAPS))
    return spots


def tidied(mask: Mask) -> Mask:
    """Without specks and hairlines."""
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    return np.asarray(cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, cross) > 0)


def median_size(alike: Sequence[Blob]) -> float:
    return float(np.median([blob.spot.size for blob in alike]))
