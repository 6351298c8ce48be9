"""The referee's page for the chute: it tries beads, and learns their colours."""

from collections.abc import Callable, Mapping, Sequence

from station.devices.chute.colours import Light, mean
from station.view.model import Page, Row, Slot

TITLE = "Bead chute"
BEADS_OF_EACH = 6

Beads = Mapping[str, Sequence[Light]]


class ChuteLesson:
    """What was taught before stays in force until a whole lesson has succeeded."""

    def __init__(
        self, teach: Callable[[Beads], None], bags: Sequence[Sequence[str]], *, taught: bool
    ) -> None:
        """`bags` has the colours of each bag in the games. A chute knows one bag at a time."""
        self._teach = teach
        self._bags = {str(key): bag for key, bag in enumerate(bags[:9], start=1)}
        self._beads: dict[str, list[Light]] | None = None
        self._said = "Drop a bead to try it."
        if not taught and len(bags) == 1:
            self._begin(bags[0])

    def show(self) -> Page:
        if self._beads is None:
            rows = tuple(
                Row(key, f"Teach {', '.join(bag) if len(self._bags) > 1 else 'its colours'}")
                for key, bag in self._bags.items()
            )
            return Page("menu", TITLE, "Press a number   * Back", (self._said,), rows)
        wanted = self._wanted(self._beads)
        slots = tuple(
            Slot(name.capitalize(), f"{len(lights)}/{BEADS_OF_EACH}", name == wanted)
            for name, lights in self._beads.items()
        )
        text = (f"Drop {BEADS_OF_EACH} {wanted} beads, one at a time.",)
        return Page("menu", TITLE, "* Back", text, slots=slots)

    def press(self, key: str) -> bool:
        bag = self._bags.get("1" if key == "ok" else key)
        if self._beads is not None or bag is None:
            return False
        self._begin(bag)
        return True

    def add(self, samples: Sequence[Light], read_as: str | None) -> None:
        if (beads := self._beads) is None:
            self._said = f"That bead is {read_as}." if read_as else "Unsure of that bead."
            return
        beads[self._wanted(beads)].append(mean(samples))
        if not self._wanted(beads):
            self._begin(list(beads))  # If these are refused, the lesson starts again.
            self._teach(beads)
            self._beads, self._said = None, "Taught. Drop a bead to try it."

    def _begin(self, bag: Sequence[str]) -> None:
        self._beads = {name: [] for name in bag}

    @staticmethod
    def _wanted(beads: Beads) -> str:
        return next((name for name, lights in beads.items() if len(lights) < BEADS_OF_EACH), "")
