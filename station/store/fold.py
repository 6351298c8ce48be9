"""The sheets as they stand: the starting sheets, with every effect of this run applied in order.

The fold depends only on which records the journal holds, never on when they arrived. A record
that comes late, an undo or a correction rewinds it to the last checkpoint before that place. It can
then come forward a stride at a time, while play goes on with the sheets as they were. Its snapshot
is disposable, and only makes starting quick.
"""

import hashlib
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from rules.effects import Sheets
from station.errors import NotStored
from station.slow import Slow, finish
from station.store.history import FOLD_VERSION, History
from station.store.journal import Journal
from station.store.queries import JournalReader
from station.store.records import AnyRecord, Change, Order
from station.store.sheets import FoldedSheets

SNAPSHOT_EVERY = 500
STRIDE = 500
"""How many records are folded between one checkpoint and the next."""
MOST_CHECKPOINTS = 64

Replacements = Mapping[str, Change]
"""By a record's id, what is folded in at its place instead of its own change."""


class Checkpoint(NamedTuple):
    order: Order
    """The place of the last record that is folded in."""
    sheets: FoldedSheets


def fold_run(journal: JournalReader, run: str, start: Sheets) -> Slow[FoldedSheets]:
    """Any run's last sheets, worked out without writing anything."""
    return _fold_on(journal, run, journal.history().replacements(), _beginning(journal, run, start))


def fold_once(journal: JournalReader, start: Sheets) -> Sheets:
    return finish(fold_run(journal, journal.current_run(), start)).true


