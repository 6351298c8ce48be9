"""A 3x4 keypad and single buttons, all to ground against pull-ups.

Holding the keypad's `*` is the safety stop. So that a stop does not go Back first, `*` counts only
when it comes up or another key follows it.
"""

from time import sleep_us, ticks_diff, ticks_ms

from machine import Pin

from firmware import pins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.part import Part, Task

SCAN_MS = 5
STEADY_SCANS = 4
HOLD_MS = 3000
STUCK_MS = 30_000


class Keys:
    def __init__(
        self, keypad: bool, buttons: list[tuple[str, int]], on_press: "Callable[[str], None]"
    ) -> None:
        self._on_press = on_press
        self._buttons = [(key, Pin(pin, Pin.IN, Pin.PULL_UP)) for key, pin in buttons]
        rows, columns = (pins.KEYPAD_ROWS, pins.KEYPAD_COLUMNS) if keypad else ((), ())
        # Open drain, so that two keys in one column cannot short a high row to a low one.
        self._rows = [Pin(pin, Pin.OPEN_DRAIN, value=1) for pin in rows]
        self._columns = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in columns]
        self._believed: list[str] = []
        self._back_is_due = self._may_pause = False

    def run(self, part: "Part") -> "Task":
        yield SCAN_MS
        # A key that is down from the start is a short circuit or an elbow, not a press.
        held = {key: ticks_ms() for key in self._closed()}
        changing: dict[str, int] = {}
        while True:
            yield SCAN_MS
            now = ticks_ms()
            changed = self._closed() ^ set(held)
            changing = {key: changing.get(key, 0) + 1 for key in changed}
            for key in [key for key in changed if changing[key] == STEADY_SCANS]:
                del changing[key]
                if held.pop(key, None) is None:
                    held[key] = now
                    self._pressed(key)
            if "*" not in held:
                self._send_back_if_due()
            elif self._may_pause and ticks_diff(now, held["*"]) >= HOLD_MS:
                self._back_is_due = self._may_pause = False
                self._on_press("pause")
            stuck = held and max(ticks_diff(now, since) for since in held.values()) > STUCK_MS
            part.trouble = "stuck" if stuck else ""

    def _pressed(self, key: str) -> None:
        self._send_back_if_due()
        if key == "*":
            self._back_is_due = self._may_pause = True
        else:
            self._on_press("ok" if key == "#" else key)

    def _send_back_if_due(self) -> None:
        if self._back_is_due:
            self._back_is_due = False
            self._on_press("back")

    def _closed(self) -> set[str]:
        keypad = []
        for row, row_pin in enumerate(self._rows):
            row_pin.value(0)
            sleep_us(10)
            for column, column_pin in enumerate(self._columns):
                if not column_pin.value():
                    keypad.append(pins.KEYPAD_KEYS[row][column])
            row_pin.value(1)
        if len(keypad) <= 3:  # Three keys at the corners of a square close the fourth corner too.
            self._believed = keypad
        return set(self._believed + [key for key, pin in self._buttons if not pin.value()])
