"""Exports and backups, from the command line and from the page."""

import csv
import io
import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from simulation.process import dicestation
from station.play.runs import begin_run
from station.vision.profile import BeadLesson, Profile
from tests.bench import station_in
from tests.conftest import serving
from tests.sharing.room import clerking, enrol, seat

SURGERY = {"procedure": "beads.check", "given": {"lead": "Zoë Márquez", "skill": "surgery"}}


def play(web, text, begin=SURGERY):
    question = web.post("/api/begin", json=begin).raise_for_status().json()["question"]
    web.post("/api/answer", json={"question": question["id"], "text": text}).raise_for_status()


def results(web):
    return web.get("/api/afterwards/results.jsonl").text


def restore(web, backup):
    return web.post("/api/afterwards/restore", content=backup)


def test_the_spreadsheet_keeps_text_as_text(station, referee):
    edit = {"id": "character/zoe-marquez", "fields": {"name": "=1+1 Zoë"}}
    referee.post("/api/console/sheet/edit", json=edit).raise_for_status()
    play(referee, "navy red", {**SURGERY, "given": {"lead": edit["id"], "skill": "surgery"}})
    referee.post("/api/undo", json={})

    saved = referee.get("/api/afterwards/results.csv").content
    (row,) = csv.DictReader(io.StringIO(saved.decode("utf-8-sig")))
    assert row["sum"].startswith("'=1+1")
    assert (row["who"], row["answers"], row["voided"]) == ("'=1+1 Zoë", "navy red", "yes")
    assert json.loads(row["outcome"]) == {"success": False}
    printed = dicestation("export", "--data", station.data, "--csv").stdout
    assert printed.splitlines() == saved.decode().splitlines()


def test_the_spreadsheet_names_everyone_in_a_job_even_when_it_is_forced(station, referee):
    given = {"lead": "zoe", "job": "Surgery", "patient": "otto"}
    referee.post("/api/begin", json={"procedure": "beads.treat", "given": given}).raise_for_status()
    (job,) = station.loop.view.owed
    force = {"procedure": "beads.force-job", "given": {"job": job.id}}
    referee.post("/api/begin", json=force).raise_for_status()
    rows = csv.DictReader(io.StringIO(referee.get("/api/afterwards/results.csv").text))
    columns = "job", "lead", "assistant", "patient", "who", "amended"
    assert [[row[column] for column in columns] for row in rows] == [
        ["Surgery", "Zoë Márquez", "", "Otto Lind", "Zoë Márquez, Otto Lind", how]
        for how in ("", "forced")
    ]


def backup_of_another(folder, work):
    with station_in(folder) as other, serving(other) as web:
        clerking(other, work)
        return web.get("/api/afterwards/backup.zip").content


def test_a_backup_of_a_later_run_says_what_it_would_archive(station, referee, tmp_path):
    backup = backup_of_another(tmp_path / "other", lambda c: (enrol(c), begin_run(c)))
    clerking(station, seat, "otto")
    before = clerking(station, lambda clerk: dict(clerk.sheets))
    refused = restore(referee, backup)
    assert refused.status_code == 409
    assert "ends run 1, which is in play with 1 result" in refused.json()["error"]
    assert len(results(referee).splitlines()) == 1

    referee.post("/api/afterwards/restore?archive=true", content=backup).raise_for_status()
    assert not station.loop.view.owed
    referee.post("/api/roster/runs/bring-back", json={"number": 1}).raise_for_status()
    assert clerking(station, lambda clerk: dict(clerk.sheets)).items() >= before.items()


def test_a_station_in_use_gains_the_time_served_and_the_lessons(station, referee, tmp_path):
    def taught(colour):
        return Profile(beads=[BeadLesson(colours=[(9, 9, 9)], names=[colour])])

    def work(clerk):
        seat(clerk, "otto")
        clerk.timers.take_up({clerk.owed()[0].id: 200})
        taught("green").save(tmp_path / "other/profile")

    taught("pink").save(station.data / "profile")
    clerking(station, lambda clerk: clerk.timers.take_up({"owed/earlier": 5}))
    backup = backup_of_another(tmp_path / "other", work)
    assert "1 more lesson" in restore(referee, backup).json()["message"]
    assert "lesson" not in restore(referee, backup).json()["message"]
    assert 300 < station.loop.view.owed[0].left <= 400
    assert Profile.load(station.data / "profile").bead_colours == {"green", "pink"}


