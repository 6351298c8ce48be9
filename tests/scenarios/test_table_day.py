"""An evening at a table: a referee, four players and one remote, with stress dice."""

import json

import pytest

from rules.errors import BadInput
from station.app.config import load_config
from station.errors import Conflict
from station.keypad.shortcuts import Shortcut
from station.play.players import Pass, Player
from station.reports.fairness import FairnessReport
from station.rosters.fields import SheetFields
from station.rosters.merging import plan
from station.rosters.reading import read_roster
from station.web.view_json import ViewJson
from tests.bench import PIN, controller_in, pick, press
from tests.booth.overhead import Overhead
from tests.needs import ROOT

MENU = load_config(ROOT / "hardware/builds/table/station.yaml").menu
NAMES = ("Ash", "Brook", "Cass", "Dane", "Eli")
AGENDA = "Bring the specimen home"


def actor(name, synthetic=False):
    """Everyone throws 3 base dice for Stamina and 8 for Comtech."""

    def values(**numbers):
        return {key: {"value": number, "mod": 9} for key, number in numbers.items()}

    system = {
        "attributes": values(str=2, agl=3, wit=5, emp=3),
        "skills": values(stamina=1, comtech=3),
        "header": {
            **values(stress=6 if name == "Brook" else 1, health=2),
            "synthstress": synthetic,
        },
        "general": {"agenda": {"value": AGENDA}},
    }
    return {"name": name, "type": "synthetic" if synthetic else "character", "system": system}


def table_in(folder, android="Cass"):
    controller = controller_in(folder, menu=MENU, samples=False, name="table")
    clerk = controller.clerk
    known = SheetFields(clerk.library, clerk.sheets)
    roster = read_roster(json.dumps([actor(n, n == android) for n in NAMES]).encode(), known)
    made = plan(roster, known, clerk.sheets, clerk.starting_sheets)
    clerk.edit(made.effects, made.reason, imported=True)
    return controller


@pytest.fixture
def controller(tmp_path):
    return table_in(tmp_path)


@pytest.fixture
def camera(controller, monkeypatch):
    return Overhead(controller, monkeypatch)


def stress(controller):
    return [controller.clerk.sheets[f"character/{name.lower()}"]["stress"] for name in NAMES]


def test_the_imported_crew_is_the_first_page_and_their_secrets_are_not(controller):
    assert tuple(row.label for row in controller.view().page.rows[:5]) == NAMES
    assert controller.clerk.sheets["character/cass"]["agenda"] == AGENDA
    for keys in ("", "3", "3"):
        shown = ViewJson.of(press(controller, keys)).model_dump_json().lower()
        assert "synth" not in shown and "specimen" not in shown


def test_every_skill_is_three_presses_from_idle(controller):
    skills = []
    for keys in [f"1{page}{row}" for page in ("", "0") for row in range(1, 9)]:
        assert controller.view().page.title == "Ready"
        roll = press(controller, keys).roll
        assert roll.question.ask.prompt.startswith("Ash: throw")
        skills.append(controller.clerk.turns[False].play.given["skill"])
        press(controller, "*1#")
    every = controller.clerk.library.procedure("stress.skill")
    assert skills == list(every.offered(every.declared.parameters[1], {}, controller.clerk.sheets))


def test_a_modifier_takes_the_options_key_and_lasts_one_roll(controller):
    assert "9 Options follow" in press(controller, "19").page.hint
    pick(controller, "Stamina", "Modifier")
    assert press(controller, "2##").page.title == "Ash: throw 5 base + 1 stress"
    assert press(controller, "*1#13").page.title == "Ash: throw 3 base + 1 stress"


def test_only_a_roll_that_starts_with_a_name_can_be_quick():
    with pytest.raises(BadInput, match="cannot be quick"):
        Shortcut(play="stress.roll", quick=True).check(None)


def test_the_group_teaches_the_station_its_dice(controller, camera):
    camera.networks = True
    for role, layout in (("base", "k1 k2 k3 k6"), ("stress", "y1 y2 y6")):
        camera.show(layout)
        camera.camera.teach(role)
    controller.clerk.begin("stress.roll", {"base": 2, "stress": 2}, referee=True)
    thrown = camera.throw("y2 k6 y3 k1").roll.thrown
    assert [sorted(group) for group in thrown.groups] == [["1", "6"], ["2", "3"]]


