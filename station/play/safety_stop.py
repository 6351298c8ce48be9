"""The safety stop: every countdown freezes, and only the referee can play.

A stop is a record, so it reaches every station and outlasts a power cut. It is also the one input
that a full card must not refuse, so a stop that cannot be stored is held outside the journal.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Literal, NamedTuple

from rules.effects import Effect
from station.disk import flush_path
from station.errors import NotStored

if TYPE_CHECKING:
    from station.play.clerk import Clerk

EVENT = "event/now"
"""The sheet that holds what is true of the whole event, such as a safety stop."""
MARK = "play-is-paused"
"""An empty file, which fits on a full card. It keeps an unsaved stop through a restart."""

Unsaved = Literal["", "called", "followed"]
"""A stop that is not in the journal was called at this station, or follows another station's."""


class StopBegan(NamedTuple):
    at: float
    position: int
    """The journal's last position at the time."""


class SafetyStop:
    def __init__(self, clerk: "Clerk", clock: Callable[[], float]) -> None:
        self._clerk, self._clock = clerk, clock
        self._mark = clerk.journal.path.with_name(MARK)
        self.unsaved: Unsaved = "called" if self._mark.exists() else ""
        self.began: StopBegan | None = None

    @property
    def is_stored(self) -> bool:
        return bool(self._clerk.sheets.get(EVENT, {}).get("paused"))

    @property
    def is_on(self) -> bool:
        return self.is_stored or bool(self.unsaved)

    def pause(self, unsaved: Unsaved = "called") -> None:
        if not self.is_on:
            try:
                self._store(True)
            except NotStored:
                self.hold(unsaved)

    def resume(self) -> None:
        """A stop that other stations have stored ends only by a record, which needs room."""
        if self.is_stored or self.unsaved == "followed":
            self._store(False)
        self.hold("")

    def hold(self, unsaved: Unsaved) -> None:
        """Hold play outside the journal or, with "", let the journal alone decide."""
        if unsaved == self.unsaved:
            return
        self.unsaved = unsaved
        with suppress(OSError):  # A read-only card keeps nothing, and cannot be started from.
            if unsaved == "called":
                self._mark.touch()
            else:
                self._mark.unlink(missing_ok=True)
            flush_path(self._mark.parent)
        self._clerk.count_time()

    def save_if_possible(self) -> None:
        if self.unsaved == "called":
            with suppress(NotStored):
                if not self.is_stored:
                    self._store(True)
                self.hold("")

    def notice_change(self) -> None:
        if not self.is_on:
            self.began = None
        elif self.began is None:
            self.began = StopBegan(self._clock(), self._clerk.journal.last_position())

    def _store(self, paused: bool) -> None:
        effect = Effect("create", EVENT, value={"paused": paused})
        self._clerk.edit([effect], "Paused everything" if paused else "Resumed play")
