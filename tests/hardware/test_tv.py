"""The TV's unit, as it is written, under a real Cage and Chromium with no screen.

They run in a sandbox with a network of its own, whose only programs are those of a bare system and
of the packages that the install script asks for. So a package left off that list is missing here.
"""

import re
import shlex
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageColor

from tests.bench import until
from tests.needs import ROOT, program

UNIT = (ROOT / "hardware/pi/dicestation-tv.service").read_text()
BARE_SYSTEM = ["bash", "coreutils", "dash", "findutils", "grep", "python3", "sed", "util-linux"]
NOT_NEEDED = ["recommends", "suggests", "conflicts", "breaks", "replaces", "enhances"]


def setting(key):
    return " ".join(re.findall(f"(?m)^{key}=(.*)", UNIT))


def words_from(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout.split()


def booth_packages():
    script = 'source "$1" && tv=yes && debian_packages'
    return words_from("bash", "-c", script, "bash", ROOT / "hardware/install.sh")


def programs_in(packages):
    """The names in /usr/bin that apt would give for these packages, without their extras."""
    options = ["--recurse", "--installed", *(f"--no-{kind}" for kind in NOT_NEEDED)]
    tree = subprocess.check_output(["apt-cache", "depends", *options, *packages], text=True)
    files = words_from("dpkg-query", "--listfiles", *re.findall(r"(?m)^\w\S+", tree))
    return {path.name for path in map(Path, files) if str(path.parent) in ("/bin", "/usr/bin")}


@contextmanager
def tv_with(packages, folder):
    for name in ("apt-cache", "cage", "chromium", "curl", "Xwayland"):
        program(name)
    for name in ("bin", "run"):
        (folder / name).mkdir()
    for name in programs_in([*BARE_SYSTEM, *packages]):
        (folder / "bin" / name).symlink_to(f"/run/usr/bin/{name}")
    sandbox = [program("bwrap"), "--unshare-all", "--die-with-parent"]
    sandbox += ["--uid", "1000", "--gid", "1000"]  # Cage refuses to be root.
    mounts = [
        *("--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"),
        *("--tmpfs", "/tmp", "--dir", "/tmp/.X11-unix"),
        *("--tmpfs", "/run", "--dir", f"/run/{setting('RuntimeDirectory')}"),
        *("--ro-bind", ROOT, ROOT, "--ro-bind", sys.prefix, sys.prefix),  # They may be in /tmp.
        *("--ro-bind", "/usr", "/run/usr", "--ro-bind", folder / "bin", "/usr/bin"),
        *("--bind", folder / "run", "/run/user"),
    ]
    environment = {
        "PATH": "/usr/bin",
        "HOME": "/tmp",
        "PYTHONPATH": str(ROOT),
        "XDG_RUNTIME_DIR": "/run/user",
        "WLR_BACKENDS": "headless",
        "WLR_RENDERER": "pixman",
        **dict(pair.split("=", 1) for pair in setting("Environment").split()),
    }
    station = [sys.executable, "-c", "from station.cli.main import main; main()", "run", "--booth"]
    # Without `exit`, the shell would become Cage, which waits for its children: the station too.
    script = f"""{shlex.join(station)} &
        {setting("ExecStartPre")} && {setting("ExecStart")}
        exit"""
    command = [*sandbox, *mounts, "bash", "-c", script]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, env=environment, stdout=log, stderr=log) as tv,
    ):
        try:
            yield tv
        finally:
            tv.kill()


def shows_the_page(folder):
    """Under the header are the page's own background, and words that only its script can write."""
    time.sleep(0.5)
    display = {"WAYLAND_DISPLAY": "wayland-0", "XDG_RUNTIME_DIR": str(folder / "run")}
    if subprocess.run([program("grim"), folder / "screen.png"], env=display).returncode:
        return False
    screen = Image.open(folder / "screen.png").convert("RGB")
    width, height = screen.size
    stage = screen.crop((0, height // 5, width, height)).getcolors(width * height)
    return {colour("ground"), colour("text")} <= {rgb for _, rgb in stage}


def colour(name):
    styles = (ROOT / "station/web/static/themes/dark.css").read_text()
    return ImageColor.getrgb(re.search(f"--{name}: (#\\w+)", styles)[1])


def test_the_booths_page_reaches_the_screen(tmp_path):
    with tv_with(booth_packages(), tmp_path) as tv:
        until(lambda: tv.poll() is not None or shows_the_page(tmp_path), 90)
        assert tv.poll() is None, (tmp_path / "log").read_text()


def test_without_xwayland_cage_exits(tmp_path):
    with tv_with(set(booth_packages()) - {"xwayland"}, tmp_path) as tv:
        assert tv.wait(60) != 0
    assert "Cannot find Xwayland" in (tmp_path / "log").read_text()
