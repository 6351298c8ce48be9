"""The tray's lamp: what the camera and the Pico's ring, each in its own thread, tell each other."""

from weakref import WeakKeyDictionary

from station.runtime.controller import Controller
from station.runtime.link import Link


class Lamp:
    def __init__(self) -> None:
        self.wanted = False
        """Set by a camera. The ring then gives one steady light, and shows nothing else."""
        self.changes = 0
        """How often that light has come or gone. An exposure is good until the next time."""
        self._lit = False

    def report(self, *, lit: bool) -> None:
        if lit != self._lit:
            self._lit = lit
            self.changes += 1


_lamps = WeakKeyDictionary[Controller, Lamp]()


def lamp_of(link: Link) -> Lamp:
    """The one lamp of the station behind `link`. This waits for the loop."""
    return link.post(lambda controller: _lamps.setdefault(controller, Lamp())).result()
