"""Playing from the keys, written as the presses that a player makes."""

import random

import pytest

from rules.asks import ChoiceAsk, DiceAsk, Option
from rules.effects import Effect
from rules.pieces import Group
from station.keypad.entry import entry_for
from station.keypad.pages import KEYS
from station.keypad.shortcuts import Shortcut
from tests.bench import LIBRARY, PIN, Clock, controller_in, pick, press


@pytest.fixture
def controller(tmp_path):
    return controller_in(tmp_path)


def begin(controller, procedure, **given):
    controller.clerk.begin(procedure, given, referee=True)


def answers(controller):
    return [answer.text for answer in controller.clerk.closings[False].record.body.answers]


def test_a_bead_test_from_the_first_page_with_a_minus_and_a_slip(controller):
    pick(controller, "Bead tests", "Test by number")
    press(controller, "4*3#")
    pick(controller, "Item cards")
    view = press(controller, "01##")
    assert view.roll.lines == ("Skill 3, items -1: draw 2",)
    assert [chance.text for chance in view.chances] == ["62% to succeed"]
    assert press(controller, "1*0#").roll.result.headline == "Success"
    assert answers(controller) == ["counts 0"]


def test_again_offers_the_same_numbers(controller):
    pick(controller, "Bead tests", "Test by number")
    assert press(controller, "2##0#1#").roll.question.ask.pieces == 2


def test_a_pool_of_any_size_takes_four_presses_and_is_stored_as_counts(controller):
    begin(controller, "stress.roll", base=14, stress=6, pushes=0)
    view = press(controller, "210#")
    assert view.roll.result.facts["successes"] == 3
    assert view.roll.thrown is None
    assert answers(controller) == ["counts 2 1 0"]


def test_more_than_nine_sixes_can_be_keyed(controller):
    begin(controller, "stress.roll", base=14, pushes=0)
    assert press(controller, "93#").roll.result.facts["successes"] == 12


def test_each_option_of_a_choice_shows_what_it_would_give(controller):
    begin(controller, "stress.roll", base=1)
    assert {chance.option: chance.text for chance in press(controller, "0#").chances} == {
        "yes": "31% to succeed, 17% to panic",
        "no": "0% to succeed, 0% to panic",
    }


@pytest.mark.parametrize(
    ("keys", "notice"),
    [("4", "Red beads: expected 0 to 3."), ("#", "Red beads is still empty."), ("3#", "Count the")],
)
def test_an_impossible_entry_says_what_was_expected(controller, keys, notice):
    begin(controller, "beads.test", skill=3)
    view = press(controller, keys)
    assert notice in view.notice
    assert view.roll.question


def test_a_misspelt_key_names_the_nearest(controller):
    controller.press("bakc")
    assert controller.view().notice == "Unknown key 'bakc'. Did you mean 'back'?"


@pytest.mark.parametrize(("sides", "keys", "text"), [(10, "07", "10 7"), (20, "0720", "7 20")])
def test_the_faces_of_big_dice(sides, keys, text):
    given = []
    entry = entry_for(DiceAsk("Throw", (Group("dice", 2),), sides), given.append)
    for key in [*keys, "ok"]:
        entry.press(key)
    assert given == [text]


def test_a_secret_choice_looks_the_same_whichever_is_chosen():
    options = Option("ram", "Ram"), Option("hold", "Hold")
    given, shown = [], []
    for key in "12":
        entry = entry_for(ChoiceAsk("Orders", options=options, secret_to="a/b"), given.append)
        entry.press(key)
        shown.append(entry.show())
        entry.press("ok")
    assert given == ["ram", "hold"]
    assert shown[0] == shown[1]


def test_four_buttons_are_enough(tmp_path):
    controller = controller_in(tmp_path, menu=[Shortcut(play="beads.test")])
    for key in ["down", "ok", "up", "up", "up", "ok", "ok", "up", "up", "ok", "ok"]:
        controller.press(key)
    assert controller.clerk.closings[False].record.body.given == {"skill": 2}
    assert answers(controller) == ["counts 1"]


def test_a_badge_starts_the_stations_job_and_later_finishes_it(tmp_path):
    clock = Clock()
    controller = controller_in(tmp_path, clock, menu=[Shortcut(play="beads.work")])
    controller.badge("0107")
    pick(controller, "Sweep the sonar")
    assert press(controller, "#").page.countdown.left == 180
    assert press(controller, "#").notice == "Not yet: 3:00 to go."
    clock.skip(180)
    controller.badge("0107")
    assert press(controller, "#").roll.question.ask.prompt == "Otto: draw 5 beads"


