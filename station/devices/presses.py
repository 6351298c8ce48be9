"""From contacts that bounce to presses that count. No I/O: the caller brings samples and the time.

A press counts once, when its key has been steadily down for the debounce time. Keys that land
together count for nothing, since a glove meant only one of them. That also covers a keypad's
ghosts, as a ghost always appears together with the real key that causes it.

The key that pauses play when it is held counts later: when it comes up, or another key follows it.
So a safety stop does nothing else first.
"""

from collections.abc import Set
from typing import Final

HOLD_SECONDS = 3.0
STUCK_SECONDS = 10.0
SAFETY_STOP = "pause"
CROWD: Final = "several keys at once"
"""Given in place of a key's name."""


class Presses:
    def __init__(self, debounce: float, hold_to_pause: str | None = None) -> None:
        self._debounce, self._hold_to_pause = debounce, hold_to_pause
        self._first_sample = True
        self._down: dict[str, float] = {}
        """The keys that are steadily down, and since when."""
        self._changing: dict[str, float] = {}
        """The keys whose contact disagrees with `_down`, and since when."""
        self._crowded = False
        self._holding = False
        self._kept_back: list[str] = []
        """The press of `hold_to_pause`, while it may still turn out to be a safety stop."""
        self.stuck: set[str] = set()
        """Down from the start, or for longer than anyone presses. The other keys work on."""

    def sample(self, closed: Set[str], now: float) -> list[str]:
        """The presses that are complete, given the contacts that are `closed` at this moment."""
        if self._first_sample:
            self._first_sample = False
            self._down, self.stuck = dict.fromkeys(closed, now), set(closed)
        pressed = self._steady(closed, now)
        self.stuck = {
            key
            for key, since in self._down.items()
            if key in self.stuck or now - since >= STUCK_SECONDS
        }
        fingers = (closed | self._down.keys()) - self.stuck
        self._crowded = self._crowded and bool(fingers)
        presses = [SAFETY_STOP] if SAFETY_STOP in pressed else []  # It counts in any crowd.
        if (others := pressed - {SAFETY_STOP}) and not self._crowded:
            landing = others | (closed - self._down.keys())
            # One key may still be on its way up, as in quick typing.
            self._crowded = len(landing) > 1 or len(fingers) > 2
            presses += [CROWD] if self._crowded else others
        if self._is_held(pressed, fingers, now):
            self._kept_back = []
            return [*presses, SAFETY_STOP]
        return self._in_order(presses)

    def _steady(self, closed: Set[str], now: float) -> set[str]:
        """Bring `_down` up to date, and return the keys that have just joined it."""
        self._changing = {key: self._changing.get(key, now) for key in closed ^ self._down.keys()}
        settled = {key for key, since in self._changing.items() if now - since >= self._debounce}
        for key in settled:
            del self._changing[key]
            if self._down.pop(key, None) is None:
                self._down[key] = now
        return settled & self._down.keys()

    def _is_held(self, pressed: Set[str], fingers: Set[str], now: float) -> bool:
        """True once, when `hold_to_pause` has been down for long enough and is alone."""
        key = self._hold_to_pause
        if key is None or key not in self._down:
            return False
        self._holding = self._holding or key in pressed
        if self._holding and fingers == {key} and now - self._down[key] >= HOLD_SECONDS:
            self._holding = False
            return True
        return False

    def _in_order(self, presses: list[str]) -> list[str]:
        """Keep a press of `hold_to_pause` back, until that key comes up or another follows."""
        key = self._hold_to_pause
        if not presses and key in self._down:
            return []
        earlier, self._kept_back = self._kept_back, [each for each in presses if each == key]
        return earlier + [each for each in presses if each != key]
