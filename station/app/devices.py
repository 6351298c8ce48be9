"""From configuration to running devices. A part's code is imported only if it is fitted."""

import threading
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from station.runtime.link import Device, Link

if TYPE_CHECKING:
    from station.app.config import Config

DRIVERS = {
    "keypad": "devices.buttons:run_keypad",
    "buttons": "devices.buttons:run_buttons",
    "lights": "devices.lights:run_lights",
    "buzzer": "devices.lights:run_buzzer",
    "matrix": "devices.matrix:run",
    "eink": "devices.eink:run",
    "oled": "devices.oled:run",
    "camera": "camera.device:run",
    "pulse": "devices.pulse:run",
}
"""By configuration key, in the order of starting: the keys and lights come up first."""

_importing = threading.Lock()


def fitted(config: "Config") -> list[Device]:
    devices = [
        Device(part, partial(_run, driver, config))
        for part, driver in DRIVERS.items()
        if getattr(config, part)
    ]
    if config.serial:
        devices.append(config.serial.device())
    if config.discord:
        devices.append(config.discord.device())
    return devices


def _run(driver: str, config: "Config", link: Link) -> None:
    imported(f"station.{driver}", link)(link, config)


def imported(name: str, link: Link) -> Any:
    # One at a time, since threads that import the same packages can find them half made.
    while not _importing.acquire(timeout=1):
        link.running()
    try:
        return resolve_name(name)
    finally:
        _importing.release()
