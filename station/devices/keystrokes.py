"""From what one USB keyboard types to presses and badges. No I/O: the caller brings the time.

A number pad and a badge reader look alike, and send the same keys. Only speed tells them apart, so
each key waits a moment, to see whether it begins a burst that no hand could type.
"""

import string
from dataclasses import dataclass, field

from station.devices.presses import Presses

SHORTEST_BADGE = 4
"""Characters. A pad's 000 key sends three."""
MOST_STROKES = 400
"""In a burst. It allows for 64 characters, each with Shift."""
DIGITS = {prefix + digit: digit for prefix in ("", "KP") for digit in string.digits}
CHARACTERS = DIGITS | {letter: letter for letter in string.ascii_uppercase} | {"MINUS": "-"}
PRESSES = DIGITS | {
    **dict.fromkeys(("ENTER", "KPENTER"), "ok"),
    **dict.fromkeys(("BACKSPACE", "ESC"), "back"),
    "KPASTERISK": "*",
    "KPPLUS": "yes",
    "KPMINUS": "no",
    "UP": "up",
    "DOWN": "down",
    "PAUSE": "pause",
}
"""By Linux's name for the key, which Num Lock and the keyboard's layout do not change."""


@dataclass(frozen=True)
class Badge:
    code: str


@dataclass
class Burst:
    """Keys that went down in quick succession, and any that came up meanwhile."""

    typed_at: float
    heard_at: float
    strokes: list[tuple[str, bool]] = field(default_factory=list)
    whole: bool = True

    @property
    def text(self) -> str:
        return "".join(CHARACTERS.get(key, "") for key, down in self.strokes if down)


class Keystrokes:
    def __init__(self, gap: float) -> None:
        self._gap = gap
        self._bursts: list[Burst] = []
        self._modifiers = set[str]()
        self._down = set[str]()
        self._presses = Presses(debounce=0, hold_to_pause="*")
        self._presses.sample(self._down, 0)
        self.wants_the_login = False
        """Whether Ctrl and Alt have been down together, which asks for the keyboard back."""

    @property
    def busy(self) -> bool:
        """Whether time alone may complete something."""
        return bool(self._bursts or self._down - self.stuck)

    @property
    def stuck(self) -> set[str]:
        return self._presses.stuck

    def add(self, key: str, down: bool, typed_at: float, now: float) -> None:
        """`typed_at` is by the kernel's clock, and stays true however late the key is read."""
        if key.endswith(("CTRL", "ALT")):
            modifier = key.removeprefix("LEFT").removeprefix("RIGHT")
            (self._modifiers.add if down else self._modifiers.discard)(modifier)
            self.wants_the_login |= self._modifiers == {"CTRL", "ALT"}
        if down and self._modifiers:
            return  # Some pads type = and brackets as Alt and a number.
        last = self._bursts[-1] if self._bursts else None
        if last is None or abs(typed_at - last.typed_at) > self._gap:
            self._bursts.append(last := Burst(typed_at, now))
        if down:
            last.typed_at, last.heard_at = typed_at, now
        if last.whole:
            last.strokes.append((key, down))
            last.whole = len(last.strokes) < MOST_STROKES

    def overflowed(self, typed_at: float, now: float) -> None:
        """The kernel has lost some keys. Part of a badge must not pass for a badge, or for keys."""
        self._bursts = [Burst(typed_at, now, whole=False)]
        self._modifiers.clear()

    def complete(self, now: float) -> list[str | Badge]:
        typed: list[str | Badge] = []
        while self._bursts and now - self._bursts[0].heard_at > self._gap:
            burst = self._bursts.pop(0)
            if not burst.whole:
                self._down.clear()
                continue
            is_badge = len(burst.text) >= SHORTEST_BADGE
            for key, down in burst.strokes:
                if key in PRESSES and not (down and is_badge):
                    (self._down.add if down else self._down.discard)(PRESSES[key])
                    typed += self._presses.sample(self._down, now)
            if is_badge:
                typed.append(Badge(burst.text))
        return [*typed, *self._presses.sample(self._down, now)]
