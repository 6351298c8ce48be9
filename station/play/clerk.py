"""The clerk: the only writer. It checks an input, commits it, and only then changes its state.

So a refused input changes nothing, and nothing can be shown that is not on disk. One procedure
is open at the table, and one more may be open behind the referee's screen, where it can neither
block the table nor be noticed from it.
"""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.effects import OWED, WAIT, Effect, Sheets
from rules.errors import BadInput
from rules.library import PLAIN_ROLL, GameLibrary
from rules.phrases import _
from rules.play import Play
from station.errors import Conflict, NeedsReferee, NotStored
from station.play.drafting import draft_claim, draft_result, draft_undo
from station.play.identities import Identities
from station.play.locations import check_here
from station.play.owed import Owed, clock_face, given_now
from station.play.owed_here import OwedHere, OwedLists
from station.play.safety_stop import SafetyStop
from station.play.secrecy import UNSEEN
from station.play.timers import Timers
from station.play.turn import Closing, Turn, begun, new_ticket, not_resumed, resumed
from station.play.waits import Wait, waits_in
from station.slow import Slow, finish
from station.store.fold import Fold
from station.store.journal import Journal
from station.store.records import UNASKED, Abandoned, AnyRecord, Edited, Ended, Record, is_a
from station.store.sheets import FoldedSheets
from station.store.steps import Began, Closed, Step, Withdrawn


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
        self.identities = Identities(journal)
        self._samples = samples
        self.use(library)
        self.timers = Timers(journal, clock)
        self._owed = OwedHere(journal.station, self.timers.served)
        self.stop = SafetyStop(self, clock)
        self.turns: dict[bool, Turn] = {}
        """The open procedures, by whether they are hidden."""
        self.closings: dict[bool, Closing] = {}
        """How the last procedures closed, by whether they were hidden."""
        self.claims: dict[str, str] = {}
        """By question, the plain roll whose dice lie in the tray for it. The answer undoes that."""
        for hidden in (False, True):
            self._resume(journal.latest_steps(hidden))
        self.count_time()

    @property
    def sheets(self) -> Sheets:
        """The true sheets, which are the referee's alone."""
        return self.fold.sheets.true

    @property
    def public_sheets(self) -> Sheets:
        """The sheets without what secret rolls have done. Menus and players' pages use these."""
        return self.fold.sheets.public

    @property
    def public_turn(self) -> Turn | None:
        return self.turns.get(False)

    @property
    def hidden_turn(self) -> Turn | None:
        return self.turns.get(True)

    @property
    def hidden_closing(self) -> Closing | None:
        return self.closings.get(True)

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
        return self.stop.is_on

    def owed(self) -> list[Owed]:
        """The rolls that can be taken here: all but the jobs whose time another station counts."""
        return list(self.owed_lists.all)

    @property
    def owed_lists(self) -> OwedLists:
        return self._owed.now(self.fold.sheets, self.library)

    def waits(self) -> list[Wait]:
        return waits_in(self.fold.sheets.of_kind(WAIT), self.journal.station, self.timers.served)

    def use(self, library: GameLibrary) -> None:
        """Play new procedures under these rules. Open ones keep theirs, and so does a bad edit."""
        self.starting_sheets = library.starting_sheets(samples=self._samples)
        self.fold = Fold(self.journal, self.starting_sheets)
        self.library = library

    def tick(self) -> None:
        self.stop.save_if_possible()
        self.count_time()
        for wait in self.waits():
            if not wait.left:
                with suppress(NotStored):  # The next tick tries again.
                    self.edit([Effect("remove", wait.id)], wait.label)

    def count_time(self) -> None:
        """Call this after whatever may start or stop a countdown."""
        self.stop.notice_change()
        running = (owed.id for owed in self.owed_lists.jobs if owed.left and not owed.paused)
        waiting = (wait.id for wait in self.waits() if wait.left)
        self.timers.run(set() if self.paused else {*running, *waiting})

    def begin(
        self, procedure: str, given: Mapping[str, Any], *, referee: bool, hidden: bool = False
    ) -> None:
        self._check_free(referee, hidden)
        play = self._play(procedure, given, referee)
        if not referee:
            check_here(play.given.values(), self.public_sheets, self.journal.station)
            if self.fold.sheets.known is not None:
                play.replay(self.public_sheets)  # Being let through must not give a secret away.
        self._open(play, hidden, cause=None)

    def take(self, owed_id: str, *, referee: bool) -> None:
        """Begin an owed roll. The referee may do so before its time is served."""
        owed = next((o for o in self.owed() if o.id == owed_id and (referee or not o.hidden)), None)
        if owed is None:
            raise Conflict(_("That roll is no longer owed."))
        self._check_free(referee, owed.hidden)
        if owed.left and not referee:
            raise Conflict(_("Not yet: {time} to go.", time=clock_face(owed.left)))
        fields = self.fold.sheets.owed[owed.id]
        given = given_now(fields, self.sheets, self.library) or {}
        play = self._play(fields["procedure"], given, referee)
        self._open(play.settling(owed.id), owed.hidden, fields["cause"])

    def answer(
        self, question: str, text: str, source: str, *, referee: bool = False, photo: str = ""
    ) -> None:
        before = self.turn_asking(question, referee=referee)
        self._check_playing(referee)
        turn = before.answering(text, self.sheets_for(before), source, photo)
        self._advance(turn, [turn.answered(before)], self.claims.get(question))

    def plain_roll(self, formula: str, text: str, photo: str, instead_of: str | None) -> str:
        """Store dice that nobody asked for as a whole roll, in one commit. Returns its id."""
        self._check_free(referee=False, hidden=False)
        before = self._begun(self._play(PLAIN_ROLL, {"formula": formula}, False), False, None)
        turn = before.answering(text, self.sheets_for(before), UNASKED, photo)
        if not turn.progress.outcome:
            raise BadInput(f"{turn.progress.title} asks for more than one throw.")
        self._advance(turn, [before.began(), turn.answered(before)], instead_of)
        return self.closings[False].record.id

    def withdraw(self, question: str, reason: str = "") -> None:
        """The referee takes back the answer before this question. The journal keeps both."""
        before = self.turn_asking(question, referee=True)
        turn = before.withdrawing(self.sheets_for(before))
        self._advance(turn, [Step(turn.hidden, Withdrawn(reason=reason))])

    def abandon(self, question: str, reason: str = "", *, referee: bool) -> None:
        turn = self.turn_asking(question, referee=referee)
        if turn.has_thrown and not referee:
            raise NeedsReferee(_("After a throw, only the referee can call it off."))
        self._close(self.journal.draft(turn.abandoned(reason)))

    def undo(self, record_id: str, reason: str = "") -> None:
        """Take a record, and the rolls that it caused, out of the fold. It stays in the journal."""
        self.accept(draft_undo(self.journal, record_id, reason))

    def amend(self, turn: Turn, steps: Sequence[Step]) -> None:
        """Take up a turn that the referee has forced, or a correction that needs another throw."""
        if steps:
            self._check_free(True, turn.hidden)
        self._advance(turn, steps)

    def show(self, result: Record[Ended], *, hidden: bool) -> None:
        self.journal.commit(steps=[Step(hidden, Closed(record=result.id))])
        self._show_closing(hidden, result)

    def put_away(self, record_id: str, *, hidden: bool) -> None:
        self.journal.commit(steps=[Step(hidden, Closed(record=record_id, put_away=True))])
        self._show_closing(hidden, None)

    def edit(self, effects: Sequence[Effect], reason: str, *, imported: bool = False) -> None:
        """Change sheets directly, outside any rule."""
        self.accept([self.journal.draft(Edited(reason=reason, imported=imported), effects)])

    def owe(self, rolls: Sequence[Mapping[str, Any]], reason: str, *, hidden: bool) -> None:
        """Put rolls on the list at the referee's word. Undoing that undoes their results too."""
        record = self.journal.draft(Edited(reason=reason, secrecy=UNSEEN if hidden else None))
        origin = {"seconds": 0, "cause": record.id, "station": record.station, "hidden": hidden}
        effects = [Effect("create", f"{OWED}/{new_ticket()}", value={**r, **origin}) for r in rolls]
        self.accept([replace(record, effects=effects)])

    def pause(self, paused: bool) -> None:
        if paused:
            self.stop.pause()
        else:
            self.stop.resume()

    def accept(self, records: Iterable[AnyRecord], *, in_strides: bool = False) -> None:
        """Store finished records, this station's or another's, and drop what they overturn.

        With `in_strides`, any that come very late are left for `refold`.
        """
        records, run = list(records), self.journal.current_run()
        self.journal.commit(records=records)
        self.fold.catch_up(in_strides=in_strides)
        self.count_time()
        if self.journal.current_run() != run:
            for turn in list(self.turns.values()):
                self._call_off(turn, _("A new run has begun."), run)
        for hidden, closing in list(self.closings.items()):
            self._show_closing(hidden, closing.record)
        self._call_off_stale_turns()

    def refold(self) -> bool:
        """Spend a moment on records that came late. True once the sheets hold them all."""
        settled = self.fold.refold()
        self.count_time()
        self._call_off_stale_turns()
        return settled

    def sheets_for(self, turn: Turn) -> Sheets:
        return (turn.past or self.fold.sheets).for_a_roll(hidden=turn.hidden)

    def sheets_before(self, result: Record[Ended]) -> Slow[FoldedSheets]:
        """As they stood when these dice were first counted out, whatever was undone only later."""
        first = [result, *self.journal.earlier_versions(result)][-1]
        return self.fold.under(self.journal.history_if(before=first.order), before=first.order)

    def library_of(self, version: str) -> GameLibrary:
        """The rules with the numbers of that version, if this station ever played under it."""
        data = version != self.library.version and self.journal.note(f"rules/{version}")
        return self.library.with_data(data) if data else self.library

    def turn_asking(self, question: str, *, referee: bool) -> Turn:
        for turn in self.turns.values():
            if turn.question_id == question and (referee or not turn.hidden):
                return turn
        raise Conflict(_("That question is no longer open. Look at the station, and try again."))

    def _check_playing(self, referee: bool) -> None:
        if self.paused and not referee:
            raise Conflict(_("Play is paused. Ask the referee."))

    def _check_free(self, referee: bool, hidden: bool) -> None:
        if hidden and not referee:
            raise NeedsReferee("Only the referee rolls in secret.")
        self._check_playing(referee)
        if turn := self.turns.get(hidden):
            raise Conflict(_("{roll} is still open. Finish it first.", roll=turn.progress.title))

    def _play(self, name: str, given: Mapping[str, Any], referee: bool) -> Play:
        procedure = self.library.procedure(name)
        if procedure.declared.referee and not referee:
            raise NeedsReferee(_("{roll} takes the referee.", roll=procedure.declared.title))
        return procedure.begin(given, self.sheets if referee else self.public_sheets, new_ticket())

    def _open(self, play: Play, hidden: bool, cause: str | None) -> None:
        turn = self._begun(play, hidden, cause)
        self._advance(turn, [turn.began()])

    def _begun(self, play: Play, hidden: bool, cause: str | None) -> Turn:
        version = self.library.version
        turn = begun(play, self.fold.sheets.for_a_roll(hidden=hidden), hidden, version, cause)
        if self.journal.note(f"rules/{version}") is None:
            self.journal.commit(notes={f"rules/{version}": self.library.data})
        return turn

    def _advance(self, turn: Turn, steps: Sequence[Step], claimed: str | None = None) -> None:
        undos = draft_claim(self.journal, claimed) if claimed else []
        if turn.progress.outcome:
            undos, record = draft_result(self.journal, turn, turn.past or self.fold.sheets, undos)
            self._close(record, steps, undos)
            if undos:
                self._call_off_stale_turns()
        else:
            self.journal.commit(records=undos, steps=steps)
            if undos:
                self.fold.catch_up()
            self.turns[turn.hidden] = turn
            self.closings.pop(turn.hidden, None)

    def _close(
        self,
        record: Record[Ended | Abandoned],
        steps: Sequence[Step] = (),
        undos: Sequence[AnyRecord] = (),
    ) -> None:
        hidden = record.body.hidden
        closed = Step(hidden, Closed(record=record.id))
        self.journal.commit(records=[*undos, record], steps=[*steps, closed])
        self.turns.pop(hidden, None)
        self.closings[hidden] = Closing(record)
        self.fold.catch_up()
        self.count_time()

    def _call_off(self, turn: Turn, why: str, run: str = "") -> None:
        """The station's own reasons, unlike the referee's, are shown to the room."""
        record = self.journal.draft(turn.abandoned(why, notice=(why,)))
        self._close(replace(record, run=run or record.run))

    def _call_off_stale_turns(self) -> None:
        for turn in list(self.turns.values()):
            if turn.replaces:
                if turn.replaces in self.journal.undone():
                    self._call_off(turn, _("The result that it corrects has been changed since."))
            elif turn.play.settles and turn.play.settles not in self.fold.sheets.owed:
                self._call_off(turn, _("It is no longer owed."))

    def _show_closing(self, hidden: bool, record: AnyRecord | None) -> None:
        """Show the version of this roll that counts, or that it is undone."""
        standing = record and self.journal.history().standing_version(record.id)
        if record and standing and standing != record.id:
            record = self.journal.record(standing)
        if record and record.run != self.journal.current_run():
            record = None
        if is_a(record, Ended) or is_a(record, Abandoned):
            self.closings[hidden] = Closing(record, undone=not standing)
        else:
            self.closings.pop(hidden, None)

    def _resume(self, steps: Sequence[Step]) -> None:
        if not steps:
            return
        (hidden, began), (_, last) = steps[0], steps[-1]
        if isinstance(last, Closed):
            self._show_closing(hidden, None if last.put_away else self.journal.find(last.record))
            return
        assert isinstance(began, Began)
        amendment, past = began.amendment, None
        if amendment and is_a(replaced := self.journal.find(str(amendment.replaces)), Ended):
            past = finish(self.sheets_before(replaced))
        try:
            sheets = (past or self.fold.sheets).for_a_roll(hidden=hidden)
            self.turns[hidden] = replace(resumed(steps, self.library_of, sheets), past=past)
        except BadInput as problem:
            why = f"The rules have changed: {problem}"
            self._close(self.journal.draft(not_resumed(steps, why)))
