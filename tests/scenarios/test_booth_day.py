"""A day at a convention: 500 visitors, one a minute, and all that goes wrong."""

import random
from collections import Counter

import cv2
import pytest

from station.app.config import load_config
from tests.bench import PIN, pick, station_in, until
from tests.booth.overhead import Overhead
from tests.booth.stand import BEADS, COURAGE, MASHED, STRESS, Stand
from tests.needs import ROOT

VISITORS = 500


@pytest.fixture
def stand(tmp_path):
    return Stand(tmp_path)


@pytest.fixture
def camera(stand, monkeypatch):
    built = load_config(ROOT / "hardware/builds/booth/station.yaml")
    assert built.booth
    return Overhead(stand.controller, monkeypatch, early=built.camera.early)


def thrown_for(ask, luck):
    """The answer, and the number that the plot should show for it."""
    if ask.kind == "beads":
        beads = luck.sample(["red"] * 2 + ["navy"] * 8, ask.pieces)
        return " ".join(beads), beads.count("red")
    groups = [[luck.randint(1, 6) for _ in range(group.count)] for group in ask.groups]
    text = " | ".join(" ".join(map(str, faces)) for faces in groups)
    return text, text.count("6") if groups[1:] else sum(groups[0])


def test_five_hundred_visitors(stand):
    luck, ends = random.Random(6), Counter()
    firsts = {title: Counter() for title in (BEADS, COURAGE, STRESS)}
    pool, longest = "Throw 3 base + 2 stress dice", 0
    for minute in range(VISITORS):
        if minute == 180:  # A die goes missing.
            stand.as_staff("Dice and beads", STRESS, "Base dice")
            stand.press("2", "#")
            stand.leave_the_menu()
            pool = "Throw 2 base + 2 stress dice"
        if minute % 100 == 50:
            stand.pull_the_plug()
        arrived, assured = stand.clock(), stand.stage.totals.plays
        assert (stand.stage.showing, assured) == ("attract", ends.total())
        if luck.random() < 0.3:
            stand.controller.answer("6 6", "camera")  # Idle fiddling with the dice.
        view = stand.press("yes")
        scene = view.booth.scene
        assert scene != STRESS or view.page.title == pool
        visitor = luck.choices(["stays", "wanders", "child"], [80, 15, 5])[0]
        if visitor == "child":
            stand.mash(luck.choices(MASHED, k=40))
            assert (stand.stage.showing, stand.view.roll.answered) == ("play", 0)
        while (asked := view.roll.question) and visitor != "child":
            if visitor == "wanders" and luck.random() < 0.5:
                break
            if asked.ask.kind == "choice":
                view = stand.press(luck.choice(["yes", "no"]))
                continue
            text, score = thrown_for(asked.ask, luck)
            firsts[scene][score] += not view.roll.answered
            view = stand.throw(text)
        ends["walk-offs" if view.roll.question else "finishes"] += 1
        longest = max(longest, stand.clock() - arrived)
        stand.wait(60 - (stand.clock() - arrived), 5)

    totals = stand.as_staff("Today's totals").booth.totals
    assert (totals.plays, totals.finishes) == (VISITORS, ends["finishes"])
    assert totals.walk_offs == ends["walk-offs"] > 40
    assert longest <= 30
    assert stand.clerk.journal.last_position() == VISITORS, "a record for each visit, and no more"
    assert stand.clerk.sheets == stand.clerk.starting_sheets
    for plot in totals.plots:
        assert Counter({bar.value: bar.seen for bar in plot.bars}) == firsts[plot.scene]
        assert sum(bar.expected for bar in plot.bars) == pytest.approx(plot.throws, abs=0.1)
        assert plot.throws > 100
        assert all(
            abs(bar.seen - bar.expected) < 4 * (bar.expected + 1) ** 0.5 for bar in plot.bars
        )


