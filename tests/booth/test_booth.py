"""The booth at its controller: buttons, mashing, walk-offs, the staff's menu and the totals."""

import random
import re

import pytest

from rules.errors import BadInput
from rules.library import GameLibrary
from station.app.config import load_config
from station.booth.controller import ATTRACT_SECONDS
from station.runtime.controller import Tray
from tests.bench import PIN, pick
from tests.booth.stand import BEADS, COURAGE, MASHED, STRESS, Stand


@pytest.fixture
def stand(tmp_path):
    return Stand(tmp_path)


def counts(stand):
    totals = stand.stage.totals
    return totals.plays, totals.finishes, totals.walk_offs


def test_the_attract_loop_shows_each_scene_and_stores_nothing(stand):
    shown = []
    for _ in range(4):
        shown.append(stand.stage.scene)
        stand.controller.answer("6 6", "camera")
        stand.controller.badge("0042")
        stand.wait(ATTRACT_SECONDS)
    assert shown == [BEADS, COURAGE, STRESS, BEADS]
    assert stand.clerk.journal.last_position() == 0
    assert stand.clerk.journal.latest_steps(False) == []


def test_press_throw_push_and_the_outcome(stand):
    assert stand.start(STRESS).page.title == "Throw 3 base + 2 stress dice"
    assert (stand.buttons, stand.view.page.slots) == ({}, ())
    stand.throw("2 3 4 | 5 2")
    assert stand.buttons == {"yes": "Push", "no": "Stop"}
    assert stand.press("yes").page.title == "Throw 3 base + 3 stress dice"
    view = stand.throw("2 3 6 | 5 2 2")
    assert (view.roll.result.headline, view.booth.showing) == ("Success", "result")
    assert view.booth.story == "The door gives, and you are through."
    stand.wait(10)
    assert (stand.stage.showing, stand.stage.scene, stand.view.roll.lines) == (
        "attract",
        BEADS,
        (),
    )


def test_a_walk_off_is_warned_then_reset_and_nothing_is_inherited(stand):
    stand.start(STRESS)
    stand.throw("2 3 4 | 5 2")
    stand.press("yes")
    stand.wait(19)
    assert stand.stage.resets_in is None
    stand.wait(6)
    assert stand.stage.resets_in == 5
    stand.wait(5)
    assert (stand.stage.showing, counts(stand)) == ("attract", (1, 0, 1))
    assert stand.plot(STRESS).throws == 1, "bad luck must not vanish with whoever had it"
    assert stand.start(STRESS).page.title == "Throw 3 base + 2 stress dice"
    assert stand.clerk.sheets == stand.clerk.starting_sheets


def test_with_no_camera_two_buttons_give_the_throw(tmp_path):
    stand = Stand(tmp_path, camera=False)
    stand.start(COURAGE)
    stand.press(*["yes"] * 5)
    assert stand.view.roll.answered == 0, "only pressing yes must not make a roll"
    stand.mash(["no"] * 4, gap=0.6)
    stand.press("yes", "no", "yes", "no")
    assert [slot.value for slot in stand.view.page.slots] == ["", ""]
    stand.press("no", "no", "yes", "no", "yes")
    assert stand.buttons == {"yes": "That is right", "no": "Change it"}
    assert stand.press("yes").roll.thrown.groups == (("2", "1"),)


@pytest.mark.parametrize(("key", "shown"), [("yes", "Yes"), ("no", "No")])
def test_any_stress_1_takes_yes_or_no_and_only_once(tmp_path, key, shown):
    stand = Stand(tmp_path, camera=False)
    stand.start(STRESS)
    stand.press("no", "yes", "no", "yes", key)
    stand.mash([key])
    assert [slot.value for slot in stand.view.page.slots] == ["0", "0", shown]
    assert stand.view.roll.answered == 0


def test_a_slow_disk_does_not_let_the_second_of_two_presses_in(tmp_path, monkeypatch):
    stand = Stand(tmp_path, camera=False)
    stand.start(STRESS)
    stand.press(*"000")
    commit = stand.clerk.journal.commit
    monkeypatch.setattr(
        stand.clerk.journal, "commit", lambda **what: (commit(**what), stand.clock.skip(2))
    )
    stand.press("yes")
    stand.controller.press("yes")
    assert stand.buttons == {"yes": "Push", "no": "Stop"}


