"""A formula's dice on e-ink or an OLED: each in its own outline, and then their total."""

from math import cos, sin, tau

from rules.working import ShownDie, Working
from station.screens.pen import INK, PAPER, Area, Pen, Type

Outline = tuple[tuple[float, float], ...]
"""Corners, in fractions of a square."""


def _regular(corners: int, turned: float = 0) -> Outline:
    angles = (tau * (corner + turned) / corners for corner in range(corners))
    return tuple((0.5 + sin(angle) / 2, 0.5 - cos(angle) / 2) for angle in angles)


SQUARE: Outline = (0.08, 0.08), (0.92, 0.08), (0.92, 0.92), (0.08, 0.92)
OUTLINES: dict[str, Outline] = {
    "d4": ((0.5, 0), (1, 0.95), (0, 0.95)),
    "d6": SQUARE,
    "d8": _regular(4),
    "d10": ((0.5, 0), (1, 0.72), (0.5, 1), (0, 0.72)),
    "d12": ((0.5, 0), (1, 0.38), (0.82, 0.97), (0.18, 0.97), (0, 0.38)),
    "d20": ((0.5, 0), (0.96, 0.25), (0.96, 0.75), (0.5, 1), (0.04, 0.75), (0.04, 0.25)),
    "dF": SQUARE,
}
ROUND = _regular(24)
"""For a d100, and any die that has no well-known shape."""
SMALLEST = 15
GAP = 2


def outline_of(kind: str) -> Outline:
    return OUTLINES.get(kind, ROUND)


def face_of(die: ShownDie) -> str:
    return {1: "+", 0: "", -1: "-"}[die.face] if die.die == "dF" else str(die.face)


def fits(working: Working, width: int, side: int) -> bool:
    return _side(working, width, side) >= SMALLEST


def row(pen: Pen, area: Area, working: Working) -> None:
    """A dropped die is struck out, and one that is counted as a hit is black."""
    dice, side = _dice(working), _side(working, area.width, area.height)
    total, type = _total(working), _total_type(area.height)
    area = area.centred(len(dice) * (side + GAP) + type.width(total), area.height)
    for die in dice:
        _die(pen, area.cut_left(side + GAP).centred(side, side), die)
    pen.text(area.inset(-GAP), total, type, "right")


def _die(pen: Pen, area: Area, die: ShownDie) -> None:
    side, face = area.width - 1, face_of(die)
    stroke = 1 if die.dropped else 1 + side // 24
    corners = [
        (area.left + round(x * side), area.top + round(y * side)) for x, y in outline_of(die.die)
    ]
    pen.draw.polygon(corners, INK if die.hit else PAPER)
    pen.draw.line([*corners, corners[0]], INK, stroke)
    size = side * 4 // 5 if die.die == "dF" else max(9, side // 2)
    type = Type(size, not die.dropped).shrunk(face, side * 3 // 4, 8)
    label = area.inset(-GAP)
    label.cut_top({"d4": side // 3, "d10": side // 4}.get(die.die, 0))  # Widest near the foot.
    pen.text(label, face, type, "centre", PAPER if die.hit else INK)
    if die.dropped:
        pen.draw.line((area.left, area.bottom - 1, area.right - 1, area.top), INK, 1 + side // 24)


def _dice(working: Working) -> list[ShownDie]:
    return [die for term in working.terms for die in term]


def _side(working: Working, width: int, most: int) -> int:
    """0 until a die has been thrown."""
    count, room = len(_dice(working)), width - _total_type(most).width(_total(working)) - 2 * GAP
    return min(most, room // count - GAP) if count else 0


def _total(working: Working) -> str:
    return "" if working.total is None else f"= {working.total}"


def _total_type(side: int) -> Type:
    return Type(max(10, side * 3 // 5), True)
