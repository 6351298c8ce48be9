"""The shipped scenario, from its own files, on three stations whose network comes and goes."""

import pytest

from rules import BadInput
from rules.effects import kind_of
from rules.gauges import gauges_in
from station.play.runs import begin_run
from station.play.unoffered import unoffered
from station.rosters.fields import SheetFields
from station.rosters.merging import plan
from station.rosters.reading import read_roster
from station.view.result_feed import ResultFeed
from tests.play.refereeing import correct, take_back
from tests.rosters.test_jobs import EXAMPLE, import_jobs
from tests.sharing.room import Room

STATIONS = "bridge", "engine", "medbay"


@pytest.fixture
def room(tmp_path):
    room = Room(tmp_path)
    clerk, *_ = (room.join(name).clerk for name in STATIONS)
    known = SheetFields(clerk.library, clerk.sheets)
    crew = read_roster((EXAMPLE / "crew.csv").read_bytes(), known)
    clerk.edit(plan(crew, known, clerk.sheets, {}).effects, "Crew", imported=True)
    import_jobs(clerk, (EXAMPLE / "jobs.csv").read_bytes(), remove_missing=True)
    room.agree()
    return room


def minutes_pass(room, minutes):
    room.wait(1)
    for node in room.nodes:
        node.clerk.tick()
    room.clock.skip(60 * minutes)
    for node in room.nodes:
        node.clerk.tick()


def work(node, lead, job, *, reds=0, **given):
    """As a player does it: begin, serve the time, and draw."""
    clerk = node.clerk
    clerk.begin("beads.work", {"lead": lead, "job": job, **given}, referee=False)
    (owed,) = clerk.owed()
    minutes_pass(node.room, owed.seconds / 60)
    clerk.take(owed.id, referee=False)
    if turn := clerk.public_turn:
        beads = ["red"] * reds + ["navy"] * (turn.progress.question.pieces - reds)
        clerk.answer(turn.question_id, " ".join(beads), "keys")
    node.room.wait(1)
    return clerk.public_closing.record


def levels(node):
    return {gauge.name: gauge.level for gauge in gauges_in(node.clerk.sheets)}


def clashes(node):
    return [fields["name"] for id, fields in node.clerk.sheets.items() if kind_of(id) == "clash"]


def test_the_crew_reaches_daylight_and_a_new_run_sinks_them_again(room):
    bridge, engine, medbay = room.nodes
    feeds = [ResultFeed(node.clerk) for node in room.nodes]
    assert {kind_of(each.id) for each in unoffered(bridge.clerk.sheets, STATIONS)} <= {"gear"}
    with pytest.raises(BadInput, match="Seal the breach is closed"):
        work(engine, "diver", "Seal the breach")
    work(bridge, "captain", "Sound the damage")
    work(engine, "engineer", "Seal the breach", reds=1, cards="Hull patch")
    assert levels(medbay) == {"Air": 4, "Power": 2, "Hull": 5}

    medbay.cut = True
    work(medbay, "diver", "Pump out the sickbay")
    work(medbay, "doctor", "Change the scrubbers")
    work(engine, "engineer", "Seal the breach", cards="Hull patch")
    work(engine, "engineer", "Restart the reactor", cards="Spare fuse")
    work(bridge, "captain", "Call the surface")
    with pytest.raises(BadInput, match="needs Change the scrubbers first"):
        work(bridge, "diver", "Blow the ballast")
    room.agree()
    ending = work(bridge, "diver", "Blow the ballast")
    assert ending.body.lines[-1] == "Daylight. The hatch swings open."
    room.agree()
    assert (levels(engine), clashes(engine)) == ({"Air": 7, "Power": 6, "Hull": 8}, [])
    fired = [[name for news in feed.latest() for name in news.fired] for feed in feeds]
    assert fired == [["Hatch"], ["Klaxon", "Lights"], []]

    begin_run(medbay.clerk)
    room.agree()
    assert levels(bridge) == {"Air": 5, "Power": 2, "Hull": 6}
    assert "job/patch-the-hull" not in bridge.clerk.sheets
    assert "used" not in bridge.clerk.sheets["card/hull-patch"]
    work(bridge, "captain", "Sound the damage")


def test_a_job_comes_back_by_play_time_even_if_its_station_dies(room):
    bridge, engine, medbay = room.nodes
    work(medbay, "doctor", "Change the scrubbers")
    minutes_pass(room, 4)
    room.leave(medbay)
    bridge.clerk.pause(True)
    minutes_pass(room, 60)
    bridge.clerk.pause(False)
    engine = room.restart(engine)
    minutes_pass(room, 5)
    spare = room.join("medbay", "spare")
    room.agree()
    with pytest.raises(BadInput, match="will come back"):
        work(spare, "doctor", "Change the scrubbers")
    minutes_pass(room, 1)
    room.agree()
    work(spare, "doctor", "Change the scrubbers")
    assert levels(engine)["Air"] == 9


def test_an_undo_or_a_correction_takes_it_all_back_and_fires_nothing_twice(room):
    bridge, engine, _ = room.nodes
    work(bridge, "captain", "Sound the damage")
    room.agree()
    before, feed = dict(engine.clerk.sheets), ResultFeed(engine.clerk)
    failed = work(engine, "engineer", "Seal the breach", reds=1, cards="Hull patch")
    bridge.clerk.undo(failed.about)
    room.agree()
    assert engine.clerk.sheets == before
    take_back(engine.clerk, failed.about)
    for text in "navy", "red":
        correct(engine.clerk, engine.journal.history().standing_version(failed.id), 0, text)
    room.agree()
    assert levels(bridge) == {"Air": 4, "Power": 2, "Hull": 5}
    assert [name for news in feed.latest() for name in news.fired] == ["Klaxon"]


def test_cut_off_stations_both_move_a_gauge_but_a_job_done_twice_is_flagged(room):
    bridge, engine, medbay = room.nodes
    for node in room.nodes:
        node.cut = True
    work(medbay, "doctor", "Change the scrubbers", reds=1)
    for node, lead in (bridge, "captain"), (engine, "diver"):
        for job in "Change the scrubbers", "Sound the damage":
            given = {"lead": "diver" if job[0] == "C" else lead, "job": job}
            node.clerk.begin("beads.work", given, referee=True)
            node.clerk.begin("beads.force-job", {"job": node.clerk.owed()[0].id}, referee=True)
    room.agree()
    assert levels(medbay)["Air"] == 8
    assert [clash for clash in clashes(medbay) if "seated" not in clash] in (
        [f"{first} and {second} both changed times done for Sound the damage"]
        for first, second in (("bridge", "engine"), ("engine", "bridge"))
    )
