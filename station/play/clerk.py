"""The clerk: the only writer. It checks an input, commits it, and only then changes its state.

So a refused input changes nothing, and nothing can be shown that is not on disk. One procedure
is open at the table, and one more may be open behind the referee's screen, where it can neither
block the table nor be noticed from it.
"""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.effects import OWED, Effect, Sheets
from rules.errors import BadInput
from rules.library import GameLibrary
from rules.play import Play
from station.errors import Conflict, NeedsReferee
from station.play.locations import check_here
from station.play.owed import Owed, clock_face, owed_rolls
from station.play.timers import Timers
from station.play.turn import Closing, Turn, begun, new_ticket, not_resumed, resumed
from station.store.fold import Fold
from station.store.journal import Journal
from station.store.records import Abandoned, AnyRecord, Edited, Ended, Record, Voided, is_a
from station.store.steps import Closed, Step, Withdrawn

EVENT = "event/now"
"""The sheet that holds what is true of the whole event, such as a safety stop."""


class Clerk:
    def __init__(
        self,
        journal: Journal,
        library: GameLibrary,
        *,
        samples: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.journal = journal
        self.clock = clock
        self._samples = samples
        self.use(library)
        self._timers = Timers(journal, clock)
        self.turns: dict[bool, Turn] = {}
        """The open procedures, by whether they are hidden."""
        self.closings: dict[bool, Closing] = {}
        """How the last procedures closed, by whether they were hidden."""
        for hidden in (False, True):
            self._resume(journal.latest_steps(hidden))
        self.tick()

    @property
    def sheets(self) -> Sheets:
        return self._fold.sheets

    @property
    def public_turn(self) -> Turn | None:
        return self.turns.get(False)

    @property
    def public_closing(self) -> Closing | None:
        return self.closings.get(False)

    @property
    def moment(self) -> object:
        """A value that changes whenever the table comes to another question or result."""
        turn, closing = self.public_turn, self.public_closing
        return turn.question_id if turn else closing and (closing.record.id, closing.undone)

    @property
    def paused(self) -> bool:
        return bool(self.sheets.get(EVENT, {}).get("paused"))

    def owed(self) -> list[Owed]:
        """The rolls that can be taken here: all but the jobs whose time another station counts."""
        rolls = owed_rolls(self.sheets, self._timers.served)
        return [owed for owed in rolls if not owed.seconds or owed.station == self.journal.station]

    def use(self, library: GameLibrary) -> None:
        """Play new procedures under these rules. Open ones keep theirs, and so does a bad edit."""
        self.starting_sheets = library.starting_sheets(samples=self._samples)
        self._fold = Fold(self.journal, self.starting_sheets)
        self.library = library

    def tick(self) -> None:
        running = (owed.id for owed in self.owed() if owed.left and not owed.paused)
        self._timers.run(set() if self.paused else set(running))

    def begin(
        self, procedure: str, given: Mapping[str, Any], *, referee: bool, hidden: bool = False
    ) -> None:
        self._check_free(referee, hidden)
        play = self._play(procedure, given, referee)
        if not referee:
            check_here(play.given.values(), self.sheets, self.journal.station)
        self._open(play, hidden, cause=None)

    def take(self, owed_id: str, *, referee: bool) -> None:
        """Begin an owed roll. The referee may do so before its time is served."""
        owed = next((o for o in self.owed() if o.id == owed_id and (referee or not o.hidden)), None)
        if owed is None:
            raise Conflict("That roll is no longer owed.")
        self._check_free(referee, owed.hidden)
        if owed.left and not referee:
            raise Conflict(f"Not yet: {clock_face(owed.left)} to go.")
        fields = self.sheets[owed.id]
        play = self._play(fields["procedure"], fields["given"], referee)
        self._open(play.settling(owed.id), owed.hidden, fields["cause"])

    def answer(
        self, question: str, text: str, source: str, *, referee: bool = False, photo: str = ""
    ) -> None:
        before = self.turn_asking(question, referee=referee)
        self._check_playing(referee)
        turn = before.answering(text, self.sheets, source, photo)
        self._advance(turn, [turn.answered(before)])

    def withdraw(self, question: str, reason: str = "") -> None:
        """The referee takes back the answer before this question. The journal keeps both."""
        turn = self.turn_asking(question, referee=True).withdrawing(self.sheets)
        self._advance(turn, [Step(turn.hidden, Withdrawn(reason=reason))])

    def abandon(self, question: str, reason: str = "", *, referee: bool) -> None:
        turn = self.turn_asking(question, referee=referee)
        if turn.has_thrown and not referee:
            raise NeedsReferee("After a throw, only the referee can call it off.")
        self._close(self.journal.draft(turn.abandoned(reason)))

    def undo(self, record_id: str, reason: str = "") -> None:
        """Take a record, and the rolls that it caused, out of the fold. It stays in the journal."""
        self.accept([self._void(self.journal.record(record_id), reason)])

    def amend(self, turn: Turn, steps: Sequence[Step], replacing: AnyRecord | None) -> None:
        """Store a turn that the referee has corrected or forced, and void what it replaces."""
        if replacing is None:
            self._advance(turn, steps)
            return
        self._check_free(True, turn.hidden)
        assert turn.amendment
        self._advance(turn, steps, self._void(replacing, turn.amendment.reason))

    def edit(self, effects: Sequence[Effect], reason: str, *, imported: bool = False) -> None:
        """Change sheets directly, outside any rule."""
        self.accept([self.journal.draft(Edited(reason=reason, imported=imported), effects)])

    def owe(self, rolls: Sequence[Mapping[str, Any]], reason: str, *, hidden: bool) -> None:
        """Put rolls on the list at the referee's word. Undoing that undoes their results too."""
        record = self.journal.draft(Edited(reason=reason))
        origin = {"seconds": 0, "cause": record.id, "station": record.station, "hidden": hidden}
        effects = [Effect("create", f"{OWED}/{new_ticket()}", value={**r, **origin}) for r in rolls]
        self.accept([replace(record, effects=effects)])

    def pause(self, paused: bool) -> None:
        """The safety stop: every countdown freezes, and only the referee can play."""
        if paused != self.paused:
            effect = Effect("create", EVENT, value={"paused": paused})
            self.edit([effect], "Paused everything" if paused else "Resumed play")

    def accept(self, records: Iterable[AnyRecord], *, in_strides: bool = False) -> None:
        """Store finished records, this station's or another's, and drop what they overturn.

        With `in_strides`, any that come very late are left for `refold`.
        """
        records, run = list(records), self.journal.current_run()
        self.journal.commit(records=records)
        self._fold.catch_up(in_strides=in_strides)
        self.tick()
        if self.journal.current_run() != run:
            for turn in list(self.turns.values()):
                self._call_off(turn, "A new run has begun.", run)
        if any(record.kind in ("voided", "run") for record in records):
            for closing in list(self.closings.values()):
                self._show_closing(closing.record)
        self._drop_turns_no_longer_owed()

    def refold(self) -> bool:
        """Spend a moment on records that came late. True once the sheets hold them all."""
        settled = self._fold.refold()
        self.tick()
        self._drop_turns_no_longer_owed()
        return settled

    def library_of(self, version: str) -> GameLibrary:
        """The rules with the numbers of that version, if this station ever played under it."""
        data = version != self.library.version and self.journal.note(f"rules/{version}")
        return self.library.with_data(data) if data else self.library

    def turn_asking(self, question: str, *, referee: bool) -> Turn:
        for turn in self.turns.values():
            if turn.question_id == question and (referee or not turn.hidden):
                return turn
        raise Conflict("That question is no longer open. Look at the station, and try again.")

    def _check_playing(self, referee: bool) -> None:
        if self.paused and not referee:
            raise Conflict("Play is paused. Ask the referee.")

    def _check_free(self, referee: bool, hidden: bool) -> None:
        if hidden and not referee:
            raise NeedsReferee("Only the referee rolls in secret.")
        self._check_playing(referee)
        if turn := self.turns.get(hidden):
            raise Conflict(f"{turn.play.procedure.declared.title} is still open. Finish it first.")

    def _play(self, name: str, given: Mapping[str, Any], referee: bool) -> Play:
        procedure = self.library.procedure(name)
        if procedure.declared.referee and not referee:
            raise NeedsReferee(f"{procedure.declared.title} takes the referee.")
        return procedure.begin(given, self.sheets, new_ticket())

    def _open(self, play: Play, hidden: bool, cause: str | None) -> None:
        version = self.library.version
        turn = begun(play, self.sheets, hidden, version, cause)
        if self.journal.note(f"rules/{version}") is None:
            self.journal.commit(notes={f"rules/{version}": self.library.data})
        self._advance(turn, [turn.began()])

    def _advance(self, turn: Turn, steps: Sequence[Step], void: AnyRecord | None = None) -> None:
        voids = [void] if void else []
        if turn.progress.outcome:
            record = self.journal.draft(turn.ended(), about=turn.cause)
            record = replace(record, seq=record.seq + len(voids), clock=record.clock + len(voids))
            record = replace(record, effects=turn.effects(record.id, record.station))
            self._close(record, steps, voids)
        else:
            self.journal.commit(records=voids, steps=steps)
            self.turns[turn.hidden] = turn
            self.closings.pop(turn.hidden, None)
        if void:
            self._fold.catch_up()
            self._drop_turns_no_longer_owed()

    def _close(
        self,
        record: Record[Ended | Abandoned],
        steps: Sequence[Step] = (),
        voids: Sequence[AnyRecord] = (),
    ) -> None:
        hidden = record.body.hidden
        closed = Step(hidden, Closed(record=record.id))
        self.journal.commit(records=[*voids, record], steps=[*steps, closed])
        self.turns.pop(hidden, None)
        self.closings[hidden] = Closing(record)
        self._fold.catch_up()
        self.tick()

    def _call_off(self, turn: Turn, why: str, run: str = "") -> None:
        """The station's own reasons, unlike the referee's, are shown to the room."""
        record = self.journal.draft(turn.abandoned(why, notice=(why,)))
        self._close(replace(record, run=run or record.run))

    def _drop_turns_no_longer_owed(self) -> None:
        for turn in list(self.turns.values()):
            if turn.play.settles and turn.play.settles not in self.sheets:
                self._call_off(turn, "It is no longer owed.")

    def _void(self, record: AnyRecord, reason: str) -> Record[Voided]:
        if not isinstance(record.body, Ended | Edited):
            raise BadInput("Only a result or an edit can be undone.")
        if record.run != self.journal.current_run():
            raise Conflict("That belongs to an earlier run.")
        if record.id in self.journal.undone():
            raise Conflict("That is undone already.")
        body = Voided(reason=reason, flagged=self._results_that_read(record))
        return self.journal.draft(body, about=record.id)

    def _show_closing(self, record: Record[Ended | Abandoned]) -> None:
        if record.run == self.journal.current_run():
            self.closings[record.body.hidden] = Closing(record, record.id in self.journal.undone())
        else:
            self.closings.pop(record.body.hidden, None)

    def _resume(self, steps: Sequence[Step]) -> None:
        if not steps:
            return
        hidden, last = steps[-1]
        if isinstance(last, Closed):
            record = self.journal.record(last.record)
            assert is_a(record, Ended) or is_a(record, Abandoned)
            self._show_closing(record)
            return
        try:
            self.turns[hidden] = resumed(steps, self.library_of, self.sheets)
        except BadInput as problem:
            self._close(
                self.journal.draft(not_resumed(steps, f"The rules have changed: {problem}"))
            )

    def _results_that_read(self, undone: AnyRecord) -> tuple[str, ...]:
        """Later results stand, but those that used a sheet that `undone` changed are flagged."""
        changed = {effect.sheet for effect in undone.effects}
        if not changed:
            return ()
        later = self.journal.results(after_clock=undone.clock)
        return tuple(record.id for record in later if changed.intersection(record.body.read))
