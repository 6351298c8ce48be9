"""Playing from the keys, written as the presses that a player makes."""

import random

import pytest

from rules.effects import Effect
from rules.questions import Ask, Group, Option
from station.keypad.entry import entry_for
from station.keypad.home import Shortcut
from station.keypad.pages import KEYS
from tests.bench import PIN, SHELF, Clock, desk_in, pick, press


@pytest.fixture
def desk(tmp_path):
    return desk_in(tmp_path)


def begin(desk, procedure, **given):
    desk.clerk.begin(procedure, given, referee=True)


def answers(desk):
    return [answer.text for answer in desk.clerk.closings[False].record.body.answers]


def test_a_bead_test_from_the_first_page_with_a_minus_and_a_slip(desk):
    pick(desk, "Bead tests", "Test by number")
    press(desk, "4*3#")
    pick(desk, "Item cards")
    view = press(desk, "01##")
    assert view.story.lines == ("Skill 3, items -1: draw 2",)
    assert [chance.text for chance in view.chances] == ["62% to succeed"]
    assert press(desk, "1*0#").story.result.headline == "Success"
    assert answers(desk) == ["counts 0"]


def test_again_offers_the_same_numbers(desk):
    pick(desk, "Bead tests", "Test by number")
    assert press(desk, "2##0#1#").story.question.ask.pieces == 2


def test_a_pool_of_any_size_takes_four_presses_and_is_stored_as_counts(desk):
    begin(desk, "stress.roll", base=14, stress=6, pushes=0)
    view = press(desk, "210#")
    assert view.story.result.facts["successes"] == 3
    assert view.story.thrown is None
    assert answers(desk) == ["counts 2 1 0"]


def test_more_than_nine_sixes_can_be_keyed(desk):
    begin(desk, "stress.roll", base=14, pushes=0)
    assert press(desk, "93#").story.result.facts["successes"] == 12


def test_each_option_of_a_choice_shows_what_it_would_give(desk):
    begin(desk, "stress.roll", base=1)
    assert {chance.option: chance.text for chance in press(desk, "0#").chances} == {
        "yes": "31% to succeed, 17% to panic",
        "no": "0% to succeed, 0% to panic",
    }


@pytest.mark.parametrize(
    ("keys", "notice"),
    [("4", "Red beads: expected 0 to 3."), ("#", "Red beads is still empty."), ("3#", "Count the")],
)
def test_an_impossible_entry_says_what_was_expected(desk, keys, notice):
    begin(desk, "beads.test", skill=3)
    view = press(desk, keys)
    assert notice in view.notice
    assert view.story.question


def test_a_misspelt_key_names_the_nearest(desk):
    desk.press("bakc")
    assert desk.view().notice == "Unknown key 'bakc'. Did you mean 'back'?"


@pytest.mark.parametrize(("sides", "keys", "text"), [(10, "07", "10 7"), (20, "0720", "7 20")])
def test_the_faces_of_big_dice(sides, keys, text):
    given = []
    entry = entry_for(Ask("dice", "Throw", (Group("dice", 2),), sides), given.append)
    for key in [*keys, "ok"]:
        entry.press(key)
    assert given == [text]


def test_a_secret_choice_looks_the_same_whichever_is_chosen():
    options = Option("ram", "Ram"), Option("hold", "Hold")
    given, shown = [], []
    for key in "12":
        entry = entry_for(Ask("choice", "Orders", options=options, secret_to="a/b"), given.append)
        entry.press(key)
        shown.append(entry.show())
        entry.press("ok")
    assert given == ["ram", "hold"]
    assert shown[0] == shown[1]


def test_four_buttons_are_enough(tmp_path):
    desk = desk_in(tmp_path, menu=[Shortcut(play="beads.test")])
    for key in ["down", "ok", "up", "up", "up", "ok", "ok", "up", "up", "ok", "ok"]:
        desk.press(key)
    assert desk.clerk.closings[False].record.body.given == {"skill": 2}
    assert answers(desk) == ["counts 1"]


def test_a_badge_starts_the_stations_job_and_later_finishes_it(tmp_path):
    clock = Clock()
    desk = desk_in(tmp_path, clock, menu=[Shortcut(play="beads.work")])
    desk.badge("0107")
    pick(desk, "Sweep the sonar")
    assert press(desk, "#").page.countdown.left == 180
    assert press(desk, "#").notice == "Not yet: 3:00 to go."
    clock.skip(180)
    desk.badge("0107")
    assert press(desk, "#").story.question.ask.prompt == "Otto: draw 5 beads"


