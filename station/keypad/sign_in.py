"""The referee's PIN at the keys, which can stay good for several acts in a row."""

from collections.abc import Callable
from math import inf

from station.play.pin import PinGuard

SIGNED_IN_SECONDS = 300
"""With quick keys, how long after the referee's last visit their menu opens with no PIN."""


class KeypadSignIn:
    def __init__(self, pin_guard: PinGuard, clock: Callable[[], float], seconds: float) -> None:
        self._pin_guard, self._clock, self._seconds = pin_guard, clock, seconds
        self._until = -inf

    @property
    def is_open(self) -> bool:
        return self._clock() < self._until

    def check(self, pin: str) -> None:
        self._pin_guard.check(pin, "keys")
        self.renew()

    def renew(self) -> None:
        self._until = self._clock() + self._seconds

    def close(self) -> None:
        self._until = -inf
