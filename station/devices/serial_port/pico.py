"""The station's end of the talk with a Pico, for as long as one port stays open.

The board speaks first, so nothing is ever sent to a home-made prop or to a bare MicroPython prompt.
"""

import time
from collections.abc import Sequence
from contextlib import suppress

from rules.errors import BadInput
from station.devices.serial_port.events import PicoEvent, PicoEvents
from station.devices.serial_port.port import Port
from station.devices.serial_port.ring import LAMP, TESTING, RingLook, look_of
from station.devices.serial_port.settings import SerialSettings
from station.firmware import pins
from station.firmware.frames import PROTOCOL, checksum, frame
from station.runtime.lamp import Lamp
from station.runtime.link import Link
from station.view.model import View

SILENT_SECONDS = 3.0
RETRY_SECONDS = 1.0
TEST_SECONDS = 6.0

FLASH = "Stop the station, and run 'dicestation flash'."
NO_PARTS = "The Pico has nothing to do. Tick its parts in Settings, or list them under 'serial'."
RING_TEST = f"The whole ring should {{}} white. If not, check 5V and the data on GP{pins.RING}."
TROUBLES = {
    "keys:stuck": "A key on the Pico is stuck down. Free it, or look for a short to ground.",
    "chute:absent": "The chute's sensor does not answer. "
    f"Check 3V3, SDA on GP{pins.CHUTE_SDA} and SCL on GP{pins.CHUTE_SCL}.",
    "chute:dark": f"The chute is dark. Check its lamp on GP{pins.CHUTE_LAMP}.",
    "chute:dazzled": "The chute's sensor is dazzled. Shade it, and check that the chute is empty.",
    "chute:blocked": "A bead is still in the chute. Push the gate.",
    "badges:absent": "The badge reader does not answer. "
    f"Check 3V3 and GP{pins.BADGE_MISO} to GP{pins.BADGE_RESET}.",
}


def wrong_firmware(version: str) -> str | None:
    if version == str(PROTOCOL):
        return None
    age = "newer than this station" if version.isdecimal() and int(version) > PROTOCOL else "old"
    return f"The Pico's firmware is {age}. {FLASH}"


class Pico:
    def __init__(
        self, port: Port, link: Link, settings: SerialSettings, events: PicoEvents, lamp: Lamp
    ) -> None:
        self._port, self._link, self._settings, self._events = port, link, settings, events
        self._lamp = lamp
        self._ring_runs = False
        self.heard = False
        self._heard_at = time.monotonic()
        self._boot: str | None = None
        """That of the board, once it has greeted in a protocol that we speak."""
        self._shown = ""
        self._retry_at = self._testing_until = 0.0

    def hear(self, words: Sequence[str]) -> None:
        self.heard, self._heard_at = True, time.monotonic()
        with suppress(ValueError):  # Well spelt, but not by our firmware.
            if words[0] == "hello":
                self._greeted(words[1:])
            elif words[0] == "event":
                self._take(PicoEvent.from_words(words[1:]))

    def keep_up(self) -> None:
        """Tell the board of any change in the view, and notice if it has fallen silent."""
        if self._boot:
            view = self._link.view
            look = self._look(view)
            moment = ".".join(self._events.moment(view))
            show = frame("show", moment, look.pattern, f"{look.colour:06x}", look.thousandths)
            if show != self._shown:
                self._port.send(show)
                self._shown = show
            self._lamp.report(lit=self._ring_runs and look == LAMP)
        if time.monotonic() - self._heard_at > SILENT_SECONDS:
            self._ring_runs = False
            if self.heard:
                self._link.fault("The Pico has stopped answering. Unplug it, and plug it in again.")
            elif self._settings.parts:
                self._link.fault(f"No Dice Station firmware answers on {self._port.path}. {FLASH}")

    def _look(self, view: View) -> RingLook:
        if self._lamp.wanted and not view.off:
            return LAMP
        return TESTING if time.monotonic() < self._testing_until else look_of(view)

    def _greeted(self, words: Sequence[str]) -> None:
        version, *rest = words
        if problem := wrong_firmware(version):
            self._boot = None
            return self._link.fault(problem)
        self._boot, its_parts, *troubles = rest
        parts = self._settings.parts
        runs_our_parts = its_parts == checksum(",".join(parts))
        self._ring_runs = runs_our_parts and self._settings.ring > 0
        if self._link.take_test():
            self._testing_until = time.monotonic() + TEST_SECONDS
        self._shown = ""
        self.keep_up()
        if not parts:
            return self._link.fault(NO_PARTS)
        if not runs_our_parts:
            return self._port.send(frame("fit", *parts))
        if troubles:
            unforeseen = "The Pico reports '{}'. " + FLASH
            return self._link.fault(
                " ".join(TROUBLES.get(t, unforeseen.format(t)) for t in troubles)
            )
        ring_test = RING_TEST.format("be a steady" if self._lamp.wanted else "blink")
        return self._link.working(ring_test if self._settings.ring else "")

    def _take(self, event: PicoEvent) -> None:
        if event.boot != self._boot or time.monotonic() < self._retry_at:
            return
        # Any other error is a bug, which the loop logs. Trying again would only jam the keys.
        if isinstance(self._link.post(lambda _: self._events.take(event)).exception(), BadInput):
            # It is not on disk, so the board must keep it and offer it again.
            self._retry_at = time.monotonic() + RETRY_SECONDS
            return
        self.keep_up()  # First, so that the board's next event is stamped with the new page.
        self._port.send(frame("ack", event.boot, event.number))
