"""What this journal holds, in a form that can be compared with another's.

For each writer, the edges of its stretches of records: `[1, 8, 9, 12]` is 1 to 7 and 9 to 11. A
gap is rare, and comes of a lost message or a damaged card. A digest of all the edges says whether
two stations hold the same.
"""

from bisect import bisect_right, insort
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b

from station.store.queries import JournalReader
from station.store.records import AnyRecord, Order

BATCH = 400
BATCH_BYTES = 400_000
REMEMBERED = 2000

Edges = Mapping[str, Sequence[int]]


class RecordRanges:
    def __init__(self, journal: JournalReader) -> None:
        self._journal = journal
        self.edges: dict[str, list[int]] = {}
        self._digest = 0
        self.position = journal.last_position()
        self._clock = journal.last_clock()
        for writer, last, count in journal.writers(until=self.position):
            if last == count:
                self._add(writer, 1, last)
            else:
                for seq in journal.seqs(writer, until=self.position):
                    self._add(writer, seq, seq)
        self.had: dict[str, int] = {self.digest: self.position}
        """The digests of late, each with the journal's last position at the time."""

    @property
    def digest(self) -> str:
        return f"{self._digest:024x}"

    def last_of(self, writer: str) -> int:
        return self.edges.get(writer, [1])[-1] - 1

    def refresh(self) -> None:
        for position, writer, seq, clock in self._journal.entries_arrived(self.position):
            self._add(writer, seq, seq)
            self.position, self._clock = position, max(self._clock, clock)
            self.had[self.digest] = position
            if len(self.had) > REMEMBERED:
                del self.had[next(iter(self.had))]

    def wanted(self, records: Iterable[AnyRecord], leap: int) -> Iterator[AnyRecord]:
        """Those that are new, and that move the clock on by no more than `leap`.

        A correction waits for what it corrects, so that a chain of them can never be a loop.
        """
        clock, taken = self._clock, set[str]()
        for record in records:
            if record.clock > clock + leap or record.id in taken or self._holds(record.id):
                continue
            if not record.replaces or record.replaces in taken or self._holds(record.replaces):
                clock = max(clock, record.clock)
                taken.add(record.id)
                yield record

    def lacked_by(self, theirs: Edges, after: Order | None) -> tuple[list[AnyRecord], Order | None]:
        """The first batch of what `theirs` lacks and, if there may be more, where it ends.

        They come in the order of the fold, which is the cheapest for the asker to take them in.
        """
        after = after or min(self._before_first_lacked(theirs), default=None)
        if after is None:
            return [], None
        journal, room = self._journal, BATCH_BYTES
        batch: list[AnyRecord] = []
        for position, writer, seq, _ in journal.entries_after(after):
            if not _within(theirs.get(writer, ()), seq):
                record, size = journal.record_and_size(position)
                batch.append(record)
                room -= size
                if len(batch) >= BATCH or room <= 0:
                    return batch, batch[-1].order
        return batch, None

    def _before_first_lacked(self, theirs: Edges) -> Iterator[Order]:
        for writer, mine in self.edges.items():
            edges = theirs.get(writer, ())
            for seq in {*mine, *edges} if edges != mine else ():
                if _within(mine, seq) and not _within(edges, seq):
                    yield self._journal.clock_of(writer, seq), "", 0

    def _holds(self, id: str) -> bool:
        writer, _, seq = id.partition("-")
        return _within(self.edges.get(writer, ()), int(seq))

    def _add(self, writer: str, first: int, last: int) -> None:
        """Where two stretches meet, their edges cancel out, in the list and in the digest."""
        edges = self.edges.setdefault(writer, [])
        for edge in (first, last + 1):
            if edge in edges:
                edges.remove(edge)
            else:
                insort(edges, edge)
            mark = blake2b(f"{writer}-{edge}".encode(), digest_size=12)
            self._digest ^= int.from_bytes(mark.digest())


def _within(edges: Sequence[int], seq: int) -> bool:
    return bisect_right(edges, seq) % 2 == 1
