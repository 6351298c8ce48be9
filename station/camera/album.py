"""The photographs behind answers, for settling disputes.

Each shows the tray alone or, if its area was never taught, only the pieces, so that no face is
kept. They are numbered in order, since a Pi has no clock, and the oldest go when space runs out.
"""

import logging
import re
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from station import disk
from station.vision.changes import crop
from station.vision.pictures import Frame, as_frame
from station.vision.reading import WHOLE_PICTURE, Box

NAME = re.compile(r"([0-9]{8})-[0-9a-z-]+\.jpg")
LONGEST_SIDE = 1024
QUALITY = 80
MARGIN = 0.6
"""How much is kept round a piece, in its own widths."""

log = logging.getLogger(__name__)


def shrunk(frame: Frame, longest: int) -> Frame:
    scale = longest / max(frame.shape[:2])
    if scale >= 1:
        return frame
    size = [max(1, round(side * scale)) for side in frame.shape[1::-1]]
    # Averaging is slow, and needed only where interpolation would skip pixels.
    method = cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR
    return as_frame(cv2.resize(frame, size, interpolation=method))


def photograph(
    frame: Frame, area: Box, pieces: Sequence[Box], longest: int = LONGEST_SIDE
) -> bytes:
    """The JPEG to keep of a frame. Empty if there is nothing that may be kept."""
    if area != WHOLE_PICTURE:
        picture = shrunk(crop(frame, area), longest)
    elif pieces:
        picture = _pieces_alone(frame, pieces, longest)
    else:
        return b""
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()


def _pieces_alone(frame: Frame, pieces: Sequence[Box], longest: int) -> Frame:
    """The pieces in their places, on grey. Shrinking comes first, to spare a full-size copy."""
    corners = np.array(pieces).reshape(-1, 2, 2)
    margins = MARGIN * (corners[:, 1:] - corners[:, :1])
    near = np.hstack([corners[:, :1] - margins, corners[:, 1:] + margins]).clip(0, 1)
    (left, top), (right, bottom) = near.min(axis=(0, 1)), near.max(axis=(0, 1))
    picture = shrunk(crop(frame, (left, top, right, bottom)), longest)
    masked = np.full_like(picture, 128)
    for box in ((near - (left, top)) / (right - left, bottom - top)).reshape(-1, 4).tolist():
        crop(masked, box)[:] = crop(picture, box)
    return masked


class Album:
    def __init__(self, folder: Path, budget: int) -> None:
        self.budget = budget
        """In bytes."""
        self._folder = folder
        stored = sorted(path for path in folder.glob("*.jpg") if NAME.fullmatch(path.name))
        self._sizes = deque((path, path.stat().st_size) for path in stored)
        self._used = sum(size for _, size in self._sizes)
        self._number = int(stored[-1].name[:8]) if stored else 0

    def path(self, name: str) -> Path | None:
        path = self._folder / name
        return path if NAME.fullmatch(name) and path.is_file() else None

    def keep(self, jpeg: bytes, question: str) -> str:
        """The stored photograph's name, or '' if it was not stored. An answer can do without."""
        if not 0 < len(jpeg) <= self.budget:
            return ""
        self._number += 1
        path = self._folder / f"{self._number:08}-{question}.jpg"
        self._sizes.append((path, len(jpeg)))
        self._used += len(jpeg)
        try:
            while self._used > self.budget:
                self._remove(*self._sizes.popleft())
            disk.write_whole(path, jpeg)
        except OSError as error:
            log.warning("Cannot keep a photograph in %s: %s", self._folder, error.strerror)
            self.take_back(path.name)
            return ""
        return path.name

    def take_back(self, name: str) -> None:
        """Remove the photograph just kept, since its answer was refused."""
        if self._sizes and self._sizes[-1][0].name == name:
            self._remove(*self._sizes.pop())

    def _remove(self, path: Path, size: int) -> None:
        self._used -= size
        with suppress(OSError):
            path.unlink()
