"""Finding pieces that the `beads` network does not know, by their taught size and outline.

A lesson says at most how many pieces there are. So its picture is split into pieces and ground in
several ways, and the way that gives that many alike pieces teaches the outline and the ground's
colours. A later picture is split by those colours, and the outline is fitted to what is not ground.
"""

import math
from collections.abc import Iterable, Iterator, Sequence

import cv2
import numpy as np

from station.vision import colours, empty_tray
from station.vision.changes import Mask
from station.vision.finding import Candidate, SearchArea
from station.vision.fitting import (
    ALIKE,
    LARGEST_CLUMP,
    UNSURE,
    discs,
    fit,
    median_size,
    tidied,
    with_plain_ones,
)
from station.vision.networks import Floats
from station.vision.outlines import Blob, aligned, blobs, usual_outline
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
OTHER_LEVELS = (0.6, 1.7)
"""A pale piece stands out less than usual, and one with a coloured shadow must do more."""
_LIGHT, _DARK = (0.08, 0.16, 0.3, 0.55), (-0.3, -0.55, -0.9, -1.3)
LIGHTER_BY = {"white": _LIGHT, "black": _DARK} | dict.fromkeys(
    ("grey", "gray", "silver", "clear"), (*_LIGHT[1:3], *_DARK[:2])
)
"""For each colour with no hue, how much lighter than the ground it may be, as logarithms."""
NEUTRAL = frozenset(LIGHTER_BY)
ROUND = 0.91
"""The share of its area that an oval piece has in common with an oval. A square has 0.83."""
PLAINLY_A_BEAD = 0.97
MOST_TRIES = 4
FEWEST_UNCOUNTED, MOST_UNCOUNTED = 3, 20


def find_shaped(view: SearchArea, profile: Profile, shape: PieceShape) -> list[Candidate]:
    """Every candidate, the likeliest first."""
    size = shape.size * max(view.whole)
    small, scale = _shrunk(view, PIECE_PIXELS / size)
    points = _points(small)
    usual = colours.placed([shape.usual])[0] * SHADE
    points -= np.median(points[::4, ::4], axis=(0, 1)) - usual  # The light may have changed.
    ground, pieces = _taught_colours(profile, shape)
    change = empty_tray.change(view, profile, small)
    is_new = True if change is None else change > empty_tray.UNCHANGED
    from_pieces = _nearest(points, pieces).clip(0.1, STRANGE)
    standing_out = _nearest(points, ground) / from_pieces * is_new
    outline, size = np.array(shape.outline), size * scale
    spots = fit(standing_out > 1, points, outline, size)
    others = [standing_out > level for level in OTHER_LEVELS]
    others += [mask & is_new for mask in _by_lightness(small, size, profile.bead_colours)]
    return _placed(view, scale, with_plain_ones(spots, others, outline, size))


