"""The bead chute as the desk sees it. A bead goes to the referee's lesson, or else to the draw."""

from collections.abc import Sequence

from rules.errors import BadInput
from station.devices.chute.colours import Colour, colour_of, learn, samples_of
from station.devices.chute.drawing import Drawing
from station.devices.chute.lesson import TITLE, Beads, Lesson
from station.keypad.pages import Item
from station.runtime.controller import Desk

NOTE = "chute/colours/1"
UNTAUGHT = f"The chute does not know its colours. Teach it under Referee, {TITLE}."


class Chute:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._drawing = Drawing(desk)
        self._lesson: Lesson | None = None
        taught = desk.clerk.journal.note(NOTE)
        self._colours: list[Colour] = learn(taught) if taught else []
        desk.fault("chute", None if taught else UNTAUGHT)
        desk.on_tick.append(self._drawing.tick)
        desk.panel.staff_items.append(Item(TITLE, self._open_lesson))

    def bead(self, light: Sequence[int], *, asked_now: bool) -> None:
        """`asked_now` is false if it fell before the open question was put."""
        panel, samples = self._desk.panel, samples_of(light)
        colour = colour_of(samples, self._colours)
        with self._desk.in_the_room():
            if (lesson := self._lesson) and samples and panel.show() == lesson.show():
                panel.close(lesson)
                panel.open(lesson)  # A bead counts as a touch, so the menu does not lock.
                lesson.add(samples, colour)
            elif not self._colours:
                raise BadInput(UNTAUGHT)
            elif not asked_now:
                raise BadInput("That bead fell before this was asked, and was not counted.")
            else:
                self._drawing.add(colour)

    def _open_lesson(self) -> None:
        self._lesson = Lesson(self._teach, taught=bool(self._colours))
        self._desk.panel.open(self._lesson)

    def _teach(self, beads: Beads) -> None:
        colours = learn(beads)
        self._desk.clerk.journal.commit(notes={NOTE: beads})
        self._colours = colours
        self._desk.fault("chute", None)