def test_a_long_list_of_people_takes_a_badge_number(controller):
    fields = {"body": 3, "mettle": 3}
    crowd = [
        Effect("create", f"character/p{n}", value={"name": f"P{n}", "badge": f"9{n:02}", **fields})
        for n in range(60)
    ]
    controller.clerk.edit(crowd, "Roster")
    pick(controller, "Bead tests", "Take harm")
    assert press(controller, "999#").notice == "Nobody has the badge '999'."
    press(controller, "957#1#")
    assert controller.clerk.sheets["character/p57"]["body"] == 4


def test_the_referees_menu_takes_the_pin_and_locks_behind_them(controller):
    begin(controller, "beads.harm", who="zoe", skill="body")
    view = press(controller, "#*1111")
    assert view.page.slots[0].value == "••••"
    assert press(controller, "#").notice == "Wrong PIN."
    press(controller, f"{PIN}#")
    pick(controller, "Undo the last result")
    assert press(controller, "#").roll.result.headline == "Undone"
    assert controller.clerk.sheets["character/zoe-marquez"]["body"] == 3
    assert press(controller, "#*").page.title == "Referee's PIN"


def test_the_referees_menu_locks_when_it_is_left_alone(tmp_path):
    clock = Clock()
    controller = controller_in(tmp_path, clock)
    assert press(controller, f"*{PIN}#").page.title == "Referee"
    clock.skip(121)
    controller.tick()
    assert controller.view().page.title == "Ready"


def test_guessing_the_pin_is_slowed(tmp_path):
    clock = Clock()
    controller = controller_in(tmp_path, clock)
    press(controller, "*1#2#3#4#5#")
    assert press(controller, f"{PIN}#").notice == "Too many wrong PINs. Wait 30 s."
    clock.skip(30)
    assert press(controller, f"{PIN}#").page.title == "Referee"


def test_a_bad_throw_cannot_be_walked_away_from_at_the_keys(controller):
    begin(controller, "stress.roll", base=2)
    press(controller, "0#*")
    assert "only the referee" in pick(controller, "Call it off").notice
    pick(controller, "Referee")
    press(controller, f"{PIN}#")
    assert pick(controller, "Take back").roll.question.ask.kind == "dice"


LISTED = [
    procedure
    for game in LIBRARY.names
    for procedure in LIBRARY.procedures(game)
    if procedure.declared.listed
]


@pytest.mark.parametrize("procedure", LISTED, ids=lambda procedure: procedure.name)
def test_every_procedure_can_be_set_up_from_the_keys(controller, procedure):
    """Taking the first of everything, it begins, or the rules give a reason that it cannot."""
    press(controller, f"*{PIN}#")
    view = pick(controller, "Games", LIBRARY.game(procedure.game).title, procedure.declared.title)
    for parameter in procedure.declared.parameters:
        if parameter.name == "formula":
            view = press(controller, "#1#")
        elif parameter.required:
            assert view.page.title == parameter.argument.label
            if view.page.slots:
                view = press(controller, f"{max(parameter.argument.low, 1)}#")
            elif view.page.rows:
                view = press(controller, "1#" if view.page.rows[0].ticked is not None else "1")
            else:
                assert view.page.text == ("There is nothing to pick just now.",)
                return
    view = press(controller, "#")
    assert view.roll.title == procedure.declared.title or view.notice
    assert ", line " not in view.notice, "the rules crashed"


@pytest.mark.parametrize("seed", range(3))
def test_mashing_never_crashes_or_opens_the_referees_menu(controller, seed):
    dice = random.Random(seed)
    keys = [key for key in KEYS if key != "pause"] + ["ok", "1", "2"] * 3
    for _ in range(1000):
        controller.press(dice.choice(keys))
        view = controller.view()
        assert view.page.title != "Referee"
        assert ", line " not in view.notice, "the rules crashed"


def test_after_a_push_only_new_6s_are_asked_for(tmp_path):
    controller = controller_in(tmp_path)
    controller.clerk.begin("stress.roll", {"base": 3, "stress": 2}, referee=False)
    page = press(controller, "100#1#").page
    assert [slot.label for slot in page.slots] == ["New base 6s", "New stress 6s", "Any stress 1"]
    assert page.text == ("New dice only: 1 kept 6 already counted.",)
    assert page.hint.startswith("Press how many new 6s")
    controller.answer("6 2 3 | 4 5 2", "serial")
    assert controller.view().notice.endswith(page.text[0])
    assert press(controller, "000#").roll.result.facts["successes"] == 1
