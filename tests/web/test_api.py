"""The web API, through the real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image

from station.screens import paper
from station.web.routes import MODULES, router_of
from tests.bench import PIN, until

TEST = {"procedure": "beads.test", "given": {"skill": 2}}


def test_a_test_from_begin_to_outcome(referee, stranger):
    idle = stranger.get("/api/state").json()
    assert (idle["question"], idle["outcome"]) == (None, None)
    question = referee.post("/api/begin", json=TEST).json()["question"]
    assert referee.post("/api/begin", json=TEST).status_code == 409

    short = referee.post("/api/answer", json={"question": question["id"], "text": "navy"})
    assert short.status_code == 422
    assert "Expected 2 beads" in short.json()["error"]

    answer = {"question": question["id"], "text": "NAVY, red"}
    assert referee.post("/api/answer", json=answer).json()["outcome"] == {"success": False}
    assert referee.post("/api/answer", json=answer).status_code == 409
    assert stranger.get("/api/state").json()["outcome"] == {"success": False}
    assert referee.post("/api/undo", json={}).json()["outcome"] is None


def test_every_route_that_changes_anything_is_closed_to_strangers(referee, stranger):
    paths = referee.get("/openapi.json").json()["paths"]
    changing = [(m, path) for path, methods in paths.items() for m in methods if m != "get"]
    assert ("post", "/api/begin") in changing
    for method, path in changing:
        if path != "/api/sign-in":
            assert stranger.request(method, path, content=b"{").status_code == 401, path
    wrong = stranger.post("/api/begin", json=TEST, headers={"Authorization": "Bearer 1"})
    assert wrong.status_code == 403
    assert stranger.get("/api/state").json()["question"] is None


def test_routes_are_built_as_they_are_needed_and_no_two_modules_share_a_path(referee):
    with ThreadPoolExecutor() as phones:
        asked = ["/api/afterwards/fairness", "/api/nothing", "/api/roster", "/api/begin"] * 2
        statuses = [reply.status_code for reply in phones.map(referee.get, asked)]
    assert statuses == [200, 404, 200, 405] * 2
    paths = [path for name in MODULES for path in {each.path for each in router_of(name).routes}]
    assert len(paths) == len(set(paths))


def test_another_website_cannot_use_the_referees_cookie(stranger):
    assert stranger.post("/api/sign-in", json={"pin": PIN}).status_code == 200
    elsewhere = {"Origin": "http://127.0.0.1:1"}
    assert stranger.post("/api/begin", json=TEST, headers=elsewhere).status_code == 403
    own = {"Origin": str(stranger.base_url)}
    assert stranger.post("/api/begin", json=TEST, headers=own).status_code == 200


def test_a_wrong_link_does_not_sign_in(stranger):
    stranger.get("/sign-in", params={"key": "é" * 32})
    assert stranger.get("/api/me").json()["referee"] is False


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ('{"procedure": "beads.tset"}', "Did you mean 'beads.test'?"),
        ('{"procedure": "beads.test", "given": {"skil": 2}}', "Did you mean 'skill'?"),
        ('{"procedure": "beads.test", "given": {"skill": 11}}', "from 0 to 10"),
        ('{"procedure": "beads.test", "given": {"skill": true}}', "from 0 to 10"),
        ('{"procedure": "beads.test", "given": {"skill": [1]}}', "from 0 to 10"),
        ('{"procedure": "beads.test"}', "needs skill"),
        ('{"given": {}}', "procedure: Field required"),
        ('{"procedure": ', "Send a JSON object"),
    ],
)
def test_a_bad_beginning_names_its_cause(referee, body, complaint):
    reply = referee.post("/api/begin", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == 422
    assert complaint in reply.json()["error"]


def test_a_body_past_the_limit_is_refused(referee):
    assert referee.post("/api/begin", json={"procedure": "x" * 300_000}).status_code == 413


def test_the_pictures_are_those_of_the_displays(station, referee, stranger):
    idle = stranger.get("/led.png").content
    referee.post("/api/begin", json={"procedure": "beads.test", "given": {"skill": 0}})
    shown = Image.open(BytesIO(stranger.get("/eink.png").content))
    assert shown.tobytes() == paper.draw(station.loop.view, (400, 300)).tobytes()
    assert stranger.get("/led.png").content != idle


def test_views_are_pushed_as_they_change(referee, stranger):
    with stranger.stream("GET", "/api/events") as stream:
        views = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
        assert next(views)["question"] is None
        referee.post("/api/begin", json=TEST)
        assert until(lambda: next(views)["chances"]) == [{"option": "", "text": "62% to succeed"}]


def test_a_result_is_previewed_corrected_undone_and_brought_back(referee, stranger):
    def post(path, **body):
        return referee.post(f"/api/{path}", json=body).raise_for_status().json()

    def stress():
        return referee.get("/api/sheets").json()["sheets"][otto].get("stress", 0)

    def newest():
        return referee.get("/api/console/log").json()[0]

    otto = post("console/sheet/add", kind="character", name="Otto")["id"]
    post("console/sheet/edit", id=otto, fields={"wits": 2})
    view = post("begin", procedure="stress.skill", given={"who": otto, "skill": "observation"})
    for text in ("2 3", "yes", "6 2 | 3"):
        view = post("answer", question=view["question"]["id"], text=text)
    assert (view["outcome"]["success"], stress()) == (True, 1)

    correction = {"record": newest()["id"], "answer": 1, "text": "no", "reason": "Misheard"}
    change = post("console/preview", **correction)["changes"][0]
    assert (change["sheet"], change["field"], change["before"], stress()) == (otto, "stress", 1, 1)
    assert referee.post("/api/correct", json={**correction, "answer": 3}).status_code == 422
    assert referee.post("/api/correct", json={**correction, "text": "7"}).status_code == 422
    assert post("correct", **correction)["outcome"]["success"] is False
    assert stress() == 0
    assert referee.post("/api/correct", json=correction).status_code == 409

    post("console/sheet/edit", id=otto, fields={"stress": 4})
    post("undo", record=newest()["id"])
    assert stress() == 0
    post("undo", record=newest()["id"])
    assert stress() == 4
    assert stranger.get("/api/sheets").status_code == 401
