"""A workstation, used by people who walk up without reading."""

import random
from functools import partial

import pytest

from rules.effects import Effect
from rules.errors import BadInput
from station.keypad.enrol import ENROLLED_SECONDS, enrol
from station.keypad.pages import KEYS
from station.keypad.shortcuts import Shortcut
from station.keypad.workstation import Workstation
from tests.bench import PIN, Clock, controller_in, pick, press

ZOE, OTTO, IDA, KOFI = "0042#", "0107#", "0311#", "0415#"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def controller(tmp_path, clock):
    return controller_in(tmp_path, clock, menu=[Shortcut(play="beads")], panel=Workstation)


def rows(view):
    return [row.label for row in view.page.rows]


def change(controller, sheet, **fields):
    controller.clerk.edit([Effect("create", sheet, value=fields)], "Test")


def start(controller, who, job):
    press(controller, who)
    pick(controller, job)
    return press(controller, "#")


def wait(controller, seconds):
    controller.clerk.clock.skip(seconds)
    controller.tick()
    return controller.view()


def test_a_badge_lists_the_jobs_that_are_here_and_that_its_wearer_can_do(controller):
    change(controller, "job/tune-the-reactor", station="Reactor, Aft")
    change(controller, "job/patch-the-hull", station="bridge, MedBay")
    change(controller, "job/sweep-the-sonar", out_of_service=True)
    view = press(controller, OTTO)
    assert rows(view)[:3] == ["Patch the hull", "Cycle the airlock", "Test a skill"]
    assert view.page.text == ("Out of service: Sweep the sonar",)
    with pytest.raises(BadInput, match="Tune the reactor is at Reactor, Aft, not here"):
        controller.clerk.begin(
            "beads.work", {"lead": "otto", "job": "tune the reactor"}, referee=False
        )


def test_only_seats_and_cards_that_can_be_used_are_offered(controller):
    change(controller, "card/stimulant", holder="character/kofi-adjei")
    press(controller, OTTO)
    assert rows(pick(controller, "Sweep the sonar")) == []
    press(controller, "*")
    assert rows(pick(controller, "Patch the hull")) == ["Assistant", "Item cards"]
    assert rows(pick(controller, "Item cards")) == ["Welder"]
    assert press(controller, "1#").page.text[1] == "Otto: Structures 3, Welder -2: draw 1 (80%)"
    assert controller.clerk.owed() == []


def test_an_assistant_who_leaves_takes_only_their_own_cards(controller):
    change(controller, "card/welder", badge="C0FFEE")
    press(controller, OTTO)
    pick(controller, "Patch the hull")
    controller.badge("c0ffee")
    for cards in [], ["Assistant's cards", "Stimulant"]:
        controller.badge("0415")
        pick(controller, *cards)
        press(controller, "#" if cards else "")
        pick(controller, "Assistant")
        press(controller, "#")
        assert [row.detail for row in pick(controller, "None").page.rows] == ["none", "Welder"]


def test_a_full_job_is_refused_as_it_is_picked(controller):
    start(controller, OTTO, "Sweep the sonar")
    press(controller, KOFI)
    assert (
        pick(controller, "Sweep the sonar").notice == "Sweep the sonar has 1 seat, with 1 in use."
    )


def test_keying_a_number_never_touches_somebody_elses_job_or_result(controller):
    start(controller, OTTO, "Patch the hull")
    assert press(controller, ZOE).page.title == "Zoë Márquez"
    assert rows(press(controller, f"*{OTTO}")) == ["Pause", "Abandon"]
    wait(controller, 16)
    assert press(controller, ZOE).page.title == "Zoë Márquez"
    pick(controller, "Cycle the airlock")
    assert press(controller, "#0#").roll.result.headline == "Success"
    assert press(controller, KOFI).page.title == "Kofi Adjei"
    assert [(job.left, job.paused) for job in controller.clerk.owed()] == [(584, False)]


def test_it_goes_back_to_ready_by_itself_and_after_a_power_cut(controller, tmp_path):
    ready = controller.view().page
    press(controller, "00")
    assert wait(controller, 121).page == ready
    start(controller, ZOE, "Cycle the airlock")
    wait(controller, 500)
    controller.answer("navy navy navy navy", "camera")
    assert wait(controller, 100).page.kind == "result"
    controller.clerk.journal.close()
    assert controller_in(tmp_path, panel=Workstation).view().page == ready


def test_a_roll_that_the_referee_called_for_is_found_by_badge(controller):
    given = {"lead": "character/otto-lind", "skill": "sonar"}
    roll = {"name": "Otto: Sonar", "procedure": "beads.check", "given": given, "people": []}
    controller.clerk.owe([roll], "Called", hidden=True)
    assert press(controller, OTTO).page.title == "Otto Lind"
    controller.clerk.owe([roll], "Called", hidden=False)
    assert "Otto: Sonar (owed)" in press(controller, "*").page.text
    assert press(controller, OTTO).roll.question.ask.prompt == "Otto: draw 5 beads"


