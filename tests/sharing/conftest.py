from contextlib import ExitStack

import pytest

from station.runtime import link
from station.sharing import broker as line
from station.sharing import device, exchange
from station.sharing.sync_status import SyncStatus
from tests.bench import station_in, until
from tests.sharing.mosquitto import Mosquitto


@pytest.fixture
def hurry(monkeypatch):
    """Shorten the waits that only spare a real network."""
    monkeypatch.setattr(device, "TICK", 0.03)
    monkeypatch.setattr(exchange, "SETTLING", 0.02)
    monkeypatch.setattr(line, "RETRY_SECONDS", (0.1, 0.1))
    monkeypatch.setattr(link, "RETRY_SECONDS", 0.1)


@pytest.fixture
def broker(tmp_path, hurry):
    with Mosquitto(tmp_path / "broker") as running:
        yield running


@pytest.fixture
def start(tmp_path, broker):
    """Starts a station, with threads, at the event 'spring', and waits until it is connected."""
    with ExitStack() as running:

        def station(name, event="spring", **config):
            mqtt = {"host": "127.0.0.1", "port": broker.port, "event": event}
            started = station_in(tmp_path / name, name=name, mqtt=mqtt, **config)
            running.enter_context(started)
            until(lambda: started.services.get(SyncStatus).connected)
            return started

        yield station
