"""The event as one station sees it: what the sharing thread hands to the event page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from station.runtime.link import Link
    from station.sharing.messages import Why
    from station.sharing.peers import Peer
    from station.sharing.settings import MqttSettings


@dataclass(frozen=True)
class SyncStatus:
    unshared: int = 0
    peers: Sequence[tuple["Peer", bool]] = ()
    """Each with whether it is still being heard."""
    ignored: Mapping["Why", int] = field(default_factory=dict)
    connected: bool = False
    catching_up: bool = False


class Sharing:
    """The device, whose code is imported only once the keys are up."""

    def __init__(self, settings: "MqttSettings") -> None:
        self.settings = settings
        self.sync_status = SyncStatus()

    def run(self, link: "Link") -> None:
        from station.app.devices import imported

        imported("station.sharing.device:run", link)(link, self)
