"""The configuration of the parts that are wired to the Pi. A part that is left out is not used.

Pins have their BCM numbers. The defaults fit together, so a bare heading such as `eink:` is enough
for a part that is wired the usual way. No pin can be given to two parts.
"""

import re
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    RootModel,
    ValidationInfo,
    field_validator,
)

from rules.errors import BadInput
from rules.yamlfile import Name, Settings
from station.keypad.pages import key_named

SPI_PINS = {0: {"din": 10, "clk": 11}, 1: {"din": 20, "clk": 21}}
I2C_PINS = {"sda": 2, "scl": 3}
SEVEN_BUTTONS = {"up": 4, "down": 5, "ok": 6, "back": 7, "yes": 22, "no": 23, "pause": 27}


def _bcm_number(value: Any) -> int:
    typed = re.fullmatch(r"(?:gpio|bcm)? ?([0-9]{1,2})", str(value).strip().lower())
    if typed is None or not 2 <= int(typed[1]) <= 27:
        raise ValueError("Expected a GPIO (BCM) number from 2 to 27, not a place on the header")
    return int(typed[1])


def _spelt(*names: str, **aliases: str) -> BeforeValidator:
    """Any letter case and punctuation of `names`, so that `4.2" V2` is `4.2-v2`."""

    def letters(text: object) -> str:
        return re.sub(r"[^a-z0-9]", "", str(text).lower())

    known = {letters(name): name for name in names} | aliases
    return BeforeValidator(lambda value: known.get(letters(value), value))


def with_keys_named(buttons: dict[str, int]) -> dict[str, int]:
    """Each button's pin, by the one spelling of its key."""
    try:
        named = {key_named(name): pin for name, pin in buttons.items()}
    except BadInput as problem:
        raise ValueError(str(problem)) from problem
    if len(named) < len(buttons):
        raise ValueError("A key is given twice: '#' is 'ok', and '*' is 'back'")
    return named


Pin = Annotated[int, BeforeValidator(_bcm_number)]
Buttons = Annotated[
    dict[str, Pin], AfterValidator(lambda pins: with_keys_named(pins) or SEVEN_BUTTONS)
]
"""Each key's pin. The button joins it to ground."""
Percent = Annotated[int, Field(ge=0, le=100)]
Rotation = Literal[0, 90, 180, 270]
"""Degrees by which the picture is turned clockwise."""


class Gpio(Settings):
    backend: Annotated[Literal["lgpio", "RPi.GPIO"], _spelt("lgpio", "RPi.GPIO")] = "lgpio"
    chip: int | None = Field(default=None, ge=0)
    """The N of /dev/gpiochipN. By default, the chip whose label starts with `pinctrl-`."""
    debounce_ms: int = Field(default=20, ge=1, le=200)


class Keypad(Settings):
    rows: tuple[Pin, Pin, Pin, Pin] = (4, 5, 6, 7)
    """From the top."""
    columns: tuple[Pin, Pin, Pin] = (22, 23, 27)
    """From the left."""

    @field_validator("rows", "columns", mode="before")
    @classmethod
    def _right_count(cls, pins: Any, info: ValidationInfo) -> Any:
        usual = cls.model_fields[str(info.field_name)].default
        if not isinstance(pins, list | tuple) or len(pins) != len(usual):
            raise ValueError(f"Expected {len(usual)} pins, as in {list(usual)}")
        return pins

    def pins(self) -> dict[str, int]:
        rows = {f"row{n}": pin for n, pin in enumerate(self.rows, 1)}
        return rows | {f"column{n}": pin for n, pin in enumerate(self.columns, 1)}


class UsbKeys(Settings):
    gap_ms: int = Field(default=40, ge=10, le=150)
    """Characters that come within this of each other are a badge reader's."""


class SpiPart(Settings):
    spi: Literal[0, 1]
    cs: Pin
    """The kernel drives this pin, so it must agree with `overlay`."""

    @property
    def overlay(self) -> str:
        """The line of config.txt that switches this part's bus on."""
        return f"dtoverlay=spi{self.spi}-1cs,cs0_pin={self.cs}"

    def pins(self) -> dict[str, int]:
        return SPI_PINS[self.spi] | {"cs": self.cs}


