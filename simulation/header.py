"""A GPIO chip's pins as the wires see them, under whichever library drives them."""


class Pin:
    reads = None
    """Gives the level that the wire holds this pin at, or None if the wire leaves it alone."""
    drives = None
    """Is told every level that is written."""
    holder = None
    """Whoever has claimed the pin from the kernel."""

    def __init__(self, pull):
        self.function, self.pull, self._driven = "input", pull, False
        self.levels = []
        """Each level that it has been driven to, without repeats. A fraction is a duty cycle."""

    @property
    def state(self):
        """None for an input that floats."""
        if self.function == "output":
            return self._driven
        held = self.reads() if self.reads else None
        return {"up": True, "down": False, None: None}[self.pull] if held is None else held

    def drive(self, level):
        self._driven, self.function = level, "output"
        if not self.levels or self.levels[-1] != level:
            self.levels.append(level)
        if self.drives:
            self.drives(bool(level))


class Chip:
    forbidden = False
    """Its device file does not open."""

    def __init__(self, label):
        self.label = label
        # At power-on, a Pi pulls GPIO0 to GPIO8 up and the rest down.
        self.pins = [Pin("up" if number <= 8 else "down") for number in range(28)]