@pytest.mark.parametrize(
    "keys", ["", "#", "#1", "#1#", "*", "*24", f"*{PIN}#", f"*{PIN}#1"], ids=repr
)
def test_the_safety_stop_works_on_every_screen_and_only_staff_resume(tmp_path, keys):
    stand, dice = Stand(tmp_path, camera=False), random.Random(1)
    before = stand.press(*keys)
    stand.controller.press("pause")
    assert (stand.stage.scene, stand.view.page.call) == ("Stopped", "Safety stop")
    for _ in range(10):
        stand.wait(11)
        stand.mash(dice.choices(MASHED, k=30))
    stand.wait(11)
    assert (stand.clerk.paused, stand.stage.showing, stand.buttons) == (True, "closed", {})
    after = stand.as_staff("Pause, undo", "Resume")
    assert not after.paused and after.booth.resets_in is None
    if before.booth.showing == "staff" or before.booth.showing == "totals":
        assert after.booth.showing == "attract"
    elif before.booth.showing != "attract":
        assert (after.booth.showing, after.page) == (before.booth.showing, before.page)


def test_one_button_counts_by_itself_and_waiting_declines(tmp_path):
    stand = Stand(tmp_path, camera=False, one_button=True)
    stand.wait(2 * ATTRACT_SECONDS)
    assert (stand.stage.scene, stand.buttons) == (STRESS, {"yes": "Play"})
    stand.press("yes")
    for box, value in enumerate(["2", "0"]):
        while stand.view.page.slots[box].value != value:
            stand.wait(0.25, 0.25)
        stand.controller.press("yes")
    stand.wait(8)
    assert stand.view.page.slots[2].value == "No"
    assert stand.press("yes").page.title == "2 successes. Push?"
    stand.wait(8)
    assert stand.view.roll.result.facts["successes"] == 2

    stand.press("yes")
    stand.wait(31)
    assert counts(stand) == (2, 1, 1), "the counting alone must never answer"


def test_the_buttons_take_over_from_a_camera_that_fails_or_sees_nothing(stand):
    stand.start(BEADS)
    stand.controller.fault("camera", "It has stopped answering.")
    assert stand.buttons == {"no": "Count"}
    stand.controller.fault("camera", None)
    assert stand.buttons == {}
    stand.wait(8)
    assert stand.buttons == {"no": "Use the buttons"}
    assert stand.press("no", "no", "no", "yes", "yes").roll.result.headline == "Failure"


def test_a_throw_before_the_press_picks_the_scene_that_it_fits(stand):
    stand.controller.tray = Tray(early=5)
    stand.wait(ATTRACT_SECONDS)
    assert (stand.stage.scene, stand.buttons) == (STRESS, {"yes": "Play that throw"})
    stand.controller.tray = Tray(early=4)
    assert stand.buttons["yes"] == "Play"


@pytest.mark.parametrize("camera", [True, False])
def test_mashing_makes_no_roll_opens_no_menu_and_locks_nobody_out(tmp_path, camera):
    stand, dice = Stand(tmp_path, camera=camera), random.Random(1)
    for first in MASHED:
        stand.press(first)
        for key in dice.choices(MASHED, k=60):
            stand.mash([key], gap=dice.uniform(0.03, 0.4))
            assert stand.view.page.title != "Staff"
        stand.wait(45, 5)
    assert counts(stand)[1] == 0 and not stand.clerk.paused
    assert stand.as_staff().page.title == "Staff"


def test_the_door_shuts_by_itself_and_a_wrong_pin_counts(stand):
    assert stand.press("*").page.title == "Staff PIN"
    stand.wait(10)
    assert stand.stage.showing == "attract"
    assert stand.press("*", *"000000", "#").notice == "Wrong PIN."
    assert stand.press(*PIN, "#").booth.showing != "staff"


def test_the_big_buttons_cannot_work_an_open_menu_and_it_locks_again(stand):
    before = stand.as_staff("Start a new day").page
    assert stand.press("yes", "no", "yes").page == before
    stand.wait(125, 5)
    assert stand.stage.showing == "attract"


