"""The few things that the station needs root for: two files on the card, and the Wi-Fi.

systemd starts this for each connection to dicestation-root.socket, which only the station's user
can open. A request is one line of JSON, and so is the reply. Nothing in a request is trusted: it
names a task below, and its texts never become a path, an option or a shell's words.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

CARD_FILES = ("station.yaml", "pin.txt")
LARGEST_REQUEST = 2_000_000
HOTSPOT = "6d1ce57a-7104-4b5e-9d1c-e57a71046d1c"
"""The profile that install.sh makes."""
OUR_PROFILES = "dicestation: "
JOIN_SECONDS = 45


class Refused(Exception):
    """Its message is for the referee."""


def save(card: Path, name: str, text: str) -> None:
    if name not in CARD_FILES:
        raise Refused("That is not one of the card's files.")
    draft = card / f"{name}.new"
    try:
        with draft.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(card / name)
        folder = os.open(card, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)
    except OSError as error:
        raise Refused(f"The card could not be written: {error.strerror}.") from error


def wifi() -> dict[str, object]:
    active, hotspot = _active(), None
    if HOTSPOT in _profiles():
        hotspot = {
            "name": _ssid(HOTSPOT),
            "password": _field(HOTSPOT, "802-11-wireless-security.psk"),
        }
    network = _ssid(active) if active and active != HOTSPOT else None
    return {"network": network, "hotspot": hotspot, "on_hotspot": active == HOTSPOT}


def nearby() -> list[dict[str, object]]:
    """The strongest first. While the radio is a hotspot, it may see none."""
    own = _ssid(HOTSPOT) if _active() == HOTSPOT else None
    return [
        {"name": name, "signal": signal, "locked": bool(security)}
        for name, (signal, security) in _scan("auto").items()
        if name != own
    ]


def join(name: str, password: str) -> None:
    """The profile starts by itself only once it has worked, so a pulled plug also undoes a try."""
    if not 0 < len(name.encode()) <= 32 or len(password) > 64:
        raise Refused("That is not a network's name and password.")
    before, profile = _active(), str(uuid.uuid4())
    outdated = [each for each, called in _profiles().items() if called == OUR_PROFILES + name]
    security = _scan("no").get(name, (0, None))[1]
    if security and "802.1X" in security:
        raise Refused(f"{name} asks for a user name, which the box cannot give. Use another.")
    scheme = "sae" if security == "WPA3" else "wpa-psk"
    _nmcli(
        *("connection", "add", "type", "wifi", "con-name", OUR_PROFILES + name, "ssid", name),
        *("connection.uuid", profile, "connection.autoconnect", "no"),
        *("wifi.hidden", "yes" if security is None else "no", "wifi.powersave", "disable"),
        *(("wifi-sec.key-mgmt", scheme, "wifi-sec.psk", password) if password else ()),
    )
    try:
        _bring_up(profile)
        _nmcli("connection", "modify", "uuid", profile, "connection.autoconnect", "yes")
    except Refused as failure:
        _forget(profile)
        _return_to(before)
        wrong = re.search("secrets|password", str(failure), re.IGNORECASE)
        advice = "Check its password." if wrong else "Check its name, and that it is in range."
        raise Refused(f"The box could not join {name}. {advice}") from failure
    for each in outdated:
        _forget(each)


def hotspot() -> None:
    before = _active()
    try:
        _bring_up(HOTSPOT)
    except Refused:
        _return_to(before)
        raise


def _return_to(profile: str | None) -> None:
    for each in filter(None, [profile, HOTSPOT]):
        with suppress(Refused):
            return _bring_up(each)
    return None


def _bring_up(profile: str) -> None:
    _nmcli("--wait", str(JOIN_SECONDS), "connection", "up", "uuid", profile)


def _forget(profile: str) -> None:
    with suppress(Refused):
        _nmcli("connection", "delete", "uuid", profile)


def _active() -> str | None:
    rows = _table("UUID,TYPE", "connection", "show", "--active")
    return next((profile for profile, kind in rows if kind == "802-11-wireless"), None)


def _profiles() -> dict[str, str]:
    return dict(_table("UUID,NAME", "connection", "show"))


def _scan(rescan: str) -> dict[str, tuple[int, str]]:
    """Each network's signal and security, from its strongest access point."""
    rows = _table("SIGNAL,SECURITY,SSID", "device", "wifi", "list", "--rescan", rescan)
    found: dict[str, tuple[int, str]] = {}
    for signal, security, name in sorted(rows, key=lambda row: -int(row[0])):
        if name:
            found.setdefault(name, (int(signal), security.strip()))
    return found


def _ssid(profile: str) -> str:
    return _field(profile, "802-11-wireless.ssid")


def _field(profile: str, name: str) -> str:
    shown = ("--show-secrets", "--get-values", name, "connection", "show", "uuid", profile)
    return _nmcli("--escape", "no", *shown).removesuffix("\n")


def _table(fields: str, *command: str) -> list[list[str]]:
    """Only the last of the fields may hold a colon."""
    lines = _nmcli("--escape", "no", "--get-values", fields, *command).split("\n")
    rows = (line.split(":", fields.count(",")) for line in lines)
    # A stranger's network may have a line break in its name.
    return [
        row for row in rows if len(row) > fields.count(",") and re.fullmatch("[0-9a-f-]+", row[0])
    ]


def _nmcli(*arguments: str) -> str:
    try:
        done = subprocess.run(
            ["nmcli", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, "LC_ALL": "C.UTF-8"},
            timeout=JOIN_SECONDS + 10,
        )
    except (OSError, subprocess.TimeoutExpired):
        raise Refused("NetworkManager is not answering, or is not installed.") from None
    if done.returncode:
        raise Refused(done.stderr.strip())
    return done.stdout


def answer(line: bytes, card: Path) -> dict[str, object]:
    tasks: dict[str, Callable[..., object]] = {
        "save": partial(save, card),
        "wifi": wifi,
        "nearby": nearby,
        "join": join,
        "hotspot": hotspot,
    }
    try:
        request = dict(json.loads(line))
        if not all(isinstance(value, str) for value in request.values()):
            raise TypeError
        return {"result": tasks[request.pop("task")](**request)}
    except Refused as refusal:
        return {"error": str(refusal)}
    except (KeyError, TypeError, ValueError):
        return {"error": "The Pi does not know that request."}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("card", type=Path)
    print(json.dumps(answer(sys.stdin.buffer.readline(LARGEST_REQUEST), parser.parse_args().card)))
