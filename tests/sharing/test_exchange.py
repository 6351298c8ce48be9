"""Journals become equal, whatever the network does. No broker and no threads."""

import shutil
from contextlib import suppress

import pytest

from rules.effects import Effect
from rules.errors import BadInput
from station.play.runs import begin_run
from station.sharing import record_ranges as ranges
from station.sharing.overview import _clashes as open_clashes
from station.store import fold
from tests.play.refereeing import correct
from tests.sharing.room import Room, enrol, roll, seat
from tests.survival.dabbling import folded_afresh

ZOE = "character/zoe"


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.setattr(fold, "STRIDE", 8)
    monkeypatch.setattr(fold, "MOST_CHECKPOINTS", 8)
    monkeypatch.setattr(fold, "SNAPSHOT_EVERY", 10)
    monkeypatch.setattr(ranges, "BATCH", 7)
    return Room(tmp_path)


@pytest.fixture
def pair(room):
    medbay, reactor = room.join("medbay"), room.join("reactor")
    enrol(medbay.clerk)
    room.agree()
    return medbay, reactor


def hurt(node, amount=1):
    node.clerk.edit([Effect("add", ZOE, "body", amount, 1, 6)], "Hurt")


def clashes(node):
    return [clash.what for clash in open_clashes(node.clerk)]


def test_a_result_and_its_correction_reach_the_other_station(room, pair):
    medbay, reactor = pair
    failed = roll(medbay.clerk, "red")
    room.wait(0.5)
    correct(reactor.clerk, failed.id, 0, "navy", "Misread")
    room.agree()
    assert medbay.journal.undone() == {failed.id}
    assert medbay.controller.view().roll.result.headline == "Success"


def test_a_player_seated_at_one_station_is_refused_at_another(room, pair):
    medbay, reactor = pair
    seat(medbay.clerk)
    room.wait(0.5)
    with pytest.raises(BadInput, match="Zoë is busy"):
        seat(reactor.clerk, job="Sweep the sonar")
    assert not reactor.clerk.owed()


@pytest.mark.parametrize("ahead", [0, 1])
def test_a_player_seated_twice_while_cut_off_is_kept_and_flagged_once(room, pair, ahead):
    medbay, reactor = pair
    room.join("bridge")
    reactor.cut = True
    roll(pair[ahead].clerk)
    seat(medbay.clerk)
    second = seat(reactor.clerk, job="Sweep the sonar")
    room.wait(1)
    room.agree()
    assert len(medbay.clerk.owed()) == len(reactor.clerk.owed()) == 1
    (flag,) = clashes(medbay)
    assert flag in (
        f"{both} both seated Zoë" for both in ("medbay and reactor", "reactor and medbay")
    )
    medbay.clerk.undo(second.id)
    room.agree()
    assert not clashes(reactor)


def test_a_point_spent_twice_is_flagged_even_after_a_restart(room, pair):
    pair[1].cut = True
    for node in pair:
        hurt(node)
    medbay, reactor = map(room.restart, pair)
    room.agree()
    assert medbay.clerk.sheets[ZOE]["body"] == 5
    assert [flag.partition(" both ")[2] for flag in clashes(reactor)] == ["changed body for Zoë"]


def test_one_result_corrected_at_two_stations_is_flagged(room, pair):
    failed = roll(pair[0].clerk, "red")
    room.wait(1)
    pair[1].cut = True
    for node in pair:
        correct(node.clerk, failed.id, 0, "navy", "Misread")
    room.agree()
    assert [flag.partition(" both ")[2] for flag in clashes(pair[0])] == [
        "corrected the same result"
    ]


def test_what_does_not_clash_is_not_flagged(room, pair):
    medbay, reactor = pair
    for node in medbay, reactor, medbay:
        hurt(node, -1)
        room.wait(0.5)
    reactor.cut = True
    seat(medbay.clerk)
    seat(reactor.clerk, "otto")
    for node in pair:
        node.clerk.pause(True)
    room.agree()
    assert not clashes(medbay)


def test_a_station_that_missed_the_reset_cannot_bring_yesterday_back(room, pair):
    medbay, reactor = pair
    reactor.cut = True
    begin_run(medbay.clerk, by_hand=["character"])
    for _ in range(20):
        hurt(reactor, -1)
    yesterday = seat(reactor.clerk)
    room.agree()
    assert reactor.clerk.sheets[ZOE]["body"] == 3
    assert not reactor.clerk.owed()
    assert medbay.journal.record(yesterday.id).run == "1"


