"""The event page: every station at a glance, from any one of them."""

import pytest
from playwright.sync_api import expect

from rules.library import GameLibrary
from station.sharing.messages import Report, Status
from station.sharing.peers import Peers
from station.sharing.sync_status import SyncStatus
from tests.bench import Clock, controller_in, until
from tests.conftest import serving
from tests.sharing.room import clerking, enrol, holds, roll, seat


@pytest.fixture
def station(start):
    medbay = start("medbay")
    clerking(medbay, enrol)
    return medbay


@pytest.fixture
def reactor(start, station):
    reactor = start("<b>reactor")
    until(lambda: clerking(reactor, lambda clerk: "character/zoe" in clerk.sheets))
    return reactor


def card_of(web, name):
    stations = web.get("/api/event").json()["stations"]
    return next((each for each in stations if each["name"] == name), {})


def test_it_shows_each_stations_people_time_faults_and_rules(
    referee, stranger, reactor, start, tmp_path
):
    assert stranger.get("/api/event").status_code == 401
    (games := tmp_path / "old" / "games").mkdir(parents=True)
    (games / "beads.yaml").write_text("specialties: [Knots]")
    start("old")
    clerking(reactor, seat)
    clerking(
        reactor,
        lambda clerk: clerk.begin("beads.check", {"lead": "otto", "skill": "body"}, referee=True),
    )
    reactor.loop.post(lambda controller: controller.fault("eink", "No answer."))
    until(
        lambda: (
            card_of(referee, "<b>reactor").get("faults") and card_of(referee, "old").get("rules")
        )
    )
    card = card_of(referee, "<b>reactor")
    (job,) = card["jobs"]
    assert (card["state"], card["people"], job["people"]) == ("rolling", ["Otto"], ["Zoë"])
    assert 500 < job["left"] <= job["seconds"] == 600
    assert card["faults"] == [["eink", "No answer."]]
    assert (card["rules"], card["odd_rules"]) == (GameLibrary().version, False)
    assert card_of(referee, "old")["odd_rules"]


def test_the_referee_retimes_pauses_and_settles_a_clash(page, station, reactor, broker):
    seated = clerking(reactor, seat)
    until(lambda: holds(station, seated))
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/event")
    expect(page.get_by_role("heading", name="<b>reactor")).to_be_visible()
    page.get_by_role("button", name="Retime…").click()
    page.get_by_label("Minutes in all").fill("3")
    page.keyboard.press("Enter")
    until(lambda: reactor.loop.view.owed[0].seconds == 180)
    expect(page.locator("#changes li").first).to_contain_text("Changed the time")
    expect(page.locator("#changes li").first).to_contain_text("Every station has it")

    broker.kill()
    for each in station, reactor:
        until(lambda each=each: not each.services.get(SyncStatus).connected)
        clerking(each, seat, "otto", "Sweep the sonar")
    page.get_by_role("button", name="Pause all").click()
    expect(page.locator("#summary")).to_contain_text("not known to be at <b>reactor")
    expect(page.locator("#changes li").first).to_contain_text("1 of 2 have it. Not yet: <b>reactor")
    expect(page.get_by_text("1 result not yet shared")).to_be_visible()

    broker.start()
    expect(page.locator("#summary")).to_have_text("All 2 stations are paused.")
    expect(page.locator("#clashes")).to_contain_text("both seated Otto")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_role("button", name="Let both stand").click()
    expect(page.locator("#clashes")).to_be_hidden()
    assert len(reactor.loop.view.owed) == len(station.loop.view.owed) + 1 == 2


def test_a_station_known_only_by_its_results_is_listed_as_not_heard(tmp_path, start):
    result = roll(controller_in(tmp_path / "lost", name="lost").clerk)
    medbay = start("medbay")
    clerking(medbay, lambda clerk: clerk.accept([result]))
    with serving(medbay) as web:
        assert {"state": "silent", "heard": None}.items() <= card_of(web, "lost").items()


def test_a_reboot_replaces_its_earlier_self_but_a_clone_does_not():
    clock = Clock()
    peers, status = Peers(clock), Status(digest="", count=0, report=Report(name="medbay"))
    for writer in "first boot", "second boot":
        clock.skip(20)
        peers.heard(writer, status)
    assert [peer.writer for peer in peers.known()] == ["second boot"]
    for writer in "clone", "second boot", "clone":
        clock.skip(5)
        peers.heard(writer, status)
    clock.skip(10)
    assert [peers.is_present(peer) for peer in peers.known()] == [False, True]
