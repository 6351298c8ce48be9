"""The referee's PIN, and the limit on guessing it."""

import os
import secrets
import threading
from collections.abc import Callable
from math import ceil

from rules.phrases import _
from station.errors import NeedsReferee
from station.store.journal import Journal

TRIES = 5
FIRST_LOCKOUT = 30.0
LONGEST_LOCKOUT = 900.0
MOST_GUESSERS = 1000


def referees_pin(journal: Journal) -> str:
    """`DICESTATION_PIN`, or else the six digits made at this station's first start."""
    if pin := pin_from_environment():
        return pin
    if journal.note("pin") is None:
        store_pin(journal, f"{secrets.randbelow(10**6):06}")
    return str(journal.note("pin"))


def pin_from_environment() -> str:
    return os.environ.get("DICESTATION_PIN", "").strip()


def store_pin(journal: Journal, pin: str) -> None:
    journal.commit(notes={"pin": pin})


class PinGuard:
    """Guesses are counted for each guesser, so that one prankster cannot lock the referee out."""

    def __init__(self, pin: str, clock: Callable[[], float]) -> None:
        self.pin = pin
        self._clock = clock
        self._lock = threading.Lock()
        self._wrong: dict[str, set[int]] = {}
        self._locked_until: dict[str, float] = {}

    def check(self, guess: str, guesser: str) -> None:
        with self._lock:
            if guesser not in self._wrong and len(self._wrong) >= MOST_GUESSERS:
                guesser = "everyone else"
            if (wait := self._locked_until.get(guesser, 0) - self._clock()) > 0:
                raise NeedsReferee(_("Too many wrong PINs. Wait {seconds} s.", seconds=ceil(wait)))
            if secrets.compare_digest(guess.encode(), self.pin.encode()):
                self._wrong.pop(guesser, None)
                return
            # Repeating one wrong PIN, as a stale script does, is not guessing.
            wrong = self._wrong.setdefault(guesser, set())
            wrong.add(hash(guess))
            if len(wrong) >= TRIES:
                lockout = FIRST_LOCKOUT * 2 ** min(len(wrong) - TRIES, 10)
                self._locked_until[guesser] = self._clock() + min(lockout, LONGEST_LOCKOUT)
            raise NeedsReferee(_("Wrong PIN."))
