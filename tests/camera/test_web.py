"""Photographs and webcam frames, through the running station's routes and pages."""

import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor

import cv2
import pytest
from playwright.sync_api import expect

from rules.dice import Pool
from simulation.trays import picture
from station.camera import service
from station.vision import pictures, reader
from station.vision.answers import answer_from
from station.vision.profile import Profile
from station.web import lessons, tray
from station.web.guard import LARGEST_UPLOAD
from tests.bench import PIN, until
from tests.camera.trays import jpeg
from tests.conftest import serving
from tests.needs import photos


def begin(referee, procedure, **given):
    view = referee.post("/api/begin", json={"procedure": procedure, "given": given}).json()
    return view["question"]["id"]


def send(referee, photo, question=None):
    params = {"question": question} if question else {}
    return referee.post("/api/tray/photo", params=params, content=photo)


def outcome(referee):
    return referee.get("/api/state").json()["outcome"]


def labels(name):
    return [json.loads(line) for line in (photos() / f"{name}.jsonl").read_text().splitlines()]


def test_a_real_photograph_of_a_throw_settles_a_roll(referee):
    def sure_of(label):
        ask = Pool(len(label["faces"])).describe()
        return not answer_from(pictures.load(photos() / label["file"]), ask, None).doubt

    label = next(filter(sure_of, (each for each in labels("skovy") if 6 in each["faces"])))
    question = begin(referee, "stress.roll", base=len(label["faces"]), pushes=0)
    reading = send(referee, (photos() / label["file"]).read_bytes(), question).json()["reading"]
    assert sorted(map(int, reading["text"].split())) == sorted(label["faces"])
    assert outcome(referee)["successes"] == label["faces"].count(6)


def test_a_real_photograph_of_a_draw_settles_a_test(referee):
    """Sweets lie sorted by colour. The upper orange and yellow ones teach, and the rest play."""
    sweets = pictures.load(photos() / "skittles" / "25.jpg")
    for colour, lesson in (("red", sweets[400:650, 260:438]), ("navy", sweets[400:653, 438:616])):
        send(referee, pictures.encode(lesson))
        told = referee.post("/api/tray/teach", json={"lesson": colour}).json()
        assert told == {"message": f"Learnt 6 beads as {colour}."}
    question = begin(referee, "beads.test", skill=4)
    reading = send(referee, pictures.encode(sweets[650:, 260:616]), question).json()["reading"]
    assert (reading["text"], reading["doubt"]) == ("2 red, 2 navy", None)
    assert outcome(referee)["success"] is False


def test_routes_are_the_referees_and_refuse_bad_input(referee, stranger):
    for route in (*tray.router.routes, *lessons.router.routes):
        (method,) = route.methods
        assert stranger.request(method, route.path).status_code == 401, route.path
    question = begin(referee, "stress.roll", base=2)
    assert send(referee, b"not a picture", question).status_code == 422
    assert send(referee, jpeg("k6 k2"), "an-old-one").status_code == 409
    assert (
        referee.post("/api/tray/correct", json={"question": question, "key": 1}).status_code == 409
    )
    assert referee.post("/api/tray/teach", json={"lesson": "bass"}).status_code == 422
    assert "no picture" in referee.post("/api/tray/teach", json={"lesson": "base"}).text
    assert referee.post("/api/tray/area", json={"area": [0, 0, 2, 1]}).status_code == 422
    assert referee.get("/api/photos/..%2Fjournal.db").status_code == 404
    connection = http.client.HTTPConnection(referee.base_url.host, referee.base_url.port)
    headers = {"Authorization": f"Bearer {PIN}", "Content-Length": str(LARGEST_UPLOAD + 1)}
    connection.request("POST", "/api/tray/photo", headers=headers)
    assert connection.getresponse().status == 413
    connection.close()
    assert referee.get("/api/state").json()["question"]["id"] == question


