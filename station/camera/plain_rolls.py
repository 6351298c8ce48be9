"""Dice that are thrown while nothing is asked, logged as a plain roll of their formula.

A roll that is begun soon afterwards may claim the throw, and so may more dice that join it. Either
undoes the plain roll in the commit that stores its successor, so that no die counts twice.
All of this runs in the station's loop.
"""

from collections.abc import Sequence
from itertools import groupby

from rules.die_kinds import PERCENTILE, DieKind
from rules.errors import BadInput
from rules.phrases import _
from station.camera.album import Album
from station.keypad.result_page import ResultPage
from station.runtime.controller import Controller
from station.vision.kinds import TENS
from station.vision.reading import Piece
from station.vision.tray import Throw

CHANGED = _("The referee has changed that throw. Take the dice out of the tray, then throw.")


class PlainRolls:
    def __init__(self, controller: Controller, album: Album) -> None:
        self._controller, self._album = controller, album
        self._logged: dict[float, str] = {}
        """The latest plain roll's record, by the time at which its throw began."""

    def log(self, throw: Throw, jpeg: bytes) -> None:
        controller, clerk, panel = self._controller, self._controller.clerk, self._controller.panel
        # A new result would close the pages of someone who is setting a roll up on the keys.
        keys_in_use = panel.holds(panel.top) and not isinstance(panel.top, ResultPage)
        if clerk.turns or clerk.paused or keys_in_use or self.was_changed(throw.began):
            return
        photo = ""
        try:
            if throw.doubt:
                raise BadInput(throw.doubt)
            formula, answer = as_formula(throw.pieces)
            photo = self._album.keep(jpeg, "plain")
            record = clerk.plain_roll(formula, answer, photo, self._logged.get(throw.began))
        except BadInput as problem:
            self._album.take_back(photo)
            controller.notify(f"That throw was not counted: {str(problem).rstrip('.')}.")
        else:
            self._logged = {throw.began: record}
            controller.notify("")

    def claim(self, question: str, began: float | None) -> None:
        """The throw that began then lies in the tray for this question. With None, none does."""
        record = None if began is None else self._logged.get(began)
        self._controller.clerk.claims = {question: record} if record else {}

    def was_changed(self, began: float | None) -> bool:
        """Whether that throw's plain roll has been undone or corrected."""
        record = None if began is None else self._logged.get(began)
        return record in self._controller.clerk.journal.undone()


def as_formula(dice: Sequence[Piece]) -> tuple[str, str]:
    """The sum of these dice, such as `2d6+d8`, and their faces as the answer to it."""
    thrown = [(die.die or "d6", die.face) for die in dice]
    if tens := [face for kind, face in thrown if kind == TENS]:
        units = [face for kind, face in thrown if kind == "d10"]
        if not len(tens) == len(units) == 1:
            raise BadInput("a tens die needs one d10 to go with it")
        (percent,) = PERCENTILE.read([str(tens[0]), str(units[0])], 1)
        thrown = [each for each in thrown if each[0] not in (TENS, "d10")]
        thrown.append((PERCENTILE.name, percent))
    terms, answers = [], []
    thrown.sort(key=lambda each: len(DieKind.named(each[0]).faces))
    for kind, alike in groupby(thrown, key=lambda each: each[0]):
        faces = [face for _, face in alike]
        if any(face not in DieKind.named(kind).faces for face in faces):
            raise BadInput("unclear which kind of die")
        terms.append(f"{len(faces)}{kind}" if faces[1:] else kind)
        answers.append(" ".join(map(str, faces)))
    return "+".join(terms), " | ".join(answers)
