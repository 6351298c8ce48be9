"""How many presses each common roll takes with quick keys, from idle to its outcome."""

from functools import partial

import pytest

from station.app.config import load_config
from station.keypad.panel import Panel
from tests.bench import PIN, controller_in, pick, press
from tests.needs import ROOT

TABLE = load_config(ROOT / "hardware/builds/table/station.yaml")
QUICK = partial(Panel, quick=TABLE.quick_keys)


def play(controller, steps):
    """Each step is a menu's line, or keys. Returns the view, and how many presses it all took."""
    before = controller.view().presses
    for step in steps.split(", "):
        view = pick(controller, step) if step[0].isalpha() else press(controller, step)
        assert not view.notice
    assert view.page.kind == "result"
    return view, view.presses - before


@pytest.mark.parametrize(
    ("menu", "steps", "headline", "budget"),
    [
        ((), "Bead tests, Test a skill, Zoë, Body, 0", "Success", 5),
        (TABLE.menu, "Zoë, Mobility, 100, Stop", "Success", 6),
        (TABLE.menu, "Zoë, Mobility, 000, Push, 001, 6", "Panic: drop", 11),
        (TABLE.menu, "Courage, Courage check, Zoë, Scream, 66, React, 3", "Fumbling", 8),
        (TABLE.menu, "Colony, Confidence test, Reapers, First element, #, 1", "Fails", 6),
        (TABLE.menu, "Stress, Attack, Zoë, Mei, Pistol, 100, Stop", "Success", 9),
    ],
)
def test_a_roll_is_within_budget_and_its_result_takes_no_press_to_leave(
    tmp_path, menu, steps, headline, budget
):
    controller = controller_in(tmp_path, menu=menu, panel=QUICK)
    view, presses = play(controller, steps)
    assert view.roll.result.headline.startswith(headline)
    assert presses <= budget
    assert press(controller, "2").page.title.startswith("Otto" if menu else "Courage")


def test_a_creatures_attack_takes_the_signed_in_referee_eleven_at_most(tmp_path):
    controller = controller_in(tmp_path, menu=TABLE.menu, panel=QUICK)
    play(controller, f"*{PIN}#, Games, Stress, Bring on a creature, #")
    press(controller, "#")
    view, presses = play(controller, "*, Games, Stress, Creature attacks, Otto, 3, 2, 0")
    assert view.roll.result.headline == "It strikes"
    assert presses <= 11


def three_turns(controller, between_rolls):
    """The same orders and throws, with only the further presses that the screen asks for."""
    answers = "1 2 1 110 2 3 4 0 2 1 1 1 1 1 1 1 0 3 4 0 2 0 0 1 1 0 2 2 5 4 0 1 2 3 3 1 1 1 2 0"
    ships = {"ship": "patience", "card": 3, "enemy": "heron", "enemy_card": 7}
    controller.clerk.begin("ships.engage", ships, referee=True)
    for keys in answers.split():
        page = controller.view().page
        if page.kind == "result" and "throw" not in page.hint.lower():
            press(controller, between_rolls)
        if "# Confirm" in press(controller, keys).page.hint:
            press(controller, "#")
    sheets = controller.clerk.sheets
    assert sheets["battle/patience-v-grey-heron"]["turn"] == 4
    return controller.view().presses, [sheets["ship/patience"], sheets["ship/grey-heron"]]


def test_three_turns_of_a_space_battle_take_seventy_at_most(tmp_path):
    plain, ships = three_turns(controller_in(tmp_path / "plain"), "#1")
    quick, same_ships = three_turns(controller_in(tmp_path / "quick", panel=QUICK), "#")
    assert ships == same_ships
    assert plain >= 121
    assert quick <= 70
