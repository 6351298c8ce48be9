"""Cues for the room: public, and told once."""

import pytest

from rules.effects import Effect
from station.app.config import Config
from station.sharing.sync_status import SyncStatus
from station.view.result_feed import ResultFeed
from tests.bench import controller_in, station_in, until
from tests.devices.rig import rig
from tests.play.refereeing import correct
from tests.sharing.mosquitto import Prop
from tests.sharing.room import clerking, enrol, holds, roll, seat

CUES = "dicestation/spring/cues/#"


def airlock(clerk, text="navy"):
    return roll(clerk, text, "beads.work", lead="otto", job="Cycle the airlock")


def test_a_door_hears_presence_state_and_public_outcomes(start, broker):
    medbay = start("Med/bay #1")
    with Prop(broker, CUES) as door:
        clerking(medbay, enrol)
        clerking(medbay, roll, hidden=True)
        result = clerking(medbay, airlock)
        clerking(medbay, seat)
        until(lambda: any(state["jobs"] for state in door.cues("state")))
        clerking(medbay, lambda clerk: clerk.pause(True))
        until(lambda: door.cues("state")[-1]["state"] == "paused")
    assert {message.topic.split("/")[3] for message in door.heard} == {"med-bay-1"}
    assert door.cues("presence") == ["online"]
    assert door.cues("state")[-1]["jobs"] == [
        {"name": "Patch the hull: Zoë", "minutes_left": 10, "paused": False}
    ]
    opened, begun = door.cues("outcome")
    assert (begun["headline"], begun["job"]) == ("Work begins", "Patch the hull")
    assert opened == {
        "version": 1,
        "id": result.body.ticket,
        "station": "Med/bay #1",
        "title": result.body.title,
        "job": "Cycle the airlock",
        "headline": "Success",
        "tone": "success",
        "outcome": {"success": True},
        "lines": list(result.body.lines),
    }


def test_no_reconnect_restart_or_catch_up_fires_a_cue_again(start, broker, tmp_path):
    def medbay():
        return station_in(tmp_path / "medbay", mqtt={"port": broker.port, "event": "spring"})

    with Prop(broker, CUES) as door:
        with medbay() as station:
            until(lambda: station.services.get(SyncStatus).connected)
            first = clerking(station, roll)
            until(lambda: door.cues("outcome"))
            broker.kill()
            until(lambda: not station.services.get(SyncStatus).connected)
            unheard = clerking(station, roll)
            until(lambda: station.services.get(SyncStatus).unshared == 2)
            broker.start()
            until(lambda: station.services.get(SyncStatus).connected and door.subscriptions == 2)
        until(lambda: door.cues("presence")[-1] == "offline")
        with medbay() as station:
            spare = start("spare")
            until(lambda: holds(spare, unheard))
            last = [clerking(each, roll) for each in (station, spare)]
            until(lambda: len(door.cues("outcome")) >= 3)
        with Prop(broker, CUES) as latecomer:
            until(lambda: len(latecomer.cues("state")) == 2)
    heard = sorted(cue["id"] for cue in door.cues("outcome"))
    assert heard == sorted(record.body.ticket for record in (first, *last))
    assert not latecomer.cues("outcome")


def test_the_last_will_of_an_earlier_boot_does_not_leave_a_station_offline(start, broker):
    start("medbay")
    with Prop(broker, CUES) as door:
        until(lambda: door.cues("presence"))
        door.client.publish("dicestation/spring/cues/medbay/presence", "offline", retain=True)
        until(lambda: door.cues("presence") == ["online", "offline", "online"])


def test_a_correction_is_news_but_a_roll_succeeds_only_once(tmp_path):
    clerk = controller_in(tmp_path, samples=False).clerk
    feed, record = ResultFeed(clerk), roll(clerk, "red")
    tickets = [record.body.ticket]
    for text in "navy", "red", "navy":
        correct(clerk, record.id, 0, text, "A secret reason")
        tickets.append((record := clerk.closings[False].record).body.ticket)
    clerk.undo(record.id)
    clerk.undo(roll(clerk, hidden=True).id)
    news = feed.latest()
    headlines = ["Failure", "Success", "Failure", "Success", "Undone"]
    assert [each.roll.result.headline for each in news] == headlines
    assert [each.replaces for each in news] == [None, *tickets]
    assert [each.first_success for each in news] == [False, True, False, False, False]
    assert "secret" not in repr(news)
    assert not feed.latest()


