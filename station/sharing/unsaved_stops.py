"""How a safety stop passes to and from a station whose card is full.

Such a station can neither write the record of a stop nor take one in, so it uses the reports that
stations send each other. A stop that it calls is written down by any station that hears of it. It
follows others' stops without writing anything, so a card that is freed later cannot repeat them.
"""

from collections.abc import Container, Sequence

from station.play.clerk import Clerk
from station.sharing.peers import Peer


def follow_stops(clerk: Clerk, present: Sequence[Peer], digests_had: Container[str]) -> None:
    stop, reports = clerk.stop, [peer.status.report for peer in present]
    called = any(report.unsaved_stop == "called" for report in reports)
    # A peer that holds nothing new is only behind, and its stop may be one that has ended.
    stored = any(
        peer.status.report.paused and not peer.status.report.unsaved_stop
        for peer in present
        if peer.status.digest not in digests_had
    )
    if called and not stop.unsaved and not stop.is_stored:
        stop.pause(unsaved="followed")
    elif stored and (clerk.journal.trouble or stop.unsaved):
        stop.hold("followed")
    elif stop.unsaved == "followed" and not called and _anyone_knows(present):
        stop.hold("")


def _anyone_knows(present: Sequence[Peer]) -> bool:
    """Silence ends no stop, and nor does the word of a station that is itself only following."""
    return any(peer.status.report.unsaved_stop != "followed" for peer in present)
