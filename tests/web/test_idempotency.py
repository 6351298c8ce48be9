"""A POST that repeats an `Idempotency-Key` is carried out once."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from station.web import idempotency
from tests.bench import PIN, station_in
from tests.conftest import serving

OTTO = "character/otto"


def add(client, name, key):
    body = {"kind": "character", "name": name}
    return client.post("/api/console/sheet/add", json=body, headers={"Idempotency-Key": key})


def names(client):
    return {fields.get("name") for fields in client.get("/api/sheets").json()["sheets"].values()}


def test_a_repeat_gets_the_first_reply_and_does_nothing(referee):
    first = add(referee, "Otto", "a")
    assert first.json() == add(referee, "Otto", "a").json() == {"id": OTTO}
    assert add(referee, "Zed", "a").json() == {"id": OTTO}
    assert "Zed" not in names(referee)
    assert add(referee, "Otto", "b").status_code == 409


def test_repeats_wait_for_a_first_that_is_still_running(station, referee):
    go_on = threading.Event()
    station.loop.post(lambda _: go_on.wait(30))
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda _: add(referee, "Otto", "a"), range(4))
        time.sleep(0.2)
        go_on.set()
        assert [reply.json() for reply in replies] == [{"id": OTTO}] * 4


def test_a_refusal_does_not_use_its_key_up(referee):
    assert add(referee, "", "a").status_code == 422
    assert add(referee, "Otto", "a").json() == {"id": OTTO}


def test_nobody_gets_anothers_reply(referee, stranger):
    add(referee, "Otto", "a")
    link = referee.get("/api/console/link", params={"id": OTTO}).json()["url"]
    player = {"Authorization": f"Player {link.partition('#')[2]}", "Idempotency-Key": "a"}
    assert stranger.post("/api/take", json={"owed": "none"}, headers=player).is_client_error
    assert add(stranger, "Otto", "a").status_code == 401

    key = {"Idempotency-Key": "b"}
    assert stranger.post("/api/sign-in", json={"pin": PIN}, headers=key).is_success
    stranger.cookies.clear()
    assert stranger.post("/api/sign-in", json={"pin": "1"}, headers=key).status_code == 403


def test_a_key_outlasts_a_restart(tmp_path):
    with station_in(tmp_path) as station, serving(station) as referee:
        add(referee, "Otto", "a")
    with station_in(tmp_path) as station, serving(station) as referee:
        assert add(referee, "Zed", "a").json()["station"] == "medbay"
        assert "Zed" not in names(referee)


def test_a_press_that_stores_nothing_saves_no_key(station, referee):
    assert referee.post("/api/key", json={"key": "1"}, headers={"Idempotency-Key": "a"}).is_success
    assert station.loop.post(lambda c: c.clerk.journal.note(idempotency.NOTE)).result() is None


def test_the_limits(referee, monkeypatch):
    assert "255" in add(referee, "Otto", "k" * 256).json()["error"]
    monkeypatch.setattr(idempotency, "MOST_KEYS", 2)
    monkeypatch.setattr(idempotency, "MOST_REPLY_BYTES", 30)
    for name in ("A", "B", "C"):
        add(referee, name, name)
    assert add(referee, "C", "C").json() == {"id": "character/c"}
    assert add(referee, "B", "B").json()["station"] == "medbay"
    assert add(referee, "A", "A").status_code == 409
    monkeypatch.setattr(idempotency, "KEPT_SECONDS", 0)
    assert add(referee, "C", "C").status_code == 409
