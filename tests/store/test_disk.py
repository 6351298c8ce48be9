"""A card that fills up, and a journal that is damaged."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from simulation.process import Running, dicestation
from station.store import salvage
from station.store.queries import JournalReader
from station.store.schema import FILE_NAME
from station.store.scratch import scratch_folder
from tests.bench import controller_in, station_in, until
from tests.sharing.room import roll

if sys.platform == "linux":
    import resource

limits_file_sizes = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's limits")

RESULTS = 200
PAGE = 4096


@limits_file_sizes
def test_a_full_disk_stops_play_with_a_plain_message_and_recovers(tmp_path):
    with Running(tmp_path) as box:
        question = box.begin("beads.test", skill=1)["question"]
        limits = resource.prlimit(box.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(box.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))

        refused = box.web.post("/api/answer", json={"question": question["id"], "text": "red"})
        assert refused.status_code == 503
        assert "Is the card full, or read-only?" in refused.json()["error"]
        assert until(lambda: box.state()["faults"])[0]["part"] == "disk"
        assert box.state()["question"] == question
        for name in "results.csv", "backup.zip":
            assert box.web.get(f"/api/afterwards/{name}").raise_for_status().content
        for paused in True, False:
            box.web.post("/api/console/pause", json={"paused": paused}).raise_for_status()
            assert box.state()["paused"] == paused

        resource.prlimit(box.process.pid, resource.RLIMIT_FSIZE, limits)
        assert box.answer("red")["outcome"] == {"success": False}
        until(lambda: not box.state()["faults"])
    assert len(dicestation("export", "--data", tmp_path, "--json").stdout.splitlines()) == 1


def with_no_room(*arguments):
    """Run a command that cannot write a byte to any file. A real full disk would need root."""
    return subprocess.run(
        [Path(sys.executable).with_name("dicestation"), *arguments],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        capture_output=True,
        text=True,
        check=False,
    )


@limits_file_sizes
@pytest.mark.parametrize("plug_pulled", [False, True])
def test_results_come_off_a_card_that_takes_no_writes(tmp_path, plug_pulled):
    roll(clerk := controller_in(tmp_path / "running").clerk)
    if not plug_pulled:
        clerk.journal.close()
    card = shutil.copytree(tmp_path / "running", tmp_path / "card")
    assert len(with_no_room("export", "--data", card, "--csv").stdout.splitlines()) == 2


@limits_file_sizes
def test_a_backup_that_does_not_fit_says_so_and_leaves_nothing(tmp_path):
    roll(controller_in(tmp_path / "card").clerk)
    ran = with_no_room("backup", tmp_path / "day.zip", "--data", tmp_path / "card")
    assert (ran.returncode, ran.stderr.startswith("Cannot make")) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["card"]


def test_what_a_killed_restore_left_is_deleted_but_not_what_is_in_use(tmp_path):
    with scratch_folder(tmp_path) as in_use:
        controller_in(tmp_path).clerk.journal.close()
        assert in_use.exists()
    (tmp_path / ".scratch-killed").mkdir()
    controller_in(tmp_path)
    assert not list(tmp_path.glob(".scratch-*"))


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    controller = controller_in(folder)
    for _ in range(RESULTS):
        controller.clerk.begin("beads.test", {"skill": 1}, referee=True)
        controller.answer("navy", "keys")
    records = list(controller.clerk.journal.records())
    controller.clerk.journal.close()
    return (folder / FILE_NAME).read_bytes(), records


def with_a_bad_page(content):
    start = content.index(b'"headline"', len(content) // 2) // PAGE * PAGE
    return content[:start] + random.Random(1).randbytes(PAGE) + content[start + PAGE :]


@pytest.mark.parametrize(
    ("damage", "at_least"),
    [
        (with_a_bad_page, RESULTS - 10),
        (lambda content: content[: len(content) * 3 // 4 + 77], RESULTS // 2),
        (lambda content: content.replace(b'"headline":', b'"headline"\xff', 1), RESULTS - 1),
        (lambda content: bytes(PAGE) + content[PAGE:], 0),
        (lambda content: b"", 0),
        (lambda content: content[:1], 0),
    ],
    ids=["a bad page", "cut short", "a flipped byte", "no header", "emptied", "one byte"],
)
def test_a_damaged_journal_is_kept_and_what_can_be_read_is_salvaged(
    tmp_path, whole, damage, at_least
):
    content, records = whole
    (tmp_path / FILE_NAME).write_bytes(damage(content))
    with station_in(tmp_path) as station:
        (fault,) = station.loop.view.faults
        assert "the original is in damaged-1" in fault.message
        station.loop.post(
            lambda d: d.clerk.begin("beads.test", {"skill": 1}, referee=True)
        ).result()
    assert (tmp_path / "damaged-1" / FILE_NAME).read_bytes() == damage(content)
    saved = list(JournalReader(tmp_path).records())
    assert at_least <= len(saved) < RESULTS
    assert all(record in records for record in saved)
    with station_in(tmp_path) as station:
        assert not station.loop.view.faults


def test_damage_deep_in_a_large_journal_is_found_during_play(tmp_path, whole, monkeypatch):
    monkeypatch.setattr(salvage, "CHECKED_AT_START", 0)
    monkeypatch.setattr(salvage, "CHECK_AFTER_SECONDS", 0)
    (tmp_path / FILE_NAME).write_bytes(whole[0].replace(b'"seen":', b'"seen"\xff', 1))
    with station_in(tmp_path) as station:
        assert until(lambda: station.loop.view.faults)[0].message == salvage.START_AGAIN
    with station_in(tmp_path) as station:
        assert f"Saved {RESULTS} records" in station.loop.view.faults[0].message


def test_an_export_says_that_the_journal_is_damaged(tmp_path, whole):
    (tmp_path / FILE_NAME).write_bytes(with_a_bad_page(whole[0]))
    export = dicestation("export", "--data", tmp_path, "--json")
    assert (export.returncode, "is damaged" in export.stderr) == (2, True)
