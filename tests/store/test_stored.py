"""What users stored with each released format. The files are never edited, and must always open."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml

from rules.errors import BadInput
from rules.library import GameLibrary
from station.app.config import load_config
from station.discord.outbox import Outbox
from station.store.queries import JournalReader
from station.store.salvage import salvage_if_damaged
from station.store.schema import COLUMNS, record_from, row_of, to_json
from station.store.steps import STEP_BODIES
from station.vision.profile import Profile
from station.vision.reader import read_beads, read_dice
from tests.bench import controller_in
from tests.cli.commands import dicestation
from tests.needs import ROOT
from tests.survival.dabbling import folded_afresh
from tests.vision.tray import Tray

FIRST = ROOT / "tests/stored/1"


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(FIRST / "data", tmp_path / "data")


def assert_holds_every_result(data):
    exported = map(json.loads, dicestation(f"export --data {data} --json").out.splitlines())
    stored = map(json.loads, (FIRST / "export.jsonl").read_text("utf-8").splitlines())
    for now, then in zip(exported, stored, strict=True):
        assert now.items() >= then.items()


def test_a_journal_keeps_its_results_sheets_job_and_open_roll(data):
    assert_holds_every_result(data)
    controller = controller_in(data, library=GameLibrary(data / "games"), samples=False)
    clerk, sheets = controller.clerk, json.loads((FIRST / "sheets.json").read_text("utf-8"))
    assert json.loads(json.dumps(clerk.sheets)) == sheets
    assert folded_afresh(clerk) == clerk.sheets
    assert clerk.journal.note("pin") == "135790"
    assert [(job.label, job.left) for job in clerk.owed()] == [("Patch the hull: Otto Lind", 480)]
    controller.answer("6 2 | 3 4", "keys")
    assert controller.view().roll.result.facts["stress"] == 2


def test_records_and_steps_are_written_back_byte_for_byte(data):
    with closing(sqlite3.connect(data / "journal.sqlite")) as db:
        rows = db.execute(f"SELECT {COLUMNS} FROM records").fetchall()
        steps = db.execute("SELECT kind, body FROM steps").fetchall()
    assert [row_of(record_from(row)) for row in rows] == rows
    for kind, text in steps:
        assert to_json(STEP_BODIES[kind].model_validate_json(text).as_json()) == text


def test_a_backup_restores(tmp_path):
    assert dicestation(f"restore {FIRST}/backup.zip --data {tmp_path}").status == 0
    assert_holds_every_result(tmp_path)
    assert Profile.load(tmp_path / "profile") == Profile.load(FIRST / "data/profile")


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


@pytest.mark.parametrize(
    ("play", "facts"),
    [
        ("heist.move stat=2 --answer '3 5'", {"band": "Clean getaway"}),
        ("tables.roll on=salvage --answer '3 5'", {"result": "A power cell"}),
        ("tables.roll on=injuries --answer 6", {"result": "Broken arm"}),
        ("ghosts.check courage=7 trigger=scream --answer '1 2'", {"passed": True}),
    ],
)
def test_game_files_play(data, play, facts):
    ran = dicestation(f"play {play} --games {data}/games --json")
    assert ran.json["outcome"].items() >= facts.items()


def test_a_configuration_loads(data):
    config = load_config(FIRST / "station.yaml", data / "games")
    assert (config.eink.rotation, config.mqtt.event, config.serial.ring) == (180, "spring-run", 24)


@pytest.mark.parametrize("build", ["booth", "table", "workstation"])
def test_each_released_builds_configuration_loads_whole(tmp_path, build):
    with ZipFile(FIRST.with_name("1-kit.zip")) as released:
        path = Path(released.extract(f"hardware/builds/{build}/station.yaml", tmp_path))
    written = yaml.safe_load(path.read_text())
    assert load_config(path).model_fields_set == set(written)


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
