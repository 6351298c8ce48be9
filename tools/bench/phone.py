"""Time a throw seen by a phone, from the dice coming to rest to the outcome, on loopback.

    python -m tools.bench.phone

The phone is Chromium on the station's own page, over HTTPS, with real photographs for its camera.
The clock starts as the dice appear before the lens, and stops when the view holds the outcome.
"""

import os
import shutil
import statistics
import tempfile
import threading
import time
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright

from simulation.phone import FOUR_AND_SIX, PhoneBrowser, bare_table, photograph
from simulation.stations import until
from station.app import network
from station.app.config import Config
from station.app.station import Station
from station.camera.service import camera_service
from station.web.server import Server

THROWS = 20
TARGET_SECONDS = 0.6
PHOTOS = Path(os.environ.get("DICESTATION_PHOTOS", "../shared/photos"))


def throws(station: Station, web: httpx.Client) -> list[float]:
    code = web.post("/api/network/camera", json={"paired": True}).json()["camera_link"]["url"]
    camera, times = camera_service(station.loop.post), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        phone = PhoneBrowser(browser, code)
        phone.start_camera(bare=bare_table(PHOTOS), thrown=photograph(PHOTOS, FOUR_AND_SIX))
        for _ in range(THROWS):
            phone.show("bare")
            until(lambda: camera.state == "empty")
            roll = {"procedure": "stress.roll", "given": {"base": 2, "pushes": 0}}
            web.post("/api/begin", json=roll).raise_for_status()
            time.sleep(0.8)
            view, at_rest = station.loop.view, time.monotonic()
            phone.show("thrown")
            while not view.roll.result:
                assert time.monotonic() < at_rest + 10, "the throw was not read"
                view = station.loop.view_after(view, 1)
            times.append(time.monotonic() - at_rest)
            assert (view.roll.result.facts or {})["successes"] == 1
    return times


def main() -> None:
    if not PHOTOS.is_dir():
        return print("The photographs are absent: point DICESTATION_PHOTOS at them")
    network.own_addresses = lambda: ["127.0.0.2"]  # Linux's loopback stands in for the Wi-Fi.
    with tempfile.TemporaryDirectory() as data, Station(Config(), Path(data)) as station:
        ready, listener = threading.Event(), network.listen(network.LOOPBACK, 0)
        server = Server(station, ready.set)
        serving = threading.Thread(target=server.run, args=([listener],), daemon=True)
        serving.start()
        ready.wait()
        pin = {"Authorization": f"Bearer {station.pin_guard.pin}"}
        url = station.network.local_url()
        with httpx.Client(base_url=url, headers=pin, trust_env=False, timeout=30) as web:
            times = throws(station, web)
        server.should_exit = True
        serving.join()
    return print(
        f"Dice at rest to the outcome, through a phone: median {statistics.median(times):.2f} s, "
        f"slowest {max(times):.2f} s. The target is under {TARGET_SECONDS} s"
    )


if __name__ == "__main__":
    main()
