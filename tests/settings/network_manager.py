"""A NetworkManager for the real nmcli to talk to: python-dbusmock's, on a bus of our own."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.needs import program

DEBIANS_PYTHON = "/usr/bin/python3"
TEMPLATE = Path(__file__).with_name("radio_template.py")


@contextmanager
def private_bus(folder):
    address = f"unix:path={folder}/bus"
    command = [program("dbus-daemon"), "--session", f"--address={address}", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as daemon:
        try:
            assert daemon.stdout.readline()
            yield address
        finally:
            daemon.terminate()


@contextmanager
def network_manager(bus):
    """Yields a function that runs nmcli against it."""
    nmcli = program("nmcli")
    environment = os.environ | {"DBUS_SYSTEM_BUS_ADDRESS": bus, "LC_ALL": "C.UTF-8"}

    def run(*arguments):
        return subprocess.check_output([nmcli, *arguments], env=environment, text=True).strip()

    command = [
        DEBIANS_PYTHON,
        "-uB",
        "-m",
        "dbusmock",
        "--system",
        "-l",
        os.devnull,
        "-t",
        TEMPLATE,
    ]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as mock:
        try:
            assert mock.stdout.readline() == b"ready\n"
            yield run
        finally:
            mock.terminate()
