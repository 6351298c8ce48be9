"""A GPIO chip's pins as the wires see them, under whichever library drives them."""

from collections.abc import Callable


class Pin:
    reads: Callable[[], bool | None] | None = None
    """Gives the level that the wire holds this pin at, or None if the wire leaves it alone."""
    drives: Callable[[bool], None] | None = None
    """Is told every level that is written."""
    holder: object = None
    """Whoever has claimed the pin from the kernel."""

    def __init__(self, pull: str | None) -> None:
        self.function, self.pull = "input", pull
        self._driven: float = False
        self.levels: list[float] = []
        """Each level that it has been driven to, without repeats. A fraction is a duty cycle."""

    @property
    def state(self) -> float | None:
        """None for an input that floats."""
        if self.function == "output":
            return self._driven
        held = self.reads() if self.reads else None
        return {"up": True, "down": False, None: None}[self.pull] if held is None else held

    def drive(self, level: float) -> None:
        self._driven, self.function = level, "output"
        if not self.levels or self.levels[-1] != level:
            self.levels.append(level)
        if self.drives:
            self.drives(bool(level))


class Chip:
    forbidden = False
    """Its device file does not open."""

    def __init__(self, label: str) -> None:
        self.label = label
        # At power-on, a Pi pulls GPIO0 to GPIO8 up and the rest down.
        self.pins = [Pin("up" if number <= 8 else "down") for number in range(28)]
