"""A card that is installed once and then copied, as it is for an event with several stations."""

import shutil
import stat

import pytest

from hardware.pi import identity
from hardware.pi.identity import CARD, HOTSPOT, SERIAL, host_name, take_identity
from tests.needs import program

CONFIG = f"{CARD}/station.yaml"
HOST_KEY = "etc/ssh/ssh_host_ed25519_key"
INSTALLED = {
    SERIAL: "035344534333324780aaaaaaaa014a01",
    CONFIG: "name: workstation",
    f"{CARD}/hotspot.txt": "Network: The Bridge\nPassword: k2m3n4p5q6r7",
    HOTSPOT: "[wifi]\nssid=The Bridge\n[wifi-security]\npsk=k2m3n4p5q6r7",
    HOST_KEY: "the original's key",
    "etc/hostname": "bridge",
    "etc/hosts": "127.0.0.1\tlocalhost\n127.0.1.1\t\tbridge",
    "etc/machine-id": "a" * 32,
    "var/lib/dbus/machine-id": "a" * 32,
    "var/lib/NetworkManager/secret_key": "the original's secret",
    "var/lib/dicestation/journal.sqlite": "what was played",
}


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(identity.os, "sync", lambda: None)


@pytest.fixture
def original(tmp_path):
    root = tmp_path / "original"
    for name, text in INSTALLED.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(f"{text}\n")
    (root / HOTSPOT).chmod(0o600)
    assert not take_identity(root)
    return root


def copy_of(card, serial, config):
    root = shutil.copytree(card, card.with_name(serial))
    (root / SERIAL).write_text(serial)
    (root / CONFIG).write_text(config, encoding="utf-8")
    return root


def files(root):
    return {str(p.relative_to(root)): p.read_text() for p in root.rglob("*") if p.is_file()}


def test_the_original_keeps_its_host_name_whatever_its_station_is_called(original):
    (original / CONFIG).write_text("name: Command deck")
    before = files(original)
    assert not take_identity(original)
    assert files(original) == before


def test_a_copy_takes_its_stations_name_and_its_own_keys_once(original):
    program("ssh-keygen")
    (original / "etc/ssh/sshd_config").touch()
    copy = copy_of(original, "b", "\ufeffName: Med Bay\r\n")
    assert take_identity(copy)
    found = files(copy)
    assert found["etc/hostname"] == "med-bay\n"
    assert found["etc/hosts"] == "127.0.0.1\tlocalhost\n127.0.1.1\tmed-bay\n"
    assert found[f"{CARD}/hotspot.txt"] == "Network: med-bay\nPassword: k2m3n4p5q6r7\n"
    assert found[HOTSPOT] == "[wifi]\nssid=med-bay\n[wifi-security]\npsk=k2m3n4p5q6r7\n"
    assert stat.S_IMODE((copy / HOTSPOT).stat().st_mode) == 0o600
    assert "PRIVATE KEY" in found[HOST_KEY]
    assert len(found["etc/machine-id"]) == 33
    shared = {name for name, text in files(original).items() if text and found.get(name) == text}
    assert shared == {"etc/dicestation/original-card", "var/lib/dicestation/journal.sqlite"}

    assert not take_identity(copy)
    assert files(copy) == found


def test_a_copy_follows_a_new_name_but_not_a_spoilt_file(original):
    copy = copy_of(original, "b", "name: workstation")
    take_identity(copy)
    machine = files(copy)["etc/machine-id"]
    for config in ("name: reactor", "name: ["):
        (copy / CONFIG).write_text(config)
        take_identity(copy)
        assert files(copy)["etc/hostname"] == "reactor\n"
    assert files(copy)["etc/machine-id"] == machine


@pytest.mark.parametrize("config", ["name: 医务室", "name: [", ""])
def test_copies_with_no_usable_name_still_differ(original, config):
    first = copy_of(original, "b", config)
    take_identity(first)
    second = copy_of(first, "c", config)
    take_identity(second)
    assert len({files(card)["etc/hostname"] for card in (original, first, second)}) == 3


def test_a_system_that_is_not_on_a_card_is_left_alone(original):
    (original / SERIAL).unlink()
    assert not take_identity(original)


@pytest.mark.parametrize(
    ("name", "host"),
    [
        ("Café No. 2", "cafe-no-2"),
        ("-a\n$(b)\\1-", "a-b-1"),
        ("x" * 31 + " and more", "x" * 31),
    ],
)
def test_any_name_makes_a_valid_host_name(name, host):
    assert host_name(name) == host
