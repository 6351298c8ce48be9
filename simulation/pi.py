"""A Raspberry Pi with its parts wired on: GPIO level by level, and SPI and I2C byte by byte.

    with SimulatedPi(config) as pi, Station(config, folder):
        pi.press("1")
        pi.eink.picture()

Everything above the calls to `lgpio`, `RPi.GPIO`, `spidev` and `smbus2` is the shipped code and the
real gpiozero.
"""

import errno
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any, Self
from unittest.mock import patch

from gpiozero.pins.local import LocalPiFactory
from PIL import Image

from simulation import lgpio, rpi_gpio
from simulation.epaper import Epaper
from simulation.header import Chip, Pin
from simulation.lit import Max7219Chain, Ssd1306
from station.app.config import Config
from station.devices import board
from station.devices.settings import Eink

PI_4, PI_5 = 0xC03115, 0xD04171
KEYPAD = {key: divmod(place, 3) for place, key in enumerate("123456789*0#")}


class SimulatedPi:
    def __init__(
        self, config: Config, revision: int = PI_4, chips: dict[int, str] | None = None
    ) -> None:
        """`chips` has the label of each /dev/gpiochipN. The header is the first `pinctrl-` one."""
        self._config, self._revision = config, revision
        labels = chips or {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}
        self.chips = {number: Chip(label) for number, label in labels.items()}
        self._header = min(self.chips.values(), key=lambda chip: "pinctrl-" not in chip.label)
        self.down = frozenset[str]()
        """The keys under a finger."""
        self.looks = 0
        """How often the keys have been polled."""
        self.shorts = 0
        self.unopenable: dict[str, int] = {}
        """The error of each bus that does not open: `spi0`, `spi1` or `i2c`."""
        self.hung = set[str]()
        """The buses on which a write does not return."""
        self._unplugged = threading.Event()
        self._spi_parts: dict[int | None, Callable[[bytes], None]] = {}
        self.oled = Ssd1306(config.oled.address) if config.oled else None
        if config.keypad:
            self._rows = [self.pin(pin) for pin in config.keypad.rows]
            for column, pin in enumerate(config.keypad.columns):
                self.pin(pin).reads = partial(self._column, column)
        for key, pin in (config.buttons or {}).items():
            self.pin(pin).reads = partial(self._button, key)
        if config.eink:
            self._wire_eink(config.eink)
        if config.matrix:
            self.matrix = Max7219Chain(config.matrix.modules)
            self._spi_parts[config.matrix.spi] = self.matrix.receive

    def __enter__(self) -> Self:
        self._patches = ExitStack()
        device_files = Path(self._patches.enter_context(TemporaryDirectory()))
        for number in self.chips:
            (device_files / f"gpiochip{number}").touch()
        stand_ins: tuple[AbstractContextManager[object], ...] = (
            patch.object(board, "DEVICE_FILES", device_files),
            patch("gpiozero.pins.local.get_pi_revision", return_value=self._revision),
            patch.object(LocalPiFactory, "pins", {}),
            patch.object(lgpio, "chips", self.chips),
            patch.object(rpi_gpio, "header", self._header),
            patch("smbus2.SMBus", partial(_I2c, self)),
            module("lgpio", lgpio),
            module("RPi", SimpleNamespace(GPIO=rpi_gpio)),
            module("RPi.GPIO", rpi_gpio),
            module("spidev", SimpleNamespace(SpiDev=partial(_Spi, self))),
        )
        for each in stand_ins:
            self._patches.enter_context(each)
        board.back_end.cache_clear()
        self._patches.callback(board.back_end.cache_clear)
        return self

    def __exit__(self, *error: object) -> None:
        self._unplugged.set()
        self._patches.close()

    def pin(self, number: int) -> Pin:
        return self._header.pins[number]

    def press(self, *keys: str) -> None:
        """Press these keys together and let go, for long enough however busy the computer is."""
        self.hold()
        self.hold(*keys)
        self.down = frozenset()

    def hold(self, *keys: str) -> None:
        self.down = frozenset(keys)
        self._wait_for_a_poll()
        time.sleep(self._config.gpio.debounce_ms / 1000)
        self._wait_for_a_poll()

    def _wait_for_a_poll(self) -> None:
        wanted, deadline = self.looks + 2, time.monotonic() + 30
        while self.looks < wanted:
            assert time.monotonic() < deadline, "nothing is reading the keys"
            time.sleep(0.001)

    def _button(self, key: str) -> bool | None:
        self.looks += not self._config.keypad and key == next(iter(self._config.buttons or ()))
        return False if key in self.down else None

    def _column(self, column: int) -> bool | None:
        """A keypad has no diodes: current also takes the long way round, through other keys."""
        if not self.down:
            self.looks += column == 0 and all(row.function == "output" for row in self._rows)
            return None
        driven = {row: pin.state for row, pin in enumerate(self._rows) if pin.function == "output"}
        self.looks += column == 0 and len(driven) == len(self._rows)
        closed = [KEYPAD[key] for key in self.down if key in KEYPAD]
        joined_rows, joined_columns = set[int](), {column}
        for _ in closed:
            joined_rows |= {r for r, c in closed if c in joined_columns}
            joined_columns |= {c for r, c in closed if r in joined_rows}
        levels = {bool(driven[row]) for row in joined_rows if row in driven}
        self.shorts += len(levels) > 1
        return min(levels, default=None)

    def _wire_eink(self, wiring: Eink) -> None:
        self.eink = eink = Epaper(wiring.panel)
        self.pin(wiring.rst).drives = eink.reset_pin
        self.pin(wiring.busy).reads = eink.busy_pin
        if wiring.pwr:
            eink.power(False)
            self.pin(wiring.pwr).drives = eink.power
        dc = self.pin(wiring.dc)
        self._spi_parts[wiring.spi] = lambda data: eink.receive(data, is_command=not dc.state)

    def _open(self, bus: str) -> None:
        if code := self.unopenable.get(bus):
            raise OSError(code, errno.errorcode[code])

    def _write(self, bus: str) -> None:
        while bus in self.hung and not self._unplugged.wait(0.01):
            pass


