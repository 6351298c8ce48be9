"""A workstation, used by people who walk up without reading."""

import random

import pytest

from rules.effects import Effect
from rules.errors import BadInput
from station.keypad.home import Shortcut
from station.keypad.pages import KEYS
from station.keypad.workstation import Workstation
from tests.bench import PIN, Clock, desk_in, pick, press

ZOE, OTTO, IDA, KOFI = "0042#", "0107#", "0311#", "0415#"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def desk(tmp_path, clock):
    return desk_in(tmp_path, clock, menu=[Shortcut(play="beads")], panel=Workstation)


def rows(view):
    return [row.label for row in view.page.rows]


def change(desk, sheet, **fields):
    desk.clerk.edit([Effect("create", sheet, value=fields)], "Test")


def start(desk, who, job):
    press(desk, who)
    pick(desk, job)
    return press(desk, "#")


def wait(desk, seconds):
    desk.clerk.clock.skip(seconds)
    desk.tick()
    return desk.view()


def test_a_badge_lists_the_jobs_that_are_here_and_that_its_wearer_can_do(desk):
    change(desk, "job/tune-the-reactor", station="Reactor, Aft")
    change(desk, "job/patch-the-hull", station="bridge, MedBay")
    change(desk, "job/sweep-the-sonar", out_of_service=True)
    view = press(desk, OTTO)
    assert rows(view)[:3] == ["Patch the hull", "Cycle the airlock", "Test a skill"]
    assert view.page.text == ("Out of service: Sweep the sonar",)
    with pytest.raises(BadInput, match="Tune the reactor is at Reactor, Aft, not here"):
        desk.clerk.begin("beads.work", {"lead": "otto", "job": "tune the reactor"}, referee=False)


def test_only_seats_and_cards_that_can_be_used_are_offered(desk):
    change(desk, "card/stimulant", holder="character/kofi-adjei")
    press(desk, OTTO)
    assert rows(pick(desk, "Sweep the sonar")) == []
    press(desk, "*")
    assert rows(pick(desk, "Patch the hull")) == ["Assistant", "Item cards"]
    assert rows(pick(desk, "Item cards")) == ["Welder"]
    assert press(desk, "1#").page.text[1] == "Otto: Structures 3, Welder -2: draw 1 (80%)"
    assert desk.clerk.owed() == []


def test_an_assistant_who_leaves_takes_only_their_own_cards(desk):
    change(desk, "card/welder", badge="C0FFEE")
    press(desk, OTTO)
    pick(desk, "Patch the hull")
    desk.badge("c0ffee")
    for cards in [], ["Assistant's cards", "Stimulant"]:
        desk.badge("0415")
        pick(desk, *cards)
        press(desk, "#" if cards else "")
        pick(desk, "Assistant")
        press(desk, "#")
        assert [row.detail for row in pick(desk, "None").page.rows] == ["none", "Welder"]


def test_a_full_job_is_refused_as_it_is_picked(desk):
    start(desk, OTTO, "Sweep the sonar")
    press(desk, KOFI)
    assert pick(desk, "Sweep the sonar").notice == "Sweep the sonar has 1 seat, with 1 in use."


def test_keying_a_number_never_touches_somebody_elses_job_or_result(desk):
    start(desk, OTTO, "Patch the hull")
    assert press(desk, ZOE).page.title == "Zoë Márquez"
    assert rows(press(desk, f"*{OTTO}")) == ["Pause", "Abandon"]
    wait(desk, 16)
    assert press(desk, ZOE).page.title == "Zoë Márquez"
    pick(desk, "Cycle the airlock")
    assert press(desk, "#0#").story.result.headline == "Success"
    assert press(desk, KOFI).page.title == "Kofi Adjei"
    assert [(job.left, job.paused) for job in desk.clerk.owed()] == [(584, False)]


def test_it_goes_back_to_ready_by_itself_and_after_a_power_cut(desk, tmp_path):
    ready = desk.view().page
    press(desk, "00")
    assert wait(desk, 121).page == ready
    start(desk, ZOE, "Cycle the airlock")
    wait(desk, 500)
    desk.answer("navy navy navy navy", "camera")
    assert wait(desk, 100).page.kind == "result"
    desk.clerk.journal.close()
    assert desk_in(tmp_path, panel=Workstation).view().page == ready


def test_a_roll_that_the_referee_called_for_is_found_by_badge(desk):
    given = {"lead": "character/otto-lind", "skill": "sonar"}
    roll = {"name": "Otto: Sonar", "procedure": "beads.check", "given": given, "people": []}
    desk.clerk.owe([roll], "Called", hidden=True)
    assert press(desk, OTTO).page.title == "Otto Lind"
    desk.clerk.owe([roll], "Called", hidden=False)
    assert "Otto: Sonar (owed)" in press(desk, "*").page.text
    assert press(desk, OTTO).story.question.ask.prompt == "Otto: draw 5 beads"


def test_a_new_run_can_be_started_with_no_phone(desk):
    change(desk, "job/surgery", minutes=5)
    start(desk, OTTO, "Patch the hull")
    press(desk, f"*{PIN}#")
    pick(desk, "Start a new run", "Keep edits to jobs")
    assert press(desk, "#").page.call == "Tap your badge"
    assert (desk.clerk.journal.current_run(), desk.clerk.sheets["job/surgery"]["minutes"]) == (
        "2",
        5,
    )


@pytest.mark.parametrize("seed", range(2))
def test_mashing_and_stray_badges_never_crash_it_or_open_the_referees_menu(tmp_path, seed):
    desk, luck = desk_in(tmp_path, panel=Workstation), random.Random(seed)
    keys = [key for key in KEYS if key != "pause"] + ["ok", "1", "2", "3"] * 3
    for _ in range(700):
        if luck.random() < 0.15:
            desk.badge(luck.choice(["0042", "0107", "0311", "0523", "FFFF"]))
        else:
            desk.press(luck.choice(keys))
        view = wait(desk, luck.choice([0, 0, 0, 1, 1, 10] * 5 + [200]))
        assert view.page.title != "Referee"
        assert ", line " not in f"{view.notice}{view.page.text}", "the rules crashed"
    assert any(desk.clerk.journal.results())
