"""The camera's part of the referee's menu: teaching, counting a bag, and settling on the light."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from station.camera.lessons import Learnt
from station.keypad.correct_reading import spots
from station.keypad.pages import Item, Menu
from station.keypad.panel import Panel
from station.view.model import Page

if TYPE_CHECKING:
    from station.camera.service import CameraService


def camera_item(panel: Panel, camera: "CameraService") -> Item:
    def task(
        label: str, instruction: str, work: Callable[[], Learnt], *, undo: bool = True
    ) -> Item:
        take_back = camera.lesson_store.undo if undo else None
        return Item(
            label, lambda: panel.open(TaskPage(panel, camera, label, instruction, work, take_back))
        )

    def readjust() -> None:
        camera.readjust.set()
        panel.go_home()

    def lessons() -> list[Item]:
        offered = camera.offered_lessons().items()
        return [
            task(each.label, each.instruction, partial(camera.teach, name))
            for name, each in offered
        ]

    items = [
        Item("Teach", lambda: panel.open(Menu("Teach the camera", lessons()))),
        task("Count a bag", "Empty the bag into the tray.", camera.count_bag, undo=False),
        Item("Adjust to the light", readjust),
        task("Forget all lessons", "The tray's area goes too.", camera.lesson_store.forget),
    ]
    return Item("Camera", lambda: panel.open(Menu("Camera", items)))


class TaskPage:
    """Says what to lay in the tray, has the work done on `ok`, and shows what was seen."""

    def __init__(
        self,
        panel: Panel,
        camera: "CameraService",
        title: str,
        instruction: str,
        work: Callable[[], Learnt],
        undo: Callable[[], Learnt] | None,
    ) -> None:
        self._panel, self._later = panel, camera.later
        self._title, self._instruction = title, instruction
        self._work, self._undo = work, undo
        self._busy = False
        self._result: Learnt | str = ""

    def show(self) -> Page:
        result = self._result
        if self._busy:
            return Page("menu", self._title, "* Back", ("One moment…",))
        if isinstance(result, str):
            return Page("menu", self._title, "# Go ahead   * Back", (result or self._instruction,))
        tray = spots((piece, str(piece.face or piece.colour), False) for piece in result.pieces)
        hint = "# Done   0 Undo" if self._undo else "# Done"
        return Page("menu", self._title, hint, (result.message,), spots=tray)

    def press(self, key: str) -> bool:
        done = isinstance(self._result, Learnt)
        if self._busy:
            return False
        if key in ("ok", "yes") and done:
            self._panel.close(self)
        elif key in ("ok", "yes"):
            self._start(self._work)
        elif key == "0" and done and self._undo:
            undo, self._undo = self._undo, None
            self._start(undo)
        else:
            return False
        return True

    def _start(self, work: Callable[[], Learnt]) -> None:
        self._busy = True
        self._later(work, self._finish)

    def _finish(self, result: Learnt | str) -> None:
        self._busy, self._result = False, result