class _Spi:
    mode: int | None = None
    max_speed_hz = 0

    def __init__(self, pi: SimulatedPi) -> None:
        self._pi = pi
        self._bus: int | None = None

    def open(self, bus: int, device: int) -> None:
        assert device == 0
        self._pi._open(f"spi{bus}")
        self._bus = bus

    def writebytes2(self, data: Sequence[int]) -> None:
        assert self.mode == 0
        assert 0 < self.max_speed_hz <= 10_000_000
        self._pi._write(f"spi{self._bus}")
        self._pi._spi_parts[self._bus](bytes(data))

    def close(self) -> None:
        self._bus = None


class _I2c:
    def __init__(self, pi: SimulatedPi, bus: int) -> None:
        assert bus == 1
        pi._open("i2c")
        self._pi = pi

    def write_i2c_block_data(self, address: int, control: int, data: Sequence[int]) -> None:
        self._pi._write("i2c")
        oled = self._pi.oled
        if oled is None or address != oled.address:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        oled.receive(control, list(data))

    def close(self) -> None:
        pass


@contextmanager
def module(name: str, stand_in: Any) -> Iterator[None]:
    """Make `import name` give `stand_in`, or fail if that is None."""
    before = sys.modules.get(name)
    sys.modules[name] = stand_in
    try:
        yield
    finally:
        del sys.modules[name]
        if before is not None:
            sys.modules[name] = before


def same(picture: Image.Image, other: Image.Image) -> bool:
    """Pillow keeps a one-bit image's white as 1 or as 255, and `==` tells those apart."""
    return picture.size == other.size and picture.tobytes() == other.tobytes()
