"""A real station in a process of its own, to be killed. Each press leaves one journal record."""

import signal
import sys
from pathlib import Path

from station.devices.serial_port import events
from station.keypad.panel import Panel
from tests.bench import station_in

BUTTONS = {key: 6 + index for index, key in enumerate("0123456789")}

if __name__ == "__main__":
    port, data = sys.argv[1:]
    Panel.press = lambda panel, key, source: panel.clerk.edit([], key)
    events.LATE_SECONDS = 600  # However slowly a busy machine restarts this, no press is late.
    with station_in(Path(data), serial={"port": port, "buttons": BUTTONS}):
        signal.pause()