def test_a_kept_6_is_known_by_its_place_in_the_photograph_before(referee):
    send(referee, jpeg("y6 k2 y3"), begin(referee, "stress.roll", base=1, stress=2))
    referee.post("/api/key", json={"key": "yes"})
    question = referee.get("/api/state").json()["question"]["id"]
    reading = send(referee, jpeg("y6 k4 y5"), question).json()["reading"]
    assert reading["doubt"] == "saw 3 dice, expected 4"


def test_a_lesson_never_falls_back_on_an_earlier_picture(referee, monkeypatch):
    def refused():
        return "no picture" in referee.post("/api/tray/teach", json={"lesson": "base"}).text

    send(referee, jpeg("k1 k2"))
    assert send(referee, b"not a picture").status_code == 422
    assert refused()
    send(referee, jpeg("k1 k2"))
    send(referee, jpeg("k6 k6"), begin(referee, "stress.roll", base=2, pushes=0))
    assert refused()
    send(referee, jpeg("k1 k2"))
    monkeypatch.setattr(service, "PHOTO_MINUTES", 0)
    until(lambda: referee.get("/api/tray").json()["photo_at"] is None)
    assert refused()


@pytest.mark.parametrize(
    ("size", "doubt"), [((800, 450), None), ((640, 360), "some lie outside the marked tray")]
)
def test_a_marked_area_crops_no_other_photograph_unawares(referee, size, doubt):
    send(referee, jpeg())
    referee.post("/api/tray/area", json={"area": [0, 0, 0.45, 1]})
    photo = pictures.encode(cv2.resize(picture("k6 k2 k3 k4"), size))
    reading = send(referee, photo, begin(referee, "stress.roll", base=4)).json()["reading"]
    assert (reading["text"], reading["doubt"]) == ("6 2 3 4", doubt)
    send(referee, photo)
    assert referee.get("/api/tray/lessons").json()["marked_elsewhere"] == (doubt is None)


def test_photographs_are_decoded_one_at_a_time(referee, monkeypatch):
    decoding, most = [], []

    def slow_decode(data):
        decoding.append(data)
        time.sleep(0.05)
        most.append(len(decoding))
        decoding.pop()
        return picture()

    monkeypatch.setattr(pictures, "decode", slow_decode)
    with ThreadPoolExecutor(3) as senders:
        list(senders.map(lambda _: send(referee, b"a photograph"), range(3)))
    assert most == [1, 1, 1]


def test_a_fitted_camera_is_shown_and_takes_no_other_frames(rig):
    with serving(rig.station) as referee:
        assert referee.post("/api/tray/frame", content=jpeg()).status_code == 409
        rig.begin("beads.test", skill=3)
        rig.lay("n r n")
        live = referee.get("/api/tray/live.jpg?beads=true")
        assert pictures.decode(live.content).shape == picture().shape
        kept = pictures.decode(referee.get(f"/api/photos/{rig.answers()[0].photo}").content)
        assert reader.read_beads(kept).colours == {"navy": 2, "red": 1}
        rig.camera.picture = cv2.blur(rig.camera.picture, (7, 7))
        rig.settle()
        blurred = referee.get("/api/tray/live.jpg")
        assert int(blurred.headers["x-sharpness"]) < int(live.headers["x-sharpness"])


def choose(page, layout):
    photo = {"name": "tray.jpg", "mimeType": "image/jpeg", "buffer": jpeg(layout)}
    page.set_input_files("input[type=file]", photo)


def test_a_chosen_photograph_is_mended_on_the_page(page, referee):
    page.goto("/")
    begin(referee, "stress.roll", base=2, stress=2, pushes=0)
    tray = page.locator("#tray")
    expect(tray).to_contain_text("Drop a photograph of the dice")
    choose(page, "k6 k1 y3 y4")
    expect(tray).to_contain_text("cannot tell base dice from stress dice")
    tray.get_by_role("button", name="Base").click()
    tray.get_by_role("button", name="Confirm").click()
    expect(tray).to_contain_text("Read as 6 1 | 3 4")
    expect(tray.locator("img")).to_have_js_property("naturalWidth", 640)
    assert outcome(referee)["successes"] == 1


