"""Whose each die is, and which dice are in reach. The device and the referee's page share this."""

import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass

from rules.effects import CHARACTER, check_exists
from rules.errors import BadInput
from station.devices.pixels.answering import TABLE
from station.devices.pixels.protocol import Pixel
from station.errors import Conflict
from station.play.clerk import Clerk
from station.runtime.controller import Controller

NOTE = "pixels"
SEARCH_SECONDS = 60


@dataclass(frozen=True)
class PairedPixel:
    name: str
    kind: str
    owner: str


class PixelPairings:
    """Each mapping is by a die's id, and is replaced whole, so that any thread may read it."""

    def __init__(self, clerk: Clerk) -> None:
        self._clerk = clerk
        stored = clerk.journal.note(NOTE) or {}
        self.paired: Mapping[str, PairedPixel] = {id: PairedPixel(**stored[id]) for id in stored}
        self.heard: Mapping[str, Pixel] = {}
        self.connected: frozenset[str] = frozenset()
        self._search_ends = 0.0

    @staticmethod
    def of(controller: Controller) -> "PixelPairings":
        return controller.services.get(PixelPairings, lambda: PixelPairings(controller.clerk))

    @property
    def searching(self) -> bool:
        return time.monotonic() < self._search_ends

    def search(self) -> None:
        self._search_ends = time.monotonic() + SEARCH_SECONDS

    def pair(self, id: str, owner: str | None) -> None:
        """Give a die to the table or to a character or, with None, forget it."""
        paired = {each: die for each, die in self.paired.items() if each != id}
        if owner is not None:
            if owner != TABLE:
                check_exists(CHARACTER, owner, self._clerk.public_sheets)
            if not (die := self.heard.get(id) or self.paired.get(id)):
                raise Conflict("That die has not been found. Wake it, and look for dice again.")
            if isinstance(die, Pixel) and not die.faces:
                raise BadInput(f"The station cannot read the faces of this {die.kind}.")
            paired[id] = PairedPixel(die.name, die.kind, owner)
        self._clerk.journal.commit(notes={NOTE: {id: asdict(die) for id, die in paired.items()}})
        self.paired = paired