def test_it_comes_up_attracting_and_a_volunteer_runs_the_self_test(tmp_path):
    with station_in(tmp_path, booth=None, serial={"port": str(tmp_path / "unplugged")}) as station:
        until(lambda: station.loop.view.faults)
        assert station.loop.view.booth.showing == "attract"

        def self_test(controller):
            for key in f"*{PIN}#":
                controller.press(key)
            pick(controller, "Self-test")

        station.loop.post(self_test).result()
        until(lambda: station.loop.view.page.rows[0].detail == "FAULT")
        station.loop.post(lambda controller: pick(controller, "Try the keys")).result()
        station.loop.post(lambda controller: controller.press("yes")).result()
        assert station.loop.view.page.text == ("yes",)


def test_they_throw_before_pressing_even_after_a_draw(stand, camera):
    stand.start(BEADS)
    assert camera.throw("n n n").roll.result.headline == "Success"
    view = camera.throw("k6 k2 k3 y4 y5")
    assert stand.buttons["yes"] == "Play that throw"
    assert view.booth.totals.plays == 1
    stand.controller.press("yes")
    view = camera.show("k6 k2 k3 y4 y5")
    assert (view.booth.scene, view.page.title) == (STRESS, "1 success. Push?")


def test_dice_left_from_the_attract_loop_count_for_nobody(stand, camera, tmp_path):
    camera.throw("w1 w1", 41)
    assert (stand.stage.scene, stand.buttons["yes"]) == (COURAGE, "Play")
    stand.controller.press("yes")
    assert "Take the old dice out" in camera.show("w1 w1", 3).notice
    assert stand.view.roll.answered == 0
    assert not (tmp_path / "photos").exists()


def test_a_child_adds_dice_and_cannot_teach_the_camera(stand, camera):
    stand.start(COURAGE)
    view = camera.throw("w1 w2 w3 w4")
    assert view.page.text == ("Saw 4 dice, expected 2.", "Clear the tray and throw again.")
    assert stand.buttons == {"no": "Use the buttons"}
    camera.throw("w1 w2?")
    for key in ("2", "0"):
        stand.controller.press(key)
        camera.show("w1 w2?")
    assert stand.buttons == {"yes": "That is right", "no": "Wrong"}
    stand.controller.press("yes")
    assert stand.view.roll.result.headline == "Nerve holds"


def test_a_doubtful_die_is_settled_on_the_big_buttons(stand, camera):
    stand.start(COURAGE)
    assert camera.throw("w1 w2?").page.text[-1] == "What is the marked die?"
    for key in ("no", "no", "no", "yes", "yes"):
        assert key in stand.buttons
        stand.controller.press(key)
        camera.show("w1 w2?")
    assert stand.view.roll.thrown.groups == (("1", "3"),)


def test_a_safety_stop_covers_a_doubt_and_nothing_is_read_meanwhile(stand, camera):
    stand.start(COURAGE)
    assert camera.throw("w1 w2?").page.title == "Not sure"
    stand.controller.press("pause")
    assert camera.show("w1 w2?", 40).page.call == "Safety stop"
    stand.as_staff("Pause, undo", "Resume")
    view = camera.show("w1 w2?", 3)
    assert (view.page.title, view.roll.answered) == ("Not sure", 0)


def test_it_does_not_wait_for_ever_for_a_fifth_die(stand, camera):
    stand.start(STRESS)
    assert camera.throw("k2 k3 y4 y5", 4).page.text[0] == "Saw 4 dice, expected 5."
    assert camera.show("k2 k3 y4 y5", 26).booth.showing == "attract"
    stand.as_staff("Dice and beads", STRESS, "Stress")
    stand.press("1", "#")
    stand.leave_the_menu()
    stand.start(STRESS)
    assert camera.throw("k2 k3 k6 y5").page.title == "1 success. Push?"


def test_the_camera_falls_silent_mid_turn_and_the_buttons_finish_it(stand, camera):
    stand.start(BEADS)
    camera.show("")
    assert stand.buttons == {}
    stand.wait(3)
    assert stand.press("no", "yes", "yes").roll.result.headline == "Success"


def test_a_stored_photograph_shows_the_dice_and_nobody_near_them(stand, camera, tmp_path):
    stand.start(COURAGE)
    camera.throw("w1 . . . w2")
    (kept,) = (tmp_path / "photos").iterdir()
    photo = cv2.imread(str(kept))
    height, width, _ = photo.shape
    assert height < 120
    assert abs(photo[:, width // 3 : 2 * width // 3].astype(int) - 128).max() <= 2
