"""A 128x64 SSD1306 OLED on I2C, through luma: the e-ink's picture in light, for dark rooms."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import smbus2
from luma.core.error import DeviceNotFoundError
from luma.core.interface.serial import i2c
from luma.oled.device import ssd1306
from PIL import Image

from rules.errors import BadInput
from station.devices.board import opening
from station.devices.settings import I2C_PINS, Oled
from station.runtime.link import Link
from station.screens.paper import draw_in_light

I2C_BUS = 1
NO_OPERATION = 0xE3
TEST_SECONDS = 1.5


def run(link: Link, settings: Oled) -> None:
    with _connected(settings) as wire:
        # Asked first, because luma keeps every display that it has begun to make until exit.
        wire.command(NO_OPERATION)
        oled = ssd1306(wire, rotate=settings.rotation // 90)
        oled.persist = True  # Or luma would write to the closed bus as Python exits.
        _follow(link, oled, settings)
        oled.hide()


@contextmanager
def _connected(settings: Oled) -> Iterator[Any]:
    with opening("I2C", "dtparam=i2c_arm=on", group="i2c"):
        bus = smbus2.SMBus(I2C_BUS)
    try:
        yield i2c(bus, address=settings.address)
    except (DeviceNotFoundError, OSError) as error:
        raise BadInput(
            f"Nothing answers at I2C address 0x{settings.address:X}. Check the power, "
            f"SDA (GPIO{I2C_PINS['sda']}), SCL (GPIO{I2C_PINS['scl']}) and 'address'."
        ) from error
    finally:
        bus.close()


def _follow(link: Link, oled: Any, settings: Oled) -> None:
    drawn, view = None, link.view
    showing, presses, active_at = None, view.presses, time.monotonic()
    while link.running() and not view.off:
        if link.take_test():
            oled.display(Image.new("1", oled.size, 1))
            link.rest(TEST_SECONDS)
            drawn, showing, view = None, None, link.view
        if view is not drawn:
            drawn, picture = view, draw_in_light(view, oled.size)
            if picture != showing or view.presses != presses:
                presses, active_at = view.presses, time.monotonic()
            if picture != showing:
                oled.display(picture)
                showing = picture
        # Sent even when it has not changed, which is how a pulled lead is noticed.
        idle = 0 < settings.dim_seconds <= time.monotonic() - active_at
        oled.contrast(0 if idle else settings.brightness * 255 // 100)
        link.working()
        view = link.next_view()
