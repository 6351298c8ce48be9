"""Connections that send nothing, or too slowly, are dropped. Those of real phones are not."""

import resource
import socket
import time
from contextlib import ExitStack, suppress

import pytest

from simulation.process import Running
from station.web import connections
from tests.bench import PIN

BODY = b'{"key": "1"}'.ljust(3000)


def head_of(path):
    lines = [f"POST {path} HTTP/1.1", "Host: station", f"Authorization: Bearer {PIN}"]
    lines += ["Content-Type: application/json", f"Content-Length: {len(BODY)}", "", ""]
    return "\r\n".join(lines).encode()


def connect(client):
    return socket.create_connection(("127.0.0.1", client.base_url.port), timeout=10)


def reply_to(client, pieces):
    """What comes back when these are sent a tenth of a second apart. Nothing, if it is dropped."""
    with connect(client) as connection, suppress(ConnectionError):
        for piece in pieces:
            connection.sendall(piece)
            time.sleep(0.1)
        return connection.recv(12)
    return b""


@pytest.mark.parametrize(
    "pieces",
    [
        [],
        [b"GET / HTTP/1.1\r\nHost: station\r\n", *[b"A: b\r\n"] * 8, b"\r\n"],
        [head_of("/api/key"), *[b" "] * 8, BODY[:-8]],
        [head_of("/api/roster/import")],
    ],
    ids=["silent", "slow headers", "slow body", "stalled upload"],
)
def test_a_silent_or_slow_connection_is_dropped_quietly(referee, pieces, monkeypatch, capfd):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.3)
    assert reply_to(referee, pieces) == b""
    assert referee.get("/api/state").is_success
    assert "Traceback" not in capfd.readouterr().err


def test_a_steady_upload_and_an_open_page_may_take_long(referee, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 1)
    pieces = [BODY[start : start + 200] for start in range(0, len(BODY), 200)]
    with referee.stream("GET", "/api/events") as stream:
        assert reply_to(referee, [head_of("/api/key"), *pieces]) == b"HTTP/1.1 200"
        assert any('"presses":1' in line for line in stream.iter_lines())


def test_a_flood_of_silent_connections_shuts_nobody_out(tmp_path):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))

    def as_on_a_pi():
        resource.setrlimit(resource.RLIMIT_NOFILE, (1024, most))

    with ExitStack() as stack:
        log = stack.enter_context((tmp_path / "log").open("w"))
        web = stack.enter_context(Running(tmp_path / "data", stderr=log, preexec_fn=as_on_a_pi)).web
        pages = [stack.enter_context(connect(web)) for _ in range(180)]
        for page in pages:
            page.sendall(b"GET /api/events HTTP/1.1\r\nHost: station\r\n\r\n")
        assert all(page.recv(12) == b"HTTP/1.1 200" for page in pages)
        for _ in range(1100):
            stack.enter_context(connect(web))
        assert web.post("/api/key", json={"key": "1"}).is_success
        for page in pages:
            assert any(b'"presses":1' in line for line in stack.enter_context(page.makefile("rb")))
    assert (tmp_path / "log").read_text() == ""
