"""The other stations, as last heard.

A peer is one boot of one box, known by its writer, since cloned cards share a name.
"""

from collections.abc import Callable
from dataclasses import dataclass

from rules.effects import slug
from station.sharing.messages import Status

SILENT_AFTER = 12.0
MOST_PEERS = 200


@dataclass
class Peer:
    writer: str
    status: Status
    met_at: float
    heard_at: float
    gone: bool = False
    """The broker has said so, which is sooner than silence would."""
    has: int = 0
    """It is known to hold this station's journal up to this position."""
    drained: str = ""
    """A digest of its that offers nothing new."""
    asked: int = 0
    """The number of the last `Request` sent to it."""


class Peers:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._peers: dict[str, Peer] = {}

    def heard(self, writer: str, status: Status) -> bool:
        """True if this peer is new, or back after a silence."""
        now = self._clock()
        peer = self._peers.pop(writer, None)
        back = peer is None or not self.is_present(peer)
        peer = self._peers[writer] = peer or Peer(writer, status, now, now)
        peer.status, peer.heard_at, peer.gone = status, now, False
        if len(self._peers) > MOST_PEERS:
            del self._peers[next(iter(self._peers))]
        return back

    def left(self, name_in_topic: str) -> None:
        for peer in self._peers.values():
            peer.gone |= in_topic(peer.status.report.name) == name_in_topic

    def is_present(self, peer: Peer) -> bool:
        return not peer.gone and self._clock() - peer.heard_at < SILENT_AFTER

    def present(self) -> list[Peer]:
        return list(filter(self.is_present, self._peers.values()))

    def known(self) -> list[Peer]:
        """Everyone but a box's earlier boots, which fell silent before a namesake came."""
        newest: dict[str, float] = {}
        for peer in self._peers.values():
            name = peer.status.report.name
            newest[name] = max(peer.met_at, newest.get(name, peer.met_at))
        return [
            peer
            for peer in self._peers.values()
            if self.is_present(peer) or peer.heard_at >= newest[peer.status.report.name]
        ]


def in_topic(name: str) -> str:
    """A station's name as one level of a topic, where `/`, `+` and `#` would mean something."""
    return slug(name) or "station"