def test_a_garbled_backup_changes_nothing(station, referee, tmp_path):
    whole = ZipFile(io.BytesIO(backup_of_another(tmp_path / "other", enrol))).read("journal.sqlite")
    nested = "UPDATE records SET body = substr(body, 1, length(body) - 1) || ',\"x\":{}}}'"
    for garbling in (
        "REPLACE INTO notes VALUES ('secret', '{')",
        "REPLACE INTO notes VALUES ('secret', '7')",
        "REPLACE INTO notes VALUES ('served', '[1]')",
        "REPLACE INTO notes VALUES ('served', '{\"owed/a\": NaN}')",
        "REPLACE INTO notes VALUES ('rules/a', '{}')",
        f"REPLACE INTO notes VALUES ('pin', '{'[' * 5000}')",
        *(nested.format("[" * depth + "]" * depth) for depth in (100, 5000)),
        nested.format("NaN"),
        "UPDATE records SET about = writer || '-' || seq",
        "DROP TABLE notes; CREATE VIEW notes AS SELECT 'a' AS key, '1' AS value",
    ):
        (path := tmp_path / "garbled.sqlite").write_bytes(whole)
        with closing(sqlite3.connect(path)) as db:
            db.executescript(garbling)
        reply = restore(referee, zipped(**{"journal.sqlite": path.read_bytes()}))
        assert (reply.status_code, "is damaged" in reply.text) == (422, True), garbling[:70]
    assert results(referee) == ""


def test_a_backup_of_a_running_station_restores_onto_a_blank_card(station, referee, tmp_path):
    play(referee, "navy navy")
    (station.data / "games").mkdir()
    (station.data / "games" / "notes.txt").write_text("Mine")
    link = referee.get("/api/console/link", params={"id": "character/otto-lind"}).json()["url"]
    backup, spare = tmp_path / "day.zip", tmp_path / "spare"

    assert dicestation("backup", backup, "--data", station.data).returncode == 0
    assert "exists" in dicestation("backup", backup, "--data", station.data).stderr
    assert "1 record and 1 file" in dicestation("restore", backup, "--data", spare).stdout

    with station_in(spare) as restored, serving(restored) as web:
        assert results(web) == results(referee) != ""
        key = {"Authorization": f"Player {link.partition('#')[2]}"}
        assert web.get("/api/player", headers=key).json()["name"] == "Otto Lind"


def test_restoring_keeps_later_play_and_takes_no_code_by_upload(station, referee, tmp_path):
    with station_in(tmp_path / "other") as other, serving(other) as web:
        edit = {"id": "character/otto-lind", "fields": {"body": 1}}
        web.post("/api/console/sheet/edit", json=edit)
        backup = io.BytesIO(web.get("/api/afterwards/backup.zip").content)
    with ZipFile(backup, "a") as zip:
        zip.writestr("games/mine.py", "x = 1")
        zip.writestr("games/../../stray.txt", "x")
    play(referee, "navy navy")

    message = restore(referee, backup.getvalue()).json()["message"]
    assert "1 record and 0 files" in message
    assert "Left out games/mine.py" in message
    assert not list(tmp_path.rglob("stray.txt"))
    assert "0 records" in restore(referee, backup.getvalue()).json()["message"]
    assert len(results(referee).splitlines()) == 1
    otto = referee.get("/api/console/sheet", params={"id": edit["id"]}).json()
    assert otto["fields"]["body"] == 1


def zipped(**files):
    file = io.BytesIO()
    with ZipFile(file, "w") as zip:
        for name, content in files.items():
            zip.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    "upload",
    [b"", b"name,body", zipped(a=""), *(zipped(**{"journal.sqlite": x}) for x in ("", "x" * 999))],
    ids=["empty", "text", "another zip", "empty journal", "no journal"],
)
def test_what_is_no_backup_changes_nothing(station, referee, upload):
    before = sorted(station.data.iterdir())
    reply = restore(referee, upload)
    assert reply.status_code == 422
    assert "Nothing was changed" in reply.json()["error"]
    assert sorted(station.data.iterdir()) == before


def test_the_page_charts_the_bag_and_restores_a_backup(page, referee):
    play(referee, "navy red")
    page.goto("/afterwards")
    expect(page.locator("#sets")).to_contain_text("Too few rolls to tell", timeout=20_000)
    with page.expect_download() as download:
        page.get_by_role("link", name="Back up").click()
    page.get_by_label("Restore a backup").set_input_files(download.value.path())
    expect(page.get_by_role("status")).to_contain_text("Added 0 records", timeout=20_000)
