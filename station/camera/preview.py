"""Pictures for the referee's eyes: readings drawn on the tray, and lessons. None is stored."""

from dataclasses import replace

import cv2
import numpy as np

from station.camera.album import shrunk
from station.vision import overlay, reader
from station.vision.changes import crop
from station.vision.pictures import Frame, as_frame, encode
from station.vision.profile import (
    PORTRAIT_PIXELS,
    PORTRAIT_SPAN,
    AreaLesson,
    BeadLesson,
    DiceLesson,
    Profile,
    RoleLesson,
    StoredLesson,
)
from station.vision.reading import Box, Reading
from station.vision.sighting import NOWHERE, Sighting
from station.vision.teaching import MOST_SHOWN, SHOWN_SPAN

LONGEST_SIDE = 1280


def of_sighting(frame: Frame, sighting: Sighting) -> bytes:
    """Only the pieces in question are ringed, as on the display."""
    marked = sighting.query.marked if sighting.query else ()
    pieces = tuple(
        replace(piece, doubt=sighting.doubt if index in marked else None)
        for index, piece in enumerate(sighting.pieces)
        if piece.box != NOWHERE
    )
    return _drawn(frame, Reading(pieces))


def live(frame: Frame, profile: Profile, *, beads: bool) -> bytes:
    read = reader.read_beads if beads else reader.read_dice
    return _drawn(frame, read(frame, profile=profile))


def of_lesson(lesson: StoredLesson) -> bytes:
    """Its first few pieces in a row. One that kept no portraits is drawn from its numbers."""
    if isinstance(lesson, AreaLesson):
        return lesson.portraits[0] if lesson.portraits else _area_diagram(lesson.box)
    tiles = [_pixels(portrait) for portrait in lesson.portraits[:MOST_SHOWN]]
    if isinstance(lesson, DiceLesson):
        edge = (1 - SHOWN_SPAN / PORTRAIT_SPAN) / 2
        tiles = [crop(tile, (edge, edge, 1 - edge, 1 - edge)) for tile in tiles]
    elif not tiles and isinstance(lesson, BeadLesson | RoleLesson):
        shape = PORTRAIT_PIXELS, PORTRAIT_PIXELS, 3
        tiles = [np.full(shape, colour, np.uint8) for colour in lesson.colours[:MOST_SHOWN]]
    return encode(np.hstack(tiles))


def _pixels(portrait: bytes) -> Frame:
    return as_frame(cv2.imdecode(np.frombuffer(portrait, np.uint8), cv2.IMREAD_COLOR))


def _area_diagram(area: Box) -> bytes:
    picture = np.full((90, 160, 3), 50, np.uint8)
    crop(picture, area)[:] = 170
    return encode(picture)


def sharpness(frame: Frame, area: Box) -> int:
    """A number that peaks when the lens is in focus. It means nothing from one rig to another."""
    grey = cv2.cvtColor(shrunk(crop(frame, area), LONGEST_SIDE), cv2.COLOR_BGR2GRAY)
    edges = cv2.Laplacian(cv2.GaussianBlur(grey, (3, 3), 0), cv2.CV_16S)
    return round(10 * float(cv2.meanStdDev(edges)[1][0, 0]))


def _drawn(frame: Frame, reading: Reading) -> bytes:
    return encode(overlay.draw(shrunk(frame, LONGEST_SIDE), reading))
