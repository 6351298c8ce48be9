"""Finding pieces that the `beads` network does not know, by their taught size and outline.

A lesson says at most how many pieces there are. So its picture is split into pieces and ground in
several ways, and the way that gives that many alike pieces teaches the outline and the ground's
colours. A later picture is split by those colours, and the outline is fitted to what is not ground.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from station.vision import colours, empty_tray
from station.vision.changes import Mask
from station.vision.finding import Candidate, SearchArea
from station.vision.networks import Floats
from station.vision.outlines import Blob, aligned, blobs, take_apart, usual_outline
from station.vision.palette import SPREAD
from station.vision.pictures import Frame, as_frame
from station.vision.profile import Colour, PieceShape, Profile

PIECE_PIXELS, LESSON_PIXELS = 24, 720
"""A picture is shrunk until a piece is this wide or, in a lesson, until the picture is."""
SMALLEST = 50
"""The area of the smallest piece that a lesson can show, in pixels at that size."""
SHADE = np.array([1, 1, 0.5]) / SPREAD
"""Weights for `colours.placed`. Lightness counts for less, since shadows change it."""
STEPS = (2, 3.2, 5, 8)
STRANGE, SAME_COLOUR = 4.5, 2
"""Distances between colours, in the palette's spreads."""
GROUND_COLOURS = 16
NEUTRAL = frozenset({"black", "grey", "gray", "white", "silver"})
ALIKE, ROUND = 0.78, 0.91
"""Shares of area that two outlines have in common. A square and a disc have 0.83."""
WHOLE, PARTIAL = 0.8, 0.65
"""How much of a piece in a clump must be there for it to be sure, and to be counted."""
LEFT_OVER = 0.35
"""This much of a piece, unexplained, may be another."""
SURE, UNSURE, PERHAPS = 0.99, 0.6, 0.45
"""The scores given, which the reader takes as it takes the network's."""
LARGEST_CLUMP = 40
MOST_TRIES = 4
FEWEST_UNCOUNTED = 3


