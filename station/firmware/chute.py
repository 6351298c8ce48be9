"""The bead chute: a TCS34725 colour sensor in a black shaft, where beads come one at a time.

The board only notices that something brightened the shaft, and reports once how the light changed.
What colour that was, if any, is for the station to say.
"""

from struct import unpack
from time import ticks_diff, ticks_ms

from machine import I2C, Pin

from firmware import pins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from firmware.part import Part, Task

ADDRESS = 0x29
COMMAND = 0xA0
"""The command bit, with the address stepping on after each byte."""
ENABLE, ATIME, CONTROL, ID, STATUS = 0x00, 0x01, 0x0F, 0x12, 0x13
POWER_ON, MEASURE, VALID = 0x01, 0x02, 0x01
IDS = (0x44, 0x4D, 0x10)
GAINS = (1, 4, 16, 60)
CYCLES = 2
"""Of 2.4 ms each, to a sample. Each adds 1024 to the full scale."""
FULL_SCALE = 1024 * CYCLES
SAMPLE_MS = 5

DARKEST = 4
LEAST_CHANGE = 12
FEWEST_SAMPLES = 2
MOST_SAMPLES = 60
"""A bead that rests this long is reported without waiting for it to leave."""
CLEAR_SAMPLES = 40
"""Longer than a bounce, so that one bead is never taken for two."""
REPORTED_SAMPLES = 6
BLOCKED_MS = 15_000
NEW_LIGHT_MS = 120_000
"""A change that lasts this long is taken for the look of the empty chute from then on."""


class Chute:
    def __init__(self, on_bead: "Callable[[list[int]], None]") -> None:
        self._on_bead = on_bead
        self._gain = 1
        self._empty = [0, 0, 0]
        """Red, green and blue with nothing there, in sixteenths so that it can drift slowly."""

    def run(self, part: "Part") -> "Task":
        Pin(pins.CHUTE_LAMP, Pin.OUT, value=1)
        sda, scl = Pin(pins.CHUTE_SDA), Pin(pins.CHUTE_SCL)
        self._i2c = I2C(pins.CHUTE_I2C, sda=sda, scl=scl, freq=400_000, timeout=2000)
        while DARKEST < (clear := (yield from self._wake())) < FULL_SCALE // 2:
            yield from self._watch(part)
        part.trouble = "dazzled" if clear > DARKEST else "dark"

    def _watch(self, part: "Part") -> "Task":
        """Returns when the empty chute must be measured anew, as if it began with a bead in it."""
        darker = 0
        while darker < CLEAR_SAMPLES:
            part.trouble = ""
            yield SAMPLE_MS
            change = self._change()
            darker = darker + 1 if -sum(change) > self._threshold() else 0
            if sum(change) > self._threshold():
                if not (yield from self._follow(change, part)):
                    return
            elif not darker:
                self._empty = [self._empty[i] + change[i] for i in range(3)]

    def _wake(self) -> "Generator[int, None, int]":
        """Start measuring, at the highest gain that leaves room for a bright bead."""
        if self._i2c.readfrom_mem(ADDRESS, COMMAND | ID, 1)[0] not in IDS:
            raise OSError
        self._write(ATIME, 256 - CYCLES)
        self._write(ENABLE, POWER_ON)
        yield SAMPLE_MS
        self._write(ENABLE, POWER_ON | MEASURE)
        for setting in (3, 2, 1, 0):
            self._write(CONTROL, setting)
            yield 5 * SAMPLE_MS
            light = self._light()
            if light[0] < FULL_SCALE // 16:
                break
        self._gain = GAINS[setting]
        self._empty = [16 * value for value in light[1:]]
        return light[0]

    def _follow(self, first: list[int], part: "Part") -> "Generator[int, None, bool]":
        """Report one thing once, and wait for the chute to clear. False if it never does."""
        seen, clear, since = [first], 0, ticks_ms()
        while clear < CLEAR_SAMPLES:
            yield SAMPLE_MS
            change = self._change()
            clear = 0 if sum(change) > self._threshold() else clear + 1
            if not clear and len(seen) < MOST_SAMPLES:
                seen.append(change)
                if len(seen) == MOST_SAMPLES:
                    self._report(seen)
            lasted = ticks_diff(ticks_ms(), since)
            if lasted > NEW_LIGHT_MS:
                return False
            if lasted > BLOCKED_MS:
                part.trouble = "blocked"
        if FEWEST_SAMPLES <= len(seen) < MOST_SAMPLES:
            self._report(seen)
        return True

    def _report(self, seen: list[list[int]]) -> None:
        """A few good samples from start to end, so that two beads nose to tail show as mixed."""
        peak = max(sum(change) for change in seen)
        strong = [change for change in seen if 5 * sum(change) >= peak]
        count = min(len(strong), REPORTED_SAMPLES)
        picked = [strong[(2 * i + 1) * len(strong) // (2 * count)] for i in range(count)]
        self._on_bead([value * GAINS[-1] // self._gain for change in picked for value in change])

    def _threshold(self) -> int:
        return max(LEAST_CHANGE, sum(self._empty) // 16 // 5)

    def _change(self) -> list[int]:
        light = self._light()
        return [light[i + 1] - self._empty[i] // 16 for i in range(3)]

    def _light(self) -> tuple[int, ...]:
        """Clear, red, green and blue."""
        values = unpack("<B4H", self._i2c.readfrom_mem(ADDRESS, COMMAND | STATUS, 9))
        if not values[0] & VALID:  # It has lost its power, and its settings with it.
            raise OSError
        return values[1:]

    def _write(self, register: int, value: int) -> None:
        self._i2c.writeto_mem(ADDRESS, COMMAND | register, bytes([value]))
