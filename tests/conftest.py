import gc
import os
import threading
from contextlib import contextmanager

import httpx
import pytest
from hypothesis import settings

from station.app import network
from tests.bench import PIN, station_in, until
from tests.needs import chromium

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ["DICESTATION_PIN"] = PIN


def pytest_collection_finish():
    """What is loaded by now stays, so the garbage collector need not search it again and again."""
    gc.freeze()


@contextmanager
def serving(station):
    """A client of the station's real server, on a free loopback port, that sends the PIN."""
    from station.web import server as web

    web.TICK = 0.02
    listener = network.listen("127.0.0.1", 0)
    server = web.Server(station)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    until(lambda: server.started)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    headers = {"Authorization": f"Bearer {PIN}"}
    try:
        with httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=30) as client:
            yield client
    finally:
        server.should_exit = True
        thread.join()


@pytest.fixture
def station(tmp_path):
    with station_in(tmp_path / "data") as running:
        yield running


@pytest.fixture
def referee(station):
    with serving(station) as client:
        yield client


@pytest.fixture
def stranger(referee):
    with httpx.Client(base_url=referee.base_url, trust_env=False, timeout=30) as client:
        yield client


@pytest.fixture
def wifi(monkeypatch):
    """This computer's addresses. They are on loopback, so that no test opens a real network."""
    addresses = ["127.0.0.2"]
    monkeypatch.setattr(network, "own_addresses", lambda: addresses)
    monkeypatch.setattr("station.web.listeners.HTTPS_PORT", 0)
    return addresses


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    webcam = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    path = chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*quiet, *webcam])


@pytest.fixture
def page(browser, station, referee):
    """A blank browser tab, signed in by the link that the terminal prints."""
    from station.web.sign_in import referee_key

    context = browser.new_context(base_url=str(referee.base_url))
    tab = context.new_page()
    errors = []
    tab.on("pageerror", errors.append)
    context.request.get(f"/sign-in?key={referee_key(station)}", max_redirects=0)
    yield tab
    context.close()
    assert not errors
