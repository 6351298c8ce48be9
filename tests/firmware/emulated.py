"""`make emulate`: a Pico's own MicroPython on an emulated RP2040, from blank flash to an outcome.

Here `machine` is real, and the fakes begin at the chip's pins and buses. It takes minutes, so its
name keeps it out of the ordinary tests.
"""

import os
import random
import select
import threading
from collections import deque
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import median

import pytest
from rp2040py.boards import BOARDS
from rp2040py.device.base_device import BaseDevice
from rp2040py.external.ws2812 import Ws2812
from rp2040py.peripherals.peripheral import BasePeripheral

from station.devices.serial_port import events, flashing, pico
from tests.bench import PIN, pick, press, station_in, until
from tests.devices.serial_cable import faults
from tests.firmware.board import BEADS, EMPTY, KEYPAD
from tests.firmware.fake.chips import ColourSensor, Reader

WATCHDOG_HERTZ = 2_000_000
PATIENCE = 300
"""The emulator runs far slower than a Pico, and the station's clock does not."""


class RingOscillator(BasePeripheral):
    """The emulator has none, so `os.urandom` would give every boot the same id."""

    PLACE, RANDOM_BIT = 0x40060, 0x1C

    def read_uint32(self, offset):
        return random.getrandbits(1) if offset == self.RANDOM_BIT else 0xFFFFFFFF


class EmulatedPico:
    def __init__(self, image, usb):
        self.device = BaseDevice(board=replace(BOARDS["pico"], image=image))
        self.chip, self._usb = self.device.mcu, usb
        self.sensor, self.reader, self.ring = ColourSensor(), Reader(), Ws2812(22)
        self.chip.peripherals[RingOscillator.PLACE] = RingOscillator(self.chip, "ROSC")
        self.ring.attach(self.chip)
        self.closed = None
        self.sampled_at = deque(maxlen=2000)
        self._wire_keypad()
        self._wire_sensor()
        self._wire_reader()
        os.set_blocking(usb, False)
        self.device.cdc.on_serial_data = self._to_host
        self.device.start_async(PATIENCE).result()
        self.running = True
        self._host = threading.Thread(target=self._from_host, daemon=True)
        self._host.start()

    def stop(self):
        self.running = False
        self._host.join()
        self.device.stop()

    @property
    def ms(self):
        return self.chip.clock.nanos / 1e6

    def wait(self, ms):
        end = self.ms + ms
        until(lambda: self.ms > end, PATIENCE)

    def press(self, keys):
        for key in keys:
            self.closed = KEYPAD[key]
            self.wait(80)
            self.closed = None
            self.wait(80)

    def drop(self, colour):
        self.sensor.coming += [BEADS[colour]] * 8 + [EMPTY] * 45
        until(lambda: not self.sensor.coming, PATIENCE)

    def _to_host(self, data):
        with suppress(BlockingIOError):
            os.write(self._usb, data)

    def _from_host(self):
        cdc = self.device.cdc

        async def give(data):
            for byte in data:
                cdc.send_serial_byte(byte)

        while self.running:
            until(lambda: cdc.tx_fifo.item_count < 256, PATIENCE)
            if select.select([self._usb], [], [], 0.05)[0]:
                self.device.simulator.call(give(os.read(self._usb, 256)))

    def _wire_keypad(self):
        gpio = self.chip.gpio

        def settle(*_):
            for column in (10, 11, 12):
                gpio[column].release_input()
            if (closed := self.closed) and gpio[closed[0]].output_enable:
                gpio[closed[1]].set_input_value(False)

        for row in (6, 7, 8, 9):
            gpio[row].add_listener(settle)

    def _wire_sensor(self):
        bus, written, to_read = self.chip.i2c[0], bytearray(), deque()

        def connect(address, reading):
            if reading:
                self.sampled_at.append(self.ms)
                lit = self.chip.gpio[26].output_value
                to_read.clear()
                to_read.extend(self.sensor.read(written[0], 9, lit))
            written.clear()
            bus.complete_connect(address == 0x29)

        def write(byte):
            written.append(byte)
            if len(written) == 2:
                self.sensor.write(written[0], written[1:])
            bus.complete_write(True)

        bus.on_connect, bus.on_write_byte = connect, write
        bus.on_read_byte = lambda _: bus.complete_read(to_read.popleft())

    def _wire_reader(self):
        bus, sent = self.chip.spi[0], bytearray()

        def transmit(byte):
            sent.append(byte)
            bus.complete_transmit(
                self.reader.exchange(bytes([sent[0], byte]))[1] if sent[1:] else 0
            )

        self.chip.gpio[17].add_listener(lambda *_: sent.clear())
        bus.on_transmit = transmit