def _taught_colours(profile: Profile, shape: PieceShape) -> tuple[Floats, Floats]:
    """The ground's and the pieces'. Of two alike, the piece's wins only if both have a hue."""
    lessons = [lesson for lesson in profile.beads if lesson.shape or lesson.corrected]
    taught = [seen for each in lessons for seen in each.colours[:: 1 + len(each.colours) // 20]]
    pieces, ground = (colours.placed(each) * SHADE for each in (taught, shape.ground))
    usual = colours.placed([shape.usual]) * SHADE

    def has_hue(points: Floats) -> Mask:
        return np.asarray(np.linalg.norm((points - usual)[:, :2], axis=1) > SAME_COLOUR)

    hued = pieces[has_hue(pieces)]
    is_free = _nearest(ground[None], hued)[0] > SAME_COLOUR
    ground = np.vstack([usual, ground[is_free | ~has_hue(ground)]])
    return ground, np.vstack([hued, pieces[_nearest(pieces[None], ground)[0] > SAME_COLOUR]])


def odd_pieces(
    view: SearchArea,
    profile: Profile,
    names: Sequence[str],
    seen: Sequence[Candidate],
) -> tuple[PieceShape, list[Candidate]] | None:
    """The shape and places of a lesson's pieces, or None to leave them to the network.

    `names` has each piece's colour, or is empty if they were not counted. `seen` is what the
    network found. It is the better reader, so it keeps any pieces that it counts rightly, unless
    that is by luck, as when it takes as many screws for beads as it misses pieces.
    """
    count = len(names)
    is_counted_rightly = count and _is_about(count, len(seen)) and not profile.bead_shape
    if is_counted_rightly and all(spot.score > PLAINLY_A_BEAD for spot in seen):
        return None
    if learnt := _learn(view, profile, names):
        if is_counted_rightly:
            unseen = sum(not any(map(spot.is_at, seen)) for spot in learnt[1])
            return learnt if unseen > 0.3 * count else None
        in_pairs = not count and _are_pairs(learnt[1], seen)
        return None if in_pairs or _suits_network(*learnt, seen) else learnt
    if shape := profile.bead_shape:
        spots = [spot for spot in find_shaped(view, profile, shape) if spot.score >= UNSURE]
        if _is_about(count, len(spots)):
            return shape, spots[: count or None]
    return None


def _is_about(count: int, found: int) -> bool:
    """With no count, it takes a few alike things to tell pieces from stains."""
    return abs(found - count) <= count // 10 if count else found >= FEWEST_UNCOUNTED


def _learn(
    view: SearchArea, profile: Profile, names: Sequence[str]
) -> tuple[PieceShape, list[Candidate]] | None:
    """The shape and the places of pieces with these colours' names, if that many alike show."""
    large, zoom = _shrunk(view, LESSON_PIXELS / max(view.pixels.shape))
    change = empty_tray.change(view, profile, large)
    for contrast, count in _contrasts(_points(large), change, names):
        guesses = [guess for step in STEPS for guess in _guesses(contrast > step, count)]
        for alike, shown in sorted(guesses, key=lambda guess: -_merit(guess[0]))[:MOST_TRIES]:
            outline, width = usual_outline(alike), median_size(alike) / zoom
            small, scale = _shrunk(view, PIECE_PIXELS / width)
            points, size = _points(small), width * scale
            mask = np.asarray(cv2.resize(shown.astype(np.float32), small.shape[1::-1]) > 0.5)
            spots = fit(mask, points, outline, size, 3 * (count or MOST_UNCOUNTED) + 10)
            if count / 2 <= _count(spots) < len(names):
                finer = cv2.resize(contrast, small.shape[1::-1])
                others = [*(finer > step for step in STEPS), *_by_lightness(small, size, names)]
                spots = with_plain_ones(spots, others, outline, size)
            spots = [spot for spot in spots if spot.score >= UNSURE]
            # Black or white pieces that were missed do not spoil a lesson of the others.
            if _is_about(len(names), len(spots)) or 0 < count <= len(spots) < len(names):
                shape = PieceShape(
                    size=width / max(view.whole),
                    outline=tuple(outline.round(3).tolist()),
                    usual=_colour(np.median(small[::4, ::4], axis=(0, 1))),
                    ground=_ground_colours(small, mask, spots),
                )
                return shape, _placed(view, scale, spots)[: len(names) or None]
    return None


def _count(spots: Iterable[Candidate]) -> int:
    return sum(spot.score >= UNSURE for spot in spots)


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
    points: Floats, change: Floats | None, names: Sequence[str]
) -> Iterator[tuple[Floats, int]]:
    """Ways in which pieces may stand out, each with how many it would show, or 0 if unknown.

    Slots, screws and shadows have no hue, so hue is first. By lightness alone, only a count can
    tell pieces from a row of slots.
    """
    from_usual = points - np.median(points[::4, ::4], axis=(0, 1))
    hue = np.linalg.norm(from_usual[..., :2], axis=2)
    is_new = True if change is None else change > empty_tray.UNCHANGED
    coloured = sum(NEUTRAL.isdisjoint(name.lower().split()) for name in names)
    if coloured or not names:
        yield np.minimum(hue, np.linalg.norm(points[..., :2], axis=2)) * is_new, coloured
        if names or change is not None:
            yield hue * is_new, len(names)
    if change is not None:
        yield change * (change < empty_tray.LARGEST) * STEPS[0] / empty_tray.UNCHANGED, len(names)
    if names:
        yield np.maximum(hue, 2 * np.abs(from_usual[..., 2])), len(names)


def _by_lightness(picture: Frame, size: float, names: Iterable[str]) -> list[Mask]:
    """Where pieces with no hue may be, if any is named: what is unlike the ground round it."""
    words = {word for name in names for word in name.lower().split()}
    if not (steps := {step for word in words & NEUTRAL for step in LIGHTER_BY[word]}):
        return []
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    ground = cv2.medianBlur(grey, 2 * round(2.5 * size) + 1)
    lighter = np.log((grey.astype(np.float32) + 16) / (ground.astype(np.float32) + 16))
    return [np.asarray(lighter / step > 1) for step in sorted(steps)]


def _guesses(mask: Mask, count: int) -> Iterator[tuple[list[Blob], Mask]]:
    """Each set of alike blobs that may be those of `count` pieces which lie by themselves."""
    every = sorted(blobs(tidied(mask), SMALLEST, mask.size / 4), key=lambda blob: -blob.area)
    left = every[: 3 * (count or MOST_UNCOUNTED) + 30]
    while left:
        first = left[0]
        near = (blob for blob in left if blob.area > 0.65 * first.area)
        alike = [b for b in near if b is first or aligned(b.outline, first.outline)[0] > ALIKE]
        left = [blob for blob in left if not any(blob is each for each in alike)]
        area = float(np.median([blob.area for blob in alike]))
        room = sum(round(blob.area / area) for blob in every)
        fewest, most = (min(2, count), 1.1 * count) if count else (FEWEST_UNCOUNTED, math.inf)
        in_clumps = sum(blob.area / area for blob in every if blob.area < LARGEST_CLUMP * area)
        if fewest <= len(alike) <= most and room >= 0.9 * count and in_clumps < 6 * most + 30:
            yield alike, mask


def _merit(alike: Sequence[Blob]) -> float:
    """Many blobs that are very much alike are the best guess."""
    usual = usual_outline(alike)
    return sum(aligned(blob.outline, usual)[0] ** 4 for blob in alike)


def _placed(view: SearchArea, scale: float, spots: Sequence[Candidate]) -> list[Candidate]:
    """Those in the tray, in pixels of the picture before it was shrunk."""
    grown = (
        Candidate((s.x + 0.5) / scale, (s.y + 0.5) / scale, s.size / scale, s.score) for s in spots
    )
    return [spot for spot in grown if view.holds(spot)]


def _ground_colours(picture: Frame, mask: Mask, spots: Sequence[Candidate]) -> tuple[Colour, ...]:
    """A few colours that stand for all but the pieces, rare ones such as a screw's among them."""
    near = discs(mask.shape, spots, 1) & mask | discs(mask.shape, spots, 0.6)
    on_piece = cv2.dilate(near.astype(np.uint8), np.ones((7, 7), np.uint8))
    levels, counts = np.unique(picture[on_piece == 0][::2] // 8 * 8 + 4, axis=0, return_counts=True)
    levels = levels[np.argsort(-counts)[: max(1, (counts > 2).sum())]]
    points = colours.placed(levels) * SHADE
    chosen, apart = [0], np.linalg.norm(points - points[0], axis=1)
    while len(chosen) < GROUND_COLOURS and apart.max() > 0.7:
        chosen.append(int(apart.argmax()))
        apart = np.minimum(apart, np.linalg.norm(points - points[chosen[-1]], axis=1))
    return tuple(map(_colour, levels[chosen]))


def _colour(levels: Floats) -> Colour:
    blue, green, red = map(round, levels.tolist())
    return blue, green, red