def test_a_reading_leaves_the_page_with_its_result(page, referee, station):
    page.goto("/")

    def undo(controller):
        controller.clerk.undo(controller.clerk.closings[False].record.id)

    def key_in_another(controller):
        controller.clerk.begin("stress.roll", {"base": 2, "pushes": 0}, referee=True)
        controller.answer("6 6", "keys")

    for move_on in (undo, key_in_another):
        send(referee, jpeg("k6 k6"), begin(referee, "stress.roll", base=2, pushes=0))
        expect(page.locator("#verdict")).to_have_text("Read as 6 6")
        station.loop.post(move_on).result()
        expect(page.locator("#verdict")).to_be_empty()
        expect(page.locator("#tray img")).to_be_hidden()


FILMED = """
const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 360 });
window.film = async (bytes) => {
  const frame = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
  clearInterval(window.filming);
  window.filming = setInterval(() => canvas.getContext("2d").drawImage(frame, 0, 0), 30);
};
navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
"""


def test_the_webcam_answers_a_draw_with_no_press(page, referee):
    page.goto("/")
    page.evaluate(f"() => {{ {FILMED} }}")
    page.evaluate("(bytes) => film(bytes)", list(jpeg()))
    begin(referee, "beads.test", skill=3)
    page.get_by_role("button", name="Use the webcam").click()
    expect(page.locator("#tray")).to_contain_text("The tray is empty.", timeout=20_000)
    page.evaluate("(bytes) => film(bytes)", list(jpeg("n r n")))
    expect(page.locator("#tray")).to_contain_text("Read as 1 red, 2 navy", timeout=20_000)


def test_the_camera_page_asks_for_the_pin(page):
    page.context.clear_cookies()
    page.goto("/camera")
    page.get_by_label("Referee's PIN").fill(PIN)
    expect(page.get_by_role("heading", name="Live view")).to_be_hidden()
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("button", name="Stress dice")).to_be_visible(timeout=20_000)


def test_the_camera_page_teaches_and_shows_the_browsers_webcam(page, station):
    page.goto("/camera")
    choose(page, "y1 y2 y3")
    expect(page.locator("#live")).to_be_visible(timeout=20_000)
    page.get_by_role("button", name="Stress dice").dblclick()
    expect(page.locator("#said")).to_have_text("Learnt 3 stress dice.", timeout=20_000)
    page.get_by_role("button", name="Mark the tray").click()
    stage = page.locator("#stage").bounding_box()
    for (x, y), act in (((0.1, 0.2), page.mouse.down), ((0.9, 0.8), page.mouse.up)):
        page.mouse.move(stage["x"] + x * stage["width"], stage["y"] + y * stage["height"])
        act()
    expect(page.locator("#said")).to_have_text("Learnt the tray's area.")
    stored = Profile.load(station.data / "profile")
    assert stored.known_roles == {"stress"}
    assert stored.area == pytest.approx((0.1, 0.2, 0.9, 0.8), abs=0.01)
    page.get_by_role("button", name="Use the webcam").click()
    expect(page.locator("#live")).to_have_js_property("naturalWidth", 1280, timeout=20_000)
    expect(page.locator("#elsewhere")).to_be_visible()
    learnt = page.locator("#learnt li")
    expect(learnt.locator("span")).to_have_text(["the tray's area", "3 stress dice"])
    learnt.first.get_by_role("button", name="Remove").dblclick(delay=200)
    expect(learnt.locator("span")).to_have_text(["3 stress dice"])
    expect(learnt.locator("img")).to_have_js_property("naturalHeight", 80)
    page.get_by_role("button", name="Undo the last removal").click()
    for left in (1, 0):
        page.get_by_role("button", name="Undo the last lesson").click()
        expect(learnt).to_have_count(left)
    assert Profile.load(station.data / "profile") == Profile()
