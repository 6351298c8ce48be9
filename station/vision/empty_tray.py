"""Pictures of the tray, or of parts of it, with no pieces. What looks just as it did is no piece.

So a knot, a screw or a printed emblem is passed over. If the camera has been moved, nothing looks
as it did, and the pictures do no harm.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

import cv2
import numpy as np

from station.vision.changes import crop
from station.vision.finding import Candidate, SearchArea
from station.vision.networks import Floats
from station.vision.pictures import Frame, as_frame, decode, encode
from station.vision.profile import EmptyTrayLesson, Profile
from station.vision.reading import Box

LONGEST_SIDE = 640
UNCHANGED = 0.16
"""A difference of levels, as a logarithm, that noise and JPEG stay within."""
LARGEST, UNKNOWN = 10.0, 1e9
"""No real change is above the first. The second is given where no picture shows the tray."""
MOST_CHANGED = 0.04
"""The share of a fixture's pixels that may differ. One pip is 0.06 of a face."""

T = TypeVar("T")


def lesson_of(frame: Frame, box: Box) -> EmptyTrayLesson:
    """This part of `frame` holds no piece."""
    size = frame.shape[1], frame.shape[0]
    portrait = encode(_resized(crop(frame, box), _scale(size)))
    return EmptyTrayLesson(portraits=(portrait,), box=box, picture_size=size)


def change(view: SearchArea, profile: Profile, small: Frame) -> Floats | None:
    """How much each pixel of `small`, a copy of the view, differs from the empty tray.

    None if no picture of that is from this camera.
    """
    lessons = [each for each in profile.trays if each.picture_size == view.whole]
    if not lessons:
        return None
    now = _levels(_resized(small, _scale(view.whole) * len(view.pixels) / len(small)))
    least = np.full(now.shape[:2], UNKNOWN, np.float32)
    for lesson in lessons:
        window, then = _laid_over(view, lesson, least.shape)
        if then.size:
            steps = now[window] - then
            steps -= np.median(steps[::4, ::4], axis=(0, 1))  # The light may have changed.
            most = np.maximum.reduce(cv2.split(np.abs(steps)))
            least[window] = np.minimum(least[window], most)
    return np.asarray(cv2.resize(least, small.shape[1::-1]))


def without_fixtures(
    view: SearchArea, profile: Profile, found: Sequence[T], spot_of: Callable[[T], Candidate]
) -> list[T]:
    """Those of the things `found` that are not part of the tray."""
    if not (found and profile.trays):
        return list(found)
    scale = _scale(view.whole)
    if (changes := change(view, profile, _resized(view.pixels, scale))) is None:
        return list(found)

    def has_changed(spot: Candidate) -> bool:
        side, middle = max(3, round(spot.size * scale)), (spot.x * scale, spot.y * scale)
        patch = cv2.getRectSubPix(changes, (side, side), middle)
        known = patch[patch < LARGEST]  # A thing at the tray's wall lies partly outside it.
        return bool(known.size < patch.size / 3 or np.mean(known > UNCHANGED) > MOST_CHANGED)

    return [each for each in found if has_changed(spot_of(each))]


def _laid_over(
    view: SearchArea, lesson: EmptyTrayLesson, shape: tuple[int, ...]
) -> tuple[tuple[slice, slice], Floats]:
    """Which part of a copy of the view with this shape the lesson shows, and its levels there."""
    then = _levels(_decoded(lesson.portraits[0]))
    window, sources = [], []
    for axis, start in ((1, view.top), (0, view.left)):
        side, count = view.whole[axis], shape[1 - axis]
        low, high = int(lesson.box[axis] * side), round(lesson.box[axis + 2] * side)
        places = start + (np.arange(count) + 0.5) * view.pixels.shape[1 - axis] / count
        window.append(slice(*np.searchsorted(places, (low, high))))
        source = (places[window[-1]] - low) * then.shape[1 - axis] / max(1, high - low) - 0.5
        sources.append(source.astype(np.float32))
    x, y = np.meshgrid(sources[1], sources[0])
    seen = cv2.remap(then, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE) if x.size else x
    return (window[0], window[1]), np.asarray(seen)


def _scale(picture_size: tuple[int, int]) -> float:
    return min(1, LONGEST_SIDE / max(picture_size))


def _resized(picture: Frame, scale: float) -> Frame:
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    return as_frame(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))


def _levels(picture: Frame) -> Floats:
    levels: Floats = np.log(cv2.blur(picture, (3, 3)).astype(np.float32) + 24)
    return levels


@lru_cache(maxsize=8)
def _decoded(jpeg: bytes) -> Frame:
    return decode(jpeg)
