"""USB number pads, and badge readers that act as keyboards, with nobody logged in.

Each is read through Linux's evdev, and taken for the station alone. Otherwise the PIN would also be
typed at the Pi's login prompt, and every key would reach a TV's browser.
"""

from __future__ import annotations  # Bookworm's InputDevice is not generic.

import errno
import os
import select
import time
from contextlib import suppress
from operator import methodcaller
from pathlib import Path

from evdev import InputDevice, ecodes

from station.devices.buttons import send_press
from station.devices.keystrokes import Badge, Keystrokes
from station.devices.settings import UsbKeys
from station.runtime.link import Link

DEVICE_FILES = Path("/dev/input")
SEARCH_SECONDS = 0.5
NAMES = {
    code: name.removeprefix("KEY_") for name, code in ecodes.ecodes.items() if name[:4] == "KEY_"
}
RELEASED, PRESSED = 0, 1
NONE_FOUND = "No USB number pad or badge reader is plugged in."
REFUSALS: dict[int | None, str] = {
    errno.EACCES: "The station may not read USB keys. Put its user in the group 'input'.",
    errno.EBUSY: "Another program has taken the USB keys. Is a second station running?",
}


def run(link: Link, settings: UsbKeys) -> None:
    keyboards = Keyboards(settings.gap_ms / 1000)
    try:
        while link.running():
            keyboards.search()
            for typed in keyboards.listen():
                if isinstance(typed, Badge):
                    link.post(methodcaller("badge", typed.code, link.name))
                else:
                    send_press(link, typed)
            if trouble := keyboards.trouble:
                link.fault(trouble)
            else:
                link.working(f"Keys or badges should answer on: {keyboards.names}.")
    finally:
        keyboards.close()


class Keyboards:
    """Those that are plugged in just now."""

    def __init__(self, gap: float) -> None:
        self._gap = gap
        self._taken: dict[Path, tuple[InputDevice[str], Keystrokes]] = {}
        self._left: dict[Path, int] = {}
        """The inode of each file that is not ours. Another device may later get the same name."""
        self._refusal: str | None = None

    @property
    def names(self) -> str:
        return ", ".join(sorted({device.name.strip() for device, _ in self._taken.values()}))

    @property
    def trouble(self) -> str | None:
        stuck = [key for _, keystrokes in self._taken.values() for key in keystrokes.stuck]
        if stuck:
            return f"Key {min(stuck)} is stuck down. Free it."
        return None if self._taken else self._refusal or NONE_FOUND

    def search(self) -> None:
        """Take any that have been plugged in."""
        self._refusal = None
        for path in DEVICE_FILES.glob("event*"):
            try:
                if path not in self._taken and self._left.get(path) != path.stat().st_ino:
                    self._take(path)
            except OSError as error:  # Any other error means that it has been pulled out again.
                self._refusal = self._refusal or REFUSALS.get(error.errno)

    def listen(self) -> list[str | Badge]:
        """Wait a moment, and return the presses and badges that are complete."""
        busy = any(keystrokes.busy for _, keystrokes in self._taken.values())
        devices = [device for device, _ in self._taken.values()]
        select.select(devices, [], [], self._gap / 5 if busy else SEARCH_SECONDS)
        typed: list[str | Badge] = []
        for path, (device, keystrokes) in list(self._taken.items()):
            now = time.monotonic()  # Before reading, so that a busy Pi cannot cut a badge in two.
            try:
                _read(device, keystrokes)
            except OSError:  # Pulled out. Half a badge goes with it.
                self._drop(path)
                continue
            if keystrokes.wants_the_login:
                self._leave(path)
            else:
                typed += keystrokes.complete(now)
        return typed

    def close(self) -> None:
        for path in list(self._taken):
            self._drop(path)

    def _take(self, path: Path) -> None:
        device = InputDevice(str(path))
        self._taken[path] = device, Keystrokes(self._gap)
        keys = set(device.capabilities(absinfo=False).get(ecodes.EV_KEY, ()))
        # A webcam's button and a TV's remote control are here too.
        if device.info.bustype != ecodes.BUS_USB or not keys & {ecodes.KEY_1, ecodes.KEY_KP1}:
            return self._leave(path)
        try:
            device.grab()
        except OSError:
            self._drop(path)
            raise

    def _leave(self, path: Path) -> None:
        self._left[path] = os.fstat(self._taken[path][0].fd).st_ino
        self._drop(path)

    def _drop(self, path: Path) -> None:
        self._taken.pop(path)[0].close()  # Closing lets go of it.


def _read(device: InputDevice[str], keystrokes: Keystrokes) -> None:
    with suppress(BlockingIOError):
        while True:
            for event in device.read():
                if (event.type, event.code) == (ecodes.EV_SYN, ecodes.SYN_DROPPED):
                    keystrokes.overflowed(event.timestamp(), time.monotonic())
                elif event.type == ecodes.EV_KEY and event.value in (PRESSED, RELEASED):
                    key, down = NAMES.get(event.code, ""), event.value == PRESSED
                    keystrokes.add(key, down, event.timestamp(), time.monotonic())
