"""The Play page: playing by touch, and keeping secrets from the table that looks at it."""

import re

from playwright.sync_api import expect

from tests.bench import PIN

MEI = "character/mei-tanaka"


def post(web, path, **body):
    return web.post(f"/api/{path}", json=body).raise_for_status().json()


def play(web, formula, faces, **how):
    post(web, "favourites/roll", formula=formula, **how)
    now = web.get("/api/console/now").json()["screen" if how.get("hidden") else "table"]
    post(web, "answer", question=now["question"]["id"], text=faces)
    return web.get("/api/console/log").json()[0]["id"]


def listed(web):
    return [each["working"]["total"] for each in web.get("/api/play/results").json()]


def tap(holder, *names):
    for name in names:
        holder.get_by_role("button", name=re.compile(f"^{name}")).first.click()


def test_a_newcomer_plays_by_touch(page):
    page.goto("/")
    felt, hand, results = page.locator("#felt"), page.locator("#hand"), page.locator("#results li")
    expect(page.get_by_role("navigation").get_by_role("link", name="Referee")).to_be_visible()
    tap(felt, "Roll a d20")
    tap(hand, "17", "Answer")
    expect(felt.get_by_role("img", name="d20: 17")).to_be_visible()
    expect(felt.locator(".totals .marked")).to_have_text("17")

    tap(hand, "Zoë", "Body")
    expect(felt).to_contain_text("draw 3")
    tap(hand, "navy", "navy", "navy", "Answer")
    expect(felt.locator(".headline.success")).to_be_visible()
    expect(results).to_have_count(2)

    tap(page, "Roll it again")
    expect(felt).to_contain_text("draw 3")
    tap(hand, "red", "red", "navy", "Answer")
    expect(results).to_have_count(3)
    tap(page, "Undo…")
    tap(page.get_by_role("dialog"), "Undo")
    expect(results).to_have_count(2)

    tap(hand, "Any dice")
    hand.get_by_label("Formula").fill("4d6dl1")
    tap(hand, "Roll$", "6", "1", "4", "5", "Answer")
    expect(felt.get_by_role("img", name="d6: 1, dropped")).to_be_visible()
    expect(felt.locator(".sum")).to_have_text("4d6dl1 = 15")

    tap(hand, "Games")
    hand.get_by_text("Stress dice").click()
    tap(hand, "Roll a pool")
    page.get_by_label("Base dice").fill("2")
    page.keyboard.press("Enter")
    expect(felt).to_contain_text("2 base")
    tap(page, "Pause")
    expect(felt).to_have_text("Play is paused")
    expect(hand.get_by_role("button")).to_have_count(0)


def test_a_stranger_watches_until_they_give_the_pin(page, referee):
    page.context.clear_cookies()
    page.goto("/")
    play(referee, "2d6", "3 4")
    expect(page.locator("#felt .sum")).to_have_text("2d6 = 7")
    page.get_by_label("Referee's PIN").fill(PIN)
    tap(page, "Sign in")
    expect(page.locator("#results li")).to_have_count(1)


def test_the_latest_results_are_those_that_stand_in_public(referee):
    first = play(referee, "d20", "1")
    post(referee, "undo", record=play(referee, "d20", "2"))
    secret = play(referee, "d20", "3", hidden=True)
    play(referee, "d20", "4")
    assert listed(referee) == [4, 1]
    post(referee, "correct", record=first, answer=0, text="11")
    assert listed(referee) == [11, 4]
    assert referee.post("/api/play/again", json={"record": secret}).status_code == 422


def test_nothing_that_the_page_is_told_gives_a_secret_away(referee):
    def told():
        form = {"procedure": "stress.skill", "given": {"who": MEI}}
        return [
            referee.get("/api/play/offer").json(),
            referee.get("/api/play/rolls", params={"who": MEI}).json(),
            post(referee, "play/form", **form),
            referee.get("/api/play/results").json(),
        ]

    before = told()
    assert "Comtech" in str(before[1])
    assert not re.search("specimen|synthetic|unmask", str(before), re.I)

    given = {"who": MEI, "supply": "air"}
    post(referee, "begin", procedure="stress.consume", given=given, hidden=True)
    while asked := referee.get("/api/console/now").json()["screen"]["question"]:
        post(referee, "answer", question=asked["id"], text=re.sub(r"\d", "1", asked["example"]))
    assert referee.get("/api/sheets").json()["sheets"][MEI]["air"] == 0
    assert told() == before


def test_the_table_shows_the_gauges(page, referee):
    referee.post("/api/console/sheet/add", json={"kind": "gauge", "name": "Air"}).raise_for_status()
    page.goto("/")
    expect(page.get_by_role("meter", name="Air")).to_be_visible()
