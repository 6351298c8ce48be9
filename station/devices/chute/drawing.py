"""A draw coming down the chute, and the page that shows its beads so far.

Beads belong to the question that was open when they fell, and are on disk as soon as they are
shown. A draw is given only once the chute has been still for a moment with the right number of
beads, all of them sure: so one bead too many spoils this draw instead of joining the next.
"""

from collections.abc import Sequence
from contextlib import suppress

from rules.asks import BeadsAsk
from rules.errors import BadInput
from rules.phrases import _, any_of, joined, marked, plural
from station.errors import NotStored
from station.keypad.hints import hint_of
from station.keypad.panel import IDLE_SECONDS
from station.runtime.controller import Controller
from station.view.model import Page, Slot

SOURCE = "chute"
NOTE = "chute/draw"
STILL_SECONDS = 2.0
UNSURE = "?"


class Drawing:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        question, beads = controller.clerk.journal.note(NOTE) or ("", ())
        self._question: str = question
        self._beads: list[str] = list(beads)
        self._last_at = self._shown_at = controller.clerk.clock()
        if self._open_beads():
            self._come_to_the_front()

    def add(self, colour: str | None, taught: Sequence[str]) -> None:
        clerk, ask = self._controller.clerk, self._ask()
        if ask is None:
            raise BadInput(_("No beads are asked for, so that one was not counted."))
        if clerk.paused:
            raise BadInput(_("Play is paused, so that bead was not counted."))
        if untaught := [name for name in ask.colours if name not in taught]:
            raise BadInput(
                _(
                    "The chute has not been taught {colours}. Use the keys.",
                    colours=any_of(*map(marked, untaught)),
                )
            )
        # One more than is asked for is enough to know that there were too many.
        beads = [*self._open_beads(), colour if colour in ask.colours else UNSURE]
        self._keep(beads[: ask.pieces + 1])
        self._come_to_the_front()

    def tick(self) -> None:
        clerk, ask = self._controller.clerk, self._ask()
        still = clerk.clock() - self._last_at >= STILL_SECONDS and not clerk.paused
        if ask and still and len(self._open_beads()) >= ask.pieces:
            with suppress(NotStored), self._controller.local_input():
                self._finish(ask)
        # The panel drops an idle page, but beads that still count must never be out of sight.
        if self._open_beads() and clerk.clock() - self._shown_at > IDLE_SECONDS / 2:
            self._come_to_the_front()

    def show(self) -> Page:
        ask, beads = self._ask(), self._open_beads()
        assert ask
        values = [*beads, *[""] * (ask.pieces - len(beads))]
        slots = tuple(
            Slot(_("Bead {number}", number=i + 1), marked(v), i == len(beads))
            for i, v in enumerate(values)
        )
        hint = _("Push the gate, drop the next") if len(beads) < ask.pieces else _("Push the gate")
        return Page("question", ask.prompt, hint_of(hint, _("* Start again")), slots=slots)

    def press(self, key: str) -> bool:
        ask = self._ask()
        assert ask
        if key in ("ok", "yes"):
            if (missing := ask.pieces - len(self._open_beads())) > 0:
                raise BadInput(
                    plural(
                        "Drop {count} more bead, or press * to start again.",
                        "Drop {count} more beads, or press * to start again.",
                        missing,
                    )
                )
            self._finish(ask)
        else:
            self._start_again()
            if key not in ("back", "no"):  # The keys take over, starting with this one.
                self._controller.panel.press(key, self._controller.panel.source)
        return True

    def _finish(self, ask: BeadsAsk) -> None:
        beads, self._last_at = self._open_beads(), self._controller.clerk.clock()
        again = plural(
            "Put the {count} bead through again, or use the keys.",
            "Put the {count} beads through again, or use the keys.",
            ask.pieces,
        )
        try:
            if len(beads) > ask.pieces:
                raise BadInput(joined(" ", _("That was too many beads."), again))
            if UNSURE in beads:
                raise BadInput(
                    joined(
                        " ", _("Unsure of bead {number}.", number=beads.index(UNSURE) + 1), again
                    )
                )
            self._controller.clerk.answer(self._question, " ".join(beads), SOURCE)
        except BadInput as refusal:
            if not isinstance(refusal, NotStored):
                self._start_again()
            raise

    def _come_to_the_front(self) -> None:
        self._controller.panel.close(self)
        self._controller.panel.open(self)
        self._shown_at = self._controller.clerk.clock()

    def _start_again(self) -> None:
        self._keep([])
        self._controller.panel.close(self)

    def _keep(self, beads: list[str]) -> None:
        clerk = self._controller.clerk
        assert clerk.public_turn
        question = clerk.public_turn.question_id
        clerk.journal.commit(notes={NOTE: [question, beads]})
        self._question, self._beads, self._last_at = question, beads, clerk.clock()

    def _open_beads(self) -> list[str]:
        turn = self._controller.clerk.public_turn
        return list(self._beads) if turn and turn.question_id == self._question else []

    def _ask(self) -> BeadsAsk | None:
        turn = self._controller.clerk.public_turn
        ask = turn.progress.question if turn else None
        return ask if isinstance(ask, BeadsAsk) else None
