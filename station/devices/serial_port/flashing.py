"""Copying the firmware on to a Pico through mpremote. It is safe to run again at any point."""

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from rules.errors import BadInput
from station import firmware
from station.devices.serial_port.pico import wrong_firmware
from station.devices.serial_port.port import Port, Unreachable, port_path
from station.firmware.frames import unframe

RESET_SECONDS = 1.0
RETURN_SECONDS = 20.0
COPY_SECONDS = 120.0

BARE_PICO = (
    "A new Pico needs MicroPython first: hold BOOTSEL while plugging it in, and copy the UF2 file "
    "from micropython.org/download/RPI_PICO on to the drive that appears."
)
MAKE_ROOM = """
import os
names = os.listdir()
if "firmware" not in names:
    if "main.py" in names:
        os.rename("main.py", "main.py.old")
    os.mkdir("firmware")
"""


def files() -> dict[str, Path]:
    """Each file's place on the board, and its source. `main.py` is last, since it starts them."""
    folder = Path(firmware.__file__).parent
    modules = sorted(path for path in folder.glob("*.py") if path.name != "main.py")
    return {f"firmware/{path.name}": path for path in modules} | {"main.py": folder / "main.py"}


def flash(port: str, say: Callable[[str], None]) -> None:
    try:
        path = port_path(port)
    except Unreachable as problem:
        raise BadInput(f"{problem} {BARE_PICO}") from problem
    Port(path).close()  # It says why a port cannot be had, which mpremote does not.
    say(f"Resetting the Pico on {path}.")
    # Only a reset stops the watchdog, which would otherwise bite in the middle of the copying.
    _mpremote(path, RETURN_SECONDS, "reset")
    with closing(_after_reset(port)) as returned:
        path = returned.path
    say(f"Copying {len(files())} files.")
    copies = [
        word for place, source in files().items() for word in ("cp", str(source), f":{place}", "+")
    ]
    _mpremote(path, COPY_SECONDS, "exec", MAKE_ROOM, "+", *copies, "reset")
    with closing(_after_reset(port)) as returned:
        _await_greeting(returned)
    say("The firmware is on, and greets. Start the station.")


def _mpremote(path: str, seconds: float, *commands: str) -> None:
    command = [sys.executable, "-m", "mpremote", "connect", f"port:{path}", *commands]
    try:
        subprocess.run(command, capture_output=True, errors="replace", timeout=seconds, check=True)
    except subprocess.TimeoutExpired as error:
        raise BadInput(f"The Pico on {path} has hung. Plug it in afresh, and try again.") from error
    except subprocess.CalledProcessError as error:
        why = f"{error.stdout}\n{error.stderr}".strip().rpartition("\n")[-1]
        raise BadInput(f"mpremote failed on {path} ({why}). {BARE_PICO}") from error


def _after_reset(port: str) -> Port:
    """A Pico leaves the bus when it resets, and may come back under another name."""
    time.sleep(RESET_SECONDS)
    deadline = time.monotonic() + RETURN_SECONDS
    while time.monotonic() < deadline:
        with suppress(Unreachable):
            return Port(port)
        time.sleep(0.1)
    return Port(port)


def _await_greeting(port: Port) -> None:
    deadline, last_words = time.monotonic() + RETURN_SECONDS, "nothing"
    with suppress(Unreachable):  # Firmware that fails resets the board, which then leaves the bus.
        while time.monotonic() < deadline:
            for line in port.lines():
                match unframe(line):
                    case ["hello", version, *_] if not wrong_firmware(version):
                        return
                last_words = repr(line)
    raise BadInput(
        f"The files are on, but the Pico does not greet. It said {last_words}. "
        "Put MicroPython 1.25 or later on it, and try again."
    )