def test_staff_lower_the_count_while_a_throw_waits_and_it_outlasts_a_power_cut(stand):
    stand.start(STRESS)
    stand.as_staff("Dice and beads", STRESS, "Base dice")
    assert "from 0 to 3" in stand.press("4").notice
    stand.press("2", "#")
    assert (stand.stage.showing, counts(stand)) == ("attract", (1, 0, 0))
    stand.pull_the_plug()
    assert stand.start(STRESS).page.title == "Throw 2 base + 2 stress dice"


def test_a_count_that_leaves_nothing_to_throw_is_refused(stand):
    stand.as_staff("Dice and beads", BEADS, "Navy")
    stand.press("0", "#")
    pick(stand.controller, "Red")
    assert "at least one bead" in stand.press("0", "#").notice
    assert [row.detail for row in stand.view.page.rows] == ["0 of 8", "2 of 2", ""]


def test_with_every_scene_left_out_or_play_paused_the_booth_is_closed(stand):
    for title in (BEADS, COURAGE, STRESS):
        stand.as_staff("Dice and beads", title, "Leave this scene out")
        stand.leave_the_menu()
    assert (stand.press("yes").booth.showing, stand.buttons) == ("closed", {})
    stand.as_staff("Dice and beads", COURAGE, "Put this scene back")
    stand.leave_the_menu()
    stand.start(COURAGE)
    stand.clerk.pause(True)
    stand.wait(60, 5)
    assert (stand.press("3", "4", "#").booth.showing, counts(stand)) == ("closed", (0, 0, 0))
    stand.as_staff("Pause, undo", "Resume")
    assert stand.stage.showing == "play"


def test_the_plot_adds_up_the_odds_that_each_draw_really_had(stand):
    stand.start(BEADS)
    stand.throw("navy navy navy")
    stand.as_staff("Dice and beads", BEADS, "Red")
    stand.press("1", "#")
    stand.leave_the_menu()
    stand.start(BEADS)
    stand.throw("red navy navy")
    bars = [(bar.value, bar.seen, bar.expected) for bar in stand.plot(BEADS).bars]
    assert bars == [(0, 1, round(7 / 15 + 2 / 3, 2)), (1, 1, 0.8), (2, 0, round(1 / 15, 2))]


def test_totals_leave_out_what_is_undone_hidden_or_yesterdays(stand):
    for dice in ("1 2", "3 4"):
        stand.start(COURAGE)
        stand.throw(dice)
    assert counts(stand) == (2, 2, 0)
    stand.clerk.undo(stand.clerk.closings[False].record.id)
    stand.clerk.begin(
        "courage.check", {"courage": 7, "trigger": "scream"}, referee=True, hidden=True
    )
    stand.clerk.answer(stand.clerk.turns[True].question_id, "1 1", "web", referee=True)
    stand.clerk.begin("beads.test", {"skill": 0}, referee=True)
    stand.pull_the_plug()
    assert [bar.value for bar in stand.plot(COURAGE).bars if bar.seen] == [3]
    assert stand.as_staff("Today's totals").page.text == ("Plays: 1", "Finishes: 1", "Walk-offs: 0")
    stand.press("*")
    pick(stand.controller, "Start a new day")
    stand.press("#")
    stand.pull_the_plug()
    assert counts(stand) == (0, 0, 0)


def test_a_scene_that_the_rules_no_longer_allow_is_a_fault_and_the_rest_play_on(tmp_path):
    (tmp_path / "courage.yaml").write_text("triggers: {ghost: {label: Ghost, reactions: 1-6}}")
    stand = Stand(tmp_path / "data", library=GameLibrary(tmp_path))
    stand.wait(ATTRACT_SECONDS)
    assert stand.view.faults[0].message.startswith(f"{COURAGE}: Unknown trigger 'scream'")
    assert stand.stage.scene == STRESS


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        ("play: beads.tset", "Did you mean 'beads.test'"),
        ("play: beads.test", "needs skill"),
        ("play: beads.test, given: {skill: 0}", "must start with a throw"),
        ("play: stress.skill", "no visitor inherits"),
        ("play: beads.test, given: {skill: 2}, counts: red", "Unknown number under 'given' 'red'"),
    ],
)
def test_a_bad_scene_is_refused_with_its_line(tmp_path, scene, message):
    path = tmp_path / "station.yaml"
    path.write_text(f"booth:\n  scenes:\n    - {{title: One, {scene}}}\n")
    with pytest.raises(BadInput, match=f"line 3: .*{re.escape(message)}"):
        load_config(path)
