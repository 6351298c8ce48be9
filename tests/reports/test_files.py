"""Exports and backups, from the command line and from the page."""

import csv
import io
import json
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from simulation.process import dicestation
from tests.bench import station_in
from tests.conftest import serving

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
    assert (row["who"], row["answers"], row["voided"]) == ("zoe-marquez", "navy red", "yes")
    assert json.loads(row["outcome"]) == {"success": False}
    printed = dicestation("export", "--data", station.data, "--csv").stdout
    assert printed.splitlines() == saved.decode().splitlines()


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
