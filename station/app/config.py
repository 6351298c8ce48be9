"""A station's configuration file. Every key is optional, and an unknown one is an error."""

from pathlib import Path

from pydantic import Field, ValidationInfo, field_validator

from rules.errors import BadInput
from rules.yamlfile import Settings, YamlFile
from station.booth.settings import OptionalBooth
from station.camera.settings import OptionalCamera
from station.devices.serial_port.settings import OptionalSerial
from station.devices.settings import Hardware
from station.discord.settings import OptionalDiscord
from station.keypad.home import Shortcut
from station.sharing.settings import OptionalMqtt


class Web(Settings):
    host: str = "127.0.0.1"
    port: int = Field(default=8080, ge=0, le=65535)


class Config(Hardware):
    name: str = Field(default="station", min_length=1, max_length=40)
    serial: OptionalSerial = None
    camera: OptionalCamera = None
    booth: OptionalBooth = None
    mqtt: OptionalMqtt = None
    discord: OptionalDiscord = None
    web: Web = Web()
    menu: tuple[Shortcut, ...] = ()
    """What the first page offers. By default, every game."""
    workstation: bool = False
    """Whether the first page asks for a badge, and then lists what its wearer can do."""
    samples: bool = False
    """Whether the sample crew is aboard."""

    @field_validator("samples")
    @classmethod
    def _not_at_an_event(cls, samples: bool, info: ValidationInfo) -> bool:
        """The sample crew is in no record, so stations with it and without could not agree."""
        return samples and not info.data.get("mqtt")

    def offers(self, game: str) -> bool:
        return not self.menu or any(line.play.partition(".")[0] == game for line in self.menu)


def load_config(path: Path | None, games: Path | None = None) -> Config:
    """With no file, the virtual station. The menu may name the games in the folder `games`."""
    if path is None:
        return Config(name="Dice Station", samples=True)
    file = YamlFile.read(path)
    config = file.load(Config)
    for index, shortcut in enumerate(config.menu):
        try:
            shortcut.check(games)
        except BadInput as problem:
            raise file.error(["menu", index], problem) from problem
    if config.booth and config.workstation:
        raise file.error(["booth"], "A station is a booth or a workstation. Take one of them out.")
    for index, fault in config.booth.problems(games) if config.booth else ():
        raise file.error(["booth", "scenes", index], fault)
    return config
