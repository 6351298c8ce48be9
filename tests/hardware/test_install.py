"""What can be checked of the install without a Pi. `make arm-root` runs the whole of it."""

import os
import re
import subprocess

import pytest

from station.app.root_helper import SOCKET
from station.app.systemd import SWITCH_OFF
from tests.needs import ROOT, program

PI = ROOT / "hardware/pi"


def run(*command, **environment):
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def verify(text, folder):
    # The programs that a unit runs must exist, and they are only installed on a Pi.
    unit = folder / "dicestation.service"
    unit.write_text(re.sub(r"(?m)^(Exec\w+=[-+]*)\S+", r"\1/bin/true", text))
    return run(program("systemd-analyze"), "verify", "--recursive-errors=no", unit)


@pytest.mark.parametrize("name", ["dicestation.service", "dicestation-tv.service"])
def test_systemd_accepts_the_unit_but_not_a_misspelling(name, tmp_path):
    text = (PI / name).read_text()
    result = verify(text, tmp_path)
    assert result.returncode == 0, result.stderr
    assert verify(text.replace("RestartSec", "RestartSecs"), tmp_path).returncode != 0


def test_a_copy_is_renamed_before_any_ordinary_service_starts(tmp_path):
    text = (PI / "dicestation-identity.service").read_text()
    result = verify(text, tmp_path)
    assert result.returncode == 0, result.stderr
    assert re.search(r"(?m)^Before=.*sysinit\.target", text)


def test_the_file_that_asks_for_a_shutdown_is_the_one_that_is_watched():
    units = sorted(PI.glob("dicestation-off.*"))
    result = run(program("systemd-analyze"), "verify", "--recursive-errors=no", *units)
    assert result.returncode == 0, result.stderr
    (request,) = re.findall(f"{SWITCH_OFF}=(.+)", (PI / "dicestation.service").read_text())
    assert f"\nPathExists={request}\n" in units[0].read_text()


def test_the_service_asks_at_the_socket_where_the_root_helper_listens():
    units = sorted(PI.glob("dicestation-root*"))
    result = run(program("systemd-analyze"), "verify", "--recursive-errors=no", *units)
    assert result.returncode == 0, result.stderr
    (address,) = re.findall(f"{SOCKET}=(.+)", (PI / "dicestation.service").read_text())
    assert f"\nListenStream={address}\nSocketGroup=dicestation\n" in units[0].read_text()


def test_the_first_boots_unit_is_accepted(tmp_path):
    text = (ROOT / "hardware/card/dicestation-install.service").read_text()
    result = verify(text, tmp_path)
    assert result.returncode == 0, result.stderr


def test_the_service_waits_for_no_network_or_clock():
    assert not re.search(r"(network|time)[-\w]*\.target", (PI / "dicestation.service").read_text())


def test_the_scripts_pass_shellcheck():
    scripts = [*ROOT.glob("hardware/**/*.sh"), *ROOT.glob("tools/kit/*.sh")]
    result = run(program("shellcheck"), *scripts)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--build", "tabel"], "Choose starter, workstation, table or booth"),
        (["--build=Table", "--hotpsot"], "Unknown option '--hotpsot'"),
        (["--build"], "--build needs a name"),
        (["--hotspot", "--build", "table"], "--hotspot needs a name"),
        (["--hotspot", "é" * 17], "32 bytes"),
    ],
)
def test_a_wrong_option_is_refused(options, message):
    # Only the reading of options is run, so that no fault here can install anything.
    script = 'source "$1" && shift && read_options "$@"'
    result = run("bash", "-c", script, "bash", ROOT / "hardware/install.sh", *options)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_report_on_the_card_follows_the_news(tmp_path):
    runtime, card = tmp_path / "run", tmp_path / "card"
    runtime.mkdir()
    card.mkdir()
    note, report = runtime / "problem.txt", card / "problem.txt"

    def after_start(**environment):
        assert run(PI / "report.sh", runtime, card, **environment).returncode == 0

    note.write_text("station.yaml, line 3: no such key\n")
    after_start()
    assert report.read_text() == note.read_text()

    os.utime(report, (0, 0))
    after_start()
    assert report.stat().st_mtime == 0, "The same news must not be written twice."

    note.unlink()
    journalctl = tmp_path / "journalctl"
    journalctl.write_text('#!/bin/sh\n[ "$1" = --sync ] || echo "Stuck in $4"\n')
    journalctl.chmod(0o755)
    path = f"{tmp_path}:{os.environ['PATH']}"
    after_start(SERVICE_RESULT="watchdog", INVOCATION_ID="abc", PATH=path)
    assert report.read_text().splitlines() == [
        "The station stopped (watchdog). The end of its log:",
        "Stuck in _SYSTEMD_INVOCATION_ID=abc",
    ]

    after_start()
    assert not report.exists()
