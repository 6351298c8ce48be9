"""From a card that Imager wrote to an install: the command, and then the Pi's boots.

The Pi is a sandbox with no network, in which systemd's own generators read cmdline.txt and the
real scripts run. Only install.sh's work is left to `make arm-root`.
"""

import io
import os
import re
import subprocess
import sys
import tarfile
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

from rules.errors import BadInput
from station.app import boot_drive
from station.cli.card import card
from tests.needs import ROOT, program

PLAIN = "console=tty1 root=PARTUUID=067e19d7-02 rootwait cfg80211.ieee80211_regdom=DE"
BOOKWORM = {
    "cmdline.txt": f"{PLAIN} systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot"
    " systemd.unit=kernel-command-line.target",
    "firstrun.sh": "#!/bin/sh\n: imager_custom set_wlan\necho Imager ran >>/var/log/calls\n"
    "sed -i 's| systemd\\.[^ ]*||g' /boot/firmware/cmdline.txt\n",
}
TRIXIE = {
    "cmdline.txt": f"{PLAIN} ds=nocloud;i=rpi-imager-1764950000\n",
    "user-data": "#cloud-config\nhostname: medbay\nruncmd:\n  - [ rfkill, unblock, wifi ]\n",
    "network-config": "network:\n  version: 2\n  wifis:\n    wlan0: {dhcp4: true}\n",
}
SCHEDULE = "/boot/firmware/dicestation/installer/schedule.sh"


def written(folder, files):
    folder.mkdir()
    for name, text in {"config.txt": "arm_64bit=1\n", **files}.items():
        (folder / name).write_text(text)
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def packed(drive):
    with tarfile.open(drive / "dicestation/installer/dice-station.tar.gz") as archive:
        return {each.name: (each.mode, archive.extractfile(each).read()) for each in archive}


@pytest.fixture
def install_script(monkeypatch):
    """Packs a script of the test's own, in the place of the whole project."""

    def use(script):
        archive, entry = io.BytesIO(), tarfile.TarInfo("hardware/install.sh")
        content = f"#!/bin/bash\n{script}\n".encode()
        entry.size, entry.mode = len(content), 0o755
        with tarfile.open(fileobj=archive, mode="w:gz") as tar:
            tar.addfile(entry, io.BytesIO(content))
        monkeypatch.setattr(boot_drive, "_archive", archive.getvalue)

    use('printf "install %s\\n" "$@" >>/var/log/calls')
    return use


class Pi:
    def __init__(self, folder, files):
        self.folder, self.drive = folder, written(folder / "bootfs", files)
        for name in ("bin", "log", "units", "generated"):
            (folder / name).mkdir()
        (folder / "booted with").touch()
        stand_ins = {
            "systemctl": f'[ "$1" != --quiet ] || exec {program("systemctl")} --root=/ "$@"\n'
            'echo "systemctl $*" >>/var/log/calls',
            "cloud-init": 'echo "cloud-init $*" >>/var/log/calls',
            **dict.fromkeys(("dpkg", "sync"), ""),
            "timeout": 'shift; [ "$1" != cloud-init ] || "$@"',
        }
        for name, script in stand_ins.items():
            (folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / "bin" / name).chmod(0o755)

    def run(self, *command, **environment):
        for path in self.drive.rglob("*"):
            path.chmod(0o755)  # As on a FAT drive.
        mounts = ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"]
        for path in ("/boot", "/opt", "/run", "/var"):
            mounts += ["--tmpfs", path]
        mounts += ["--dir", "/run/systemd/system", "--dir", "/var/tmp"]
        binds = {"bootfs": "/boot/firmware", "log": "/var/log", "units": "/etc/systemd/system"}
        for name, path in (binds | {"bin": "/run/bin", "generated": "/run/generated"}).items():
            mounts += ["--bind", self.folder / name, path]
        mounts += ["--ro-bind", self.folder / "booted with", "/proc/cmdline"]
        sandbox = [program("bwrap"), "--unshare-all", "--uid", "0", "--gid", "0", *mounts]
        environment["PATH"] = "/run/bin:/usr/bin:/bin"
        return subprocess.run([*sandbox, *command], env=environment, capture_output=True, text=True)

    def generate(self):
        """The unit that systemd makes of cmdline.txt."""
        cmdline = self.drive / "cmdline.txt"
        if "systemd.run=/boot/firstrun.sh" in cmdline.read_text():  # Raspberry Pi OS does this.
            cmdline.write_text(cmdline.read_text().replace("/boot/", "/boot/firmware/"))
        (self.folder / "booted with").write_text(self.cmdline)
        for name in ("run", "debug"):
            generator = f"/lib/systemd/system-generators/systemd-{name}-generator"
            done = self.run(generator, *["/run/generated"] * 3, SYSTEMD_PROC_CMDLINE=self.cmdline)
            assert done.returncode == 0, done.stderr
        return (self.folder / "generated/kernel-command-line.service").read_text()

    def start(self, unit):
        commands = re.findall(r"(?m)^ExecStart=-?(.*)", unit)
        return [self.run(*command.split()).returncode for command in commands]

    def boot(self):
        """An ordinary boot. Returns the first lines of what the card then says."""
        if self.will_install:
            self.start((self.folder / "units/dicestation-install.service").read_text())
        return (self.drive / "dicestation/install.txt").read_text().splitlines()[:3]

    @property
    def will_install(self):
        wants = self.folder / "units/multi-user.target.wants"
        return (wants / "dicestation-install.service").is_symlink()

    @property
    def cmdline(self):
        return (self.drive / "cmdline.txt").read_text().strip()

    @property
    def calls(self):
        return (self.folder / "log/calls").read_text().splitlines()


