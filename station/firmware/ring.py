"""A ring of WS2812 LEDs. The station picks a pattern and a colour, and the board animates it."""

from time import ticks_add, ticks_diff, ticks_ms

from machine import Pin, bitstream

from firmware import pins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.part import Part, Task

FRAME_MS = 40
CYCLE_FRAMES = 50
BLIP_FRAMES = 2
REWRITE_MS = 1000
"""The LEDs cannot be read, so they are told again in case they lost their power."""
PULSES_NS = (400, 850, 800, 450)
FULL = 1000

BLIP = ("solid", 0x00C0FF, 0)
NO_STATION = ("dot", 0xFF6000, 0)


class Ring:
    def __init__(self) -> None:
        self.look = NO_STATION
        """A pattern's name, its colour, and for an arc the thousandths that are lit.

        A solid look with an amount is a camera's lamp, which must never flash.
        """
        self.count = self.brightness = 0
        self._blip = 0

    def blip(self) -> None:
        """Answer a press at once, whether or not the station does."""
        pattern, _, amount = self.look
        if not (pattern == "solid" and amount):
            self._blip = BLIP_FRAMES

    def run(self, part: "Part") -> "Task":
        pin = Pin(pins.RING, Pin.OUT, value=0)
        shown, due, frame = None, ticks_ms(), 0
        while True:
            pattern, colour, amount = BLIP if self._blip else self.look
            self._blip = max(0, self._blip - 1)
            frame = (frame + 1) % CYCLE_FRAMES
            lit, level = self._shape(pattern, amount, frame * FULL // CYCLE_FRAMES)
            picture = colour, list(lit), level  # MicroPython does not compare ranges by value.
            if picture != shown or ticks_diff(ticks_ms(), due) > 0:
                bitstream(pin, 0, PULSES_NS, self._bytes(colour, lit, level))
                shown, due = picture, ticks_add(ticks_ms(), REWRITE_MS)
                part.trouble = ""
            yield FRAME_MS

    def _shape(self, pattern: str, amount: int, phase: int) -> tuple[range, int]:
        """Which LEDs are lit, and how brightly, `phase` thousandths into the cycle."""
        count = self.count
        if pattern == "solid":
            return range(count), FULL
        if pattern == "pulse":
            return range(count), FULL - abs(2 * phase - FULL) * 9 // 10
        if pattern == "blink":
            return range(count if phase % 500 < 250 else 0), FULL
        if pattern == "dashes":
            return range(0, count, 2), FULL
        if pattern == "arc":
            return range(max(1, count * amount // FULL)), FULL
        if pattern == "dot":
            return range(count * phase // FULL, count, count), FULL
        return range(0), 0

    def _bytes(self, colour: int, lit: range, level: int) -> bytearray:
        scale = level * self.brightness
        green_red_blue = bytes((colour >> shift & 255) * scale // 100_000 for shift in (8, 16, 0))
        data = bytearray(3 * self.count)
        for led in lit:
            data[3 * led : 3 * led + 3] = green_red_blue
        return data
