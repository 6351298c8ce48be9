"""Every procedure of every game is played to its end twice: on twelve keys, and by answer text.

The serial port and the web hand the clerk the same text. Both plays must leave the same sheets.
"""

import random
from contextlib import suppress

import pytest

from rules import BadInput, Flag, Whole
from rules.arguments import FormulaText
from rules.effects import OWED, kind_of
from tests.bench import LIBRARY, PIN, controller_in, pick, press
from tests.rules.playing import any_answer

ENGAGED = ("ships.engage", {"ship": "patience", "card": 3, "enemy": "heron", "enemy_card": 7})
AT_WORK = ("beads.work", {"lead": "otto", "job": "patch the hull", "assistant": "kofi"})
BEFORE = {
    "beads.force-job": [AT_WORK],
    "beads.finish-job": [AT_WORK],
    "beads.duel-round": [
        ("beads.duel", {"who": "zoe", "opponent": "otto"}, "counts 0", "counts 0")
    ],
    "courage.scare": [("courage.scene", {"who": "zoe,otto"})],
    "courage.copy": [("courage.face", {"who": "otto", "trigger": "close-adult"}, "6 6", "no")],
    "stress.stunt": [("stress.skill", {"who": "ida", "skill": "wits"}, "6 6 2", "no")],
    "stress.steady": [("stress.call-panic", {"who": "kofi"}, "Shakes")],
    "stress.panic-roll": [("stress.call-panic", {"who": "zoe"})],
    "stress.hand-over": [("stress.conflict", {"who": "mei", "successor": "kofi"})],
    "stress.malfunction": [
        ("stress.unmask", {"who": "mei"}),
        ("stress.damage", {"target": "mei", "amount": 9}),
    ],
    "stress.critical-injury": [("stress.damage", {"target": "zoe", "amount": 9})],
    "ships.command": [ENGAGED],
    "ships.resume": [ENGAGED],
    "ships.break-off": [ENGAGED],
    "ships.orders": [ENGAGED],
    "ships.act": [ENGAGED, (OWED, {}, "lock", "go-dark")],
    "ships.impact": [
        ENGAGED,
        (OWED, {}, "go-dark", "go-dark"),
        (OWED, {}, "hold", "hold"),
        (OWED, {}, "go-dark", "go-dark"),
        (OWED, {}, "hold", "hold"),
        (OWED, {}, "go-dark", "go-dark"),
        (OWED, {}, "ram", "hold"),
        (OWED, {}, "counts 0", "counts 1", "no"),
    ],
    "ships.repair": [("ships.hit", {"ship": "heron", "damage": 1, "armour": False}, "1")],
    "colony.fight": [("colony.assault", {"attacker": "reapers", "defender": "rifles"}, "8", "8")],
}
"""What must have been played first, for a procedure that the sample sheets are not ready for."""

OPTIONS = {"beads.scare": {"horror": 2}}
"""Optional arguments, for a procedure that needs one or another of them."""


def prepared(folder, procedure):
    controller = controller_in(folder)
    clerk = controller.clerk
    for name, given, *answers in BEFORE.get(procedure.name, ()):
        if name == OWED:
            clerk.take(clerk.owed()[0].id, referee=True)
        else:
            clerk.begin(name, given, referee=True)
        for text in answers:
            clerk.answer(clerk.turns[False].question_id, text, "web")
    assert not clerk.turns
    clerk.clock.skip(3600)
    controller.tick()
    controller.view()
    controller.panel.go_home()
    return controller


def first_playable(procedure, sheets, given):
    """The first arguments on offer that the rules accept, or None."""
    parameter = next((p for p in required(procedure) if p.name not in given), None)
    if parameter is None:
        with suppress(BadInput):
            procedure.begin(given | OPTIONS.get(procedure.name, {}), sheets).replay(sheets)
            return given
        return None
    argument = parameter.argument
    if isinstance(argument, Whole):
        values = range(max(argument.low, 1), argument.high + 1)
    elif isinstance(argument, Flag):
        values = [True, False]
    elif isinstance(argument, FormulaText):
        values = ["2d6+3"]
    else:
        values = [[v] if argument.many else v for v in procedure.offered(parameter, given, sheets)]
    found = (first_playable(procedure, sheets, given | {parameter.name: v}) for v in values)
    return next(filter(None, found), None)