def test_a_long_list_of_people_takes_a_badge_number(desk):
    fields = {"body": 3, "mettle": 3}
    crowd = [
        Effect("create", f"character/p{n}", value={"name": f"P{n}", "badge": f"9{n:02}", **fields})
        for n in range(60)
    ]
    desk.clerk.edit(crowd, "Roster")
    pick(desk, "Bead tests", "Take harm")
    assert press(desk, "999#").notice == "Nobody has the badge '999'."
    press(desk, "957#1#")
    assert desk.clerk.sheets["character/p57"]["body"] == 4


def test_the_referees_menu_takes_the_pin_and_locks_behind_them(desk):
    begin(desk, "beads.harm", who="zoe", skill="body")
    view = press(desk, "#*1111")
    assert view.page.slots[0].value == "••••"
    assert press(desk, "#").notice == "Wrong PIN."
    press(desk, f"{PIN}#")
    pick(desk, "Undo the last result")
    assert press(desk, "#").story.result.headline == "Undone"
    assert desk.clerk.sheets["character/zoe-marquez"]["body"] == 3
    assert press(desk, "#*").page.title == "Referee's PIN"


def test_the_referees_menu_locks_when_it_is_left_alone(tmp_path):
    clock = Clock()
    desk = desk_in(tmp_path, clock)
    assert press(desk, f"*{PIN}#").page.title == "Referee"
    clock.skip(121)
    desk.tick()
    assert desk.view().page.title == "Ready"


def test_guessing_the_pin_is_slowed(tmp_path):
    clock = Clock()
    desk = desk_in(tmp_path, clock)
    press(desk, "*1#2#3#4#5#")
    assert press(desk, f"{PIN}#").notice == "Too many wrong PINs. Wait 30 s."
    clock.skip(30)
    assert press(desk, f"{PIN}#").page.title == "Referee"


def test_a_bad_throw_cannot_be_walked_away_from_at_the_keys(desk):
    begin(desk, "stress.roll", base=2)
    press(desk, "0#*")
    assert "only the referee" in pick(desk, "Call it off").notice
    pick(desk, "Referee")
    press(desk, f"{PIN}#")
    assert pick(desk, "Take back").story.question.ask.kind == "dice"


LISTED = [
    procedure
    for game in SHELF.names
    for procedure in SHELF.procedures(game)
    if procedure.declared.listed
]


@pytest.mark.parametrize("procedure", LISTED, ids=lambda procedure: procedure.name)
def test_every_procedure_can_be_set_up_from_the_keys(desk, procedure):
    """Taking the first of everything, it begins, or the rules give a reason that it cannot."""
    press(desk, f"*{PIN}#")
    view = pick(desk, "Games", SHELF.edition(procedure.game).title, procedure.declared.title)
    for parameter in procedure.declared.parameters:
        if parameter.required:
            assert view.page.title == parameter.argument.label
            if view.page.slots:
                view = press(desk, f"{max(parameter.argument.low, 1)}#")
            elif view.page.rows:
                view = press(desk, "1#" if view.page.rows[0].ticked is not None else "1")
            else:
                assert view.page.text == ("There is nothing to pick just now.",)
                return
    view = press(desk, "#")
    assert view.story.title == procedure.declared.title or view.notice
    assert ", line " not in view.notice, "the rules crashed"


@pytest.mark.parametrize("seed", range(3))
def test_mashing_never_crashes_or_opens_the_referees_menu(desk, seed):
    dice = random.Random(seed)
    keys = [key for key in KEYS if key != "pause"] + ["ok", "1", "2"] * 3
    for _ in range(1000):
        desk.press(dice.choice(keys))
        view = desk.view()
        assert view.page.title != "Referee"
        assert ", line " not in view.notice, "the rules crashed"


def test_after_a_push_only_new_6s_are_asked_for(tmp_path):
    desk = desk_in(tmp_path)
    desk.clerk.begin("stress.roll", {"base": 3, "stress": 2}, referee=False)
    page = press(desk, "100#1#").page
    assert [slot.label for slot in page.slots] == ["New base 6s", "New stress 6s", "Any stress 1"]
    assert page.text == ("New dice only: 1 kept 6 already counted.",)
    assert page.hint.startswith("Press how many new 6s")
    desk.answer("6 2 3 | 4 5 2", "serial")
    assert desk.view().notice.endswith(page.text[0])
    assert press(desk, "000#").story.result.facts["successes"] == 1
