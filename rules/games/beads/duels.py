"""Duels: both test Body until one alone passes, from bags that run down.

Between rounds the whole duel is one owed roll, which carries how many beads each side holds out.
Only the safe colour stays out, and only when both passed. Dismissing the roll ends the duel.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules import BadInput, Outcome, Sheet, Table, Who, Whole
from rules.games.beads.draws import (
    against_card,
    draw,
    hand_of,
    has_body_and_mettle,
    item_cards,
    out_of_action,
    spend,
)
from rules.games.beads.harm import change
from rules.games.beads.model import Beads
from rules.phrases import _, marked

Challenger = Annotated[Sheet, Who("Who", listed=has_body_and_mettle)]
Opponent = Annotated[
    Sheet,
    Who("Against", listed=lambda it, given: "body" in it and it != given.get("who")),
]
Cards = Annotated[Sequence[Sheet], item_cards()]
OpponentCards = Annotated[Sequence[Sheet], item_cards("Opponent's cards")]


class Side(NamedTuple):
    who: Sheet
    cards: Sequence[Sheet]
    held_out: int = 0


def duel(
    table: Table[Beads],
    who: Challenger,
    opponent: Opponent,
    cards: Cards = (),
    opponent_cards: OpponentCards = (),
) -> Outcome:
    """Both test Body, round after round, until only one passes. The loser's Body rises by 1."""
    if who == opponent:
        raise BadInput(_("A duel takes two different characters."))
    for each in (who, opponent):
        if any(each.id in roll.words("people") for roll in table.owed(duel_round)):
            raise BadInput(_("{who} is already in a duel.", who=each.name))
    return _round(table, Side(who, cards), Side(opponent, opponent_cards))


def duel_round(
    table: Table[Beads],
    who: Challenger,
    opponent: Opponent,
    cards: Cards = (),
    opponent_cards: OpponentCards = (),
    held_out: Annotated[int, Whole("Beads held out", 0, 50)] = 0,
    opponent_held_out: Annotated[int, Whole("Opponent's beads held out", 0, 50)] = 0,
) -> Outcome:
    """The next round of an unsettled duel, with any beads that are held out of each bag."""
    sides = []
    for each, shown, out in ((who, cards, held_out), (opponent, opponent_cards, opponent_held_out)):
        if out_of_action(table, each):
            table.say(_("{who} is out of action", who=each.short_name))
            return Outcome(_("The duel is off"), winner=None, settled=True)
        sides.append(
            Side(each, [c for c in shown if not against_card(table, c, each, "body")], out)
        )
    return _round(table, *sides)


def _round(table: Table[Beads], first: Side, second: Side) -> Outcome:
    hands = [hand_of(table, s.who, "body", s.cards, full_bag=False) for s in (first, second)]
    table.show_chances_of(hands[0].name)
    if not any(hand.value for hand in hands):
        table.say(_("Neither can fail"))
        return Outcome(_("Stand-off"), winner=None, settled=True)

    full, passed, held_out = table.rules.true_bag, [], []
    safe = full.beads[full.safe]
    for side, hand in zip((first, second), hands, strict=True):
        out = side.held_out
        if out > safe or (out and full.size - out < hand.value):
            table.say(_("{who}'s bag is too low: refill it", who=hand.name))
            out = 0
        drawn = draw(table, hand, full.holding(safe=safe - out))
        passed.append(drawn.passed)
        held_out.append(out + drawn.safe)

    if passed[0] != passed[1]:
        winner, loser = (first, second) if passed[0] else (second, first)
        spend(table, *first.cards, *(card for card in second.cards if card not in first.cards))
        change(table, loser.who, "body", +1)
        won = "who" if passed[0] else "opponent"
        return Outcome(
            _("{who} wins", who=winner.who.short_name), "success", winner=won, settled=True
        )
    if not passed[0]:
        held_out = [0, 0]
    given = {"who": first.who, "cards": first.cards, "held_out": held_out[0]}
    given |= {"opponent": second.who, "opponent_cards": second.cards}
    given |= {"opponent_held_out": held_out[1]}
    label = _("Duel: {one} v {other}", one=hands[0].name, other=hands[1].name)
    table.owe(duel_round, label, given, people=(first.who, second.who))
    if not passed[0]:
        table.say(_("Put all your beads back"))
    elif full.third:
        table.say(_("Keep your {colour} beads out", colour=marked(full.safe)))
    else:
        table.say(_("Keep your beads out"))
    return Outcome(_("Draw again"), winner=None, settled=False)
