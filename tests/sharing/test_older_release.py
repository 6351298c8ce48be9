"""A station says so when another would make different sheets of the same records."""

from station.sharing import reporting
from tests.bench import until
from tests.conftest import serving
from tests.sharing.room import clerking, holds, roll


def test_an_older_peer_is_named_on_the_event_page_once_a_correction_exists(start, monkeypatch):
    monkeypatch.setattr(reporting, "FOLD_VERSION", 1)
    medbay, reactor = start("medbay"), start("reactor")
    with serving(medbay) as referee:

        def stations():
            return referee.get("/api/event").json()["stations"]

        result = clerking(medbay, roll)
        until(lambda: holds(reactor, result) and len(stations()) == 2)
        assert not stations()[0]["faults"]

        correction = {"record": result.id, "answer": 0, "text": "red"}
        referee.post("/api/correct", json=correction).raise_for_status()
        [(_, message)] = until(lambda: stations()[0]["faults"])
        assert message.startswith("Upgrade reactor: its sheets differ")