def test_a_die_on_the_floor_is_waited_for_and_a_doubtful_one_takes_two_presses(controller, camera):
    pick(controller, "Ash", "Stamina")
    assert camera.throw("k2 k6 . y4", 4).page.text[0] == "Saw 3 dice, expected 4."
    view = camera.show("k2 k6 k5? y4", 2)
    assert [spot.doubtful for spot in view.page.spots] == [False, False, True, False]
    assert press(controller, "6#").page.title == "2 successes. Push?"


def test_fourteen_dice_are_keyed_in_as_three_counts(controller):
    assert pick(controller, "Brook", "Comtech").page.title == "Brook: throw 8 base + 6 stress"
    assert press(controller, "210#").page.title == "3 successes. Push?"


@pytest.mark.parametrize("six", ["y6", "."], ids=["left in the tray", "taken out"])
def test_a_push_counts_a_kept_six_once_and_waits_for_the_new_stress_die(controller, camera, six):
    pick(controller, "Ash", "Stamina")
    camera.throw("y6 k2 k3 k4")
    assert press(controller, "1#").page.title == "Ash: throw 3 base + 1 stress"
    camera.show(six)
    assert "expected" in camera.show(f"{six} . . . . k4 k5 k3", 4).page.text[0]
    result = camera.show(f"{six} . . . . k4 k5 k3 y6").roll.result
    assert (result.facts["successes"], stress(controller)[0]) == (2, 2)


def test_the_remote_players_roll_counts_once_however_often_it_is_sent(controller):
    remote = Player(controller.clerk, Pass.of(controller.clerk, "character/eli"))
    remote.begin("stress.skill", {"skill": "stamina"})
    question = controller.view().roll.question.id
    controller.clerk.answer(question, "6 2 3 | 4", "player")
    with pytest.raises(Conflict):
        controller.clerk.answer(question, "6 2 3 | 4", "player")
    assert controller.view().roll.thrown.groups == (("6", "2", "3"), ("4",))
    assert controller.view().roll.answered == 1


def test_the_androids_push_and_a_secret_roll_show_nothing(tmp_path, monkeypatch):
    def evening(android):
        monkeypatch.setattr("station.play.clerk.new_ticket", lambda: "ticket")
        controller = table_in(tmp_path / str(android), android)
        views = [press(controller, keys) for keys in ("33", "000#", "1#")]
        if android:
            monkeypatch.setattr("station.play.clerk.new_ticket", lambda: "secret")
            controller.clerk.begin(
                "stress.roll", {"base": 1, "pushes": 0}, referee=True, hidden=True
            )
            controller.clerk.answer("secret-0", "6", "web", referee=True)
        return [*views, controller.view(), press(controller, "100#")], controller.clerk.closings[
            False
        ].record.body

    (human_views, human), (android_views, android) = evening(None), evening("Cass")
    assert android_views == human_views
    assert android.confided and not human.confided


def test_a_scream_sets_off_a_chain_and_undoing_it_takes_the_chain_back(controller):
    before = dict(controller.clerk.sheets)
    pick(controller, "Brook", "Stamina")
    assert press(controller, "001#6#").roll.result.headline == "Panic: screams"
    scream = controller.clerk.closings[False].record.id
    owing = [row.label for row in press(controller, "#").page.rows if row.detail == "owed"]
    assert owing == [f"{name}: panic roll" for name in NAMES if name != "Brook"]
    pick(controller, "Dane: panic")
    assert press(controller, "6#").roll.result.headline == "Twitches"
    assert (len(controller.view().owed), stress(controller)) == (3, [2, 6, 2, 2, 2])

    controller.clerk.undo(scream, "That was Ash's roll")
    assert (controller.view().owed, controller.clerk.sheets) == ((), before)


def test_a_roll_booked_to_the_wrong_person_is_undone_at_the_keys(controller):
    pick(controller, "Dane", "Stamina")
    press(controller, "000#1#001#6#")
    assert controller.clerk.sheets["character/dane"]["panicking"] == 8
    press(controller, f"#*{PIN}#")
    pick(controller, "Undo the last")
    press(controller, "#")
    assert stress(controller) == [1, 6, 1, 1, 1]
    assert "panicking" not in controller.clerk.sheets["character/dane"]


def test_an_evenings_rolls_are_too_few_to_blame_the_dice(controller):
    for _ in range(20):
        pick(controller, "Ash", "Stamina")
        controller.answer("2 3 6 | 4", "camera")
        press(controller, "2##")
    findings = FairnessReport().report(controller.clerk.journal)
    assert findings[-1].what == "Stress dice"
    assert (findings[-1].pieces, findings[-1].verdict) == (20, "too few rolls to tell")