class Eink(SpiPart):
    panel: Annotated[
        Literal["4.2-v2", "2.13-v4"],
        _spelt("4.2-v2", "2.13-v4", **{"42": "4.2-v2", "213": "2.13-v4"}),
    ] = "4.2-v2"
    rotation: Rotation = 0
    spi: Literal[0, 1] = 0
    cs: Pin = 8
    dc: Pin = 25
    rst: Pin = 17
    busy: Pin = 24
    pwr: Pin | None = 18
    """None for a module that has no PWR wire."""
    partials: int = Field(default=5, ge=0, le=100)
    """How many partial refreshes may follow a full one."""
    full_every_hours: float = Field(default=24, ge=0.1, le=168)
    gap_seconds: float = Field(default=0, ge=0, le=600)
    """The least time between refreshes."""
    sleep_seconds: float = Field(default=10, ge=0, le=600)
    """How long the panel stays awake after a refresh."""
    busy_seconds: float = Field(default=10, gt=0, le=60)
    """How long a full refresh may take."""

    @property
    def size(self) -> tuple[int, int]:
        """Of the picture, the right way up."""
        wide, high = (400, 300) if self.panel == "4.2-v2" else (250, 122)
        return (high, wide) if self.rotation % 180 else (wide, high)

    def pins(self) -> dict[str, int]:
        control = {"dc": self.dc, "rst": self.rst, "busy": self.busy}
        return super().pins() | control | ({"pwr": self.pwr} if self.pwr else {})


class Matrix(SpiPart):
    spi: Literal[0, 1] = 1
    cs: Pin = 16
    modules: int = Field(default=4, ge=1, le=16)
    """How many 8x8 blocks are chained in a row."""
    module_rotation: Rotation = 270
    """How each block is turned on its board. The default suits the common four-in-one board."""
    rotation: Literal[0, 180] = 0
    brightness: Percent = 30

    @property
    def size(self) -> tuple[int, int]:
        return 8 * self.modules, 8


class Lights(Settings):
    ready: Pin | None = 13
    alert: Pin | None = 26

    def pins(self) -> dict[str, int]:
        return {name: pin for name, pin in (("ready", self.ready), ("alert", self.alert)) if pin}


class Buzzer(Settings):
    pin: Pin = 12
    mute: bool = False
    pitch: int | None = Field(default=None, ge=100, le=5000)
    """In hertz, for a passive buzzer. An active one makes its own note."""

    def pins(self) -> dict[str, int]:
        return {"pin": self.pin}


class Oled(Settings):
    address: Literal[0x3C, 0x3D] = 0x3C
    rotation: Rotation = 0
    brightness: Percent = 60
    dim_seconds: float = Field(default=300, ge=0)
    """An OLED burns in, so it dims after this long without a change. 0 means never."""

    @field_validator("address", mode="before")
    @classmethod
    def _from_hex(cls, address: Any) -> Any:
        if address not in (0x3C, 0x3D) and str(address).lower() not in ("0x3c", "0x3d"):
            raise ValueError("Expected 0x3C or 0x3D")
        return int(str(address), 0)

    def pins(self) -> dict[str, int]:
        return I2C_PINS


class Pixels(Settings):
    low_battery: int = Field(default=10, ge=0, le=100)
    """At or below this per cent, a die's battery is a fault."""


class Output(Settings):
    pin: Pin
    seconds: float = Field(default=1, ge=0.05, le=600)
    invert: bool = False
    """For a relay board that switches on when its input is low."""


class Outputs(RootModel[dict[str, Output]]):
    """By the name that jobs fire it by. A bare pin stands for an output on that pin."""

    @field_validator("root", mode="before")
    @classmethod
    def _bare_pins(cls, outputs: Any) -> Any:
        if not isinstance(outputs, dict) or not outputs:
            raise ValueError("Give each output's name and pin, as in 'door: 19'")
        return {
            str(n): o if isinstance(o, dict | Output) else {"pin": o} for n, o in outputs.items()
        }

    def pins(self) -> dict[str, int]:
        return {name: output.pin for name, output in self.root.items()}


class Pulse(Output):
    jobs: tuple[Name, ...] = ()
    """Whose success pulses it. By default, any job's."""

    @field_validator("jobs", mode="before")
    @classmethod
    def _one_or_many(cls, jobs: Any) -> Any:
        return jobs if isinstance(jobs, list | tuple) else () if jobs is None else [jobs]

    def pins(self) -> dict[str, int]:
        return {"pin": self.pin}
