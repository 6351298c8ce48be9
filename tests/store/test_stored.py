"""What users stored with each released format. The files are never edited, and must always open."""

import json
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest
import yaml

from rules.errors import BadInput
from rules.library import GameLibrary
from rules.phrases import _
from station.app.config import load_config
from station.app.settings.config_file import ConfigFile
from station.camera.album import Album
from station.devices.chute import Chute
from station.devices.pixels.pairings import PixelPairings
from station.discord.outbox import Outbox
from station.language.files import read_language
from station.play.favourites import favourites_for
from station.reports.fairness import FairnessReport
from station.store.queries import JournalReader
from station.store.records import Ended, is_a
from station.store.salvage import salvage_if_damaged
from station.store.schema import COLUMNS, record_from, row_of, to_json
from station.store.steps import STEP_BODIES
from station.vision.pictures import load
from station.vision.profile import Profile
from station.vision.reader import read_beads, read_dice
from station.vision.teaching import title
from tests.bench import controller_in, station_in
from tests.cli.commands import dicestation
from tests.conftest import serving
from tests.needs import ROOT
from tests.play.refereeing import correct
from tests.survival.dabbling import folded_afresh
from tests.vision.tray import Tray

FIRST, SECOND = ROOT / "tests/stored/1", ROOT / "tests/stored/2"
OTTO = "character/otto-lind"

each_release = pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda path: path.name)
second_release = pytest.mark.parametrize("release", [SECOND], ids=lambda path: path.name)


@pytest.fixture
def release():
    return FIRST


@pytest.fixture
def data(release, tmp_path):
    return shutil.copytree(release / "data", tmp_path / "data")


@pytest.fixture
def controller(data):
    return controller_in(data, library=GameLibrary(data / "games"), samples=False)


def assert_holds_every_result(data, release):
    exported = map(json.loads, dicestation(f"export --data {data} --json").out.splitlines())
    stored = map(json.loads, (release / "export.jsonl").read_text("utf-8").splitlines())
    for now, then in zip(exported, stored, strict=True):
        assert now.items() >= then.items()


@each_release
def test_a_journal_keeps_its_results_sheets_and_pin(release, data, controller):
    assert_holds_every_result(data, release)
    clerk, sheets = controller.clerk, json.loads((release / "sheets.json").read_text("utf-8"))
    assert json.loads(json.dumps(clerk.sheets)) == sheets
    assert folded_afresh(clerk) == clerk.sheets
    assert clerk.journal.note("pin") == "135790"


def test_a_job_and_an_open_roll_go_on(controller):
    clerk = controller.clerk
    assert [(job.label, job.left) for job in clerk.owed()] == [("Patch the hull: Otto Lind", 480)]
    controller.answer("6 2 | 3 4", "keys")
    assert controller.view().roll.result.facts["stress"] == 2


@second_release
def test_a_paused_job_and_an_open_formula_go_on(controller):
    [job] = controller.clerk.owed()
    assert (job.label, job.paused) == ("Patch the hull: Otto Lindqvist", True)
    assert controller.clerk.hidden_closing is None
    controller.answer("4", "keys")
    assert controller.view().roll.result.facts == {"total": 13}


@second_release
def test_gauges_favourites_and_secrets_stand(controller):
    clerk = controller.clerk
    assert [(gauge.name, gauge.level) for gauge in controller.view().gauges] == [("Air", 7)]
    saved = [(each.name, each.formula, each.target) for each in favourites_for(OTTO, clerk.sheets)]
    assert saved == [("Longsword", "d20+7", 15), ("Fireball", "2d6+3", None)]
    assert (clerk.sheets[OTTO]["heat"], clerk.public_sheets[OTTO]["heat"]) == (2, 1)
    with pytest.raises(BadInput, match="will come back"):
        clerk.begin(
            "beads.work", {"lead": "zoe", "job": "crank-the-dynamo"}, referee=True, hidden=True
        )


@second_release
def test_saved_counts_give_the_fairness_report_that_the_records_do(data):
    with closing(JournalReader(data)) as journal:
        assert (counts := journal.note("fairness"))["samples"]
        assert FairnessReport(counts).report(journal) == FairnessReport().report(journal)


