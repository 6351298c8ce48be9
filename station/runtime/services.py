"""Objects that devices and the web share, found by their class. A station has one of each."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

T = TypeVar("T")


class Services:
    """Every method may be called from any thread."""

    def __init__(self) -> None:
        self._held: dict[type, Any] = {}
        self._locks: dict[type, threading.Lock] = {}

    def get(self, kind: type[T], make: Callable[[], T] | None = None) -> T:
        """The station's `kind`. Whoever asks first makes it, with `make()` or else `kind()`."""
        with self._lock(kind):
            if kind not in self._held:
                self._held[kind] = (make or kind)()
            return cast(T, self._held[kind])

    def put(self, latest: object) -> None:
        """Replace what is held of this class. It suits a status that is frozen."""
        with self._lock(type(latest)):
            self._held[type(latest)] = latest

    def _lock(self, kind: type) -> threading.Lock:
        # Each class has its own, because the camera is slow to make and must hold up no other.
        return self._locks.setdefault(kind, threading.Lock())
