"""Give a copied card an identity of its own. systemd runs this as root, early in every boot.

A copy is known by the serial number that its maker burnt into it, so a card that is only moved to
another Pi stays as it was. A copy gets a machine id and SSH host keys once, and its host name and
hotspot follow the `name` in its station.yaml. Each step is recorded last, so that one which a
pulled plug cuts short is done again.
"""

import os
import re
import subprocess
import unicodedata
import uuid
from pathlib import Path

SERIAL = "sys/block/mmcblk0/device/cid"
RECORDS = "etc/dicestation"
CARD = "boot/firmware/dicestation"
HOTSPOT = "etc/NetworkManager/system-connections/dicestation.nmconnection"


def take_identity(root: Path) -> bool:
    """Whether anything about the system under `root` had to change."""
    records = root / RECORDS
    if not (serial := _read(root / SERIAL)):
        return False
    if not _read(records / "original-card"):
        _write(records / "original-card", serial)
    if serial == _read(records / "original-card"):
        return False

    if serial != _read(records / "copied-card"):
        _renew_keys(root)
        (records / "host-name").unlink(missing_ok=True)
        _write(records / "copied-card", serial)
    named = _read(records / "host-name")
    # A spoilt file, or a name with no Latin letters, must still not leave the original's name.
    stand_in = named or f"station-{_read(root / 'etc/machine-id')[:6]}"
    name = host_name(_station_name(root / CARD / "station.yaml")) or stand_in
    if name != named:
        _rename(root, name)
        _write(records / "host-name", name)
    return name != named


def host_name(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain))[:32].rstrip("-")  # A hotspot's limit.


def _station_name(config: Path) -> str:
    # Imported here, since the original card's boot need not wait for it.
    from rules.errors import BadInput
    from rules.yamlfile import YamlFile

    try:
        settings = YamlFile.read(config).top_level()
    except BadInput:
        return ""
    return str(settings.get("name") or "")


def _renew_keys(root: Path) -> None:
    _write(root / "etc/machine-id", uuid.uuid4().hex)
    # D-Bus falls back on the file above, and NetworkManager makes itself another key.
    for shared in ("var/lib/dbus/machine-id", "var/lib/NetworkManager/secret_key"):
        (root / shared).unlink(missing_ok=True)
    if (root / "etc/ssh/sshd_config").exists():
        for key in root.glob("etc/ssh/ssh_host_*"):
            key.unlink()
        subprocess.run(["ssh-keygen", "-A", "-f", root], check=True)


def _rename(root: Path, name: str) -> None:
    _write(root / "etc/hostname", name)
    _set_line(root / "etc/hosts", "127.0.1.1", f"\t{name}")
    _set_line(root / HOTSPOT, "ssid=", name)
    _set_line(root / CARD / "hotspot.txt", "Network: ", name)


def _set_line(path: Path, start: str, rest: str) -> None:
    if text := _read(path):
        _write(path, re.sub(f"(?m)^{re.escape(start)}.*", start + rest, text))


def _read(path: Path) -> str:
    return path.read_text("utf-8", "surrogateescape").strip() if path.exists() else ""


def _write(path: Path, text: str) -> None:
    """Whole or not at all, and only once everything before it is on the card."""
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    draft.touch(path.stat().st_mode if path.exists() else 0o644)
    draft.write_text(f"{text}\n", "utf-8", "surrogateescape")
    os.sync()
    draft.replace(path)


if __name__ == "__main__" and take_identity(Path("/")):
    os.sync()
    subprocess.run(["hostname", "--file", "/etc/hostname"], check=True)
    # The journal is filed under the machine id, which journald reads only as it starts.
    subprocess.run(["systemctl", "try-restart", "--no-block", "systemd-journald"], check=True)