def required(procedure):
    return [parameter for parameter in procedure.declared.parameters if parameter.required]


def start_on_the_keys(controller, procedure, given):
    title = LIBRARY.game(procedure.game).title
    if procedure.declared.referee:
        press(controller, f"*{PIN}#")
        pick(controller, "Games")
    pick(controller, title, procedure.declared.title)
    for parameter in required(procedure):
        value = given[parameter.name]
        labels = procedure.offered(parameter, given, controller.clerk.sheets)
        if isinstance(value, bool):
            pick(controller, "Yes" if value else "No")
        elif isinstance(value, int):
            press(controller, f"{value}#")
        elif isinstance(parameter.argument, FormulaText):
            press(controller, "2#")
            pick(controller, "2d6")
            press(controller, "3#")
        elif isinstance(value, list):
            pick(controller, labels[value[0]])
            press(controller, "#")
        else:
            pick(controller, labels[value])
    for parameter in procedure.declared.parameters:
        if value := OPTIONS.get(procedure.name, {}).get(parameter.name):
            pick(controller, parameter.argument.label)
            press(controller, f"{value}#")
    press(controller, "#")


def take_on_the_keys(controller, procedure):
    (owed,) = controller.clerk.owed()
    pick(controller, owed.label)
    if procedure.declared.referee:
        press(controller, f"{PIN}#")
    if owed.seconds:
        press(controller, "#")


def key_in(controller, ask, text):
    """What someone who sees those pieces, or wants that option, presses."""
    groups = [group.split() for group in text.split("|")]
    if ask.kind == "choice":
        pick(controller, next(option.label for option in ask.options if option.name == text))
    elif ask.kind == "number":
        press(controller, text)
    elif ask.kind == "beads":
        press(controller, str(groups[0].count("red")))
    elif len(ask.groups) == 2:
        press(controller, [str(group.count("6")) for group in groups if group])
        press(controller, [str(int("1" in stress)) for stress in groups[1:] if stress])
    elif ask.tallies:
        press(controller, str(groups[0].count(ask.tallies[0].label[0])))
    else:
        press(controller, [face[-1] for face in groups[0]])
    assert not press(controller, "#").notice


def lasting(controller):
    """Owed rolls have random ids, so only their names can be compared."""
    sheets = {id: fields for id, fields in controller.clerk.sheets.items() if kind_of(id) != OWED}
    return sheets, [owed.label for owed in controller.clerk.owed()]


@pytest.mark.parametrize(
    "procedure",
    [procedure for game in LIBRARY.names for procedure in LIBRARY.procedures(game)],
    ids=lambda procedure: procedure.name,
)
def test_the_keys_and_answer_text_play_it_alike(tmp_path, monkeypatch, procedure):
    monkeypatch.setattr(
        "station.runtime.controller.chances_beside", lambda *question: ()
    )  # Slow, and tested apart.
    keys, typed = (prepared(tmp_path / name, procedure) for name in ("keys", "typed"))
    earlier = keys.clerk.public_closing
    if procedure.declared.listed:
        given, as_typed = (first_playable(procedure, d.clerk.sheets, {}) for d in (keys, typed))
        assert given is not None, "the rules accept nothing that the menus offer"
        start_on_the_keys(keys, procedure, given)
        typed.clerk.begin(procedure.name, as_typed | OPTIONS.get(procedure.name, {}), referee=True)
    else:
        take_on_the_keys(keys, procedure)
        typed.clerk.take(typed.clerk.owed()[0].id, referee=True)

    dice = random.Random(procedure.name)
    while question := keys.view().roll.question:
        text = any_answer(question.ask, dice)
        key_in(keys, question.ask, text)
        typed.answer(text, "serial")

    ended, twin = (controller.clerk.closings[False].record for controller in (keys, typed))
    assert ended != earlier, keys.view().notice
    assert (ended.kind, ended.body.procedure) == ("ended", procedure.name)
    assert (ended.body.outcome, ended.body.lines) == (
        twin.body.outcome,
        twin.body.lines,
    )
    assert lasting(keys) == lasting(typed)
