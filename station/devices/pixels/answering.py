"""From the motions of dice to answers. All of this runs in the station's loop.

A throw counts only for the question that was on show both when the die began to tumble and when it
came to rest. Faces are gathered in the order that they land, until the question has enough.
"""

from collections import Counter
from dataclasses import dataclass

from rules.answers import spelt
from rules.asks import DiceAsk
from rules.die_kinds import PERCENTILE
from rules.pieces import Group
from station.devices.pixels.protocol import OLD_GATT, Motion, Pixel
from station.play.players import Pass, Player
from station.play.turn import Turn
from station.runtime.controller import Controller

TABLE = "table"
"""The owner of a die that answers for anyone. Any other owner is a character's id."""


@dataclass
class WantedFace:
    group: Group
    kind: str
    face: int | None = None


class PixelsAnswers:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._thrown_under: dict[str, str | None] = {}
        """For each die in the middle of a throw, the question that it began under."""
        self._motions: dict[str, int] = {}
        self._question = ""
        self._wanted: list[WantedFace] = []

    def moved(self, die: Pixel, owner: str, motion: int, index: int) -> None:
        before, self._motions[die.id] = self._motions.get(die.id), motion
        turn = self._turn_on_show()
        question = turn.question_id if turn else None
        if motion == Motion.ROLLING:
            if before != Motion.ROLLING:
                self._thrown_under[die.id] = question
            return
        # Old firmware cannot tell a roll from a die put down, so it must tumble until it rests.
        if motion == Motion.HANDLED and die.gatt != OLD_GATT:
            return
        if die.id not in self._thrown_under:
            return
        thrown_under = self._thrown_under.pop(die.id)
        ask = turn.progress.question if turn else None
        if not (turn and isinstance(ask, DiceAsk)) or motion not in (Motion.ROLLED, Motion.CROOKED):
            return
        if not self._may_answer(owner, turn):
            self._controller.notify(f"{die.name} is not paired to whoever is rolling.")
        elif thrown_under != question:
            self._controller.notify(f"{die.name} was thrown before it was asked for.")
        elif motion == Motion.CROOKED or index not in die.faces:
            self._controller.notify(f"{die.name} is crooked. Throw it again.")
        else:
            self._take(die, die.faces[index], turn.question_id, ask)

    def lost(self, die: Pixel) -> None:
        """Nobody knows what a die does while it is out of reach."""
        self._thrown_under.pop(die.id, None)
        self._motions.pop(die.id, None)

    def _turn_on_show(self) -> Turn | None:
        clerk = self._controller.clerk
        on_show = not clerk.paused and self._controller.panel.show().kind == "question"
        return clerk.public_turn if on_show else None

    def _may_answer(self, owner: str, turn: Turn) -> bool:
        clerk = self._controller.clerk
        if owner not in clerk.public_sheets:
            return owner == TABLE
        return Player(clerk, Pass.of(clerk, owner)).is_asked(turn)

    def _take(self, die: Pixel, face: int, question: str, ask: DiceAsk) -> None:
        if question != self._question:
            self._question, self._wanted = question, _wanted_faces(ask)
        missing = [wanted for wanted in self._wanted if wanted.face is None]
        if place := next((wanted for wanted in missing if wanted.kind == die.kind), None):
            place.face = face
            missing.remove(place)
        if missing:
            news = f"{die.name}: {face}." if place else f"No {die.kind} is wanted."
            self._controller.notify(f"{news} Still to throw: {_in_words(missing, ask)}.")
        else:
            self._question = ""
            self._controller.answer(_answer(self._wanted, ask), "pixels", question)


def _wanted_faces(ask: DiceAsk) -> list[WantedFace]:
    return [
        WantedFace(group, kind)
        for group in ask.groups
        for _ in range(group.count)
        for kind in (
            ["d00", "d10"] if ask.die_of(group) == PERCENTILE else [ask.die_of(group).name]
        )
    ]


def _answer(wanted: list[WantedFace], ask: DiceAsk) -> str:
    landed = (each.face or 0 for each in wanted)

    def next_face(group: Group) -> int:
        if ask.die_of(group) == PERCENTILE:
            return PERCENTILE.read([str(next(landed)), str(next(landed))], 1)[0]
        return next(landed)

    return spelt([next_face(group) for _ in range(group.count)] for group in ask.groups)


def _in_words(missing: list[WantedFace], ask: DiceAsk) -> str:
    """'2d6, 1d8' or, where the groups have roles, '2 base, 1 stress'."""
    has_roles = ask.sides and len(ask.groups) > 1
    counts = Counter(f" {each.group.name}" if has_roles else each.kind for each in missing)
    return ", ".join(f"{count}{name}" for name, count in counts.items())
