"""The Pi's pins and buses, opened so that every failure says how to fix it.

Left alone, gpiozero falls from one back end to the next with only a warning, so the back end is
chosen here, once. Parts use its pins directly. gpiozero's devices and its default factory are not
used, since they let a pin float when they close and when Python exits.
"""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from gpiozero import Factory, Pin, PinUnknownPi
from gpiozero.pins import local

from rules.errors import BadInput
from station.devices.settings import Gpio, SpiPart

DEVICE_FILES = Path("/dev")
BOOT_CONFIG = "/boot/firmware/config.txt"
HEADER_LABEL = "pinctrl-"
PI_5_PROCESSOR = 4

_choosing = threading.Lock()


def pulled_up(number: int, gpio: Gpio) -> Pin:
    """An input that reads high until something pulls it low."""
    with _claiming(number, gpio) as pin:
        pin.input_with_pull("up")
        return pin


@contextmanager
def output(number: int, gpio: Gpio, *, off: bool = False) -> Iterator[Pin]:
    """An output that starts at the level `off`, and is left driven at it when the block ends."""
    with _claiming(number, gpio) as pin:
        pin.output_with_state(off)
    try:
        yield pin
    finally:
        pin.frequency = None
        pin.state = off


@contextmanager
def _claiming(number: int, gpio: Gpio) -> Iterator[Pin]:
    with _choosing:
        pins = back_end(gpio)
        try:
            yield pins.pin(number)
        except Exception as error:  # Each back end has errors of its own, with no common base.
            raise BadInput(_why_not(number, error)) from error


@contextmanager
def spi_bus(part: SpiPart, hertz: int) -> Iterator[Any]:
    with closing(_library("spidev", "python3-spidev").SpiDev()) as bus:
        with opening(f"SPI{part.spi}", part.overlay, group="spi"):
            bus.open(part.spi, 0)
        bus.mode, bus.max_speed_hz = 0, hertz
        yield bus


@contextmanager
def opening(bus: str, boot_line: str, group: str) -> Iterator[None]:
    """Explains the two ways in which a bus's device file fails to open."""
    try:
        yield
    except FileNotFoundError as error:
        advice = f"Add '{boot_line}' to {BOOT_CONFIG} and restart."
        raise BadInput(f"{bus} is switched off. {advice}") from error
    except PermissionError as error:
        raise BadInput(_no_permission(bus, group)) from error


@cache
def back_end(gpio: Gpio) -> Factory:
    try:
        processor = local.get_pi_revision() >> 12 & 0xF
    except PinUnknownPi as error:
        advice = "Untick this part in Settings, and use it on the web page."
        raise BadInput(f"This computer is not a Raspberry Pi. {advice}") from error
    if gpio.backend == "lgpio":
        chip = _header_chip(_library("lgpio", "python3-lgpio"), gpio.chip)
        return import_module("station.devices.lgpio_pins").factory(chip)
    if processor >= PI_5_PROCESSOR:
        raise BadInput("RPi.GPIO cannot drive a Pi 5. Under 'gpio', set 'backend: lgpio'.")
    _library("RPi.GPIO", "python3-rpi.gpio")
    return import_module("gpiozero.pins.rpigpio").RPiGPIOFactory()


def _header_chip(lgpio: Any, wanted: int | None) -> int:
    """Chip numbers move between kernels, but the label of the header's chip does not."""
    if not hasattr(lgpio, "gpiochip_open"):  # For some Pythons, pip installs an empty stand-in.
        raise BadInput(f"This copy of lgpio is empty. {_install('python3-lgpio')}")
    files = DEVICE_FILES.glob("gpiochip[0-9]*")
    numbers = sorted(int(file.name.removeprefix("gpiochip")) for file in files)
    labels = {number: _label(lgpio, number) for number in numbers}
    for number, label in labels.items():
        if label is not None and (
            label.startswith(HEADER_LABEL) if wanted is None else number == wanted
        ):
            return number
    if None in labels.values():
        raise BadInput(_no_permission("the GPIO pins", "gpio"))
    found = ", ".join(f"{number} ({label})" for number, label in labels.items()) or "none"
    missing = f"labelled '{HEADER_LABEL}'" if wanted is None else f"numbered {wanted}"
    raise BadInput(f"No GPIO chip is {missing}. Under 'gpio', set 'chip'. Found: {found}.")


def _label(lgpio: Any, chip: int) -> str | None:
    try:
        handle = lgpio.gpiochip_open(chip)
    except lgpio.error:
        return None
    try:
        return str(lgpio.gpio_get_chip_info(handle)[3])
    finally:
        lgpio.gpiochip_close(handle)


def _library(name: str, package: str) -> Any:
    try:
        return import_module(name)
    except ImportError as error:
        raise BadInput(f"{name} is not installed. {_install(package)}") from error
    except OSError as error:  # Importing lgpio makes a pipe in the current folder.
        advice = "Start the station in a folder that it may write to."
        raise BadInput(f"{name} cannot make its files in {Path.cwd()}. {advice}") from error


def _install(package: str) -> str:
    return (
        f"Run 'sudo apt install {package}', and make the virtual environment "
        "with --system-site-packages."
    )


def _no_permission(what: str, group: str) -> str:
    return f"No permission to use {what}. Run 'sudo adduser $USER {group}' and log in again."


def _why_not(pin: int, error: Exception) -> str:
    if "/dev/mem" in str(error):  # How RPi.GPIO reports a user who is not in the group.
        return _no_permission("the GPIO pins", "gpio")
    advice = "If the station is already running, stop it first."
    if pin == 7:
        advice += f" SPI0 holds this pin until 'dtoverlay=spi0-1cs' is in {BOOT_CONFIG}."
    else:
        advice += f" Otherwise look in {BOOT_CONFIG} for an overlay that holds this pin."
    return f"GPIO{pin} is not free ({error}). {advice}"
