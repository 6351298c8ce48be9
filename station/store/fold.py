"""The sheets as they stand: the starting sheets, with every effect of this run folded in.

The fold depends only on which records the journal holds, never on when they arrived. A record
that comes late, or an undo, rewinds it to the last checkpoint before that point. If another
station's records send it a long way back, it comes forward a stride at a time, through `refold`,
and play goes on meanwhile with the sheets as they were. Its snapshot is disposable, and only makes
starting quick.
"""

import hashlib
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress

from rules.effects import Effect, Fields, Sheets, apply
from station.errors import NotStored
from station.store.journal import Journal
from station.store.records import AnyRecord, Order

SNAPSHOT_EVERY = 500
STRIDE = 500
"""How many records are folded between one checkpoint and the next."""
MOST_CHECKPOINTS = 64


class Fold:
    def __init__(self, journal: Journal, start: Sheets) -> None:
        self._journal = journal
        self._start = start
        self._start_digest = hashlib.sha256(repr(start).encode()).hexdigest()
        self._undone = journal.undone()
        self._position = self._snapshot_position = self._since_checkpoint = 0
        self.sheets: dict[str, Fields]
        self._order: Order
        self._snapshot_order: Order | None
        """None if the snapshot is wrong now, and not merely behind."""
        self._begin_run()
        snapshot = journal.note("snapshot")
        if snapshot and snapshot.get("basis") == self._basis():
            self.sheets = snapshot["sheets"]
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
        journal = self._journal
        last = journal.last_position()
        arrived = sorted(journal.arrived(self._position, last), key=lambda record: record.order)
        self._position = last
        overturned = self._note_undoing(arrived)
        late = any(record.effects and record.order < self._order for record in arrived)
        if new_run := any(r.kind == "run" and int(r.run) >= int(self._run) for r in arrived):
            self._begin_run()
        else:
            for order in overturned:
                self._rewind(order)
            for record in arrived:
                self._add(record)
        if in_strides:
            self._stride()
        elif late or overturned or new_run:
            self._finish()
        else:
            self._save()

    def refold(self) -> bool:
        """Come one stride forward. True once the sheets hold every record."""
        self._stride()
        self._save()
        return not self._refolding

    def _stride(self) -> None:
        if not self._refolding:
            return
        order, before = self._checkpoints[-1]
        sheets = dict(before)
        stride = self._journal.effects_after(order, self._run, STRIDE)
        for order, effects in stride:
            self._apply(sheets, order, effects)
        if len(stride) == STRIDE:
            self._checkpoint(order, sheets)
        else:
            self.sheets, self._order, self._refolding = sheets, order, False
            self._since_checkpoint = len(stride)

    def _finish(self) -> None:
        while not self.refold():
            pass

    def _begin_run(self) -> None:
        """Several stations may each have begun it. What they set out comes before any play."""
        self._run = self._journal.current_run()
        beginnings = self._journal.run_beginnings(self._run)
        self.sheets = dict(self._start)
        for record in beginnings:
            self._apply(self.sheets, record.order, record.effects)
        self._order = beginnings[0].clock if beginnings else 0, "", 0
        self._checkpoints: list[tuple[Order, Sheets]] = [(self._order, dict(self.sheets))]
        self._refolding, self._snapshot_order = True, None

    def _note_undoing(self, arrived: Iterable[AnyRecord]) -> list[Order]:
        """The places of the records that these take out of the fold."""
        if not any(r.kind == "voided" or r.about in self._undone for r in arrived):
            return []
        before, self._undone = self._undone, self._journal.undone()
        self._snapshot_order = None
        # A record that has not arrived yet was never folded in.
        found = filter(None, map(self._journal.find, self._undone - before))
        return [record.order for record in found]

    def _add(self, record: AnyRecord) -> None:
        if record.run != self._run or not record.effects:
            return
        if record.order > self._order:
            self._apply(self.sheets, record.order, record.effects)
            self._order = record.order
            self._since_checkpoint += 1
            if not self._refolding:
                if self._since_checkpoint >= STRIDE:
                    self._checkpoint(self._order, self.sheets)
                return
        self._rewind(record.order)

    def _apply(self, sheets: dict[str, Fields], order: Order, effects: Iterable[Effect]) -> None:
        if effects and f"{order[1]}-{order[2]}" not in self._undone:
            for effect in effects:
                apply(sheets, effect)

    def _rewind(self, order: Order) -> None:
        kept = bisect_left(self._checkpoints, order, key=lambda checkpoint: checkpoint[0])
        del self._checkpoints[max(kept, 1) :]
        self._refolding = True
        if self._snapshot_order and order <= self._snapshot_order:
            self._snapshot_order = None

    def _checkpoint(self, order: Order, sheets: Sheets) -> None:
        self._checkpoints.append((order, dict(sheets)))
        self._since_checkpoint = 0
        if len(self._checkpoints) > MOST_CHECKPOINTS:  # Old ones are seldom needed, so thin them.
            del self._checkpoints[1 : MOST_CHECKPOINTS // 2 : 2]

    def _basis(self) -> list[object]:
        """What a snapshot took for granted. Nothing is ever un-undone, so a count will do."""
        return [self._start_digest, self._run, len(self._undone)]

    def _save(self) -> None:
        fresh = self._snapshot_order and self._position - self._snapshot_position < SNAPSHOT_EVERY
        if fresh or self._refolding:
            return
        snapshot = {
            "basis": self._basis(),
            "position": self._position,
            "order": self._order,
            "sheets": self.sheets,
        }
        with suppress(NotStored):  # Without it the next start is slower, and no less right.
            self._journal.commit(notes={"snapshot": snapshot})
            self._snapshot_position, self._snapshot_order = self._position, self._order
