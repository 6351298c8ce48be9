"""What must work on Windows and macOS as on Linux. `make test-windows` runs this under wine."""

import importlib
import io
import mimetypes
import pkgutil
import subprocess
import sys
import tarfile
from types import SimpleNamespace
from zipfile import ZipFile

import httpx
import pytest

import station as package
from rules.errors import BadInput
from simulation.trays import picture
from station.app.certificate import tls_context
from station.app.network import own_addresses
from station.cli import run
from station.store.backup import backup_chunks
from station.store.journal import Journal
from station.vision import pictures
from tests.bench import PIN
from tests.conftest import serving
from tests.needs import ROOT

PI_ONLY = ("station.firmware.", "station.devices.lgpio_pins", "station.devices.oled")
NOT_UNDER_WINE = ("station.devices.serial_port.",) if sys.platform == "win32" else ()
"""pyserial calls a part of Windows that wine 8 lacks."""
LINUX_ONLY = () if sys.platform == "linux" else ("station.devices.usb_keys",)
ROLL = {"procedure": "stress.roll", "given": {"base": 2, "pushes": 0}}


def test_every_module_imports():
    names = [found.name for found in pkgutil.walk_packages(package.__path__, "station.")]
    names = [name for name in names if not name.startswith(PI_ONLY + LINUX_ONLY + NOT_UNDER_WINE)]
    assert len([importlib.import_module(name) for name in names]) > 100


def test_the_installer_goes_on_a_card_with_the_line_endings_of_a_pi(tmp_path):
    (tmp_path / "cmdline.txt").write_bytes(b"root=PARTUUID=067e19d7-02 rootwait\r\n")
    (tmp_path / "config.txt").touch()
    launch = "from station.cli.launch import launch; launch()"
    command = [sys.executable, "-c", launch, "card", tmp_path, "--build=table", "--hotspot=Zoë"]
    subprocess.run(command, cwd=ROOT, input=b"", capture_output=True, check=True)
    installer = tmp_path / "dicestation/installer"
    assert (installer / "options.txt").read_bytes() == "--build=table\n--hotspot=Zoë\n".encode()
    assert b"\r" not in (tmp_path / "cmdline.txt").read_bytes()
    with tarfile.open(installer / "dice-station.tar.gz") as archive:
        assert archive.getmember("hardware/install.sh").mode == 0o755


def test_a_served_roll_outlasts_a_kill(tmp_path):
    data = tmp_path / "Zoë's dice #1"
    launch = "from station.cli.launch import launch; launch()"
    command = [sys.executable, "-c", launch, "run", "--data", data, "--host", "127.0.0.2"]

    def served(play):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen([*command, "--port", "0"], cwd=ROOT, **pipes) as process:
            try:
                greeting = process.stdout.readline().decode()
                assert str(data) in greeting, process.stderr.read()
                url = greeting.partition(" is ready at ")[2].partition(",")[0]
                assert url.startswith("http://127.0.0.2:")
                pin = {"Authorization": f"Bearer {PIN}"}
                with httpx.Client(base_url=url, headers=pin, trust_env=False, timeout=60) as web:
                    return play(web)
            finally:
                process.kill()

    def roll(web):
        with pytest.raises(BadInput, match="Another station is running"):
            Journal(data, "twin")
        question = web.post("/api/begin", json=ROLL).json()["question"]["id"]
        return web.post("/api/answer", json={"question": question, "text": "6 2"}).json()

    assert served(roll)["outcome"]["successes"] == 1
    with ZipFile(io.BytesIO(b"".join(backup_chunks(data)))) as backup:
        assert backup.testzip() is None
    assert not list(data.glob(".scratch-*"))
    assert served(lambda web: web.get("/api/state").json())["outcome"]["successes"] == 1


def test_the_camera_is_taught_and_a_workbook_is_read(referee, station):
    from openpyxl import Workbook

    from station.rosters.files import _workbook

    referee.post("/api/tray/photo", content=pictures.encode(picture())).raise_for_status()
    for right in 0.8, 0.9:  # The second replaces the first one's file.
        referee.post("/api/tray/area", json={"area": [0, 0, right, 1]}).raise_for_status()
    assert "0.9" in (station.data / "profile" / "profile.json").read_text("utf-8")

    book, saved = Workbook(), io.BytesIO()
    book.active.append(["Name", "Zoë"])
    book.save(saved)
    assert "Zoë" in repr(_workbook(saved.getvalue()).tables)


def test_it_finds_its_addresses_and_makes_a_certificate(tmp_path):
    assert "127.0.0.1" not in own_addresses()
    tls_context(tmp_path, "127.0.0.2")
    assert [path.name for path in tmp_path.iterdir()] == ["certificate.pem"]


def test_scripts_are_served_as_scripts_whatever_the_system_says(station):
    mimetypes.add_type("text/plain", ".js")
    with serving(station) as web:
        assert web.get("/static/lib/api.js").headers["content-type"].startswith("text/javascript")


@pytest.mark.skipif(sys.platform != "linux", reason="the first release ran on Linux alone")
def test_the_data_folder_of_the_first_release_stays_where_it_is(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert run.default_data_folder() == tmp_path / ".local/share/dice-station"
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "elsewhere"))
    assert run.default_data_folder() == tmp_path / "elsewhere/dice-station"


@pytest.mark.parametrize(
    ("system", "terminal", "variables", "opens"),
    [
        ("win32", True, [], True),
        ("darwin", True, [], True),
        ("darwin", True, ["SSH_CONNECTION"], False),
        ("linux", True, ["WAYLAND_DISPLAY"], True),
        ("linux", True, [], False),
        ("linux", False, ["DISPLAY"], False),
    ],
)
def test_the_browser_opens_only_for_a_person_at_the_screen(
    monkeypatch, system, terminal, variables, opens
):
    stream = SimpleNamespace(isatty=lambda: terminal)
    monkeypatch.setattr(run, "sys", SimpleNamespace(platform=system, stdin=stream, stdout=stream))
    monkeypatch.setattr(run, "os", SimpleNamespace(environ=dict.fromkeys(variables, "set")))
    assert run.started_at_a_desktop() == opens
