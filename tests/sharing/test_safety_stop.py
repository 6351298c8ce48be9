"""The safety stop across stations: no false all-clear, and no card too full for it."""

import pytest

from station.errors import NotStored
from station.play.runs import begin_run
from station.sharing.known_stations import set_retired
from station.sharing.overview import overview
from station.sharing.reporting import report_of
from station.sharing.sync_status import SyncStatus
from tests.sharing.room import Room, enrol, seat


@pytest.fixture
def room(tmp_path):
    room = Room(tmp_path)
    for name in "bridge", "hull", "lab":
        room.join(name)
    enrol(room.nodes[0].clerk)
    room.wait(2)
    return room


def states(node):
    peers = node.exchange.peers
    status = SyncStatus(peers=[(peer, peers.is_present(peer)) for peer in peers.known()])
    seen = overview(node.clerk, report_of(node.controller, 0), status, node.room.clock())
    return {station.name: station.state for station in seen.stations}


def paused(room):
    room.wait(8)
    return [node.clerk.paused for node in room.nodes]


def test_a_station_is_counted_through_new_runs_restarts_and_spares_until_it_is_retired(room):
    bridge, hull, lab = room.nodes
    begin_run(bridge.clerk)
    room.wait(2)
    lab.cut = True
    room.leave(hull)
    bridge, spare = room.restart(bridge), room.join("hull", "spare")
    bridge.clerk.pause(True)
    room.wait(15)
    assert (
        states(bridge) == states(spare) == {"bridge": "paused", "hull": "paused", "lab": "silent"}
    )

    set_retired(bridge.journal, "lab", True)
    room.wait(2)
    assert states(spare) == {"bridge": "paused", "hull": "paused"}
    room.agree()
    lab.cut = True
    room.wait(15)
    assert states(bridge)["lab"] == "silent"


def test_a_report_of_an_earlier_stop_does_not_count(room):
    bridge, _, lab = room.nodes
    bridge.clerk.pause(True)
    room.wait(2)
    assert set(states(bridge).values()) == {"paused"}
    lab.cut = True
    for wanted in False, True:
        bridge.clerk.pause(wanted)
    room.wait(2)
    assert states(bridge) == {"bridge": "paused", "hull": "paused", "lab": "ready"}


@pytest.mark.parametrize("caller", ["the full one", "another"])
def test_a_stop_reaches_and_leaves_a_full_card_and_is_not_repeated_later(room, caller):
    bridge, hull, lab = room.nodes
    seat(lab.clerk)
    room.wait(2)
    lab.fill_card()
    hull.fill_card()
    (lab if caller == "the full one" else bridge).clerk.pause(True)
    assert paused(room) == [True] * 3
    left = lab.clerk.owed()[0].left
    assert paused(room) == [True] * 3
    assert (set(states(bridge).values()), lab.clerk.owed()[0].left) == ({"paused"}, left)
    with pytest.raises(NotStored):
        lab.clerk.pause(False)

    bridge.clerk.pause(False)
    assert paused(room) == [False] * 3
    for node in hull, lab:
        node.fill_card(False)
        node.clerk.tick()
    room.agree()
    assert paused(room) == [False] * 3


def test_stations_that_are_all_full_stop_and_resume_together(room):
    for node in room.nodes:
        node.fill_card()
    for wanted in True, False:
        room.nodes[0].clerk.pause(wanted)
        assert paused(room) == [wanted] * 3


def test_an_unsaved_stop_outlasts_a_restart_and_is_stored_once_there_is_room(tmp_path):
    room = Room(tmp_path)
    (node := room.join("alone")).fill_card()
    node.controller.press("pause")
    assert node.controller.view().paused
    clerk = room.restart(node).clerk
    assert clerk.paused
    clerk.tick()
    assert (clerk.stop.is_stored, clerk.stop.unsaved) == (True, "")
    clerk.pause(False)
    assert not room.restart(room.nodes[0]).clerk.paused