def test_on_bookworm_imagers_script_still_runs_and_reboots(tmp_path, install_script):
    pi = Pi(tmp_path, BOOKWORM)
    card(pi.drive, build="Starter")
    assert (pi.drive / "firstrun.sh").read_text() == BOOKWORM["firstrun.sh"]
    unit = pi.generate()
    assert "SuccessAction=reboot" in unit
    assert pi.start(unit) == [0, 0]
    assert (pi.cmdline, pi.calls, pi.will_install) == (PLAIN, ["Imager ran"], True)
    assert pi.boot()[0] == "Dice Station is installed."


def test_on_trixie_the_boot_goes_on_and_cloud_init_comes_first(tmp_path, install_script):
    pi = Pi(tmp_path, TRIXIE)
    card(pi.drive, build="table", hotspot="Zoë's $HOME; *", broker=True)
    unit = pi.generate()
    assert "SuccessAction" not in unit
    assert f"ExecStart=-{SCHEDULE}\n" in unit
    assert (tmp_path / "generated/multi-user.target.wants/kernel-command-line.service").is_symlink()
    assert pi.start(unit) == [0]
    assert pi.boot()[0] == "Dice Station is installed."
    assert pi.calls == [
        "systemctl start --no-block dicestation-install.service",
        "cloud-init status --wait",
        "install --build=table",
        "install --hotspot=Zoë's $HOME; *",
        "install --broker",
        "systemctl reboot",
    ]
    assert {name: (pi.drive / name).read_text() for name in TRIXIE} == TRIXIE
    assert {path.name for path in pi.drive.glob("dicestation/*")} == {"install.txt", "pin.txt"}
    assert not pi.will_install


@pytest.mark.parametrize(
    ("said", "status", "cause"),
    [
        ("E: Failed to fetch x  Temporary failure resolving 'mirror'", 100, "reach the internet"),
        ("E: Release file for x is not valid yet (invalid for another 9d)", 100, "date is wrong"),
        ("ERROR: OSError: [Errno 28] No space left on device", 1, "card is full"),
        ("This system is 32-bit. Write the 64-bit one.", 2, "Write the 64-bit one."),
        ("Segmentation fault", 139, "not a usual one"),
    ],
)
def test_a_failure_is_told_on_the_card_and_tried_again(
    tmp_path, install_script, said, status, cause
):
    install_script(f'[ -f /var/log/mended ] || {{ echo "{said}" >&2; exit {status}; }}')
    pi = Pi(tmp_path, TRIXIE)
    card(pi.drive, build="booth")
    pi.run(SCHEDULE)
    headline, reason, _ = pi.boot()
    assert (headline, cause in reason) == ("Dice Station could not be installed.", True)
    assert said in (pi.drive / "dicestation/install.txt").read_text()
    assert "systemctl reboot" not in pi.calls
    (tmp_path / "log/mended").touch()
    assert pi.boot()[0] == "Dice Station is installed."


def test_a_pulled_plug_and_then_a_spoilt_archive(tmp_path, install_script):
    install_script("kill -KILL $PPID")
    pi = Pi(tmp_path, TRIXIE)
    card(pi.drive, build="booth")
    pi.run(SCHEDULE)
    assert "has not finished" in pi.boot()[0]
    os.truncate(pi.drive / "dicestation/installer/dice-station.tar.gz", 40)
    assert "damaged" in pi.boot()[1]


