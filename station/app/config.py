"""A station's configuration file. Every key is optional, and an unknown one is an error.

This is the one place where devices are registered. `CONTRIBUTING.md` has the recipe.
"""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from pydantic import Field, ValidationInfo, field_validator

from rules.errors import BadInput
from rules.yamlfile import Settings, YamlFile
from station.app.devices import RunBy
from station.app.look import LookSettings
from station.booth.settings import BoothSettings
from station.camera.settings import CameraSettings
from station.devices.serial_port.settings import SerialSettings
from station.devices.settings import (
    Buttons,
    Buzzer,
    Eink,
    Gpio,
    Keypad,
    Lights,
    Matrix,
    Oled,
    Outputs,
    Pixels,
    Pulse,
    UsbKeys,
)
from station.devices.wiring import refuse_shared_pins, wires
from station.discord.settings import DiscordSection
from station.keypad.shortcuts import Shortcut
from station.language.files import FOLDER, LanguageCode, check_offered
from station.sharing.settings import MqttSettings


class Web(Settings):
    host: str = "127.0.0.1"
    port: int = Field(default=8080, ge=0, le=65535)


class Config(Settings):
    name: str = Field(default="station", min_length=1, max_length=40)
    language: LanguageCode = "en"
    """Of what players and visitors see."""
    gpio: Gpio = Gpio()

    # Devices start in this order, so that the keys and lights come up first.
    keypad: Annotated[Keypad | None, RunBy("station.devices.buttons:run_keypad")] = None
    buttons: Annotated[Buttons | None, RunBy("station.devices.buttons:run_buttons")] = None
    usb_keys: Annotated[UsbKeys | None, RunBy("station.devices.usb_keys:run")] = None
    lights: Annotated[Lights | None, RunBy("station.devices.lights:run_lights")] = None
    buzzer: Annotated[Buzzer | None, RunBy("station.devices.lights:run_buzzer")] = None
    matrix: Annotated[Matrix | None, RunBy("station.devices.matrix:run")] = None
    eink: Annotated[Eink | None, RunBy("station.devices.eink:run")] = None
    oled: Annotated[Oled | None, RunBy("station.devices.oled:run")] = None
    camera: Annotated[CameraSettings | None, RunBy("station.camera.device:run")] = None
    pixels: Annotated[Pixels | None, RunBy("station.devices.pixels.device:run")] = None
    pulse: Annotated[Pulse | None, RunBy("station.devices.pulse:run")] = None
    outputs: Annotated[Outputs | None, RunBy("station.devices.pulse:run_outputs")] = None
    serial: Annotated[SerialSettings | None, RunBy("station.devices.serial_port.device:run")] = None
    discord: Annotated[DiscordSection, RunBy("station.discord.device:run")] = None
    mqtt: Annotated[MqttSettings | None, RunBy("station.sharing.device:run")] = None

    booth: BoothSettings | None = None
    web: Web = Web()
    look: LookSettings = LookSettings()
    menu: tuple[Shortcut, ...] = ()
    """What the first page offers. By default, every game."""
    workstation: bool = False
    """Whether the first page asks for a badge, and then lists what its wearer can do."""
    just_throw: bool = False
    """Whether dice that land under any camera while nothing is asked are logged as a plain roll."""
    quick_keys: bool = False
    """Whether the keys leave out each press that would only confirm."""
    samples: bool = False
    """Whether the sample crew is aboard."""

    @field_validator("*", mode="before")
    @classmethod
    def _bare_heading(cls, section: object, info: ValidationInfo) -> object:
        """`eink:` or `eink: true` asks for an optional section's defaults. `false` omits it."""
        if cls.model_fields[str(info.field_name)].default is not None:
            return section
        return {} if section is None or section is True else None if section is False else section

    @field_validator("*")
    @classmethod
    def _no_pin_twice(cls, section: object, info: ValidationInfo) -> object:
        # Checked section by section, so that the error points at the line of one of the two.
        refuse_shared_pins({**info.data, str(info.field_name): section})
        return section

    @field_validator("samples")
    @classmethod
    def _not_at_an_event(cls, samples: bool, info: ValidationInfo) -> bool:
        """The sample crew is in no record, so stations with it and without could not agree."""
        return samples and not info.data.get("mqtt")

    def pins(self) -> dict[int, str]:
        """Every pin that has a wire, with its purpose, such as `{24: "eink.busy"}`."""
        return dict(sorted(wires(dict(self))))

    def offers(self, game: str) -> bool:
        return not self.menu or any(line.game == game for line in self.menu)


def virtual_station() -> str:
    """The configuration of a station that has been given none."""
    pixels = "pixels:\n" if find_spec("bleak") else ""  # Installing the extra is enough.
    return f"name: Dice Station\nsamples: true\njust_throw: true\n{pixels}"


def load_config(path: Path | None, games: Path | None = None) -> Config:
    """With no file, the virtual station. The menu may name the games in the folder `games`."""
    return config_in(YamlFile.read(path) if path else YamlFile("", virtual_station()), games)


def config_in(file: YamlFile, games: Path | None) -> Config:
    config = file.load(Config)
    for index, shortcut in enumerate(config.menu):
        try:
            shortcut.check(games)
        except BadInput as problem:
            raise file.error(["menu", index], problem) from problem
    try:
        if games:
            check_offered(config.language, games.parent / FOLDER)
    except BadInput as problem:
        raise file.error(["language"], problem) from problem
    if config.booth and config.workstation:
        raise file.error(["booth"], "A station is a booth or a workstation. Take one of them out.")
    for index, fault in config.booth.problems(games) if config.booth else ():
        raise file.error(["booth", "scenes", index], fault)
    return config
