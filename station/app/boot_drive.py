"""Put the installer on the boot drive of a Raspberry Pi OS card, from any laptop.

Imager leaves its settings in firstrun.sh on Bookworm, and in cloud-init's files on Trixie. Neither
is touched. A few words in cmdline.txt have systemd run `hardware/card/schedule.sh` on both, and
that script takes them out again.
"""

import io
import re
import secrets
import string
import sys
import tarfile
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from rules.errors import BadInput
from station.disk import write_whole

PACKAGES = Path(__file__).parents[2]
KIT = PACKAGES / "dicestation_kit" if (PACKAGES / "dicestation_kit").is_dir() else PACKAGES
"""What the Pi needs besides the packages. A wheel has it in a folder of its own."""

OUR_WORDS = re.compile(r" systemd\.run=\S*/schedule\.sh .*=kernel-command-line\.service")
WAITING = """\
Dice Station is waiting to be installed. Put this card in the Pi and switch it on.
If you have, and this has not changed, write Raspberry Pi OS Bookworm or Trixie to the card.
"""


def builds() -> list[str]:
    return sorted(path.parent.name for path in KIT.glob("hardware/builds/*/station.yaml"))


def usual_places() -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    patterns = ("Volumes/bootfs*", "media/bootfs*", "media/*/bootfs*", "run/media/*/bootfs*")
    return [path for pattern in patterns for path in Path("/").glob(pattern)]


def is_boot_drive(path: Path) -> bool:
    with suppress(OSError):  # As from a card reader with no card in it.
        return (path / "cmdline.txt").is_file() and (path / "config.txt").is_file()
    return False


class BootDrive:
    def __init__(self, path: Path) -> None:
        if not is_boot_drive(path):
            raise BadInput(f"{path} is not a Pi's boot drive. Give the drive called bootfs.")
        if any(path.glob("kernel7*.img")):
            raise BadInput("That card's system is 32-bit. Write the 64-bit Raspberry Pi OS to it.")
        self.path = path
        self.folder = path / "dicestation"

    @classmethod
    def find(cls) -> "BootDrive":
        found = [path for path in usual_places() if is_boot_drive(path)]
        if not found:
            raise BadInput(
                "No drive called bootfs was found. Imager ejects the card, so take it out and put "
                "it in again, or give the drive's path."
            )
        if len(found) > 1:
            raise BadInput(f"Say which card: {' or '.join(map(str, found))}.")
        return cls(found[0])

    @property
    def has_a_station(self) -> bool:
        return (self.folder / "station.yaml").exists()

    @property
    def has_a_hotspot(self) -> bool:
        return (self.folder / "hotspot.txt").exists()

    @property
    def has_wifi_settings(self) -> bool:
        """Whether Imager left any. A card that has been started may have used them up."""
        return "set_wlan" in self._text("firstrun.sh") or bool(
            re.search(r"(?m)^\s*wifis:", self._text("network-config"))
        )

    @property
    def pin(self) -> str:
        return self._text("dicestation/pin.txt").strip()

    def add_installer(self, options: Sequence[str]) -> None:
        """`options` are install.sh's. The Pi is told last, so a card pulled early still boots."""
        files = {f"installer/{path.name}": _content(path) for path in _files(KIT, "hardware/card")}
        files["installer/dice-station.tar.gz"] = _archive()
        files["installer/options.txt"] = "".join(f"{option}\n" for option in options).encode()
        files["install.txt"] = WAITING.encode()
        if not self.pin:
            files["pin.txt"] = f"{secrets.randbelow(10**6):06}\n".encode()
        try:
            command_line = with_our_words(self._text("cmdline.txt"))
            for name, content in files.items():
                write_whole(self.folder / name, content)
            write_whole(self.path / "cmdline.txt", command_line.encode())
        except OSError as error:
            raise BadInput(
                f"{self.path} could not be written: {error.strerror}. Is the card locked, or full?"
            ) from error

    def _text(self, name: str) -> str:
        path = self.path / name
        return path.read_text("utf-8-sig", "replace") if path.exists() else ""


def with_our_words(cmdline: str) -> str:
    """Of a setting given twice the last counts, so Imager's words follow ours, and prevail."""
    line = OUR_WORDS.sub("", cmdline.strip().partition("\n")[0].rstrip())  # A Pi reads one line.
    if "root=" not in line:
        raise BadInput("The card's cmdline.txt is damaged. Write the card again with Imager.")
    # Where Imager wrote this, the Pi turns every /boot/ in the line into /boot/firmware/.
    boot = "/boot" if "systemd.run=/boot/firstrun.sh" in line else "/boot/firmware"
    words = (
        f"systemd.run=-{boot}/dicestation/installer/schedule.sh",  # With -, it may be missing.
        # Left to itself, systemd would run nothing else, and then switch off.
        "systemd.run_success_action=none",
        "systemd.unit=multi-user.target",
        "systemd.wants=kernel-command-line.service",
    )
    before, *imagers = line.partition(" systemd.run=")
    return f"{before} {' '.join(words)}{''.join(imagers)}\n"


def _archive() -> bytes:
    """The project as install.sh expects it, put together from what the wheel was told to hold."""
    project = tomllib.loads((KIT / "pyproject.toml").read_text("utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1) as archive:
        for root, names in ((PACKAGES, wheel["packages"]), (KIT, wheel["force-include"])):
            for path in _files(root, *names):
                content = _content(path)
                entry = tarfile.TarInfo(path.relative_to(root).as_posix())
                entry.size, entry.mode = len(content), 0o755 if path.suffix == ".sh" else 0o644
                archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def _files(root: Path, *names: str) -> Iterator[Path]:
    for name in names:
        for path in (root / name, *sorted((root / name).rglob("*"))):
            if path.is_file() and "__pycache__" not in path.parts:
                yield path


def _content(path: Path) -> bytes:
    """Git on Windows may have given the scripts line endings that bash cannot read."""
    content = path.read_bytes()
    return content.replace(b"\r\n", b"\n") if path.is_relative_to(KIT / "hardware") else content
