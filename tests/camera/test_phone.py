"""A phone as the camera: what its code allows, which frames count, and its page in Chromium."""

import itertools
import ssl
import time
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from simulation.phone import FOUR_AND_SIX, TWO_FIVES, PhoneBrowser, bare_table, photograph
from simulation.trays import picture
from station.app.certificate import FILE_NAME
from station.camera import phone as phone_module
from station.camera import service
from station.vision import pictures, tray
from tests.bench import until
from tests.needs import photos


@pytest.fixture
def code(referee, wifi):
    return referee.post("/api/network/camera", json={"paired": True}).json()["camera_link"]["url"]


@pytest.fixture
def phone(station, code):
    """A client with the code's key, which trusts the station's certificate and no other."""
    url = urlsplit(code)
    with httpx.Client(
        base_url=f"https://{url.hostname}:{url.query.removeprefix('https=')}",
        headers={"Authorization": f"Camera {url.fragment}"},
        verify=ssl.create_default_context(cafile=station.data / FILE_NAME),
        trust_env=False,
        timeout=30,
    ) as client:
        yield client


def begin(referee):
    roll = {"procedure": "stress.roll", "given": {"base": 2, "pushes": 0}}
    return referee.post("/api/begin", json=roll).json()["question"]["id"]


def faults(station):
    return [fault.part for fault in station.loop.view.faults]


def test_the_code_sends_pictures_and_nothing_else_until_it_is_withdrawn(referee, phone):
    for path, methods in referee.get("/openapi.json").json()["paths"].items():
        if "post" in methods and not path.startswith(("/api/phone/", "/api/sign-in")):
            assert phone.post(path, json={}).status_code == 401, path
    for path in "/api/network", "/api/tray", "/api/tray/live.jpg", "/api/console/now":
        assert phone.get(path).status_code == 401, path
    assert phone.post("/api/phone/frame", content=bytes(2_000_001)).status_code == 413
    assert phone.post("/api/phone/frame").status_code == 200
    referee.post("/api/network/camera", json={"paired": False})
    assert phone.post("/api/phone/frame").status_code == 403


def test_only_fresh_frames_from_one_phone_are_watched(station, referee, phone, monkeypatch):
    watched, jpeg = [], pictures.encode(picture())
    monkeypatch.setattr(service.CameraService, "watch", lambda *frame: watched.append(frame))
    unlike_the_last = (jpeg + bytes(extra) for extra in itertools.count(1))
    ticket = ""

    def is_watched(frame=None):
        nonlocal ticket
        watched.clear()
        frame = frame or next(unlike_the_last)
        ticket = phone.post(f"/api/phone/frame?ticket={ticket}", content=frame).json()["ticket"]
        return bool(watched)

    assert not is_watched(), "nobody knows when the first was taken"
    assert is_watched(jpeg)
    assert not is_watched(jpeg), "the picture is frozen"
    assert phone.post("/api/phone/frame", content=jpeg).status_code == 409, "a second phone"
    assert referee.post("/api/tray/frame", content=jpeg).status_code == 409, "a webcam"
    begin(referee)
    until(lambda: station.loop.view.roll.question)
    assert not is_watched(), "it may have been taken before the question"
    assert is_watched()

    with monkeypatch.context() as asleep:
        asleep.setattr(phone_module, "TICKET_SECONDS", 0)
        until(lambda: faults(station) == ["phone"])
        assert not is_watched(), "it was held up"
        referee.post("/api/network/camera", json={"paired": False})
        until(lambda: not faults(station))


def test_real_throws_are_read_and_one_made_while_it_slept_is_not(browser, station, referee, code):
    phone = PhoneBrowser(browser, code)
    page, folder = phone.page, photos()
    expect(page.locator("#warning")).to_contain_text("not private")
    phone.start_camera(
        bare=bare_table(folder),
        fives=photograph(folder, TWO_FIVES),
        success=photograph(folder, FOUR_AND_SIX),
    )

    def begin_over_a_bare_table():
        phone.show("bare")
        expect(page.locator("#state")).to_have_text("The tray is empty.", timeout=30_000)
        begin(referee)
        expect(page.locator("#asked")).to_contain_text("Throw")
        for _ in range(5):
            with page.expect_response("**/api/phone/frame*"):
                pass

    begin_over_a_bare_table()
    phone.show("success")
    assert until(lambda: station.loop.view.roll.result).facts["successes"] == 1
    expect(page.locator(".mark")).to_have_count(2)
    assert sorted(page.locator(".mark").all_inner_texts()) == ["4", "6"]
    expect(page.locator("#asked")).to_have_text(station.loop.view.roll.result.headline)

    begin_over_a_bare_table()
    phone.freeze(True)
    until(lambda: faults(station) == ["phone"])
    phone.show("fives")
    phone.freeze(False)
    expect(page.locator(".mark")).to_have_text(["5", "5"])
    until(lambda: not faults(station))
    time.sleep(tray.DOUBT_SECONDS)
    assert station.loop.view.roll.answered == 0

    referee.post("/api/network/camera", json={"paired": False})
    expect(page.locator("#trouble")).to_contain_text("This code has ended")
    expect(page.get_by_role("button")).to_have_count(0)
    phone.context.close()


def test_one_tap_takes_one_photograph_over_plain_http(browser, station, referee, code):
    jpeg = pictures.encode(photograph(photos(), FOUR_AND_SIX))
    phone = PhoneBrowser(browser, code)
    page = phone.page
    page.get_by_role("button", name="Take one photograph").click()
    expect(page.locator("#problem")).to_contain_text("No throw is asked for")
    begin(referee)
    expect(page.locator("#asked")).to_contain_text("Throw")
    with page.expect_file_chooser() as camera:
        page.get_by_role("button", name="Take one photograph").click()
    camera.value.set_files({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": jpeg})
    expect(page.locator(".mark")).to_have_count(2, timeout=30_000)
    assert until(lambda: station.loop.view.roll.result).facts["successes"] == 1
    phone.context.close()
