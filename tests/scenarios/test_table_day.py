"""An evening at a table: a referee, four players and one remote, with stress dice."""

import json

import pytest

from rules.errors import BadInput
from station.app.config import load_config
from station.errors import Conflict
from station.keypad.home import Shortcut
from station.play.players import Pass, Player
from station.reports.fairness import Ledger
from station.rosters.fields import SheetFields
from station.rosters.merging import plan
from station.rosters.reading import read_roster
from station.web.bridge import as_json
from tests.bench import PIN, desk_in, pick, press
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
    desk = desk_in(folder, menu=MENU, samples=False, name="table")
    clerk = desk.clerk
    known = SheetFields(clerk.shelf, clerk.sheets)
    roster = read_roster(json.dumps([actor(n, n == android) for n in NAMES]).encode(), known)
    made = plan(roster, known, clerk.sheets, clerk.starting_sheets)
    clerk.edit(made.effects, made.reason, imported=True)
    return desk


@pytest.fixture
def desk(tmp_path):
    return table_in(tmp_path)


@pytest.fixture
def camera(desk, monkeypatch):
    return Overhead(desk, monkeypatch)


def stress(desk):
    return [desk.clerk.sheets[f"character/{name.lower()}"]["stress"] for name in NAMES]


def test_the_imported_crew_is_the_first_page_and_their_secrets_are_not(desk):
    assert tuple(row.label for row in desk.view().page.rows[:5]) == NAMES
    assert desk.clerk.sheets["character/cass"]["agenda"] == AGENDA
    for keys in ("", "3", "3"):
        shown = json.dumps(as_json(press(desk, keys))).lower()
        assert "synth" not in shown and "specimen" not in shown


def test_every_skill_is_three_presses_from_idle(desk):
    skills = []
    for keys in [f"1{page}{row}" for page in ("", "0") for row in range(1, 9)]:
        assert desk.view().page.title == "Ready"
        story = press(desk, keys).story
        assert story.question.ask.prompt.startswith("Ash: throw")
        skills.append(desk.clerk.turns[False].play.given["skill"])
        press(desk, "*1#")
    every = desk.clerk.shelf.procedure("stress.skill")
    assert skills == list(every.offered(every.declared.parameters[1], {}, desk.clerk.sheets))


def test_a_modifier_takes_the_options_key_and_lasts_one_roll(desk):
    assert "9 Options follow" in press(desk, "19").page.hint
    pick(desk, "Stamina", "Modifier")
    assert press(desk, "2##").page.title == "Ash: throw 5 base + 1 stress"
    assert press(desk, "*1#13").page.title == "Ash: throw 3 base + 1 stress"


def test_only_a_roll_that_starts_with_a_name_can_be_quick():
    with pytest.raises(BadInput, match="cannot be quick"):
        Shortcut(play="stress.roll", quick=True).check(None)


def test_the_group_teaches_the_station_its_dice(desk, camera):
    camera.networks = True
    for role, layout in (("base", "k1 k2 k3 k6"), ("stress", "y1 y2 y6")):
        camera.show(layout)
        camera.lookout.teach(role)
    desk.clerk.begin("stress.roll", {"base": 2, "stress": 2}, referee=True)
    thrown = camera.throw("y2 k6 y3 k1").story.thrown
    assert [sorted(group) for group in thrown.groups] == [["1", "6"], ["2", "3"]]


def test_a_die_on_the_floor_is_waited_for_and_a_doubtful_one_takes_two_presses(desk, camera):
    pick(desk, "Ash", "Stamina")
    assert camera.throw("k2 k6 . y4", 4).page.text[0] == "Saw 3 dice, expected 4."
    view = camera.show("k2 k6 k5? y4", 2)
    assert [spot.doubtful for spot in view.page.spots] == [False, False, True, False]
    assert press(desk, "6#").page.title == "2 successes. Push?"


def test_fourteen_dice_are_keyed_in_as_three_counts(desk):
    assert pick(desk, "Brook", "Comtech").page.title == "Brook: throw 8 base + 6 stress"
    assert press(desk, "210#").page.title == "3 successes. Push?"


