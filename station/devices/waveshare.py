"""Waveshare's 4.2" V2 (SSD1683) and 2.13" V4 (SSD1680) e-ink panels, command by command.

Both controllers hold their own waveforms, and two frames of memory. A partial refresh moves only
the pixels in which those differ, so both are written every time: nothing is assumed about what
survives a sleep. No wait on BUSY is endless.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from gpiozero import Pin
from PIL import Image

from rules.errors import BadInput
from station.devices.board import output, pulled_up, spi_bus
from station.devices.settings import Eink, Gpio

SPI_HERTZ = 4_000_000
BUSY_POLL = 0.01
QUICKEST_REFRESH = 0.1
LONGEST_STEP = 3.0
"""For anything but a full refresh, which alone may take `busy_seconds`."""


class Command(IntEnum):
    GATE_LINES = 0x01
    DEEP_SLEEP = 0x10
    ENTRY_MODE = 0x11
    SOFT_RESET = 0x12
    THERMOMETER = 0x18
    ACTIVATE = 0x20
    MEMORY_USE = 0x21
    SEQUENCE = 0x22
    NEW_FRAME = 0x24
    OLD_FRAME = 0x26
    BORDER = 0x3C
    X_RANGE = 0x44
    Y_RANGE = 0x45
    X_CURSOR = 0x4E
    Y_CURSOR = 0x4F


@dataclass(frozen=True)
class Model:
    width: int
    height: int
    reset_seconds: float
    set_up: tuple[tuple[Command, bytes], ...]
    memory_use_full: bytes
    memory_use_partial: bytes


MODELS = {
    "4.2-v2": Model(400, 300, 0.1, (), b"\x40\x00", b"\x00\x00"),
    "2.13-v4": Model(
        122,
        250,
        0.02,
        ((Command.GATE_LINES, b"\xf9\x00\x00"), (Command.THERMOMETER, b"\x80")),
        b"\x00\x80",
        b"\x00\x80",
    ),
}


class NoAnswer(BadInput):
    """The pins and the bus are ours, but the panel is not behaving."""


class Absent(NoAnswer):
    """It was not ready to begin a refresh, so asking again wears nothing out."""


Waiting = Callable[[float], object]
"""Called again and again while BUSY is high, with the seconds so far."""


class Waveshare:
    def __init__(self, settings: Eink, bus: Any, pins: dict[str, Pin], waiting: Waiting) -> None:
        self._settings, self._bus, self._waiting = settings, bus, waiting
        self._dc, self._rst, self._busy = pins["dc"], pins["rst"], pins["busy"]
        self._model = model = MODELS[settings.panel]
        # The small panel's memory is upright, but it is read lying on its side.
        self._turn = (90 if model.width < model.height else 0) - settings.rotation
        native = model.width, model.height
        self.size = native[::-1] if self._turn % 180 else native
        """Of the pictures that `frame` takes."""
        self.awake = False

    def frame(self, picture: Image.Image) -> bytes:
        return picture.rotate(self._turn, expand=True).tobytes()

    def refresh(self, frame: bytes, over: bytes | None = None) -> None:
        """A partial refresh `over` the frame that is showing or, without that, a full one."""
        if not self.awake:
            self._wake()
        self._wait()
        model, full = self._model, over is None
        self._send(Command.BORDER, b"\x05" if full else b"\x80")  # White, or left alone.
        self._send(Command.MEMORY_USE, model.memory_use_full if full else model.memory_use_partial)
        for memory, content in ((Command.NEW_FRAME, frame), (Command.OLD_FRAME, over or frame)):
            self._send(Command.X_CURSOR, b"\x00")
            self._send(Command.Y_CURSOR, b"\x00\x00")
            self._send(memory, content)
        self._send(Command.SEQUENCE, b"\xf7" if full else b"\xff")
        began = time.monotonic()
        self._send(Command.ACTIVATE)
        time.sleep(BUSY_POLL)
        if not self._busy.state and time.monotonic() - began < QUICKEST_REFRESH:
            wires = self._wires("din", "clk", "cs", "dc", "busy")
            raise NoAnswer(f"The panel ignored a refresh: are {wires} connected?")
        self._wait(NoAnswer, full=full)

    def sleep(self) -> None:
        if self.awake:
            self._send(Command.DEEP_SLEEP, b"\x01")
            self.awake = False

    def _wake(self) -> None:
        """Only the reset pin ends a deep sleep, and the registers are lost."""
        model = self._model
        for level, seconds in ((1, model.reset_seconds), (0, 0.002), (1, model.reset_seconds)):
            self._rst.state = level
            time.sleep(seconds)
        self._wait()
        self._send(Command.SOFT_RESET)
        time.sleep(0.01)
        self._wait()
        for command, data in model.set_up:
            self._send(command, data)
        self._send(Command.ENTRY_MODE, b"\x03")  # Left to right, then top to bottom.
        self._send(Command.X_RANGE, bytes([0, (model.width - 1) // 8]))
        self._send(Command.Y_RANGE, b"\x00\x00" + (model.height - 1).to_bytes(2, "little"))
        self.awake = True

    def _send(self, command: Command, data: bytes = b"") -> None:
        self._dc.state = False
        self._bus.writebytes2(bytes([command]))
        if data:
            self._dc.state = True
            self._bus.writebytes2(data)

    def _wait(self, fault: type[NoAnswer] = Absent, *, full: bool = False) -> None:
        began, most = time.monotonic(), self._settings.busy_seconds
        while True:
            waited = time.monotonic() - began  # Asked first, as this thread may be held up.
            if not self._busy.state:
                return
            if waited > (most if full else min(most, LONGEST_STEP)):
                raise fault(
                    f"BUSY never fell: is GPIO{self._settings.busy} connected? "
                    f"If so, check the ribbon, the power and {self._wires('rst', 'pwr')}."
                )
            self._waiting(waited)
            time.sleep(BUSY_POLL)

    def _wires(self, *names: str) -> str:
        pins = self._settings.pins()
        return ", ".join(f"{name.upper()} (GPIO{pins[name]})" for name in names if name in pins)


@contextmanager
def waveshare(settings: Eink, gpio: Gpio, waiting: Waiting) -> Iterator[Waveshare]:
    """The panel, powered until the block ends. Then DC and RST go low, or they would feed it."""
    with ExitStack() as stack:
        dc, rst = (stack.enter_context(output(pin, gpio)) for pin in (settings.dc, settings.rst))
        # Pulled up, so that a missing panel reads as busy for ever, not as done at once.
        busy = pulled_up(settings.busy, gpio)
        bus = stack.enter_context(spi_bus(settings, SPI_HERTZ))
        if settings.pwr:
            stack.enter_context(output(settings.pwr, gpio)).state = True
        yield Waveshare(settings, bus, {"dc": dc, "rst": rst, "busy": busy}, waiting)
