"""Cinematic and campaign play: acts, agendas, plot points, open conflict and experience.

Agendas, and who kept to theirs, are told to the referee alone.
"""

from collections.abc import Sequence
from typing import Annotated

from rules import BadInput, Flag, Outcome, Sheet, Table, Whole
from rules.arguments import Given
from rules.effects import CHARACTER
from rules.games.stress.cast import (
    Characters,
    InPlay,
    in_play,
    is_player,
    player_name,
    player_of,
    story,
)
from rules.games.stress.model import AGENDAS, PLAYER, Stress
from rules.wording import counted


def _is_played(who: Sheet, given: Given) -> bool:
    return is_player(who)


def _is_free(who: Sheet, given: Given) -> bool:
    return who != given.get("who") and (who.flag("npc") or "played_by" not in who)


Antagonist = Annotated[Sheet, InPlay("Antagonist", listed=_is_played)]
Successor = Annotated[Sheet, InPlay("Their new character", listed=_is_free)]


def act_break(
    table: Table[Stress],
    followed: Annotated[
        Sequence[Sheet],
        InPlay("Kept to their agenda", many=True, listed=_is_played, unset="nobody"),
    ] = (),
    new_scenario: Annotated[bool, Flag("Start a new scenario")] = False,
) -> Outcome:
    """Begin the next act. Whoever kept to their agenda earns their player a plot point."""
    tale = story(table)
    if followed and tale.flag("campaign"):
        raise BadInput("Campaign play has experience points, not plot points.")
    for who in followed:
        if not is_player(who):
            raise BadInput(f"{who.name} has no player to earn a plot point.")
        player = player_of(table, who) or table.create(PLAYER, player_name(who))
        player.add("plot_points", +1, high=table.rules.most_plot_points)
        table.confide(f"{player.name}: {counted(player.number('plot_points'), 'plot point')}")
    act = 1 if new_scenario else tale.number("act", 1) + 1
    tale.set("act", act)
    for who in (each for each in table.sheets(CHARACTER) if in_play(table, each)):
        who.set("signature_used", None)
        if agendas := [who.text(field) for field in AGENDAS[:act] if who.text(field, "")]:
            table.confide(f"{who.short_name}'s agenda: {agendas[-1]}")
    table.say("Signature items can be used again")
    return Outcome(f"Act {act}", act=act)


def conflict(table: Table[Stress], who: Antagonist, successor: Successor) -> Outcome:
    """An agenda has split the group. The scene is played out before the character changes hands."""
    _check_hand_over(table, who, successor)
    given = {"who": who, "successor": successor}
    table.owe(hand_over, f"After the scene: hand over {who.short_name}", given)
    table.say(f"{who.short_name} turns on the others")
    table.say("Finish the scene")
    return Outcome("Open conflict", "alarm")


def hand_over(table: Table[Stress], who: Antagonist, successor: Successor) -> Outcome:
    """A character passes to the referee, and their player takes another."""
    _check_hand_over(table, who, successor)
    successor.set("played_by", player_name(who))
    successor.set("npc", None)
    who.set("npc", True)
    for players_only in ("played_by", "stress", "stunts"):
        who.set(players_only, None)
    table.say(f"{who.short_name} now belongs to the referee")
    table.say(f"Their player takes {successor.short_name}")
    table.confide(f"Withdraw {who.short_name}'s link, and hand out {successor.short_name}'s")
    return Outcome("A new face")


def experience(
    table: Table[Stress],
    who: Characters,
    points: Annotated[int, Whole("Points earned or spent", -99, 99)] = 1,
) -> Outcome:
    """Award experience points or, with a negative number, spend them."""
    for each in who:
        if each.number("experience", 0) + points < 0:
            raise BadInput(f"{each.name} has only {each.number('experience', 0)} to spend.")
        each.add("experience", points, high=999)
        table.say(f"{each.short_name}: experience {each.number('experience', 0)}")
    return Outcome(f"Experience {points:+}", points=points)


def _check_hand_over(table: Table[Stress], who: Sheet, successor: Sheet) -> None:
    if not is_player(who):
        raise BadInput(f"{who.name} has no player.")
    if not in_play(table, successor) or not _is_free(successor, {"who": who}):
        raise BadInput(f"{successor.name} is not free to be played.")