@pytest.mark.parametrize("files", [BOOKWORM, TRIXIE], ids=["bookworm", "trixie"])
def test_a_change_of_mind_keeps_the_pin_and_one_set_of_words(
    tmp_path, install_script, capsys, files
):
    drive = written(tmp_path / "bootfs", files)
    card(drive, build="booth")
    first, said = contents(drive), capsys.readouterr().out
    assert f"PIN is {(drive / 'dicestation/pin.txt').read_text().strip()}:" in said
    assert "cable" not in said
    card(drive, build="table")
    changed = [path.name for path, content in contents(drive).items() if content != first[path]]
    assert changed == ["options.txt"]


def test_an_upgrade_needs_no_options_and_keeps_what_is_there(tmp_path, install_script, capsys):
    drive = written(tmp_path / "bootfs", {"cmdline.txt": f"\ufeff{PLAIN}\r\n\r\n"})
    folder = written(
        drive / "dicestation", {"station.yaml": "name: a", "pin.txt": "\ufeff2468\r\n"}
    )
    before = contents(folder)
    card(drive)
    assert contents(folder).items() > before.items()
    assert (folder / "installer/options.txt").read_text() == ""
    assert re.fullmatch(f"{PLAIN} [ -~]+\n".encode(), (drive / "cmdline.txt").read_bytes())
    assert "PIN is 2468:" in capsys.readouterr().out


def test_starting_afresh_from_another_build_keeps_the_hotspots_name(tmp_path, install_script):
    drive = written(tmp_path / "bootfs", TRIXIE)
    options = drive / "dicestation/installer/options.txt"
    card(drive, build="starter")
    assert options.read_text() == "--build=starter\n--hotspot=Dice Station\n"
    (drive / "dicestation/hotspot.txt").write_text("Network: Medbay\n")
    card(drive, build="table")
    assert options.read_text() == "--build=table\n"


def test_the_card_is_found_if_there_is_just_one(tmp_path, install_script, monkeypatch, capsys):
    places = [tmp_path / "D", tmp_path / "E", tmp_path / "F"]
    monkeypatch.setattr(boot_drive, "usual_places", lambda: places)
    with pytest.raises(BadInput, match="put it in again"):
        card(build="starter")
    written(places[1], {"cmdline.txt": PLAIN, "network-config": "#  wifis:\n"})
    card(build="starter")
    assert re.search(f"is on {places[1]}(?s:.*)network cable", capsys.readouterr().out)
    written(places[2], TRIXIE)
    with pytest.raises(BadInput, match="Say which card"):
        card(build="starter")


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({}, {"build": "table"}, "not a Pi's boot drive"),
        (TRIXIE | {"kernel7l.img": ""}, {"build": "table"}, "32-bit"),
        ({"cmdline.txt": ""}, {"build": "table"}, "cmdline.txt is damaged"),
        (TRIXIE | {"dicestation": ""}, {"build": "table"}, "could not be written"),
        (TRIXIE, {}, "booth, starter, table, workstation"),
        (TRIXIE, {"build": "startr"}, "Did you mean 'starter'"),
        (TRIXIE, {"build": "table", "hotspot": "é" * 17}, "32 bytes"),
        (TRIXIE, {"build": "table", "hotspot": "a\nb"}, "one line"),
        (TRIXIE, {"build": "table", "hotspot": "--broker"}, "needs a name"),
    ],
)
def test_a_refusal_leaves_the_card_as_it_was(tmp_path, install_script, files, options, message):
    drive = written(tmp_path / "bootfs", files)
    before = contents(drive)
    with pytest.raises(BadInput, match=message):
        card(drive, **options)
    assert contents(drive) == before


def test_a_wheel_made_on_windows_writes_the_same_project_as_a_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with ZipFile(wheel) as archive:
        archive.extractall(site)
    for script in site.glob("dicestation_kit/hardware/**/*.sh"):
        script.write_bytes(script.read_bytes().replace(b"\n", b"\r\n"))
    drive = written(tmp_path / "bootfs", TRIXIE)
    launch = "from station.cli.launch import launch; launch()"
    command = [sys.executable, "-c", launch, "card", drive, "--build", "starter"]
    subprocess.run(command, cwd=site, env=os.environ | {"PYTHONPATH": str(site)}, check=True)

    project = packed(drive)
    assert {
        name for name, (_, got) in project.items() if got != (ROOT / name).read_bytes()
    } == set()
    assert all((mode == 0o755) == name.endswith(".sh") for name, (mode, _) in project.items())
    needed = {"pyproject.toml", "README.md", "station/cli/card.py", "rules/table.py"}
    script = (ROOT / "hardware/install.sh").read_text()
    needed |= {f"hardware/{name}" for name in re.findall(r'HARDWARE/([\w/.-]+)"', script)}
    assert needed <= project.keys()
    schedule = Path(SCHEDULE).relative_to("/boot/firmware")
    assert b"\r" not in (drive / schedule).read_bytes()
