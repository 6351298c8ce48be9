"""Linux's input devices, under the real evdev library.

Each device's file is a named pipe that carries the kernel's own event records. Only the ioctls,
and the errors of a device that has gone or may not be read, are stood in for.
"""

import errno
import os
import struct
import time
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any, Self
from unittest.mock import patch

from evdev import _input, ecodes  # type: ignore[attr-defined]

from station.devices import usb_keys

RECORD = struct.Struct("llHHi")
"""struct input_event: seconds, microseconds, type, code and value."""
ANY_KEY = range(ecodes.KEY_ESC, ecodes.KEY_COMPOSE)


class UsbKeyboard:
    def __init__(self, path: Path, name: str, bus: int, keys: Iterable[int]) -> None:
        self.path, self.name, self.bus, self.keys = path, name, bus, list(keys)
        self.plugged_in = True
        self.grabbed_by: int | None = None
        self._clock = time.time()
        os.mkfifo(path.with_name("new"))
        self.pipe = os.open(path.with_name("new"), os.O_RDWR)

    def type(self, *keys: str, every: float = 0.2) -> None:
        """Keys by Linux's names, such as KP1. They are stamped `every` apart, and sent at once."""
        self.send(*((key, value) for key in keys for value in (1, 0)), every=every / 2)

    def send(self, *strokes: tuple[str, int], every: float = 0.1) -> None:
        """A value is 1 for down, 0 for up, and 2 for a repeat. LOST is a queue that overflowed."""
        records = b""
        self._clock += 1
        for key, value in strokes:
            self._clock += every
            stamp = divmod(round(self._clock * 1e6), 10**6)
            if key == "LOST":
                records += RECORD.pack(*stamp, ecodes.EV_SYN, ecodes.SYN_DROPPED, 0)
                continue
            records += RECORD.pack(*stamp, ecodes.EV_MSC, ecodes.MSC_SCAN, 0x70059)
            records += RECORD.pack(*stamp, ecodes.EV_KEY, ecodes.ecodes[f"KEY_{key}"], value)
            records += RECORD.pack(*stamp, ecodes.EV_SYN, ecodes.SYN_REPORT, 0)
        os.write(self.pipe, records)

    def unplug(self) -> None:
        self.plugged_in = False
        self.path.unlink()
        self.send(("RESERVED", 0))  # The kernel wakes whoever is waiting.


class UsbPorts:
    def __init__(self) -> None:
        self.permitted = True
        self._by_inode: dict[int, UsbKeyboard] = {}

    def __enter__(self) -> Self:
        self._patches = ExitStack()
        self._folder = Path(self._patches.enter_context(TemporaryDirectory()))
        files = SimpleNamespace(**{**vars(os), "open": self._open, "close": self._close})
        read_many = _input.device_read_many
        kernel = patch.multiple(
            _input,
            ioctl_devinfo=self._describe,
            ioctl_capabilities=lambda fd: {ecodes.EV_KEY: self._at(fd).keys},
            ioctl_EVIOCGVERSION=lambda fd: 0x10001,
            ioctl_EVIOCGEFFECTS=lambda fd: 0,
            ioctl_EVIOCGRAB=self._grab,
            device_read_many=lambda fd: self._at(fd) and read_many(fd),
        )
        self._patches.enter_context(kernel)
        self._patches.enter_context(patch("evdev.device.os", files))
        self._patches.enter_context(patch.object(usb_keys, "DEVICE_FILES", self._folder))
        return self

    def __exit__(self, *error: object) -> None:
        self._patches.close()
        for keyboard in self._by_inode.values():
            os.close(keyboard.pipe)

    def plug(
        self, name: str, bus: int = ecodes.BUS_USB, keys: Iterable[int] = ANY_KEY
    ) -> UsbKeyboard:
        """As in Linux, it gets the lowest number that is free."""
        paths = (self._folder / f"event{number}" for number in range(32))
        keyboard = UsbKeyboard(next(path for path in paths if not path.exists()), name, bus, keys)
        self._by_inode[os.fstat(keyboard.pipe).st_ino] = keyboard
        keyboard.path.with_name("new").rename(keyboard.path)
        return keyboard

    def _at(self, fd: int) -> UsbKeyboard:
        keyboard = self._by_inode[os.fstat(fd).st_ino]
        if not keyboard.plugged_in:
            raise OSError(errno.ENODEV, "No such device")
        return keyboard

    def _open(self, path: str, flags: int) -> int:
        if not self.permitted:
            raise OSError(errno.EACCES, "Permission denied")
        return os.open(path, flags)

    def _close(self, fd: int) -> None:
        keyboard = self._by_inode[os.fstat(fd).st_ino]
        if keyboard.grabbed_by == fd:
            keyboard.grabbed_by = None
        os.close(fd)

    def _describe(self, fd: int) -> tuple[Any, ...]:
        return self._at(fd).bus, 0xFFFF, 0x35, 0x110, self._at(fd).name, "usb-1/input0", ""

    def _grab(self, fd: int, wanted: int) -> None:
        keyboard = self._at(fd)
        if wanted and keyboard.grabbed_by is not None:
            raise OSError(errno.EBUSY, "Device or resource busy")
        keyboard.grabbed_by = fd if wanted else None
