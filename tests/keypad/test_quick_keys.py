"""Quick keys leave out the presses that only confirm, so each act must have a way back."""

import random
from functools import partial

import pytest

from station.keypad.pages import KEYS
from station.keypad.panel import IDLE_SECONDS, Panel
from station.keypad.shortcuts import Shortcut
from station.keypad.sign_in import SIGNED_IN_SECONDS
from station.keypad.workstation import Workstation
from tests.bench import PIN, controller_in, pick, press

ZOE = "character/zoe-marquez"


@pytest.fixture
def controller(tmp_path):
    return controller_in(tmp_path, panel=partial(Panel, quick=True))


def wait(controller, seconds):
    controller.clerk.clock.skip(seconds)
    controller.tick()
    return controller.view()


def skill_roll(controller):
    return pick(controller, "Stress dice", "Skill roll", "Zoë", "Mobility")


def test_back_on_the_first_question_leads_to_the_options_and_then_the_last_pick(controller):
    assert skill_roll(controller).page.hint.endswith("* Options")
    assert [row.label for row in press(controller, "*").page.rows][:2] == ["Who", "Skill"]
    assert controller.clerk.public_turn is None
    assert press(controller, "*").page.title == "Skill"


def test_back_takes_back_only_the_last_press_of_an_answer(controller):
    skill_roll(controller)
    assert press(controller, "101").roll.answered == 1
    view = press(controller, "*")
    assert (view.roll.answered, [slot.value for slot in view.page.slots]) == (0, ["1", "0", ""])


def test_back_on_a_result_replaces_it_with_all_that_it_did(controller):
    skill_roll(controller)
    assert press(controller, "0001" + "001" + "6").roll.result.tone == "alarm"
    first, panicked = controller.clerk.public_closing.record, controller.clerk.sheets[ZOE]
    assert press(controller, "*").page.title == "Zoë: throw the panic die"
    assert controller.clerk.sheets[ZOE] == panicked
    assert press(controller, "1").roll.result.headline == "Failure"
    assert controller.clerk.sheets[ZOE]["stress"] == 3
    assert controller.clerk.journal.earlier_versions(controller.clerk.public_closing.record) == [
        first
    ]


def test_back_reaches_one_answer_only_and_not_for_long(controller):
    skill_roll(controller)
    view = press(controller, "0001" + "**")
    assert (view.page.title, view.roll.answered) == ("Leave this roll?", 1)
    press(controller, "*2")
    assert "* Change" not in wait(controller, IDLE_SECONDS + 1).page.hint
    assert press(controller, "*").roll.result.headline == "Failure"


def test_an_answer_from_elsewhere_is_not_the_keys_to_take_back(controller):
    skill_roll(controller)
    controller.answer("counts 1 0 0", "serial")
    assert press(controller, "*").roll.answered == 1


def test_a_roll_that_asks_nothing_keeps_its_last_look(controller):
    view = pick(controller, "Colony morale", "How a unit stands", "Reapers")
    assert (view.page.hint, view.roll.result) == ("# Start   * Back", None)


def test_the_press_that_would_reveal_secret_orders_is_confirmed(controller):
    ships = {"ship": "patience", "card": 3, "enemy": "heron", "enemy_card": 7}
    controller.clerk.begin("ships.engage", ships, referee=True)
    assert press(controller, "1").notice == "Press # to go on."
    assert press(controller, "#12").roll.answered == 1
    assert press(controller, "#").roll.result.headline == "Lock on v Go dark"


def test_the_draw_that_ends_a_job_is_confirmed_since_it_may_open_a_door(tmp_path):
    quick = partial(Workstation, quick=True)
    controller = controller_in(tmp_path, menu=[Shortcut(play="beads")], panel=quick)
    press(controller, "0107#")
    pick(controller, "Patch the hull")
    press(controller, "#")
    wait(controller, 3600)
    assert press(controller, "#0").roll.result is None
    assert press(controller, "#").roll.result.headline == "Success"


def test_the_referee_stays_signed_in_for_a_while_or_until_they_sign_out(controller):
    press(controller, f"*{PIN}#*")
    assert wait(controller, SIGNED_IN_SECONDS - 1).page.hint.endswith("* Signed in")
    assert press(controller, "*").page.title == "Referee"
    wait(controller, SIGNED_IN_SECONDS)
    assert press(controller, "*").page.title == "Referee's PIN"
    press(controller, f"{PIN}#")
    pick(controller, "Sign out")
    assert press(controller, "*").page.title == "Referee's PIN"


def test_a_safety_stop_takes_the_pin_even_while_signed_in(controller):
    press(controller, f"*{PIN}#*")
    controller.press("pause")
    assert press(controller, "*").page.title == "Referee's PIN"


def test_the_spare_key_rolls_the_last_roll_again(controller):
    assert press(controller, "91" + "2#" + "2" + "3#" + "34").roll.result.headline == "10"
    assert press(controller, "9##" + "11").roll.result.headline == "5"


@pytest.mark.parametrize("panel", [Panel, Workstation])
def test_no_mashing_breaks_it(tmp_path, panel):
    controller = controller_in(tmp_path, panel=partial(panel, quick=True))
    controller.defer = lambda work, then: None
    keys = [key for key in KEYS if key != "pause"] + ["1", "1", "2", "ok", "back"]
    for key in random.Random(1).choices(keys, k=1500):
        controller.press(key)
        assert controller.view().page.hint
    assert controller.clerk.journal.last_position()
