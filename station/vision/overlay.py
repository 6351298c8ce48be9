"""A reading drawn on its picture.

A piece that was read has a thin green box. A doubtful one has a thick amber ring and a question
mark, so the difference survives colour blindness and a grey display.
"""

import cv2

from station.vision.kinds import face_label
from station.vision.pictures import Frame
from station.vision.reading import Piece, Reading

GREEN, AMBER, BLACK = (110, 230, 90), (0, 190, 255), (0, 0, 0)
FONT = cv2.FONT_HERSHEY_SIMPLEX
Ink = tuple[int, int, int]


def draw(frame: Frame, reading: Reading) -> Frame:
    """A copy of `frame` with every piece marked, and the reason for any doubt along the top."""
    picture = frame.copy()
    scale = max(frame.shape[:2]) / 1000
    for piece in sorted(reading.pieces, key=lambda piece: piece.doubt is not None):
        _mark(picture, piece, scale)
    if reading.why_unsure:
        _label(picture, f"? {reading.why_unsure}", 0, 0, AMBER, max(0.35, 0.9 * scale))
    return picture


def _mark(picture: Frame, piece: Piece, scale: float) -> None:
    height, width = picture.shape[:2]
    left, right = round(piece.box[0] * width), round(piece.box[2] * width)
    top, bottom = round(piece.box[1] * height), round(piece.box[3] * height)
    line = max(1, round(2 * scale))
    kind = piece.role or ("" if piece.die in (None, "d6") else piece.die)
    shown = f"{face_label(piece.die, piece.face)} {kind}".strip()
    text = piece.colour if piece.face is None else shown
    if piece.doubt:
        centre = (left + right) // 2, (top + bottom) // 2
        radius = round(0.75 * max(right - left, bottom - top))
        cv2.circle(picture, centre, radius, BLACK, 4 * line, cv2.LINE_AA)
        cv2.circle(picture, centre, radius, AMBER, 2 * line, cv2.LINE_AA)
        text += "?"
    else:
        cv2.rectangle(picture, (left, top), (right, bottom), GREEN, line)
    fitting = (right - left) / (18 * max(len(text), 3))
    size = max(0.35, min(0.8 * scale, fitting))
    _label(picture, text, left, top, AMBER if piece.doubt else GREEN, size)


def _label(picture: Frame, text: str, left: int, bottom: int, ink: Ink, size: float) -> None:
    weight = max(1, round(1.6 * size))
    (width, height), descent = cv2.getTextSize(text, FONT, size, weight)
    left = max(0, min(left, picture.shape[1] - width - 4))
    top = max(0, bottom - height - descent - 2)
    cv2.rectangle(picture, (left, top), (left + width + 4, top + height + descent + 2), ink, -1)
    cv2.putText(picture, text, (left + 2, top + height + 2), FONT, size, BLACK, weight, cv2.LINE_AA)
