"""Formulas and favourites at the box: from the keys, from the serial port, and on to Discord."""

import pytest

from station.devices.serial_port.plain import plain_input
from station.discord.wording import message
from station.play.favourites import save_favourite
from tests.bench import controller_in, key_for, pick, press


@pytest.fixture
def controller(tmp_path):
    made = controller_in(tmp_path)
    save_favourite(made.clerk, "character/otto-lind", "Longsword", "2d20kh1+5", 15)
    save_favourite(made.clerk, None, "Fireball", "8d6")
    return made


def test_a_favourite_is_two_presses(controller):
    view = press(controller, key_for(controller.view(), "Any dice") + "1")
    assert (view.roll.title, view.page.title) == ("Otto: Longsword", "Throw 2d20")


@pytest.mark.parametrize("keys", ["0417#", "4#17#", "174#", "7*4#17#"])
def test_a_d20s_face_needs_no_leading_zero(controller, keys):
    pick(controller, "Any dice", "Otto Lind: Longsword")
    assert press(controller, keys).roll.result.headline == "22: success"


@pytest.mark.parametrize(
    ("keys", "formula"), [("2#23#", "2d6+3"), ("#6#", "d20"), ("4#801#", "4dF-1"), ("#1*7#", "d%")]
)
def test_a_plain_throw_is_built(controller, keys, formula):
    pick(controller, "Any dice", "Roll dice")
    assert press(controller, f"{keys}#").roll.working.formula == formula


def test_a_built_throw_is_then_a_recent_one_and_fate_dice_show_their_signs(controller):
    pick(controller, "Any dice", "Roll dice")
    assert [slot.value for slot in press(controller, "3#8##120").page.slots] == ["+", "-", "0"]
    press(controller, "##")
    assert "1 for plus" in (pick(controller, "Any dice", "3dF") and press(controller, "5")).notice


@pytest.mark.parametrize(
    ("line", "title", "formula"),
    [
        ("roll 2d6+3", "Roll dice", "2d6+3"),
        ("ROLL  fireball", "Fireball", "8d6"),
        ("roll Longsword", "Otto: Longsword", "2d20kh1+5"),
        ("roll zoe: Fireball", "Zoë: Fireball", "8d6"),
        ("roll 0107: d20", "Otto: d20", "d20"),
    ],
)
def test_a_plain_line_begins_a_formula_or_a_favourite(controller, line, title, formula):
    plain_input(line)(controller)
    roll = controller.view().roll
    assert (roll.title, roll.working.formula) == (title, formula)


@pytest.mark.parametrize("line", ["roll 2d", "roll zoe: Longsword", "roll nobody: d6", "roll :"])
def test_a_line_that_begins_nothing_says_why(controller, line):
    plain_input(line)(controller)
    assert controller.view().notice
    assert controller.clerk.public_turn is None


def test_discord_strikes_out_a_dropped_die(controller):
    pick(controller, "Any dice", "Otto Lind: Longsword")
    text = message("table", press(controller, "4#17#").roll, corrected=False)
    assert text.splitlines() == [
        "✅ **22: success** · Otto: Longsword · table",
        "2d20kh1+5: d20 ~~4~~ 17 = **22**, needing 15",
    ]
