"""The referee's page for the chute: it tries beads, and learns their colours."""

from collections.abc import Callable, Mapping, Sequence

from rules.pieces import BEAD_COLOURS
from station.devices.chute.colours import Light, mean
from station.view.model import Page, Row, Slot

TITLE = "Bead chute"
BEADS_OF_EACH = 6

Beads = Mapping[str, Sequence[Light]]


class ChuteLesson:
    """What was taught before stays in force until a whole lesson has succeeded."""

    def __init__(self, teach: Callable[[Beads], None], *, taught: bool) -> None:
        self._teach = teach
        self._beads: dict[str, list[Light]] | None = None
        self._said = "Drop a bead to try it."
        if not taught:
            self._begin()

    def show(self) -> Page:
        if self._beads is None:
            rows = (Row("1", "Teach its colours"),)
            return Page("menu", TITLE, "Press a number   * Back", (self._said,), rows)
        wanted = self._wanted(self._beads)
        slots = tuple(
            Slot(name.capitalize(), f"{len(lights)}/{BEADS_OF_EACH}", name == wanted)
            for name, lights in self._beads.items()
        )
        text = (f"Drop {BEADS_OF_EACH} {wanted} beads, one at a time.",)
        return Page("menu", TITLE, "* Back", text, slots=slots)

    def press(self, key: str) -> bool:
        begins = self._beads is None and key in ("1", "ok")
        if begins:
            self._begin()
        return begins

    def add(self, samples: Sequence[Light], read_as: str | None) -> None:
        if (beads := self._beads) is None:
            self._said = f"That bead is {read_as}." if read_as else "Unsure of that bead."
            return
        beads[self._wanted(beads)].append(mean(samples))
        if not self._wanted(beads):
            self._begin()  # If these are refused, the lesson starts again.
            self._teach(beads)
            self._beads, self._said = None, "Taught. Drop a bead to try it."

    def _begin(self) -> None:
        self._beads = {name: [] for name in BEAD_COLOURS}

    @staticmethod
    def _wanted(beads: Beads) -> str:
        return next((name for name, lights in beads.items() if len(lights) < BEADS_OF_EACH), "")
