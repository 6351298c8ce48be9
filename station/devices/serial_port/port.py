"""Finding and opening the port, and cutting what arrives into lines.

Whatever goes wrong is raised as `Unreachable`, in words that say how to mend it.
"""

import errno
import re
import sys
from contextlib import suppress

import serial
from serial.tools.list_ports import comports

from rules.errors import BadInput
from station.devices.serial_port.settings import AUTO

if sys.platform == "win32":
    from serial import SerialException as SettingsRefused
else:  # pyserial lets this one through.
    from termios import error as SettingsRefused

PICO_USB_ID = (0x2E8A, 0x0005)
LONGEST_LINE = 600
READ_SECONDS = 0.5
WRITE_SECONDS = 0.5


class Unreachable(BadInput):
    pass


def port_path(port: str) -> str:
    """The configured port or, for `auto`, that of the one Pico that runs MicroPython."""
    if port != AUTO:
        return port
    picos = sorted(found.device for found in comports() if (found.vid, found.pid) == PICO_USB_ID)
    if not picos:
        raise Unreachable("No Pico found. Plug it in with a data cable, not a charging one.")
    if len(picos) > 1:
        raise Unreachable(f"Several Picos found. Name one as the port: {', '.join(picos)}.")
    return picos[0]


class Port:
    """Opening it discards whatever was sent while nobody listened."""

    def __init__(self, port: str, baud: int = 115200) -> None:
        self.path = port_path(port)
        self._unfinished = b""
        self._woken = False
        try:
            self._serial = serial.Serial(
                self.path, baud, timeout=READ_SECONDS, write_timeout=WRITE_SECONDS, exclusive=True
            )
        except (OSError, SettingsRefused) as error:
            raise Unreachable(_how_to_mend(self.path, error)) from error

    def close(self) -> None:
        self._serial.close()

    def stop_waiting(self) -> None:
        """Make `lines` return now. Any thread may call this, even as the port is closed."""
        if not self._woken:  # pyserial wakes through a pipe, which must never fill.
            self._woken = True
            with suppress(OSError, TypeError):
                self._serial.cancel_read()

    def lines(self) -> list[str]:
        """The lines that have arrived, after a short wait if there are none."""
        try:
            arrived = self._serial.read(self._serial.in_waiting or 1)
        except OSError as error:
            raise self._unplugged() from error
        self._woken = False
        *lines, unfinished = re.split(rb"[\r\n]", self._unfinished + arrived)
        # Enough of an over-long line is kept to know it for one when its end comes.
        self._unfinished = unfinished[: LONGEST_LINE + 1]
        return [line.decode(errors="replace") for line in lines if 0 < len(line) <= LONGEST_LINE]

    def send(self, line: str) -> None:
        """A far end that is not reading loses the line, and cannot hold the station up."""
        try:
            with suppress(serial.SerialTimeoutException):
                self._serial.write(f"{line}\r\n".encode())
        except OSError as error:
            raise self._unplugged() from error

    def _unplugged(self) -> Unreachable:
        return Unreachable(f"{self.path} was unplugged. Plug it in again.")


def _how_to_mend(path: str, error: Exception) -> str:
    match getattr(error, "errno", None):
        case errno.ENOENT | errno.ENODEV | errno.ENXIO:
            return f"{path} is not there. Plug it in, or mend the port's name."
        case errno.EACCES | errno.EPERM:
            return f"No permission for {path}. Run 'sudo adduser $USER dialout', and log in again."
        case errno.EAGAIN | errno.EBUSY:
            return f"{path} is in use. Stop the station or program that has it open."
    return f"{path} does not work as a serial port. Mend the port's name, or plug it in again."