def find_shaped(view: SearchArea, profile: Profile, shape: PieceShape) -> list[Candidate]:
    """Every candidate, the likeliest first."""
    size = shape.size * max(view.whole)
    small, scale = _shrunk(view, PIECE_PIXELS / size)
    points = _points(small)
    usual, *ground = colours.placed([shape.usual, *shape.ground]) * SHADE
    points -= np.median(points[::4, ::4], axis=(0, 1)) - usual  # The light may have changed.
    from_ground = _nearest(points, np.array(ground))
    taught = [
        colour
        for lesson in profile.beads
        for colour in lesson.colours[:: 1 + len(lesson.colours) // 20]
    ]
    from_pieces = _nearest(points, colours.placed(taught) * SHADE)
    mask = from_ground > np.minimum(from_pieces, STRANGE)
    if (change := empty_tray.change(view, profile, small)) is not None:
        mask &= change > empty_tray.UNCHANGED
    return _placed(view, scale, _fit(mask, points, np.array(shape.outline), size * scale))


def odd_pieces(
    view: SearchArea,
    profile: Profile,
    names: Iterable[str],
    count: int | None,
    seen: Sequence[Candidate],
) -> tuple[PieceShape, list[Candidate]] | None:
    """The shape and places of a lesson's pieces, or None to leave them to the network.

    `names` are their colours, and `seen` is what the network found. It is the better reader, so
    it keeps any pieces that it counts rightly.
    """
    if count and _is_about(count, len(seen)) and not profile.bead_shape:
        return None
    if learnt := _learn(view, profile, names, count):
        in_pairs = not count and _are_pairs(learnt[1], seen)
        return None if in_pairs or _suits_network(*learnt, seen) else learnt
    if shape := profile.bead_shape:
        spots = [spot for spot in find_shaped(view, profile, shape) if spot.score >= UNSURE]
        if _is_about(count, len(spots)):
            return shape, spots[:count]
    return None


def _is_about(count: int | None, found: int) -> bool:
    """With no count, it takes a few alike things to tell pieces from stains."""
    return abs(found - count) <= count // 10 if count else found >= FEWEST_UNCOUNTED


def _learn(
    view: SearchArea, profile: Profile, names: Iterable[str], count: int | None
) -> tuple[PieceShape, list[Candidate]] | None:
    """The shape and the places of pieces with these colours' names, if that many alike show."""
    small, scale = _shrunk(view, LESSON_PIXELS / max(view.pixels.shape))
    points = _points(small)
    change = empty_tray.change(view, profile, small)
    for contrast in _contrasts(points, change, names, counted=bool(count)):
        guesses = [guess for step in STEPS for guess in _guesses(contrast > step, count)]
        for alike, mask in sorted(guesses, key=lambda guess: -_merit(guess[0]))[:MOST_TRIES]:
            outline, size = usual_outline(alike), _usual_size(alike)
            spots = [s for s in _fit(mask, points, outline, size) if s.score >= UNSURE]
            if _is_about(count, len(spots)):
                shape = PieceShape(
                    size=size / scale / max(view.whole),
                    outline=tuple(outline.round(3).tolist()),
                    usual=_colour(np.median(small[::4, ::4], axis=(0, 1))),
                    ground=_ground_colours(small, mask, spots),
                )
                return shape, _placed(view, scale, spots)[:count]
    return None


def _suits_network(
    shape: PieceShape, spots: Sequence[Candidate], seen: Sequence[Candidate]
) -> bool:
    """Whether the pieces are oval, and are just what the network has `seen`."""
    waves = np.fft.rfft(shape.outline)
    oval = np.fft.irfft(waves * (np.arange(len(waves)) <= 2))
    agreed = sum(any(s.is_at(other) and s.is_like(other.size) for other in seen) for s in spots)
    is_oval = aligned(np.array(shape.outline), oval)[0] > ROUND
    return is_oval and agreed >= 0.8 * max(len(spots), len(seen))


def _are_pairs(spots: Sequence[Candidate], seen: Sequence[Candidate]) -> bool:
    """Two round beads that touch are far more common than one piece of that shape."""
    within = [
        sum(math.dist((spot.x, spot.y), (bead.x, bead.y)) < 0.6 * spot.size for bead in seen)
        for spot in spots
    ]
    return within.count(2) > len(spots) / 2


def _shrunk(view: SearchArea, scale: float) -> tuple[Frame, float]:
    scale = min(scale, 1)
    small = cv2.resize(view.pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return as_frame(cv2.GaussianBlur(small, (3, 3), 0.7)), scale


def _points(picture: Frame) -> Floats:
    points: Floats = (colours.placed(picture) * SHADE).reshape(picture.shape).astype(np.float32)
    return points


def _nearest(points: Floats, others: Floats) -> Floats:
    """How far each point is from the nearest of the others."""
    flat = points.reshape(-1, 3)
    nearest = np.full(len(flat), np.inf, np.float32)
    for other in np.unique(others.round(), axis=0).astype(np.float32):
        np.minimum(nearest, other @ other - flat @ (2 * other), out=nearest)
    squared = nearest + np.einsum("nk,nk->n", flat, flat)
    apart: Floats = np.sqrt(squared.clip(0)).reshape(points.shape[:2])
    return apart


def _contrasts(
    points: Floats, change: Floats | None, names: Iterable[str], *, counted: bool
) -> Iterator[Floats]:
    """Ways in which pieces may stand out. Slots, screws and shadows have no hue, so hue is first.

    By lightness alone, only a count can tell pieces from a row of slots.
    """
    from_usual = points - np.median(points[::4, ::4], axis=(0, 1))
    hue = np.linalg.norm(from_usual[..., :2], axis=2)
    is_new = True if change is None else change > empty_tray.UNCHANGED
    if NEUTRAL.isdisjoint(word for name in names for word in name.lower().split()):
        yield np.minimum(hue, np.linalg.norm(points[..., :2], axis=2)) * is_new
        if counted or change is not None:
            yield hue * is_new
    if change is not None:
        yield change * (change < empty_tray.LARGEST) * STEPS[0] / empty_tray.UNCHANGED
    if counted:
        yield np.maximum(hue, 2 * np.abs(from_usual[..., 2]))


def _guesses(mask: Mask, count: int | None) -> Iterator[tuple[list[Blob], Mask]]:
    """Each set of alike blobs that may be those of `count` pieces which lie by themselves."""
    every = sorted(blobs(_tidied(mask), SMALLEST, mask.size / 4), key=lambda blob: -blob.area)
    left = every[: 3 * (count or 20) + 30]
    while left:
        first = left[0]
        near = (blob for blob in left if blob.area > 0.65 * first.area)
        alike = [b for b in near if b is first or aligned(b.outline, first.outline)[0] > ALIKE]
        left = [blob for blob in left if not any(blob is each for each in alike)]
        area = float(np.median([blob.area for blob in alike]))
        room = sum(round(blob.area / area) for blob in every)
        fewest, most = (min(2, count), 1.1 * count) if count else (FEWEST_UNCOUNTED, math.inf)
        if fewest <= len(alike) <= most and room >= 0.9 * (count or 0):
            yield alike, mask


def _merit(alike: Sequence[Blob]) -> float:
    """Many blobs that are very much alike are the best guess."""
    usual = usual_outline(alike)
    return sum(aligned(blob.outline, usual)[0] ** 4 for blob in alike)


def _fit(mask: Mask, points: Floats, outline: Floats, size: float) -> list[Candidate]:
    """`size` may be off by a third, since a camera may be nearer than it was, or at a slant."""
    area = math.pi * size**2 / 4
    found = list(blobs(_tidied(mask), LEFT_OVER * area / 2, LARGEST_CLUMP * area))
    fitting = [
        blob
        for blob in found
        if 0.5 < blob.area / area < 1.9 and aligned(blob.outline, outline)[0] > ALIKE
    ]
    size = _usual_size(fitting) if fitting else size
    area = math.pi * size**2 / 4
    hue = np.ascontiguousarray(points[..., :2])
    steps = cv2.morphologyEx(hue, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    seams = np.clip(np.linalg.norm(steps, axis=2) / STRANGE - 0.5, 0, 0.7)
    spots = []
    for blob in found:
        if any(blob is each for each in fitting) and 0.65 < blob.area / area < 1.45:
            spots.append(replace(blob.spot, score=SURE))
        elif blob.area > LEFT_OVER * area:
            spots += _in_clump(blob, outline, size, seams)
    return sorted(spots, key=lambda spot: -spot.score)


def _in_clump(clump: Blob, outline: Floats, size: float, seams: Floats) -> list[Candidate]:
    pieces, rest = take_apart(clump, outline, size, seams)
    area = math.pi * size**2 / 4
    if clump.area - rest.sum() < clump.area / 2:  # A slot or a rim, with a piece's colour.
        return [replace(clump.spot, size=size, score=PERHAPS)]
    adds_up = abs(clump.area / area - len(pieces)) < 0.4 + 0.04 * len(pieces)
    spots = [
        replace(piece, score=SURE if adds_up and piece.score > WHOLE else UNSURE)
        if piece.score > PARTIAL
        else replace(piece, score=PERHAPS)
        for piece in pieces
    ]
    for over in blobs(_tidied(rest), LEFT_OVER * area, rest.size):
        spots.append(Candidate(over.spot.x + clump.left, over.spot.y + clump.top, size, PERHAPS))
    return spots


def _tidied(mask: Mask) -> Mask:
    """Without specks and hairlines."""
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    return np.asarray(cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, cross) > 0)


def _usual_size(alike: Sequence[Blob]) -> float:
    return float(np.median([blob.spot.size for blob in alike]))


def _placed(view: SearchArea, scale: float, spots: Sequence[Candidate]) -> list[Candidate]:
    """Those in the tray, in pixels of the picture before it was shrunk."""
    grown = (
        Candidate((s.x + 0.5) / scale, (s.y + 0.5) / scale, s.size / scale, s.score) for s in spots
    )
    return [spot for spot in grown if view.holds(spot)]


def _ground_colours(picture: Frame, mask: Mask, spots: Sequence[Candidate]) -> tuple[Colour, ...]:
    """A few colours that stand for all but the pieces, rare ones such as a screw's among them."""
    near = np.zeros(mask.shape, np.uint8)
    for spot in spots:
        cv2.circle(near, (round(spot.x), round(spot.y)), round(spot.size), (1,), -1)
    on_piece = cv2.dilate(near & mask, np.ones((7, 7), np.uint8))
    levels, counts = np.unique(picture[on_piece == 0][::5] // 8 * 8 + 4, axis=0, return_counts=True)
    levels = levels[np.argsort(-counts)[: max(1, (counts > 2).sum())]]
    points = colours.placed(levels) * SHADE
    bodies = [colours.measure(picture, spot, colours.BEAD_BODY) for spot in spots]
    open_to = _nearest(points[None], colours.placed(bodies) * SHADE)[0] > SAME_COLOUR
    chosen, apart = [0], np.linalg.norm(points - points[0], axis=1) * open_to
    while len(chosen) < GROUND_COLOURS and apart.max() > 0.7:
        chosen.append(int(apart.argmax()))
        apart = np.minimum(apart, np.linalg.norm(points - points[chosen[-1]], axis=1))
    return tuple(map(_colour, levels[chosen]))


def _colour(levels: Floats) -> Colour:
    blue, green, red = map(round, levels.tolist())
    return blue, green, red
