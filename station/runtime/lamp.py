"""The Pico's LED ring as the tray's lamp. The camera asks for it here, and the Pico answers."""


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
