"""Virtual tabletops, such as Foundry: which are paired, and the dice that they have asked for.

A tabletop keeps its own rules. It asks only for bare dice, which the station plays as a formula,
and it is given only the faces of its own requests. Each request is one roll here, so no throw can
serve two.
"""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.library import PLAIN_ROLL
from rules.pieces import Group, written
from station.errors import Conflict, NeedsReferee
from station.play.clerk import Clerk
from station.play.invitation import Invitation
from station.play.turn import Turn
from station.store.records import Ended, is_a

PAIRINGS_NOTE = "tabletop-pairings"
REQUESTS_NOTE = "tabletop-requests"
OFFER_SECONDS = 600
MOST_PAIRINGS = 20
MOST_REQUESTS = 20
"""This many are remembered, so that a repeated one is not asked again."""
SILENT_SECONDS = 15
"""A request that is not repeated for this long is called off, since its tab has been closed."""
RECORDS_SEARCHED = 200


class TabletopPairings:
    """A key is offered for a while, and then belongs to the first origin that claims it."""

    def __init__(self, clerk: Clerk) -> None:
        self._clerk = clerk
        self._origins: dict[str, str] = clerk.journal.note(PAIRINGS_NOTE) or {}
        """By the digest of their key, so that a backup holds no key."""
        self._offer = Invitation[str](OFFER_SECONDS, clerk.clock)

    @property
    def origins(self) -> list[str]:
        return sorted(set(self._origins.values()))

    @property
    def offered(self) -> str | None:
        """The key that waits to be claimed."""
        return self._offer.code

    def offer(self) -> None:
        if len(self._origins) >= MOST_PAIRINGS:
            raise Conflict(f"There are {MOST_PAIRINGS} pairings already. Unpair one first.")
        self._offer.open(self.offered or secrets.token_hex(12))

    def check(self, key: str, origin: str, *, claiming: bool) -> None:
        if claiming and self._offer.admits(key):
            self._store({**self._origins, _digest(key): origin})
            self._offer.withdraw()
        if self._origins.get(_digest(key)) != origin:
            raise NeedsReferee("This code is not paired with this website. Make a new one.")

    def unpair(self, origin: str) -> None:
        self._store({key: each for key, each in self._origins.items() if each != origin})

    def _store(self, origins: dict[str, str]) -> None:
        self._clerk.journal.commit(notes={PAIRINGS_NOTE: origins})
        self._origins = origins


@dataclass(frozen=True)
class TabletopReply:
    state: Literal["busy", "asking", "unsure", "thrown", "called off"]
    message: str = ""
    faces: tuple[tuple[int, ...], ...] = ()
    """Once they are thrown: those of each kind of die asked for, in order."""


class TabletopRequests:
    def __init__(self, clerk: Clerk) -> None:
        self._clerk = clerk
        self._tickets: dict[str, str] = clerk.journal.note(REQUESTS_NOTE) or {}
        """The ticket of each request's roll, oldest first."""
        self._heard_at = dict.fromkeys(self._tickets, clerk.clock())

    def ask(self, request: str, dice: Sequence[Group], name: str, secret: bool) -> TabletopReply:
        """Begin the request's roll unless that has been done, and say how it stands."""
        clerk = self._clerk
        if request not in self._tickets:
            if clerk.paused:
                return TabletopReply("busy", "Play is paused at the station.")
            if secret in clerk.turns:
                return TabletopReply("busy", "Another roll is open at the station.")
            given = {"formula": written(dice), "name": name}
            clerk.begin(PLAIN_ROLL, given, referee=secret, hidden=secret)
            self._remember(request, clerk.turns[secret].play.ticket)
        self._heard_at[request] = clerk.clock()
        if turn := self._open_turn(request):
            who = "The referee throws these in secret." if turn.hidden else "Throw them now."
            return TabletopReply("asking", who)
        return self._ending(self._tickets[request])

    def withdraw(self, request: str) -> None:
        """Its id is used up even if it was never asked, in case that call is still on its way."""
        if turn := self._open_turn(request):
            self._clerk.abandon(turn.question_id, "The tabletop stopped waiting.", referee=True)
        elif request not in self._tickets:
            self._remember(request, "")

    def tick(self) -> None:
        for request, heard_at in list(self._heard_at.items()):
            if self._clerk.clock() - heard_at > SILENT_SECONDS:
                del self._heard_at[request]
                if self._open_turn(request):
                    self.withdraw(request)

    def _remember(self, request: str, ticket: str) -> None:
        tickets = {**self._tickets, request: ticket}
        newest = list(tickets)[-MOST_REQUESTS:]
        self._tickets = {
            each: tickets[each] for each in tickets if each in newest or self._open_turn(each)
        }
        self._clerk.journal.remember(REQUESTS_NOTE, self._tickets)

    def _open_turn(self, request: str) -> Turn | None:
        ticket = self._tickets.get(request)
        return next((t for t in self._clerk.turns.values() if t.play.ticket == ticket), None)

    def _ending(self, ticket: str) -> TabletopReply:
        journal = self._clerk.journal
        for record in journal.newest_first(RECORDS_SEARCHED):
            if not is_a(record, Ended) or record.body.ticket != ticket:
                continue
            if (working := record.body.working) and record.id not in journal.undone():
                faces = tuple(tuple(die.face for die in term) for term in working.terms)
                return TabletopReply("thrown", faces=faces)
        return TabletopReply("called off", "It was called off at the station.")


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
