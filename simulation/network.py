"""A real Mosquitto on loopback, and a wire to it that can be cut."""

import getpass
import socket
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from shutil import which
from typing import Self

from simulation.stations import until

ROOT = Path(__file__).parent.parent
LOOPBACK = "127.0.0.1"


def reserved_port() -> socket.socket:
    """A socket that keeps others off its port while the broker, which may share it, is down."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind((LOOPBACK, 0))
    return holder


def _installed(name: str) -> str:
    return which(name) or which(name, path="/usr/sbin") or name


class Mosquitto:
    """Anonymous with Mosquitto's own defaults or, if `shipped`, as the install sets it up.

    `program` gives the path of a system program.
    """

    def __init__(
        self, folder: Path, *, shipped: bool = False, program: Callable[[str], str] = _installed
    ) -> None:
        self.folder = folder
        self._command = [program("mosquitto"), "-c", str(folder / "test.conf")]
        self._reserved = reserved_port(), reserved_port()
        self.port, self.tls_port = (holder.getsockname()[1] for holder in self._reserved)
        settings = "allow_anonymous true\nlistener 1883\n"
        if shipped:
            program("openssl")
            subprocess.run([ROOT / "hardware/broker/setup.sh", folder], check=True)
            settings = (folder / "mosquitto.conf").read_text()
        for usual, port in (1883, self.port), (8883, self.tls_port):
            settings = settings.replace(f"listener {usual}\n", f"listener {port} {LOOPBACK}\n")
        folder.mkdir(exist_ok=True)
        (folder / "test.conf").write_text(f"user {getpass.getuser()}\nlog_dest none\n{settings}")

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()
        for holder in self._reserved:
            holder.close()

    def start(self) -> None:
        self._process = subprocess.Popen(self._command)
        until(self._answers)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def password(self, user: str) -> str:
        return (self.folder / f"{user}.password").read_text().strip()

    def _answers(self) -> bool:
        assert self._process.poll() is None, "Mosquitto refused its configuration"
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, self.port)) == 0


class Wire:
    """One station's Wi-Fi. Cut, it swallows bytes and tells nobody, as a radio would."""

    def __init__(self, broker: Mosquitto) -> None:
        self._to = LOOPBACK, broker.port
        self._listener = socket.create_server((LOOPBACK, 0))
        self.port = self._listener.getsockname()[1]
        self.cut = False
        self.bytes = 0
        self._far: socket.socket | None = None
        threading.Thread(target=self._accept, daemon=True).start()

    def lead_to(self, broker: Mosquitto) -> None:
        """Join another network, with another broker."""
        if self._to != (LOOPBACK, broker.port):
            self._to = LOOPBACK, broker.port
            with suppress(OSError):
                if self._far:
                    self._far.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                try:
                    far = self._far = socket.create_connection(self._to)
                except OSError:
                    near.close()
                    continue
                for ends in (near, far), (far, near):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source: socket.socket, sink: socket.socket) -> None:
        lost = False
        with suppress(OSError), source:
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                if self.cut:
                    lost = True
                elif lost:
                    break  # TCP never delivers a stream with a hole in it.
                else:
                    self.bytes += len(data)
                    sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
