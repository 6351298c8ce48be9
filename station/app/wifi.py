"""A Pi's Wi-Fi: what it is on, and moving it to another network or to its own hotspot.

A move cuts off the phone that asked for it. So it is made in the background, once that phone has
had its reply, and the outcome is kept for when the phone is back.
"""

import re
import threading
from dataclasses import dataclass

from rules.errors import BadInput
from station.app.root_helper import RootHelper
from station.app.station import Station
from station.errors import Conflict

REPLY_SECONDS = 1.5
LONGEST_NAME = 32
PASSWORD = re.compile(r"|[ -~]{8,63}|[0-9a-fA-F]{64}")


@dataclass(frozen=True)
class Hotspot:
    name: str
    password: str

    @property
    def qr(self) -> str:
        """In the form that a phone's camera offers to join."""
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", s) for s in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;"


@dataclass(frozen=True)
class WifiState:
    network: str | None = None
    """The one that it has joined."""
    hotspot: Hotspot | None = None
    """None on a Pi that was installed without one."""
    on_hotspot: bool = False


@dataclass(frozen=True)
class NearbyNetwork:
    name: str
    signal: int
    locked: bool


class Wifi:
    """`look` and `nearby` wait for the radio, so the station's loop must not call them."""

    def __init__(self, helper: RootHelper) -> None:
        self._helper, self._busy = helper, threading.Lock()
        self.state = WifiState()
        """As it was at the last look."""
        self.moving_to: str | None = None
        self.problem: str | None = None
        """Why the last move failed."""

    def look(self) -> WifiState:
        seen = self._helper.ask("wifi")
        hotspot = seen["hotspot"] and Hotspot(**seen["hotspot"])
        self.state = WifiState(seen["network"], hotspot, seen["on_hotspot"])
        return self.state

    def nearby(self) -> list[NearbyNetwork]:
        return [NearbyNetwork(**each) for each in self._helper.ask("nearby")]

    def join(self, name: str, password: str) -> None:
        if not 0 < len(name.encode()) <= LONGEST_NAME or "\0" in name:
            raise BadInput(f"A network's name has 1 to {LONGEST_NAME} letters.")
        if not PASSWORD.fullmatch(password):
            raise BadInput("A Wi-Fi password has 8 to 63 characters, with no accents.")
        self._move(name, "join", name=name, password=password)

    def start_hotspot(self) -> None:
        if not self.state.hotspot:
            raise Conflict("This box was installed without a hotspot.")
        self._move(self.state.hotspot.name, "hotspot")

    def _move(self, to: str, task: str, **arguments: str) -> None:
        def move() -> None:
            try:
                try:
                    self._helper.ask(task, **arguments)
                finally:
                    self.look()
            except BadInput as problem:
                self.problem = str(problem)
            finally:
                self.moving_to = None
                self._busy.release()

        if not self._busy.acquire(blocking=False):
            raise Conflict(f"The box is still moving to {self.moving_to}.")
        self.moving_to, self.problem = to, None
        timer = threading.Timer(REPLY_SECONDS, move)
        timer.daemon = True
        timer.start()


def wifi_of(station: Station) -> Wifi | None:
    """None on any computer but an installed Pi, whose network is not the station's to change."""
    helper = RootHelper.of_this_service()
    return station.services.get(Wifi, lambda: Wifi(helper)) if helper else None