def test_a_new_run_can_be_started_with_no_phone(controller):
    change(controller, "job/surgery", minutes=5)
    start(controller, OTTO, "Patch the hull")
    press(controller, f"*{PIN}#")
    pick(controller, "Start a new run", "Keep edits to jobs")
    assert press(controller, "#").page.call == "Tap your badge"
    assert (
        controller.clerk.journal.current_run(),
        controller.clerk.sheets["job/surgery"]["minutes"],
    ) == (
        "2",
        5,
    )


@pytest.mark.parametrize("seed", range(2))
def test_mashing_and_stray_badges_never_crash_it_or_open_the_referees_menu(tmp_path, seed):
    controller, luck = controller_in(tmp_path, panel=Workstation), random.Random(seed)
    keys = [key for key in KEYS if key != "pause"] + ["ok", "1", "2", "3"] * 3
    for _ in range(700):
        if luck.random() < 0.15:
            controller.badge(luck.choice(["0042", "0107", "0311", "0523", "FFFF"]))
        else:
            controller.press(luck.choice(keys))
        view = wait(controller, luck.choice([0, 0, 0, 1, 1, 10] * 5 + [200]))
        assert view.page.title != "Referee"
        assert ", line " not in f"{view.notice}{view.page.text}", "the rules crashed"
    assert any(controller.clerk.journal.results())


@pytest.mark.parametrize("number", ["0311", "1311", "2112", "2731", "7311"])
@pytest.mark.parametrize("pages", ["", "*", "#" + OTTO])
def test_a_keyed_number_does_what_a_tap_does(tmp_path, number, pages):
    # Without quick keys, 1 on a countdown pauses at once.
    workstation = partial(Workstation, quick=number == "1311" and pages.endswith(OTTO))

    def after(show_badge):
        folder = tmp_path / show_badge.__name__
        controller = controller_in(folder, menu=[Shortcut(play="beads")], panel=workstation)
        change(controller, "character/ida-reyes", badge=number, structures=2)
        press(controller, OTTO)
        pick(controller, "Patch the hull")
        press(controller, pages)
        show_badge(controller)
        page = controller.view().page
        assert "Ida" in f"{page.title} {page.text}"
        return page, len(controller.clerk.owed())

    def tapped(controller):
        controller.badge(number)

    def keyed(controller):
        press(controller, f"{number}#")

    assert after(keyed) == after(tapped)


def test_with_quick_keys_a_pause_is_confirmed(tmp_path):
    workstation = partial(Workstation, quick=True)
    controller = controller_in(tmp_path, menu=[Shortcut(play="beads")], panel=workstation)
    start(controller, OTTO, "Patch the hull")
    press(controller, f"{OTTO}1")
    assert [job.paused for job in controller.clerk.owed()] == [False]
    assert press(controller, "#").page.countdown.paused


def test_a_mistyped_number_does_not_start_the_job(controller):
    press(controller, OTTO)
    pick(controller, "Patch the hull")
    assert press(controller, "9999#").notice
    press(controller, "#")
    assert controller.clerk.owed() == []


def test_a_retimed_job_shows_its_new_length(controller):
    assert start(controller, OTTO, "Patch the hull").page.text[0] == "Patch the hull: 10 minutes"
    (job,) = controller.clerk.owed()
    change(controller, job.id, seconds=60)
    view = controller.view()
    assert view.page.text[0] == view.roll.lines[0] == "Patch the hull: 1 minute"


def test_enrolled_gives_way_to_a_moment_a_tap_or_a_number(controller):
    for chip, go_on, title in [
        ("04a1b2c3", lambda: wait(controller, ENROLLED_SECONDS + 1), "Ready"),
        ("04a1b2c4", lambda: controller.badge("04a1b2c4"), "Otto Lind"),
        ("04a1b2c5", lambda: press(controller, ZOE), "Zoë Márquez"),
    ]:
        enrol(controller.panel, ["character/otto-lind"])
        controller.badge(chip)
        assert controller.view().page.call == "Enrolled"
        go_on()
        assert controller.view().page.title == title


def test_an_opposed_roll_is_not_owed_by_its_defender(controller):
    clerk = controller.clerk
    sides = {"defender": "otto", "defender_skill": "stamina", "skill": "stamina", "who": "zoe"}
    given = clerk.library.procedure("stress.oppose").begin(sides, clerk.sheets).given
    roll = {"name": "Zoë: Opposed roll", "procedure": "stress.oppose", "given": given, "people": []}
    clerk.owe([roll], "Test", hidden=False)
    assert press(controller, OTTO).page.title == "Otto Lind"
    assert "Zoë: Opposed roll" not in rows(controller.view())
    assert press(controller, ZOE).roll.title == "Opposed roll"
