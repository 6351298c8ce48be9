"""The bead chute. A bead goes to the referee's lesson, or else to the draw."""

from collections.abc import Sequence

from rules.errors import BadInput
from rules.phrases import _
from station.devices.chute.colours import Colour, colour_of, learn, samples_of
from station.devices.chute.drawing import Drawing
from station.devices.chute.lesson import TITLE, Beads, ChuteLesson
from station.keypad.pages import Item
from station.runtime.controller import Controller

NOTE = "chute/colours/1"
UNTAUGHT = f"The chute does not know its colours. Teach it under Referee, {TITLE}."


class Chute:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._drawing = Drawing(controller)
        self._lesson: ChuteLesson | None = None
        taught = controller.clerk.journal.note(NOTE)
        self._colours: list[Colour] = learn(taught) if taught else []
        controller.fault("chute", None if taught else UNTAUGHT)
        controller.on_tick.append(self._drawing.tick)
        controller.panel.referee_items.append(Item(TITLE, self._open_lesson))

    def bead(self, light: Sequence[int], *, asked_now: bool) -> None:
        """`asked_now` is false if it fell before the open question was put."""
        panel, samples = self._controller.panel, samples_of(light)
        colour = colour_of(samples, self._colours)
        with self._controller.local_input():
            if (lesson := self._lesson) and samples and panel.top is lesson:
                panel.close(lesson)
                panel.open(lesson)  # A bead counts as a touch, so the menu does not lock.
                lesson.add(samples, colour)
            elif not self._colours:
                raise BadInput(UNTAUGHT)
            elif not asked_now:
                raise BadInput(_("That bead fell before this was asked, and was not counted."))
            else:
                self._drawing.add(colour, [known.name for known in self._colours])

    def _open_lesson(self) -> None:
        self._lesson = ChuteLesson(
            self._teach, self._controller.clerk.library.bags, taught=bool(self._colours)
        )
        self._controller.panel.open(self._lesson)

    def _teach(self, beads: Beads) -> None:
        colours = learn(beads)
        self._controller.clerk.journal.commit(notes={NOTE: beads})
        self._colours = colours
        self._controller.fault("chute", None)
