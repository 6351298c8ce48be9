"""What a player may do through their own link: roll, with the numbers on their sheet."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, unquote

from rules.arguments import Flag, Picked, Who
from rules.effects import CHARACTER, Effect, name_of, sheets_named
from rules.errors import BadInput
from rules.game import Parameter
from rules.phrases import _
from rules.play import Procedure
from station.errors import NeedsReferee
from station.play.clerk import Clerk
from station.play.owed import Owed
from station.play.signing import is_same_secret, signature
from station.play.turn import Turn

LINK_NUMBER = "link_number"
"""The field of a character's sheet that the referee raises to withdraw a link that has leaked."""
LINKS_PER_REMOVAL = 1_000_000
"""A removal moves an id's link numbers on by this much, past all that were ever given out.

A removed id can come back: from a game file in a new run, or from a station that was cut off.
"""


@dataclass(frozen=True)
class Pass:
    """A claim to be one character, signed by this station."""

    character: str
    number: int

    def key(self, secret: bytes) -> str:
        claim = f"{quote(self.character.partition('/')[2])}.{self.number}"
        return f"{claim}.{_signature(claim, secret)}"

    @staticmethod
    def from_key(key: str, secret: bytes) -> "Pass | None":
        claim, _, signed = key.rpartition(".")
        if not is_same_secret(signed, _signature(claim, secret)):
            return None
        name, _, number = claim.rpartition(".")
        return Pass(f"{CHARACTER}/{unquote(name)}", int(number))

    @staticmethod
    def of(clerk: Clerk, character: str) -> "Pass":
        number = clerk.sheets.get(character, {}).get(LINK_NUMBER, 0)
        skipped = LINKS_PER_REMOVAL * clerk.identities.times_removed(character)
        return Pass(character, skipped + (number if isinstance(number, int) else 0))


def withdraw_link(clerk: Clerk, character: str) -> None:
    reason = f"Withdrew the link of {name_of(character, clerk.sheets)}"
    clerk.edit([Effect("add", character, LINK_NUMBER, 1)], reason)


def _signature(claim: str, secret: bytes) -> str:
    return signature(secret, f"player {claim}")[:20]


def actor_of(procedure: Procedure) -> Parameter | None:
    """The argument that names who rolls: the first, if it is one character."""
    for parameter in procedure.declared.parameters[:1]:
        argument = parameter.argument
        if isinstance(argument, Who) and argument.kind == CHARACTER and not argument.many:
            return parameter
    return None


def is_pick(parameter: Parameter) -> bool:
    """Whether an argument says what to roll, as a player may, and not with what numbers."""
    return isinstance(parameter.argument, Picked | Flag)


def asked_of(turn: Turn) -> str | None:
    """The sheet of whoever is to answer the open question, if the rule names anyone."""
    assert turn.progress.question
    actor = actor_of(turn.play.procedure)
    first = turn.play.given.get(actor.name) if actor else None
    return turn.progress.question.secret_to or turn.progress.asking or first


def owers(owed: Owed, clerk: Clerk) -> Sequence[str]:
    """Those whom the roll keeps busy, or else its roller. A target or a patient owes nothing."""
    if owed.people:
        return owed.people
    roll = clerk.fold.sheets.owed[owed.id]
    with suppress(BadInput):
        if actor := actor_of(clerk.library.procedure(roll["procedure"])):
            return list(sheets_named([roll["given"].get(actor.name)]))
    return list(sheets_named(roll["given"].values()))


class Player:
    def __init__(self, clerk: Clerk, claim: Pass) -> None:
        if claim.character not in clerk.public_sheets or claim != Pass.of(clerk, claim.character):
            raise NeedsReferee(_("This link has been withdrawn. Ask the referee for a new one."))
        self._clerk = clerk
        self.character = claim.character

    def procedures(self) -> list[Procedure]:
        library = self._clerk.library
        return [p for game in library.names for p in library.procedures(game) if self._may_begin(p)]

    def owed(self) -> list[Owed]:
        return [
            owed
            for owed in self._clerk.owed()
            if not owed.hidden and self.character in owers(owed, self._clerk)
        ]

    def given(self, procedure: Procedure, picks: Mapping[str, Any]) -> dict[str, Any]:
        if not (actor := actor_of(procedure)) or not self._may_begin(procedure):
            raise NeedsReferee(_("{roll} takes the referee.", roll=procedure.declared.title))
        allowed = {p.name for p in procedure.declared.parameters[1:] if is_pick(p)}
        if not allowed.issuperset(picks):
            raise NeedsReferee(
                f"A player may pick only: {', '.join(sorted(allowed)) or 'nothing'}."
            )
        return {actor.name: self.character, **picks}

    def begin(self, name: str, picks: Mapping[str, Any]) -> None:
        given = self.given(self._clerk.library.procedure(name), picks)
        self._clerk.begin(name, given, referee=False)

    def take(self, owed_id: str) -> None:
        if owed_id not in (owed.id for owed in self.owed()):
            raise NeedsReferee(_("That roll is not yours."))
        self._clerk.take(owed_id, referee=False)

    def is_asked(self, turn: Turn) -> bool:
        return not turn.hidden and asked_of(turn) == self.character

    def check_asked(self, question: str) -> None:
        if not self.is_asked(self._clerk.turn_asking(question, referee=False)):
            raise NeedsReferee(_("That question is for someone else."))

    def _may_begin(self, procedure: Procedure) -> bool:
        declared = procedure.declared
        picked = all(is_pick(parameter) for parameter in declared.parameters if parameter.required)
        return bool(actor_of(procedure)) and picked and declared.is_open_to_all
