"""A code that the referee gives out, to a phone's camera, a virtual tabletop or a second box."""

import time
from collections.abc import Callable
from math import inf
from typing import Generic, TypeVar

from station.play.signing import is_same_secret

Code = TypeVar("Code")


class Invitation(Generic[Code]):
    """It holds until its time is up, it is withdrawn, or the station stops."""

    def __init__(self, seconds: float = inf, clock: Callable[[], float] = time.monotonic) -> None:
        self._seconds, self._clock = seconds, clock
        self._code: Code | None = None
        self._ends_at = 0.0

    @property
    def code(self) -> Code | None:
        return self._code if self._clock() < self._ends_at else None

    def open(self, code: Code) -> None:
        self._code, self._ends_at = code, self._clock() + self._seconds

    def withdraw(self) -> None:
        self._code = None

    def admits(self, shown: str) -> bool:
        code = self.code
        return code is not None and is_same_secret(shown, str(code))
