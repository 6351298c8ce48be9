"""What the controller does with a verdict: answer, ask the players to correct it, or give a hint.

All of this runs in the station's loop, and none of it looks at a picture. A verdict for any
question but the public one that is open now is dropped.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.errors import BadInput
from rules.phrases import _
from station.camera.album import Album
from station.camera.plain_rolls import CHANGED, PlainRolls
from station.errors import Conflict
from station.keypad.correct_reading import CorrectReadingPage
from station.runtime.controller import Controller
from station.store.records import Ended, is_a
from station.vision.pictures import Frame
from station.vision.sighting import NOWHERE, Correction, Sighting
from station.vision.tray import Verdict


@dataclass(frozen=True, eq=False)
class Offer:
    """A sighting on its way to being an answer."""

    question: str
    frame: Frame
    """For the preview and for corrections. A large photograph is made smaller."""
    sighting: Sighting
    source: str
    jpeg: bytes


class Verdicts:
    def __init__(
        self, controller: Controller, album: Album, learn: Callable[[Sighting, Frame], None]
    ) -> None:
        self._controller, self._album, self._learn = controller, album, learn
        self.plain_rolls = PlainRolls(controller, album)
        self.offer: Offer | None = None
        """The latest that was put to the controller."""
        self.accepted: Sighting | None = None
        """The latest that became an answer."""
        self._accepted_as: tuple[str, int, str] | None = None
        """Its roll's ticket, its place among that roll's answers, and its source."""
        self._page: CorrectReadingPage | None = None
        self._page_at_stop: CorrectReadingPage | None = None
        self._hint = ""
        self._overruling = ""
        """The referee's correction that was last looked at."""

    @property
    def correcting(self) -> CorrectReadingPage | None:
        """The page for correcting a reading, if it is on show."""
        return self._page if self._controller.panel.top is self._page else None

    @property
    def sighting(self) -> Sighting | None:
        """The latest offer's sighting, as far as it has been corrected."""
        shown = self._page or self.offer
        return shown.sighting if shown else None

    @property
    def on_show(self) -> Sighting | None:
        """The accepted sighting, while it is the latest throw or draw of the roll on show."""
        clerk = self._controller.clerk
        turn, closing = clerk.public_turn, clerk.public_closing
        if turn:
            ticket, answers = turn.play.ticket, turn.answers
        elif closing and closing.result:
            ticket, answers = closing.result.ticket, closing.result.answers
        else:
            return None
        throws = [
            (ticket, i, each.source) for i, each in enumerate(answers) if each.shape.is_chance
        ]
        return self.accepted if throws[-1:] == [self._accepted_as] else None

    def from_watcher(self, verdict: Verdict | None, jpeg: bytes) -> None:
        """Replace whatever the watcher said before. Refusals are shown in the room."""
        controller, doubt = self._controller, self._page
        if controller.clerk.paused:
            self._page_at_stop = doubt
        # A doubtful throw outlasts a safety stop, though the watcher then takes its dice for old.
        kept = doubt and doubt is self._page_at_stop and controller.panel.holds(doubt)
        if kept and not (verdict and verdict.sighting):
            return
        if self._hint and controller.view().notice == self._hint:
            controller.notify("")
        self._hint = ""
        if self._page and self.offer and self.offer.source == "camera":
            controller.panel.close(self._page)
        if verdict is None or not self._is_open(verdict.question):
            self.plain_rolls.claim("", None)
            return
        if self.plain_rolls.was_changed(verdict.claims):
            verdict = replace(verdict, sighting=None, hint=CHANGED, claims=None)
        self.plain_rolls.claim(verdict.question, verdict.claims)
        # Someone halfway through an answer must not find that their next key means another thing.
        page = controller.panel.show()
        busy = page.kind != "question" or self.correcting or any(slot.value for slot in page.slots)
        if verdict.sighting and not (busy and verdict.sighting.doubt):
            with controller.local_input():
                self.put(Offer(verdict.question, verdict.frame, verdict.sighting, "camera", jpeg))
        elif verdict.hint and not busy:
            self._hint = verdict.hint
            controller.notify(verdict.hint)

    def put(self, offer: Offer) -> None:
        if not self._is_open(offer.question):
            raise Conflict(
                _("That question is no longer open. Look at the station, and try again.")
            )
        if self._page:
            self._controller.panel.close(self._page)
        self.offer, self._page, self._accepted_as = offer, None, None
        if offer.sighting.doubt is None:
            return self._answer(offer, offer.sighting, offer.source)

        def accept(corrected: Sighting, remember: bool) -> None:
            self._answer(offer, corrected, f"{offer.source}, checked")
            if not remember:
                fixes = tuple(fix for fix in corrected.corrections if not fix.is_of_colour)
                corrected = replace(corrected, corrections=fixes, meanings={})
            if corrected.corrections or corrected.meanings:
                self._learn(corrected, offer.frame)

        self._page = CorrectReadingPage(offer.sighting, accept)
        return self._controller.panel.open(self._page)

    def correct_reading(self, question: str, key: str, source: str) -> None:
        if not (self.correcting and self.offer and self.offer.question == question):
            raise Conflict("That reading is no longer in question.")
        self._controller.press(key, source)

    def learn_from_overruling(self) -> None:
        """If the referee has changed one die of the reading on show, that is a correction too."""
        clerk, offer, read = self._controller.clerk, self.offer, self.accepted
        closing = clerk.public_closing
        record = closing.record if closing and not closing.undone else None
        if not (is_a(record, Ended) and record.replaces) or record.id == self._overruling:
            return
        self._overruling = record.id
        if not (offer and read and self._accepted_as):
            return
        ticket, place, _ = self._accepted_as
        tickets = [each.body.ticket for each in clerk.journal.earlier_versions(record)]
        answers = record.body.answers[place:] if ticket in tickets else ()
        if answers and (fix := _one_face_changed(read, answers[0].text)):
            self._learn(replace(read, corrections=(fix,), meanings={}), offer.frame)

    def _is_open(self, question: str) -> bool:
        turn = self._controller.clerk.public_turn
        return turn is not None and turn.question_id == question

    def _answer(self, offer: Offer, sighting: Sighting, source: str) -> None:
        turn = self._controller.clerk.turn_asking(offer.question, referee=False)
        photo = self._album.keep(offer.jpeg, offer.question)
        try:
            self._controller.clerk.answer(offer.question, sighting.text, source, photo=photo)
        except BadInput:
            self._album.take_back(photo)
            raise
        self.accepted, self._accepted_as = sighting, (turn.play.ticket, len(turn.answers), source)


def _one_face_changed(read: Sighting, text: str) -> Correction | None:
    """None unless the answer differs in one face, which only one die was read as."""
    before, after = Counter(read.text.split()), Counter(text.split())
    gone, come = list((before - after).elements()), list((after - before).elements())
    dice = [die for die in read.pieces if [str(die.face)] == gone]
    if len(dice) == len(come) == 1 and come[0].isdigit() and dice[0].box != NOWHERE:
        return Correction(dice[0].box, face=int(come[0]))
    return None
