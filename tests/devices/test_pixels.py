"""Pixels dice, through the real bleak."""

import pytest
from playwright.sync_api import expect

from rules.errors import BadInput
from station.app.config import load_config
from station.devices.pixels.pairings import PixelPairings
from tests.bench import station_in, until
from tests.devices.fake_bluetooth import (
    CROOKED,
    DECEMBER_2024,
    HANDLED,
    MAY_2024,
    NOVEMBER_2023,
    PUT_DOWN,
    ROLLED,
    ROLLING,
    FakeBluetooth,
)
from tests.devices.rig import fault_of, in_loop


@pytest.fixture
def air(monkeypatch):
    monkeypatch.setattr("station.devices.pixels.device.TICK", 0.01)
    monkeypatch.setattr("station.devices.pixels.device.LOST_SECONDS", 0.1)
    monkeypatch.setattr("station.runtime.link.RETRY_SECONDS", 0.05)
    return FakeBluetooth(monkeypatch)


@pytest.fixture
def station(tmp_path, air):
    with station_in(tmp_path, pixels=True) as running:
        yield running


def paired(station, die, owner="table"):
    pairings = in_loop(station, PixelPairings.of)
    pairings.search()
    until(lambda: die.id in pairings.heard)
    in_loop(station, lambda _: pairings.pair(die.id, owner))
    until(lambda: die.id in pairings.connected)
    return die


def begin(station, formula, hidden=False, **given):
    given = {"formula": formula, **given}
    in_loop(station, lambda c: c.clerk.begin("dice.roll", given, referee=True, hidden=hidden))


def view(station):
    return in_loop(station, lambda controller: controller.view())


def total(station):
    result = view(station).roll.result
    return result and result.facts["total"]


@pytest.mark.parametrize("installed", [True, False])
def test_the_virtual_station_takes_them_only_with_the_extra(monkeypatch, installed):
    monkeypatch.setattr("station.app.config.find_spec", lambda name: installed)
    assert (load_config(None).pixels is not None) == installed


def test_the_faces_of_each_kind_and_firmware(station, air):
    for kind, built, formula, faces in [
        ("d20", DECEMBER_2024, "d20", {0: 1, 19: 20}),
        ("untyped d20", MAY_2024, "d20", {16: 17}),
        ("d10", DECEMBER_2024, "d10", {0: 10, 9: 9}),
        ("d4", MAY_2024, "d4", {1: 2, 3: 4}),
        ("d4", NOVEMBER_2023, "d4", {0: 1, 3: 2, 2: 3, 5: 4}),
        ("d6", NOVEMBER_2023, "d6", {0: 1, 4: 2, 3: 3, 2: 4, 1: 5, 5: 6}),
        ("pipped", NOVEMBER_2023, "d6", {1: 2, 4: 5}),
    ]:
        die = paired(station, air.add(kind, built))
        for index, face in faces.items():
            begin(station, formula)
            die.throw(index)
            assert total(station) == face, (kind, built, index)
    with pytest.raises(BadInput, match="cannot read"):
        paired(station, air.add("fudge"))


@pytest.mark.parametrize(("built", "rest"), [(DECEMBER_2024, PUT_DOWN), (MAY_2024, ROLLED)])
def test_what_is_no_roll(station, air, built, rest):
    die = paired(station, air.add("d20", built))
    die.throw(1)
    die.move(ROLLING)
    begin(station, "d20")
    die.move(ROLLING, ROLLED)
    assert "before it was asked" in view(station).notice
    die.move(ROLLED, HANDLED, rest, ROLLING, HANDLED, rest, ROLLING, CROOKED, ROLLED)
    assert "crooked" in view(station).notice
    die.throw(20)
    for garbage in (), (3,), (3, 99, 0), (200, 1, 1):
        die.send(*garbage)
    in_loop(station, lambda controller: controller.clerk.pause(True))
    die.throw(2)
    die.move(ROLLING)
    in_loop(station, lambda controller: controller.clerk.pause(False))
    die.move(ROLLED)
    assert total(station) is None
    die.throw(10)
    assert total(station) == 11


def test_too_few_dice_are_thrown_again_and_spare_ones_answer_nothing(station, air):
    six, spare, tens, units = (paired(station, air.add(k)) for k in ("d6", "d6", "d00", "d10"))
    begin(station, "3d6 + 2d100")
    for die, index in (six, 4), (tens, 7), (six, 4), (units, 3), (units, 0), (units, 5):
        die.throw(index)
    assert view(station).notice == "No d10 is wanted. Still to throw: 1d6, 1d00."
    tens.throw(0)
    six.throw(0)
    assert total(station) == 5 + 5 + 1 + 73 + 100

    begin(station, "d6!")
    spare.move(ROLLING)
    six.throw(5)
    spare.move(ROLLED, index=3)
    six.throw(1)
    assert total(station) == 6 + 2


def test_a_players_die_answers_only_that_player_and_no_die_a_secret_roll(station, air):
    sheets = in_loop(station, lambda controller: list(controller.clerk.sheets))
    owner, other, *_ = (id for id in sheets if id.startswith("character/"))
    own, shared = paired(station, air.add("d6"), owner), paired(station, air.add("d6"))
    before = view(station)
    begin(station, "d6", hidden=True, who=owner)
    own.throw(0), shared.throw(0)
    assert view(station) == before
    assert in_loop(station, lambda controller: True in controller.clerk.turns)
    for given, face in ({"who": other}, 2), ({}, 2), ({"who": owner}, 5):
        begin(station, "d6", **given)
        own.throw(4), shared.throw(1)
        assert total(station) == face


def test_faults_never_stop_play_and_clear_by_themselves(station, air):
    lost, flat = paired(station, air.add("d6")), paired(station, air.add("d6"))
    begin(station, "2d6")
    lost.move(ROLLING)
    lost.awake = False
    flat.send(34, 4, 1)
    until(lambda: "Die 1 is lost" in (fault_of(station, "pixels") or ""))
    assert "Die 2 is at 4%" in fault_of(station, "pixels")
    flat.throw(2)
    lost.awake = True
    flat.send(34, 5, 2)
    until(lambda: not fault_of(station, "pixels"))
    lost.move(ROLLED, index=5)
    lost.throw(0)
    assert total(station) == 3 + 1


def test_pairings_outlast_a_restart_and_bluetooth_being_off(tmp_path, air):
    with station_in(tmp_path, pixels=True) as station:
        die = paired(station, air.add("d20"))
    assert not (die.listener or air.scanning)
    air.on = False
    with station_in(tmp_path, pixels=True) as station:
        assert "Is it switched on?" in until(lambda: fault_of(station, "pixels"))
        air.on = True
        until(lambda: die.listener and not air.scanning)
        begin(station, "d20")
        die.throw(6)
        assert total(station) == 7


def test_pairing_from_the_console(page, air):
    die = air.add("d20")
    page.goto("/console#more")
    assert not air.scanning
    page.get_by_role("button", name="Look for dice").click()
    page.get_by_label("Die 1").select_option("table")
    until(lambda: die.listener)
    page.get_by_label("Die 1").select_option("")
    until(lambda: not die.listener)
    expect(page.get_by_label("Die 1")).to_have_value("")
