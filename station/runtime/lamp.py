"""The tray's lamp: what the camera and the Pico's ring, each in its own thread, tell each other."""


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