@second_release
def test_an_old_result_can_be_translated_and_corrected(data, controller):
    results = [record for record in controller.clerk.journal.records() if is_a(record, Ended)]
    german = read_language("de", data / "languages")
    assert german.translated(results[0].body.said()[2]) == "Fehlschlag"
    assert german.translated(_("Tap your badge")) == "Zeig deine Marke"
    [fireball] = [each for each in results if each.body.given.get("name") == "Fireball"]
    assert Album(data / "photos", 500).path(fireball.body.answers[0].photo)
    controller.answer("4", "keys")
    correct(controller.clerk, fireball.id, 0, "3 6")
    *_earlier, latest = controller.clerk.journal.records()
    assert (latest.replaces, latest.body.outcome) == (fireball.id, {"total": 12})


@second_release
def test_links_pairings_the_look_and_the_chutes_lesson_still_hold(release, data):
    given_out = json.loads((release / "given-out.json").read_text())
    with station_in(data, samples=False) as station, serving(station) as web:
        player = {"Authorization": f"Player {given_out['player']}"}
        assert web.get("/api/player", headers=player).json()["name"] == "Otto Lindqvist"
        tabletop = {"Authorization": f"Tabletop {given_out['tabletop']}"}
        tabletop["Origin"] = given_out["origin"]
        assert web.post("/api/tabletop/withdraw", json={"id": "1"}, headers=tabletop).is_success
        assert web.get("/api/look").json()["sound"]
        assert web.get("/look/logo").content.startswith(b"\x89PNG")
        pixels = station.loop.post(PixelPairings.of).result()
        assert [(die.name, die.owner) for die in pixels.paired.values()] == [("Ember", OTTO)]
        station.loop.post(Chute).result()
        assert (
            "chute" not in station.loop.post(lambda c: [f.part for f in c.view().faults]).result()
        )


@second_release
def test_a_second_import_knows_the_columns_and_a_renamed_person(release, data, tmp_path):
    crew = (release / "crew.csv").read_text("utf-8").replace("Zoë Márquez,m2,0107", "Zoe Lind,m2,")
    (tmp_path / "crew.csv").write_text(crew, "utf-8")
    assert dicestation(f"roster {tmp_path}/crew.csv --data {data}").status == 0
    clerk = controller_in(data, library=GameLibrary(data / "games"), samples=False).clerk
    assert clerk.sheets["character/zoe-marquez"]["name"] == "Zoe Lind"


@each_release
def test_records_and_steps_are_written_back_byte_for_byte(data):
    with closing(sqlite3.connect(data / "journal.sqlite")) as db:
        rows = db.execute(f"SELECT {COLUMNS} FROM records").fetchall()
        steps = db.execute("SELECT kind, body FROM steps").fetchall()
    assert [row_of(record_from(row)) for row in rows] == rows
    for kind, text in steps:
        assert to_json(STEP_BODIES[kind].model_validate_json(text).as_json()) == text


@each_release
def test_a_backup_restores(release, tmp_path):
    assert dicestation(f"restore {release}/backup.zip --data {tmp_path}").status == 0
    assert_holds_every_result(tmp_path, release)
    assert Profile.load(tmp_path / "profile") == Profile.load(release / "data/profile")
    for folder in ("games", "languages", "photos"):
        for path in release.glob(f"data/{folder}/*.*"):
            assert (tmp_path / folder / path.name).read_bytes() == path.read_bytes()


@each_release
def test_an_outbox_goes_on_after_what_it_has_posted(data):
    with closing(JournalReader(data)) as journal, closing(Outbox(data, journal, "new")) as outbox:
        assert "Corrected by the referee" in outbox.next().text


def test_a_profile_still_teaches(tmp_path):
    profile = Profile.load(FIRST / "data/profile")
    dice = read_dice(Tray(5).dice([6, 2], "yellow", logos={6: "bolt"}).frame(), profile=profile)
    assert [(die.face, die.role) for die in dice.pieces] == [(6, "stress"), (2, "stress")]
    assert read_beads(Tray().beads("green").frame(), profile=profile).colours == {"green": 1}
    assert profile.area == (0, 0, 0.9, 0.9)
    profile.save(tmp_path)
    assert Profile.load(tmp_path) == profile


