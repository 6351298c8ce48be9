"""How a part is run: as a generator that yields the milliseconds until its next turn.

No part may block, since a bead passes the sensor in a few hundredths of a second. One that fails
is reported and started afresh, and the others go on.
"""

from time import ticks_add, ticks_diff, ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:  # MicroPython has no such module, and never looks at annotations.
    from collections.abc import Callable, Generator

    Task = Generator[int, None, None]

RETRY_MS = 1000


class Part:
    def __init__(self, name: str, run: "Callable[[Part], Task]") -> None:
        self.name = name
        self.trouble = ""
        """One word for what is wrong. The part clears it once its hardware has answered."""
        self._run = run
        self._task = run(self)
        self._due = ticks_ms()

    def take_turn(self) -> None:
        now = ticks_ms()
        if ticks_diff(now, self._due) < 0:
            return
        try:
            wait = next(self._task)
        except Exception as error:
            if not isinstance(error, StopIteration):
                self.trouble = "absent" if isinstance(error, OSError) else type(error).__name__
            self._task, wait = self._run(self), RETRY_MS
        self._due = ticks_add(now, wait)
