"""Tell systemd that the station is up, alive or stopping. Outside a service this does nothing.

The watchdog is petted from the loop's own tick, so a stuck loop is restarted. A stuck camera or
display is not: it shows as a fault, and play goes on.
"""

import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

from station.app.station import Station
from station.app.switch_off_menu import switch_off_item
from station.runtime.controller import Controller
from station.view.model import View

CARD_PROBLEM = "DICESTATION_CARD_PROBLEM"
"""Set by the service's launcher when it had to pass over a file on the boot partition."""
SWITCH_OFF = "DICESTATION_SWITCH_OFF"
"""Set by the service, to the file that asks for the Pi to be shut down."""


def keep_watch(station: Station) -> None:
    """Call this once the station has been entered."""
    if not (address := os.environ.get("NOTIFY_SOCKET")):
        return

    def start(controller: Controller) -> None:
        controller.fault("card", os.environ.get(CARD_PROBLEM) or None)
        if request := os.environ.get(SWITCH_OFF):
            controller.panel.referee_items.append(switch_off_item(controller.panel, Path(request)))
        controller.on_tick.append(lambda: _notify(address, "WATCHDOG=1"))
        station.loop.listeners.append(stop_when_off)
        _notify(address, "READY=1")

    def stop_when_off(view: View) -> None:
        if view.off:
            _notify(address, "STOPPING=1")

    station.loop.post(start)


def _notify(address: str, message: str) -> None:
    if sys.platform != "linux":
        return
    # A message that cannot go at once is dropped, since play must never wait for systemd.
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
        abstract = address.startswith("@")
        link.setblocking(False)
        link.sendto(message.encode(), f"\0{address[1:]}" if abstract else address)
