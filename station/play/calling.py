"""The referee's hand on the list of owed rolls: calling for one, dismissing it, or retiming it."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.effects import OWED, Effect, Fields, kind_of
from rules.errors import BadInput
from rules.phrases import labelled
from rules.table import label_fields
from station.errors import Conflict
from station.play.clerk import Clerk
from station.play.players import actor_of


def call_for(
    clerk: Clerk, name: str, given: Mapping[str, Any], people: Iterable[str], *, hidden: bool
) -> None:
    """Have each of these characters owe the procedure of that name."""
    procedure = clerk.library.procedure(name)
    if (actor := actor_of(procedure)) is None:
        raise BadInput(f"{procedure.declared.title} is not rolled by one character.")
    rolls = []
    for who in dict.fromkeys(people):
        play = procedure.begin({**given, actor.name: who}, clerk.sheets)
        play.replay(clerk.sheets)  # Whoever cannot make this roll is refused now, by name.
        roller = clerk.sheets[play.given[actor.name]]["name"]
        label = label_fields(labelled(roller, procedure.declared.title))
        # `people` stays empty: owing a check does not make anyone too busy for a job.
        roll = {**label, "procedure": procedure.name, "given": play.given, "people": []}
        rolls.append(roll)
    clerk.owe(rolls, f"Called for {procedure.declared.title}", hidden=hidden)


def dismiss(clerk: Clerk, owed: str) -> None:
    clerk.edit([Effect("remove", owed)], f"Dismissed {_still_owed(clerk, owed)['name']}")


def retime(clerk: Clerk, owed: str, *, paused: bool | None, seconds: int | None) -> None:
    """None leaves a value as it is."""
    name, changes = _still_owed(clerk, owed)["name"], {"paused": paused, "seconds": seconds}
    if effects := [Effect("set", owed, f, v) for f, v in changes.items() if v is not None]:
        clerk.edit(effects, f"Changed the time of {name}")


def _still_owed(clerk: Clerk, owed: str) -> Fields:
    fields = clerk.fold.sheets.owed.get(owed)
    if fields is None or kind_of(owed) != OWED:
        raise Conflict("That roll is no longer owed.")
    return fields
