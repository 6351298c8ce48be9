"""The event as one station sees it: what the sharing thread hands to the event page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from station.sharing.messages import Why
    from station.sharing.peers import Peer


@dataclass(frozen=True)
class SyncStatus:
    unshared: int = 0
    peers: Sequence[tuple["Peer", bool]] = ()
    """Each with whether it is still being heard."""
    ignored: Mapping["Why", int] = field(default_factory=dict)
    connected: bool = False
    catching_up: bool = False