def test_a_profile_still_knows_its_shapes_and_its_empty_tray(tmp_path):
    profile = Profile.load(SECOND / "data/profile")
    assert [title(lesson) for lesson in profile.lessons] == [
        "the tray's area",
        "the empty tray",
        "4 shaped pieces as red",
        "4 shaped pieces as navy",
        "3 stress dice",
        "3 dice as a 6",
    ]
    beads = read_beads(load(SECOND / "draw.jpg"), expect=3, profile=profile)
    assert beads.colours == {"navy": 2, "red": 1}
    dice = read_dice(load(SECOND / "throw.jpg"), profile=profile)
    assert [(die.face, die.role) for die in dice.pieces] == [(6, "stress"), (2, "stress")]
    profile.save(tmp_path)
    assert Profile.load(tmp_path) == profile


@pytest.mark.parametrize(
    ("release", "play", "facts"),
    [
        (FIRST, "heist.move stat=2 --answer '3 5'", {"band": "Clean getaway"}),
        (FIRST, "tables.roll on=salvage --answer '3 5'", {"result": "A power cell"}),
        (FIRST, "tables.roll on=injuries --answer 6", {"result": "Broken arm"}),
        (FIRST, "ghosts.check courage=7 trigger=scream --answer '1 2'", {"passed": True}),
        (SECOND, "caper.move cool=2 --answer '1 1'", {"result": "A stroke of luck"}),
        (SECOND, "caper.shoot guns=2 --answer '8 3'", {"total": 1, "success": True}),
        (SECOND, "frost.roll base=2 stress=0 --answer '6 3' --answer no", {"successes": 1}),
        (SECOND, "runes.test skill=2 --answer 'gold black'", {"success": True, "third": True}),
        (SECOND, "omens.sky --answer '7 | 2'", {"good": True}),
    ],
)
def test_game_files_play(data, play, facts):
    ran = dicestation(f"play {play} --games {data}/games --json")
    assert ran.json["outcome"].items() >= facts.items()


def test_a_configuration_loads(data):
    config = load_config(FIRST / "station.yaml", data / "games")
    assert (config.eink.rotation, config.mqtt.event, config.serial.ring) == (180, "spring-run", 24)


@second_release
def test_saved_settings_load_and_a_spoilt_file_falls_back_to_the_ones_before(release, data):
    config = load_config(release / "station.yaml", data / "games")
    assert (config.outputs.root["hatch"].seconds, config.usb_keys.gap_ms) == (5, 60)
    saved = ConfigFile(data).start()
    assert (saved.language, saved.look.theme, saved.discord) == ("de", "deep-sea", None)
    (data / "settings.yaml").write_text("nmae: medbay")
    before = ConfigFile(data).start()
    assert (before.name, before.language) == ("medbay", "en")


def kit_of(release, folder):
    with ZipFile(release.with_name(f"{release.name}-kit.zip")) as kit:
        kit.extractall(folder)


@each_release
def test_each_released_builds_configuration_loads_whole(release, tmp_path):
    kit_of(release, tmp_path)
    builds = list(tmp_path.glob("hardware/builds/*/station.yaml"))
    assert len(builds) >= 3
    for path in builds:
        assert load_config(path).model_fields_set == set(yaml.safe_load(path.read_text()))


def test_a_copy_of_a_whole_released_language_loads_as_ones_own(tmp_path):
    """It fails if a line's English changes in punctuation alone, which is taken for a slip."""
    kit_of(SECOND, tmp_path)
    (tmp_path / "languages/de.po").rename(tmp_path / "languages/nl.po")
    assert read_language("nl", tmp_path / "languages").translated(_("Success")) == "Erfolg"


def from_a_later_release(path, change=""):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"{change}; PRAGMA user_version = 99")
    return path.read_bytes()


def test_a_newer_journal_or_backup_is_refused_and_not_taken_for_damaged(data, tmp_path):
    written = from_a_later_release(data / "journal.sqlite", "UPDATE records SET body = 'no JSON'")
    with ZipFile(tmp_path / "later.zip", "w") as backup:
        backup.writestr("journal.sqlite", written)
    assert salvage_if_damaged(data) is None
    for command in (f"export --data {data}", f"restore {backup.filename} --data {tmp_path}/new"):
        ran = dicestation(command)
        assert (ran.status, "a newer Dice Station" in ran.err) == (2, True)
    assert (data / "journal.sqlite").read_bytes() == written


def test_a_newer_outbox_is_refused(data):
    written = from_a_later_release(data / "discord.sqlite")
    with closing(JournalReader(data)) as journal, pytest.raises(BadInput, match="a newer"):
        Outbox(data, journal, "new")
    assert (data / "discord.sqlite").read_bytes() == written
