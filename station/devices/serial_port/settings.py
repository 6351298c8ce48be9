"""The `serial` section of the configuration: the port, and what is wired to the Pico on it."""

from typing import Self

from pydantic import Field, field_validator, model_validator

from rules.yamlfile import Settings
from station.devices.settings import with_keys_named
from station.firmware import pins

AUTO = "auto"


class SerialSettings(Settings):
    port: str = Field(AUTO, min_length=1)
    baud: int = Field(115200, ge=300, le=4_000_000)
    """Only a prop behind a USB-to-serial chip minds this."""
    keypad: bool = False
    buttons: dict[str, int] = {}  # noqa: RUF012 - pydantic copies defaults
    """The GP number of each key's own button."""
    ring: int = Field(0, ge=0, le=60)
    """How many LEDs it has."""
    ring_brightness: int = Field(30, ge=1, le=100)
    """In per cent. At 100, each white LED draws 60 mA."""
    chute: bool = False
    badges: bool = False

    @property
    def parts(self) -> list[str]:
        """What the Pico is told to run. With none, the far end may be any prop."""
        parts = [name for name in ("keypad", "chute", "badges") if getattr(self, name)]
        parts += [f"button:{key}:{pin}" for key, pin in self.buttons.items()]
        return [*parts, f"ring:{self.ring}:{self.ring_brightness}"] if self.ring else parts

    @field_validator("port", mode="before")
    @classmethod
    def _auto_if_blank(cls, port: object) -> object:
        return AUTO if port is None or str(port).lower() == AUTO else port

    @field_validator("buttons", mode="before")
    @classmethod
    def _name_keys(cls, buttons: object) -> object:
        if not isinstance(buttons, dict):
            return buttons or {}
        return with_keys_named({str(name): pin for name, pin in buttons.items()})

    @model_validator(mode="after")
    def _one_part_to_a_pin(self) -> Self:
        keypad = pins.KEYPAD_ROWS + pins.KEYPAD_COLUMNS if self.keypad else ()
        users = dict.fromkeys(keypad, "the keypad")
        for key, pin in self.buttons.items():
            if pin in users or pin not in pins.BUTTONS:
                taken = {*keypad, *self.buttons.values()}
                free = ", ".join(str(pin) for pin in pins.BUTTONS if pin not in taken) or "none"
                why = f"{users[pin]} is there" if pin in users else "it is not a pin for buttons"
                raise ValueError(f"The button '{key}' cannot go on GP{pin}: {why}. Free: {free}")
            users[pin] = f"the button '{key}'"
        return self