class Fold:
    def __init__(self, journal: Journal, start: Sheets) -> None:
        self._journal = journal
        self._start = start
        self._start_digest = _digest(start)
        self._history = journal.history()
        self._replacements = self._history.replacements()
        self._position = self._snapshot_position = self._since_checkpoint = 0
        self.sheets: FoldedSheets
        self._order: Order
        self._snapshot_order: Order | None
        """None if the snapshot is wrong now, and not merely behind."""
        self._begin_run()
        snapshot = journal.note("snapshot")
        if snapshot and snapshot.get("basis") == self._basis():
            self.sheets = FoldedSheets(snapshot["sheets"], snapshot["known"])
            self._position = self._snapshot_position = snapshot["position"]
            self._order = self._snapshot_order = tuple(snapshot["order"])
            self._refolding = False
            self._checkpoint(self._order, self.sheets)
            self.catch_up(in_strides=True)
        else:
            self._position = journal.last_position()
        self._finish()

    def catch_up(self, *, in_strides: bool = False) -> None:
        """Fold in whatever has been committed since the last call.

        With `in_strides` it is always quick, and the caller goes on with `refold`.
        """
        last = self._journal.last_position()
        arrived = sorted(self._journal.arrived(self._position, last), key=lambda r: r.order)
        self._position = last
        revised = self._follow_history()
        late = any(any(record.change) and record.order < self._order for record in arrived)
        if new_run := any(r.kind == "run" and int(r.run) >= int(self._run) for r in arrived):
            self._begin_run()
        else:
            if revised:
                self._rewind(revised)
            for record in arrived:
                self._add(record)
        if in_strides:
            self._stride()
        elif late or revised or new_run:
            self._finish()
        else:
            self._save()

    def refold(self) -> bool:
        """Come one stride forward. True once the sheets hold every record."""
        self._stride()
        self._save()
        return not self._refolding

    def under(self, history: History, before: Order | None = None) -> Slow[FoldedSheets]:
        """The sheets that another history would give, now or just `before` a place."""
        replacements = history.replacements()
        parting = min(filter(None, [self._first_difference(replacements), before]), default=None)
        start = self._checkpoints[self._usable_before(parting) - 1 if parting else -1]
        return _fold_on(self._journal, self._run, replacements, start, before)

    def _stride(self) -> None:
        if not self._refolding:
            return
        order, before = self._checkpoints[-1]
        sheets, stride = before.copy(), self._journal.changes_after(order, self._run, STRIDE)
        count, order = _fold_in(sheets, order, stride, self._replacements)
        if count == STRIDE:
            self._checkpoint(order, sheets)
        else:
            self.sheets, self._order, self._refolding = sheets, order, False
            self._since_checkpoint = count

    def _finish(self) -> None:
        while not self.refold():
            pass

    def _begin_run(self) -> None:
        self._run = self._journal.current_run()
        self._checkpoints = [first := _beginning(self._journal, self._run, self._start)]
        self._order, self.sheets = first.order, first.sheets.copy()
        self._refolding, self._snapshot_order = True, None

    def _follow_history(self) -> Order | None:
        """Take up the journal's history, and return the first place that it changes."""
        if (history := self._journal.history()) is self._history:
            return None
        replacements = history.replacements()
        first = self._first_difference(replacements)
        self._history, self._replacements, self._snapshot_order = history, replacements, None
        return first

    def _first_difference(self, other: Replacements) -> Order | None:
        mine = self._replacements
        differing = (id for id in mine.keys() | other.keys() if mine.get(id) != other.get(id))
        # A record that has not arrived yet was never folded in.
        return min(filter(None, map(self._journal.order_of, differing)), default=None)

    def _add(self, record: AnyRecord) -> None:
        if record.run != self._run or not any(record.change):
            return
        if record.order > self._order:
            self.sheets.fold_in(self._replacements.get(record.id, record.change))
            self._order = record.order
            self._since_checkpoint += 1
            if not self._refolding:
                if self._since_checkpoint >= STRIDE:
                    self._checkpoint(self._order, self.sheets)
                return
        self._rewind(record.order)

    def _usable_before(self, order: Order) -> int:
        """How many checkpoints come before this place. The run's beginning always does."""
        return max(1, bisect_left(self._checkpoints, order, key=lambda each: each.order))

    def _rewind(self, order: Order) -> None:
        del self._checkpoints[self._usable_before(order) :]
        self._refolding = True
        if self._snapshot_order and order <= self._snapshot_order:
            self._snapshot_order = None

    def _checkpoint(self, order: Order, sheets: FoldedSheets) -> None:
        self._checkpoints.append(Checkpoint(order, sheets.copy()))
        self._since_checkpoint = 0
        if len(self._checkpoints) > MOST_CHECKPOINTS:  # Old ones are seldom needed, so thin them.
            del self._checkpoints[1 : MOST_CHECKPOINTS // 2 : 2]

    def _basis(self) -> list[object]:
        """What a snapshot takes for granted."""
        return [FOLD_VERSION, self._start_digest, self._run, _digest(sorted(self._history.undone))]

    def _save(self) -> None:
        fresh = self._snapshot_order and self._position - self._snapshot_position < SNAPSHOT_EVERY
        if fresh or self._refolding:
            return
        snapshot = {
            "basis": self._basis(),
            "position": self._position,
            "order": self._order,
            "sheets": self.sheets.true,
            "known": self.sheets.known,
        }
        with suppress(NotStored):  # Without it the next start is slower, and no less right.
            self._journal.commit(notes={"snapshot": snapshot})
            self._snapshot_position, self._snapshot_order = self._position, self._order


def _beginning(journal: JournalReader, run: str, start: Sheets) -> Checkpoint:
    """Several stations may each have begun the run. What they set out comes before any play."""
    sheets, beginnings = FoldedSheets(dict(start)), journal.run_beginnings(run)
    for record in beginnings:
        sheets.fold_in(record.change)
    return Checkpoint((beginnings[0].clock if beginnings else 0, "", 0), sheets)


def _fold_on(
    journal: JournalReader,
    run: str,
    replacements: Replacements,
    start: Checkpoint,
    before: Order | None = None,
) -> Slow[FoldedSheets]:
    order, sheets = start.order, start.sheets.copy()
    while True:
        stride = journal.changes_after(order, run, STRIDE)
        if before:
            stride = takewhile(lambda each: each[0] < before, stride)
        count, order = _fold_in(sheets, order, stride, replacements)
        if count < STRIDE:
            return sheets
        yield


def _fold_in(
    sheets: FoldedSheets,
    order: Order,
    changes: Iterable[tuple[Order, Change]],
    replacements: Replacements,
) -> tuple[int, Order]:
    """Bring `sheets` on from `order`. Returns how many changes that took, and the place reached."""
    count = 0
    for order, change in changes:
        sheets.fold_in(replacements.get(f"{order[1]}-{order[2]}", change))
        count += 1
    return count, order


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