@pytest.fixture
def emulated(cable, monkeypatch):
    image = Path(os.environ.get("MICROPYTHON_UF2", ""))
    if not image.is_file():
        pytest.fail("Set UF2 to a file from micropython.org/download/RPI_PICO.", pytrace=False)
    monkeypatch.setenv("DICESTATION_PIN", PIN)
    monkeypatch.setattr(flashing, "RESET_SECONDS", 5)
    monkeypatch.setattr(flashing, "RETURN_SECONDS", PATIENCE)
    monkeypatch.setattr(flashing, "COPY_SECONDS", 5 * PATIENCE)
    monkeypatch.setattr(pico, "SILENT_SECONDS", PATIENCE)
    emulated = EmulatedPico(image, cable.far_end)
    yield emulated
    emulated.stop()


def test_from_blank_flash_to_an_outcome(tmp_path, cable, emulated):
    def shown(condition):
        return until(lambda: condition(station.loop.view), PATIENCE)

    def in_loop(work):
        return station.loop.post(work).result()

    def begin():
        in_loop(lambda controller: controller.clerk.begin("beads.test", {"skill": 2}, referee=True))
        until(lambda: emulated.ring.pixels == [(76, 76, 76)] * 24, PATIENCE)
        emulated.wait(200)  # A key that is down when the board starts to scan is no press.

    def boot():
        return in_loop(lambda controller: controller.clerk.journal.note(events.NOTE))[0]

    flashing.flash(str(cable.path), print)
    parts = {"keypad": True, "ring": 24, "chute": True, "badges": True}
    with station_in(tmp_path / "data", serial={"port": str(cable.path), **parts}) as station:
        begin()
        emulated.press("2#")
        assert shown(lambda view: view.roll.result).tone == "failure"
        until(lambda: emulated.ring.pixels == [(76, 0, 0), (0, 0, 0)] * 12, PATIENCE)
        print("The keypad played a test, and the ring showed it.")

        in_loop(lambda controller: (press(controller, f"#*{PIN}#"), pick(controller, "Bead chute")))
        for colour in ["red"] * 6 + ["navy"] * 6:
            emulated.drop(colour)
        shown(lambda _: not faults(station))
        begin()
        emulated.drop("navy")
        emulated.drop("red")
        shown(lambda view: view.roll.result)
        assert station.loop.view.roll.thrown.groups == (("navy", "red"),)
        times = list(emulated.sampled_at)
        gaps = sorted(later - earlier for earlier, later in pairwise(times))
        print(f"The chute was taught, and read a draw. Samples came {median(gaps):.1f} ms apart,")
        print(f"and {gaps[-1]:.1f} ms at worst, in emulated time.")

        in_loop(
            lambda controller: setattr(
                controller.panel, "badge", lambda code, _: controller.notify(code)
            )
        )
        emulated.reader.present([bytes.fromhex("04A1B2C3D4E580")])
        shown(lambda view: view.notice == "04A1B2C3D4E580")
        emulated.reader.present([])
        print("A badge was read.")

        first_boot, in_chip = boot(), emulated.device.simulator.schedule_threadsafe
        in_chip(lambda: emulated.device.cdc.send_serial_byte(3))
        emulated.wait(500)
        emulated.sampled_at.clear()
        countdown = emulated.chip.watchdog.timer
        assert 7 < countdown.counter / WATCHDOG_HERTZ < 7.9
        in_chip(lambda: countdown.set(WATCHDOG_HERTZ // 10))  # The rest would take ten minutes.
        until(lambda: emulated.sampled_at, PATIENCE)
        emulated.wait(200)
        emulated.press("#")
        until(lambda: boot() != first_boot, PATIENCE)
        print("Its program was stopped, the watchdog reset it, and its keys worked again.")
    flashing.flash(str(cable.path), print)
