"""The conversation that makes journals equal. It has no network, thread or clock of its own.

A station says each new record to all, once, and a digest of what it holds every few seconds. On
hearing a digest that it never had, it asks that peer for what it lacks, batch by batch. So any
message may be lost, repeated or late, and the broker need remember nothing.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from station.sharing.messages import Batch, Fresh, Message, Report, Request, Status, Why
from station.sharing.peers import Peer, Peers
from station.sharing.record_ranges import BATCH, RecordRanges
from station.store.checking import as_row, checked
from station.store.queries import JournalReader
from station.store.records import AnyRecord, Order

EVERYONE = "all"
HEARTBEAT = 5.0
SETTLING = 0.3
"""A change waits this long for more, so that a burst of it is one status."""
PATIENCE = 4.0
AT_ONCE = 100
"""How many records go to the controller together. A key pressed meanwhile waits for them."""
LONGEST_LEAP = 1_000_000
"""A journal's clock counts up by ones, but for what a damaged card has lost."""


@dataclass
class Pull:
    peer: Peer
    digest: str
    """What the peer held when this began."""
    position: int
    """What this station held."""
    asked_at: float = 0.0
    after: Order | None = None


class Exchange:
    def __init__(
        self,
        writer: str,
        journal: JournalReader,
        send: Callable[[str, Message], None],
        store: Callable[[Sequence[AnyRecord]], None],
        clock: Callable[[], float],
    ) -> None:
        self._writer, self._journal = writer, journal
        self._send, self._store, self._clock = send, store, clock
        self.ranges = RecordRanges(journal)
        self.peers = Peers(clock)
        self.ignored: Counter[Why] = Counter()
        self._said = self.ranges.last_of(writer)
        self._status: Status | None = None
        self._status_due, self._hello = 0.0, False
        self._pull: Pull | None = None
        self._asks = 0

    @property
    def in_mid_pull(self) -> bool:
        """Whether a peer has sent a batch and said that there is more."""
        return self._pull is not None and self._pull.after is not None

    def connected(self) -> None:
        self._pull, self._hello, self._status_due = None, True, self._clock()

    def say_new_records(self) -> None:
        self.ranges.refresh()
        if (written := self.ranges.last_of(self._writer)) > self._said:
            records = self._journal.written_by(
                self._writer, self._said, min(written - self._said, BATCH)
            )
            self._send(EVERYONE, Fresh(rows=list(map(as_row, records))))
            self._said = written

    def hear(self, sender: str, message: Message) -> None:
        self.say_new_records()
        match message:
            case Status():
                if self.peers.heard(sender, message) or message.hello:
                    self._say_status_soon()
            case Fresh():  # A station that is far behind gets these in their turn, in a batch.
                self._take(message.rows, leap=1)
            case Request():
                records, more = self.ranges.lacked_by(message.edges, message.after)
                rows = list(map(as_row, records))
                self._send(sender, Batch(number=message.number, rows=rows, more=more))
            case Batch():
                self._take(message.rows, LONGEST_LEAP)
                if self._pull and (sender, message.number) == (self._pull.peer.writer, self._asks):
                    self._carry_on(self._pull, message.more)

    def tick(self, report: Report) -> None:
        self.say_new_records()
        ranges = self.ranges
        for peer in self.peers.known():
            peer.has = max(peer.has, ranges.had.get(peer.status.digest, 0))
        self._say_status(Status(digest=ranges.digest, count=ranges.position, report=report))
        if self._pull and self._clock() - self._pull.asked_at > PATIENCE:
            self._pull = None
        if self._pull is None:
            self._pull_from_someone()

    def _say_status(self, status: Status) -> None:
        if self._status is None or _gist(status) != _gist(self._status):
            self._say_status_soon()
        if self._clock() >= self._status_due:
            self._send(EVERYONE, status.model_copy(update={"hello": self._hello}))
            self._status, self._hello = status, False
            self._status_due = self._clock() + HEARTBEAT

    def _say_status_soon(self) -> None:
        self._status_due = min(self._status_due, self._clock() + SETTLING)

    def _pull_from_someone(self) -> None:
        ahead = [
            peer
            for peer in self.peers.present()
            if peer.status.digest not in self.ranges.had and peer.status.digest != peer.drained
        ]
        if ahead:  # In turn, so that one peer whose answers never come cannot hold up the rest.
            peer = min(ahead, key=lambda peer: (peer.asked, -peer.status.count))
            self._pull = Pull(peer, peer.status.digest, self.ranges.position)
            self._ask(self._pull, None)

    def _ask(self, pull: Pull, after: Order | None) -> None:
        self._asks += 1
        pull.after, pull.asked_at, pull.peer.asked = after, self._clock(), self._asks
        self._send(
            pull.peer.writer, Request(number=self._asks, edges=self.ranges.edges, after=after)
        )

    def _carry_on(self, pull: Pull, more: Order | None) -> None:
        if more:
            return self._ask(pull, more)
        if self.ranges.position == pull.position:  # It has nothing more that can be used.
            pull.peer.drained = pull.digest
        self._pull = None
        return None

    def _take(self, rows: Sequence[Any], leap: int) -> None:
        records = []
        for row in rows:
            try:
                record = checked(row)
            except ValueError:
                self.ignored["malformed"] += 1
                continue
            if record.writer != self._writer:
                records.append(record)
            elif record.seq > self._said:
                self.ignored["foreign"] += 1
        wanted = self.ranges.wanted(records, leap)
        while lot := list(islice(wanted, AT_ONCE)):
            self._store(lot)
            self.ranges.refresh()


def _gist(status: Status) -> object:
    """All but the countdowns, which a listener can run by itself between heartbeats."""
    return status.digest, dict(status.report) | {"left": set(status.report.left)}
