"""The board's end of the USB link.

Events go one at a time, and each is repeated until the station acknowledges it. So they arrive in
order, and the station needs to remember only the last to know a repeat.
"""

import os
import select
import sys
from time import ticks_diff, ticks_ms

from firmware.frames import frame, unframe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _mpy_shed.time_mp import _TicksMs as Ticks

LONGEST_LINE = 400
MOST_WAITING = 64
REPEAT_MS = 60
AGES_AGO_MS = 1 << 29
"""Half a turn of the tick counter, about six days. No longer time can be measured."""


def send(*words: object) -> None:
    print(frame(*words))


class Inbox:
    def __init__(self) -> None:
        self._line = bytearray()
        self._poll = select.poll()
        self._poll.register(sys.stdin, select.POLLIN)

    def receive(self, wait_ms: int) -> list[str] | None:
        """The next frame's words, if it has come. Endless junk cannot keep it from returning."""
        for _ in range(LONGEST_LINE):
            byte = self._poll.poll(wait_ms) and sys.stdin.buffer.read(1)
            if not byte:
                break
            wait_ms = 0
            if byte in b"\r\n":
                line, self._line = self._line, bytearray()
                return unframe(line.decode())
            if b" " < byte <= b"~" and len(self._line) < LONGEST_LINE:
                self._line.append(byte[0])
        return None


class Outbox:
    def __init__(self) -> None:
        self.boot = os.urandom(6).hex()
        self.moment = ""
        """What the station last said it was showing. It comes back on each event."""
        self._waiting: list[tuple[Ticks, str, tuple[object, ...]]] = []
        self._number = 1
        self._sent_at: Ticks | None = None

    def add(self, *event: object) -> None:
        """Only a station that has been away lets it fill, and that one sets old presses aside."""
        if len(self._waiting) < MOST_WAITING:
            self._waiting.append((ticks_ms(), self.moment, event))

    def acknowledged(self, boot: str, number: int) -> None:
        if self._waiting and (boot, number) == (self.boot, self._number):
            self._waiting.pop(0)
            self._number += 1
            self._sent_at = None

    def send_due(self) -> None:
        now = ticks_ms()
        if self._waiting and (self._sent_at is None or ticks_diff(now, self._sent_at) >= REPEAT_MS):
            made_at, moment, event = self._waiting[0]
            age = ticks_diff(now, made_at)
            send("event", self.boot, self._number, age if age >= 0 else AGES_AGO_MS, moment, *event)
            self._sent_at = now
