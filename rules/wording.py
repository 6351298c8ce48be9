"""Small helpers for what a rule says: counting things, and fitting lines to a small screen."""

from collections.abc import Iterable

from rules.phrases import joined

LINE = 40
FACE_NAMES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def packed(items: Iterable[str], lead: str = "") -> list[str]:
    """Items joined by commas into as few lines as hold them. No item is ever split."""
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + len(item) + 2 <= LINE:
            lines[-1] = joined(", ", lines[-1], item)
        else:
            lines.append(item if lines else joined("", lead, item))
    return lines


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def counted(count: int, one: str, many: str | None = None) -> str:
    """'1 die', '3 dice', '2 beads'."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def counted_faces(count: int, face: int) -> str:
    """'1 six', '2 sixes'. Digits for both would run together."""
    name = FACE_NAMES[face - 1] if 0 < face <= len(FACE_NAMES) else str(face)
    return counted(count, name, f"{name}es" if name.endswith("x") else None)
