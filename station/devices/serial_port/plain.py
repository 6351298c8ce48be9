"""Plain lines, for props that cannot check or repeat themselves. Nothing is ever sent back."""

import re
from collections.abc import Callable

from rules.library import PLAIN_ROLL
from station.play.favourites import given_by_line
from station.runtime.controller import Controller

SOURCE = "serial"


def _roll(controller: Controller, text: str, source: str) -> None:
    with controller.local_input():
        controller.clerk.begin(PLAIN_ROLL, given_by_line(text, controller.clerk), referee=False)


# A board that has just been reset often sends a few unprintable bytes before its first line.
_LINE = re.compile(r"[^!-~]*(answer|key|badge|roll)\s+(\S.*)", re.IGNORECASE | re.ASCII)
_INPUTS: dict[str, Callable[[Controller, str, str], None]] = {
    "answer": Controller.answer,
    "key": Controller.press,
    "badge": Controller.badge,
    "roll": _roll,
}


def plain_input(line: str) -> Callable[[Controller], None] | None:
    """What a line asks of the controller, or None for junk."""
    if not (found := _LINE.fullmatch(line)):
        return None
    give, text = _INPUTS[found[1].lower()], found[2].strip()
    return lambda controller: give(controller, text, SOURCE)
