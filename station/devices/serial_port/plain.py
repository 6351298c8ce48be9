"""Plain lines, for props that cannot check or repeat themselves. Nothing is ever sent back."""

import re
from collections.abc import Callable

from station.runtime.controller import Desk

SOURCE = "serial"

# A board that has just been reset often sends a few unprintable bytes before its first line.
_LINE = re.compile(r"[^!-~]*(answer|key|badge)\s+(\S.*)", re.IGNORECASE | re.ASCII)
_INPUTS: dict[str, Callable[[Desk, str, str], None]] = {
    "answer": Desk.answer,
    "key": Desk.press,
    "badge": Desk.badge,
}


def plain_input(line: str) -> Callable[[Desk], None] | None:
    """What a line asks of the desk, or None for junk."""
    if not (found := _LINE.fullmatch(line)):
        return None
    give, text = _INPUTS[found[1].lower()], found[2].strip()
    return lambda desk: give(desk, text, SOURCE)
