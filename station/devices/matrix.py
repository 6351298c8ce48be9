"""A row of MAX7219 LED blocks, through luma. It shows each view at once."""

import time
from typing import Any

from luma.led_matrix.const import max7219 as register
from luma.led_matrix.device import max7219
from PIL import Image

from station.devices.board import spi_bus
from station.devices.settings import Matrix
from station.runtime.link import Link
from station.screens.matrix import draw, messages

SPI_HERTZ = 1_000_000
"""Far below the chip's limit, which long leads and a level shifter do not reach."""
TEST_SECONDS = 1.5
BEAT_SECONDS = 1.0
"""How long each picture stays, where a view has several."""
REMIND_SECONDS = 10.0
"""The chips cannot be read, and a glitch or a late plug blanks them, so they are set up anew."""


class _Wire:
    """What luma needs of a bus. Its own SPI class would claim two of the e-ink's pins."""

    def __init__(self, bus: Any) -> None:
        self.data = bus.writebytes2

    def cleanup(self) -> None:
        """The bus is closed by whoever opened it."""


def run(link: Link, settings: Matrix) -> None:
    with spi_bus(settings, SPI_HERTZ) as bus:
        level = settings.brightness * 255 // 100
        matrix = max7219(
            _Wire(bus),
            cascaded=settings.modules,
            rotate=settings.rotation // 90,
            block_orientation=-90 if settings.module_rotation == 270 else settings.module_rotation,
            contrast=level,
        )
        matrix.persist = True  # Or luma would write to the closed bus as Python exits.
        _follow(link, matrix, level, _expected(settings))
        matrix.clear()
        matrix.hide()


def _follow(link: Link, matrix: Any, level: int, expected: str) -> None:
    drawn, view = None, link.view
    drawn_beat, arrived_at = 0, 0.0
    remind_at = time.monotonic() + REMIND_SECONDS
    while link.running() and not view.off:
        if link.take_test():
            matrix.display(Image.new("1", matrix.size, 1))
            link.rest(TEST_SECONDS)
            drawn, view = None, link.view
        if time.monotonic() >= remind_at:
            _set_up(matrix, level)
            drawn, remind_at = None, time.monotonic() + REMIND_SECONDS
        if view is not drawn:
            arrived_at = time.monotonic()
        pictures = len(messages(view))
        beat = int((time.monotonic() - arrived_at) / BEAT_SECONDS) % pictures
        if view is not drawn or beat != drawn_beat:
            matrix.display(draw(view, matrix.size, beat))
            drawn, drawn_beat = view, beat
        link.working(expected)
        view = link.next_view(BEAT_SECONDS / 8 if pictures > 1 else BEAT_SECONDS)


def _set_up(matrix: Any, level: int) -> None:
    for setting in ([register.SCANLIMIT, 7], [register.DECODEMODE, 0], [register.DISPLAYTEST, 0]):
        matrix.data(setting * matrix.cascaded)
    matrix.contrast(level)
    matrix.show()


def _expected(settings: Matrix) -> str:
    wires = ", ".join(f"{name.upper()} (GPIO{pin})" for name, pin in settings.pins().items())
    return f"Every dot should light. If not, check 5 V, the level shifter and {wires}."