def test_a_second_reset_of_the_same_run_wipes_nothing(room, pair):
    medbay, reactor = pair
    reactor.cut = True
    begin_run(medbay.clerk, by_hand=["character"])
    hurt(medbay)
    for _ in range(5):
        roll(reactor.clerk)
    begin_run(reactor.clerk, by_hand=["character"])
    room.agree()
    assert reactor.clerk.sheets[ZOE]["body"] == 4


def test_cloned_cards_with_one_name_lose_nothing(room, pair):
    medbay = room.restart(pair[0])
    shutil.copytree(medbay.folder, room.folder / "clone")
    clone = room.join("medbay", "clone")
    ids = {roll(node.clerk).id for node in (medbay, clone)}
    room.agree()
    assert len(ids) == len(list(pair[1].journal.results())) == 2


def test_records_lost_from_a_damaged_card_come_back_and_hold_up_nothing(room, pair):
    medbay, reactor = pair
    shared = [roll(medbay.clerk) for _ in range(3)]
    room.wait(1)
    medbay.cut = True
    alone = [roll(medbay.clerk) for _ in range(3)]
    with medbay.journal._db as db:
        db.execute("DELETE FROM records WHERE seq IN (?, ?)", (shared[1].seq, alone[1].seq))
    room.restart(medbay)
    room.agree()
    held = [record.id for record in reactor.journal.results()]
    assert held == [record.id for record in (*shared, alone[0], alone[2])]


def test_traffic_at_rest_does_not_grow_with_the_journal_or_its_boots(room, pair):
    def at_rest():
        room.agree()
        room.sent.clear()
        room.wait(30)
        assert set(room.sent) == {"status"}
        return room.sent["status"]

    before, medbay = at_rest(), pair[0]
    for _ in range(25):
        medbay = room.restart(medbay)
        hurt(medbay)
    assert at_rest() < before * 1.1 < 3500


def test_a_deep_late_record_is_folded_in_strides_while_play_goes_on(room, pair):
    medbay, reactor = pair
    reactor.clerk.edit([Effect("set", ZOE, "mettle", 1)], "Long ago")
    for _ in range(40):
        hurt(medbay, -1)
    medbay.clerk.accept(reactor.journal.written_by(reactor.journal.writer, 0), in_strides=True)
    hurt(medbay, 2)
    assert (medbay.clerk.sheets[ZOE]["body"], medbay.clerk.sheets[ZOE]["mettle"]) == (3, 4)
    strides = sum(1 for _ in iter(medbay.clerk.refold, True))
    assert 2 < strides < 6
    assert (medbay.clerk.sheets[ZOE]["body"], medbay.clerk.sheets[ZOE]["mettle"]) == (3, 1)


def any_act(room, node):
    clerk, dice = node.clerk, room.random
    earlier = dice.choice(list(clerk.journal.records()) or [None])
    acts = [
        lambda: roll(clerk, dice.choice(["red", "navy"])),
        lambda: seat(clerk, dice.choice(["zoe", "otto"])),
        lambda: [clerk.edit([Effect("remove", job.id)], "Dismissed") for job in clerk.owed()],
        lambda: clerk.edit([Effect("set", ZOE, "body", dice.randint(1, 6))], "Set"),
        lambda: earlier and earlier.clock > 1 and clerk.undo(earlier.id),
        lambda: dice.random() < 0.1 and begin_run(clerk, by_hand=["character"]),
        *[lambda: hurt(node, dice.choice([-3, 2]))] * 3,
    ]
    with suppress(BadInput):
        dice.choice(acts)()


@pytest.mark.parametrize(
    "seed", [*range(2), *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(2, 40))]
)
def test_a_lossy_day_ends_with_everyone_agreeing(room, pair, seed):
    room.random.seed(seed)
    room.join("bridge")
    room.loss = 0.25
    for _ in range(120):
        node, luck = room.random.choice(room.nodes), room.random.random()
        if luck < 0.1:
            node.cut = not node.cut
        elif luck < 0.17:
            node = room.restart(node)
            assert node.clerk.sheets == folded_afresh(node.clerk)
        elif luck < 0.4:
            room.wait(1)
        any_act(room, node)
    room.join("spare")
    room.agree()
    assert room.nodes[-1].journal.last_position() > 60
    assert not any(node.exchange.ignored for node in room.nodes)