def test_only_a_job_is_named_however_it_ends(tmp_path):
    clerk = controller_in(tmp_path, samples=False).clerk
    enrol(clerk)
    seat(clerk), seat(clerk, "otto", "Sweep the sonar")
    feed, (hull, sonar) = ResultFeed(clerk), clerk.owed()
    clerk.take(hull.id, referee=True)
    clerk.answer(clerk.turns[False].question_id, "navy", "test")
    roll(clerk, procedure="beads.force-job", job=sonar.id)
    roll(clerk, procedure="beads.check", lead="zoe", skill="diving")
    assert [news.job for news in feed.latest()] == ["Patch the hull", "Sweep the sonar", None]


@pytest.mark.parametrize("invert", [False, True])
def test_a_jobs_success_pulses_the_pin_once(tmp_path, invert):
    pulse = {"pin": 19, "seconds": 0.05, "jobs": "cycle the Airlock", "invert": invert}
    levels = []

    def watch(pi):
        levels[:] = [False]
        pi.pin(19).drives = lambda high: (
            levels[-1] == (high != invert) or levels.append(high != invert)
        )

    def ready(pi, station):
        until(lambda: station._supervisor.links[0].expected)

    with rig(tmp_path, watch, pulse=pulse, samples=False) as (pi, station):
        ready(pi, station)
        clerking(station, enrol)
        clerking(station, airlock)
        until(lambda: levels == [False, True, False])
    with rig(tmp_path, watch, pulse=pulse | {"seconds": 600}, samples=False) as (pi, station):
        ready(pi, station)
        clerking(station, airlock, "red")
        clerking(station, roll)
        clerking(
            station, roll, "navy", "beads.work", hidden=True, lead="zoe", job="Cycle the airlock"
        )
        clerking(station, seat)
        clerking(
            station, lambda clerk: roll(clerk, procedure="beads.force-job", job=clerk.owed()[0].id)
        )
        link = station._supervisor.links[0]
        for _ in range(2):  # Twice round its loop, so it has certainly read all of that.
            link.expected = None
            station.loop.post(lambda controller: controller.press("back"))
            until(lambda: link.expected)
        assert levels == [False]
        clerking(station, airlock)
        until(lambda: levels == [False, True])
    assert levels == [False, True, False], "a station that stops must let go of the door"


def test_the_pulse_cannot_share_a_pin():
    with pytest.raises(ValueError, match=r"both buzzer\.pin and pulse\.pin"):
        Config.model_validate({"buzzer": True, "pulse": {"pin": 12}})


def test_a_job_fires_named_outputs_here_and_on_another_box_and_cues_its_gauges(
    start, broker, tmp_path
):
    def story(clerk):
        follows = {"success_fires": "Airlock door, Fog", "success_gauges": "Air -3"}
        airlock = Effect("create", "job/cycle-the-airlock", value=follows)
        clerk.edit([airlock, Effect("create", "gauge/air", value={"name": "Air"})], "Story")

    outputs = {"airlock door": {"pin": 19, "seconds": 0.05}, "Fog": 20, "Siren": 21}
    parts = {"outputs": outputs, "mqtt": {"port": broker.port, "event": "spring"}}
    with rig(tmp_path / "wired", **parts) as (pi, wired), Prop(broker, CUES) as desk:
        other = start("other")
        until(lambda: wired._supervisor.links[0].expected and wired.services.get(SyncStatus).peers)
        clerking(wired, enrol)
        clerking(wired, story)
        for times, station in enumerate((wired, other), start=1):
            until(lambda at=station: "gauge/air" in clerking(at, lambda clerk: clerk.sheets))
            clerking(station, airlock)
            until(lambda times=times: pi.pin(19).levels == [0, *[1, 0] * times])
        until(
            lambda: desk.cues("gauges") and desk.cues("gauges")[-1]["gauges"]["air"]["level"] == 4
        )
    assert (1 in pi.pin(20).levels, pi.pin(21).levels) == (True, [0])
    assert [cue["station"] for cue in desk.cues("output/fog")] == ["medbay", "other"]


def test_outputs_cannot_share_a_pin():
    with pytest.raises(ValueError, match=r"both outputs\.door and outputs\.fog"):
        Config.model_validate({"outputs": {"door": 19, "fog": {"pin": "GPIO19"}}})
