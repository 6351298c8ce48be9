"""From a picture of the tray to the answer to a question."""

from collections.abc import Sequence
from functools import partial

from rules.asks import Ask, BeadsAsk
from rules.errors import BadInput
from station.vision.kinds import KINDS, asked_for
from station.vision.pictures import Frame
from station.vision.profile import Profile
from station.vision.reader import read_beads, read_dice
from station.vision.sighting import Sighting, readable, thrown_count
from station.vision.table_memory import TableMemory

COUNTS_AS = " as "
"""A bead colour that is taught as 'green as blue' counts as blue."""


def answer_from(
    frame: Frame,
    ask: Ask,
    profile: Profile | None,
    lying: int | None = None,
    memory: TableMemory | None = None,
) -> Sighting:
    """What `frame` says to `ask`. `lying` is how many kept dice are known to be in the tray."""
    if not readable(ask):
        raise BadInput(f"A picture cannot answer '{ask.prompt}'.")
    expect = thrown_count(ask) + (lying or 0)
    known: dict[str, str] = {}
    if isinstance(ask, BeadsAsk):
        reading = read_beads(frame, expect=expect or None, profile=profile, bag=ask.colours)
        known = meanings(ask.colours, profile or Profile())
    else:
        kinds = [kind for kind in asked_for(ask) if kind in KINDS]
        read = partial(read_dice, frame, kinds=kinds, profile=profile, memory=memory)
        reading = read(expect=expect or None)
        seen = len(reading.pieces)
        if seen != expect and ask.pieces <= seen <= ask.pieces + ask.kept and ask.kept:
            expect = seen
            reading = read(expect=expect)
    # A sighting judges a wrong count or mixture for itself, since the players can correct one.
    warning = reading.doubt if len(reading.pieces) == expect else None
    return Sighting(ask, reading.pieces, warning, lying, known)


def meanings(colours: Sequence[str], profile: Profile) -> dict[str, str]:
    """Which of a game's bead colours each taught colour counts as, where that is known."""
    taught = profile.bead_colours
    known = {name: said for name in taught if (said := name.rpartition(COUNTS_AS)[2]) in colours}
    unexplained, unused = taught - set(known), set(colours) - set(known.values())
    if len(unexplained) == len(unused) == 1:  # Each can only stand for the other.
        known[min(unexplained)] = min(unused)
    return known
