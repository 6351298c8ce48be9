import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from station.app.root_helper import SOCKET
from station.app.settings.config_file import ConfigFile
from station.app.starting import add_menus, station_from
from tests.bench import until
from tests.conftest import serving
from tests.needs import ROOT, program
from tests.settings.network_manager import private_bus


@pytest.fixture
def start(tmp_path):
    """Starts a station from a file, as `run` does, in place of any that had the same folder."""
    running = {}

    def station(text=None, folder="data", path=None):
        running.pop(folder, ExitStack()).close()
        if text is not None:
            path = tmp_path / f"{folder}.yaml"
            path.write_text(text)
        data, stack = tmp_path / folder, running.setdefault(folder, ExitStack())
        started = stack.enter_context(station_from(ConfigFile(data, path), data))
        add_menus(started)
        web = stack.enter_context(serving(started))
        web.station = started
        return web

    yield station
    for stack in running.values():
        stack.close()


@pytest.fixture
def card(tmp_path):
    folder = tmp_path / "card"
    folder.mkdir()
    (folder / "station.yaml").write_text("name: medbay  # Ours\n")
    return folder


@pytest.fixture
def root_helper(card, tmp_path_factory, monkeypatch):
    """The shipped helper behind a socket, as systemd runs it. Yields the only bus it can reach."""
    folder = tmp_path_factory.mktemp("pi")
    helper = [sys.executable, "-IS", ROOT / "hardware/pi/root_helper.py", card]
    with private_bus(folder) as bus, _listening(folder / "helper", helper, bus):
        monkeypatch.setenv(SOCKET, str(folder / "helper"))
        yield bus


@contextmanager
def _listening(socket, command, bus):
    activate = [program("systemd-socket-activate"), "--accept", "--inetd", f"--listen={socket}"]
    settings = [f"--setenv=DBUS_SYSTEM_BUS_ADDRESS={bus}", f"--setenv=PATH={os.environ['PATH']}"]
    with subprocess.Popen([*activate, *settings, *command]) as systemd:
        try:
            until(socket.exists)
            yield
        finally:
            systemd.terminate()