@pytest.mark.parametrize("six", ["y6", "."], ids=["left in the tray", "taken out"])
def test_a_push_counts_a_kept_six_once_and_waits_for_the_new_stress_die(desk, camera, six):
    pick(desk, "Ash", "Stamina")
    camera.throw("y6 k2 k3 k4")
    assert press(desk, "1#").page.title == "Ash: throw 3 base + 1 stress"
    camera.show(six)
    assert "expected" in camera.show(f"{six} . . . . k4 k5 k3", 4).page.text[0]
    result = camera.show(f"{six} . . . . k4 k5 k3 y6").story.result
    assert (result.facts["successes"], stress(desk)[0]) == (2, 2)


def test_the_remote_players_roll_counts_once_however_often_it_is_sent(desk):
    remote = Player(desk.clerk, Pass.of(desk.clerk, "character/eli"))
    remote.begin("stress.skill", {"skill": "stamina"})
    question = desk.view().story.question.id
    desk.clerk.answer(question, "6 2 3 | 4", "player")
    with pytest.raises(Conflict):
        desk.clerk.answer(question, "6 2 3 | 4", "player")
    assert desk.view().story.thrown.groups == (("6", "2", "3"), ("4",))
    assert desk.view().story.answered == 1


def test_the_androids_push_and_a_secret_roll_show_nothing(tmp_path, monkeypatch):
    def evening(android):
        monkeypatch.setattr("station.play.clerk.new_ticket", lambda: "ticket")
        desk = table_in(tmp_path / str(android), android)
        views = [press(desk, keys) for keys in ("33", "000#", "1#")]
        if android:
            monkeypatch.setattr("station.play.clerk.new_ticket", lambda: "secret")
            desk.clerk.begin("stress.roll", {"base": 1, "pushes": 0}, referee=True, hidden=True)
            desk.clerk.answer("secret-0", "6", "web", referee=True)
        return [*views, desk.view(), press(desk, "100#")], desk.clerk.closings[False].record.body

    (human_views, human), (android_views, android) = evening(None), evening("Cass")
    assert android_views == human_views
    assert android.confided and not human.confided


def test_a_scream_sets_off_a_chain_and_undoing_it_takes_the_chain_back(desk):
    before = dict(desk.clerk.sheets)
    pick(desk, "Brook", "Stamina")
    assert press(desk, "001#6#").story.result.headline == "Panic: screams"
    scream = desk.clerk.closings[False].record.id
    owing = [row.label for row in press(desk, "#").page.rows if row.detail == "owed"]
    assert owing == [f"{name}: panic roll" for name in NAMES if name != "Brook"]
    pick(desk, "Dane: panic")
    assert press(desk, "6#").story.result.headline == "Twitches"
    assert (len(desk.view().owed), stress(desk)) == (3, [2, 6, 2, 2, 2])

    desk.clerk.undo(scream, "That was Ash's roll")
    assert (desk.view().owed, desk.clerk.sheets) == ((), before)


def test_a_roll_booked_to_the_wrong_person_is_undone_at_the_keys(desk):
    pick(desk, "Dane", "Stamina")
    press(desk, "000#1#001#6#")
    assert desk.clerk.sheets["character/dane"]["panicking"] == 8
    press(desk, f"#*{PIN}#")
    pick(desk, "Undo the last")
    press(desk, "#")
    assert stress(desk) == [1, 6, 1, 1, 1]
    assert "panicking" not in desk.clerk.sheets["character/dane"]


def test_an_evenings_rolls_are_too_few_to_blame_the_dice(desk):
    for _ in range(20):
        pick(desk, "Ash", "Stamina")
        desk.answer("2 3 6 | 4", "camera")
        press(desk, "2##")
    findings = Ledger().report(desk.clerk.journal)
    assert findings[-1].what == "Stress dice"
    assert (findings[-1].pieces, findings[-1].verdict) == (20, "too few rolls to tell")
