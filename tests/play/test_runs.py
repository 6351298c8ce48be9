"""A new run, at one station and at several that copy each other's records."""

import pytest

from rules.effects import Effect
from station.errors import Conflict, NeedsReferee
from station.play import badges
from station.play.players import Pass, Player
from station.play.runs import (
    ArchivedRun,
    added_by_hand,
    begin_run,
    bring_back,
    changed_by_hand,
    runs,
)
from station.slow import finish
from tests.bench import PIN, controller_in, pick, press
from tests.rosters.making import CLEAN, imported

OTTO, ZOE = "character/otto-lind", "character/zoe-marquez"


def station(folder, name="medbay"):
    return controller_in(folder / name, name=name, samples=False).clerk


def harm(clerk, who="otto"):
    clerk.begin("beads.harm", {"who": who, "skill": "body"}, referee=True)


def meet(*clerks):
    records = [record for clerk in clerks for record in clerk.journal.records()]
    for clerk in clerks:
        clerk.accept(records)
        while not clerk.refold():
            pass


@pytest.fixture
def clerk(tmp_path):
    clerk = station(tmp_path)
    imported(clerk, CLEAN)
    harm(clerk)
    return clerk


def test_nothing_of_the_last_run_is_in_play_even_after_a_restart(clerk, tmp_path):
    link = Pass.of(clerk, OTTO)
    badges.give(clerk, OTTO, badges.CHIP, "AA")
    clerk.begin("beads.work", {"lead": "otto", "job": "patch the hull"}, referee=True)
    clerk.edit([Effect("set", "job/surgery", "minutes", 1)], "Running late")
    clerk.begin("beads.test", {"skill": 2}, referee=True)
    clerk.pause(True)
    begin_run(clerk, "Sunday")
    for _ in range(2):
        assert (clerk.turns, clerk.closings, clerk.owed(), clerk.paused) == ({}, {}, [], False)
        assert [clerk.sheets[OTTO][field] for field in ("body", "chip")] == [4, "AA"]
        assert clerk.sheets["job/surgery"]["minutes"] == 15
        assert runs(clerk.journal) == [
            ArchivedRun(2, "Sunday", 0, True),
            ArchivedRun(1, "", 2, False),
        ]
        clerk.journal.close()
        clerk = station(tmp_path)
    with pytest.raises(NeedsReferee, match="withdrawn"):
        Player(clerk, link)


def test_the_roster_can_be_left_behind(clerk):
    begin_run(clerk, roster=False)
    assert clerk.sheets == clerk.starting_sheets


def test_jobs_written_by_hand_are_kept_run_after_run_and_come_back_in_service(clerk):
    job = {"name": "Prime the pump", "skill": "Structures", "minutes": 5}
    clerk.edit([Effect("create", "job/prime-the-pump", value=job)], "Added")
    clerk.edit([Effect("set", "job/prime-the-pump", "out_of_service", True)], "Sabotage")
    for _ in range(2):
        assert (added_by_hand(clerk), changed_by_hand(clerk)) == (["Prime the pump"], {})
        begin_run(clerk)
        assert (clerk.sheets["job/prime-the-pump"], clerk.sheets[OTTO]["body"]) == (job, 4)
        harm(clerk)
    begin_run(clerk, added=False)
    assert "job/prime-the-pump" not in clerk.sheets


def test_an_archived_run_comes_back_with_its_job_links_and_secrets(clerk, tmp_path):
    link = Pass.of(clerk, OTTO)
    clerk.begin("beads.work", {"lead": "otto", "job": "patch the hull"}, referee=True)
    clerk.clock.skip(100)
    clerk.begin("beads.harm", {"who": "zoe", "skill": "body"}, referee=True, hidden=True)
    before = dict(clerk.sheets), dict(clerk.public_sheets), clerk.owed()
    assert before[0] != before[1]
    begin_run(clerk)
    meet(clerk, reactor := station(tmp_path, "reactor"))
    finish(bring_back(clerk, "1"))
    assert (clerk.sheets, clerk.public_sheets, clerk.owed()) == before
    Player(clerk, link)
    with pytest.raises(Conflict, match="back already"):
        finish(bring_back(clerk, "1"))
    meet(clerk, reactor)
    assert reactor.sheets == clerk.sheets


def test_a_run_that_was_just_brought_back_can_be_reset(clerk):
    begin_run(clerk)
    finish(bring_back(clerk, "1"))
    begin_run(clerk)
    assert clerk.sheets[OTTO]["body"] == 4


def test_the_keys_say_what_an_undo_or_a_dismissal_takes_away(tmp_path):
    controller = controller_in(tmp_path)
    harm(clerk := controller.clerk)
    press(controller, f"#*{PIN}#")
    assert pick(controller, "Undo the last").page.text[1:] == ("Otto Lind: Body 5 → 4",)

    press(controller, "**")
    clerk.begin("beads.work", {"lead": "otto", "job": "patch the hull"}, referee=True)
    press(controller, f"**{PIN}#")
    assert pick(controller, "Dismiss", "Patch").page.title == "Dismiss this?"
    press(controller, "11*")
    assert len(clerk.owed()) == 1
    press(controller, "1#")
    assert clerk.owed() == []


def test_a_correction_that_play_had_outrun_counts_in_the_next_run(clerk):
    imported(clerk, CLEAN.replace("0107,4", "0107,2"))
    begin_run(clerk)
    assert clerk.sheets[OTTO]["body"] == 2


def test_a_station_that_missed_the_reset_cannot_bring_yesterday_back(clerk, tmp_path):
    reactor = station(tmp_path, "reactor")
    meet(clerk, reactor)
    begin_run(clerk)
    harm(reactor, "zoe")
    meet(clerk, reactor)
    assert reactor.sheets == clerk.sheets
    assert (clerk.sheets[ZOE]["body"], runs(clerk.journal)[1].results) == (3, 2)


def test_stations_that_were_each_reset_while_cut_off_keep_both_their_days(clerk, tmp_path):
    reactor = station(tmp_path, "reactor")
    meet(clerk, reactor)
    for _ in range(5):  # So that its reset comes after the other's first play, in the order.
        reactor.begin("beads.test", {"skill": 0}, referee=True)
    for each, who in (clerk, "otto"), (reactor, "zoe"):
        begin_run(each)
        harm(each, who)
    meet(clerk, reactor)
    assert reactor.sheets == clerk.sheets
    assert (clerk.sheets[OTTO]["body"], clerk.sheets[ZOE]["body"]) == (5, 4)
    assert [run.number for run in runs(clerk.journal)] == [2, 1]


def test_resetting_twice_does_not_put_a_station_a_run_ahead(clerk):
    begin_run(clerk)
    with pytest.raises(Conflict, match="Run 2 is as new"):
        begin_run(clerk)
