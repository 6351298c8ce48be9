"""The picture of the box, with its keys, in Chromium."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.bench import PIN, until


@pytest.fixture
def page(page):
    page.goto("/box")
    return page


def test_a_roll_by_mouse_keyboard_and_typing(page):
    page.get_by_role("button", name="Stress dice").click()
    page.get_by_role("button", name="Roll a pool").click()
    keypad = page.get_by_role("group", name="Keypad")
    keypad.get_by_role("button", name="3").click()
    for key in ("Backspace", "2", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#heading")).to_contain_text("2 base")
    before = page.locator("#eink").screenshot()

    typed = page.get_by_label("Type the answer")
    typed.fill("6 7")
    typed.press("Enter")
    expect(page.locator("#problem")).to_contain_text("from 1 to 6")
    typed.fill("6 2")
    typed.press("Enter")
    page.get_by_role("button", name="Stop").click()
    keypad.get_by_role("button", name="OK").click()
    expect(page.locator("#heading")).to_have_class("success")
    until(lambda: page.locator("#eink").screenshot() != before)

    page.get_by_role("button", name="Undo this result").click()
    expect(page.get_by_role("dialog")).to_contain_text("Nothing changes on the sheets.")
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page.locator("#heading")).to_have_text("Undone")


def test_without_the_link_the_page_asks_for_the_pin(page):
    page.context.clear_cookies()
    page.reload()
    page.get_by_label("Referee's PIN").fill(PIN)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Bead tests").click()
    expect(page.locator("#heading")).to_have_text("Bead tests")


@pytest.mark.parametrize("way", ["mouse", "touch", "*", "Backspace"])
def test_holding_star_is_the_safety_stop(page, referee, way):
    expect(page.locator("#heading")).to_have_text("Ready")
    page.clock.install()
    sent = []
    page.on("request", lambda r: r.url.endswith("/key") and sent.append(r.post_data_json["key"]))
    box = page.get_by_role("button", name="Back", exact=True).bounding_box()
    point = {"x": box["x"] + 9, "y": box["y"] + 9}
    chromium = page.context.new_cdp_session(page)

    def touch(type, *points):
        chromium.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": list(points)})

    page.mouse.move(**point)
    down, up = {
        "mouse": (page.mouse.down, page.mouse.up),
        "touch": (partial(touch, "touchStart", point), partial(touch, "touchEnd")),
    }.get(way, (partial(page.keyboard.down, way), partial(page.keyboard.up, way)))

    down()
    up()
    expect(page.locator("#heading")).to_have_text("Referee's PIN")
    page.clock.fast_forward(4000)
    page.keyboard.press("1")
    expect(page.locator("#slots")).to_contain_text("•")
    assert not referee.get("/api/state").json()["paused"], "a tap is only Back"

    down()
    expect(page.locator(".held")).to_be_visible()
    page.clock.fast_forward(3100)
    up()
    expect(page.locator("#lines")).to_contain_text("Safety stop")
    assert sent == ["back", "1", "pause"], "a hold is not Back as well"
    for key in ("*", *PIN, "Enter", "1"):
        page.keyboard.press(key)
    expect(page.locator("#heading")).to_have_text("Ready")


def test_a_double_click_picks_one_line_but_presses_a_key_twice(page):
    page.get_by_role("button", name="Stress dice").dblclick()
    page.get_by_role("button", name="Roll a pool").dblclick()
    page.get_by_role("group", name="Keypad").get_by_role("button", name="1").dblclick()
    expect(page.locator("#slots")).to_contain_text(": 11.")


def test_a_double_click_on_ok_stops_at_the_outcome(page, referee):
    referee.post("/api/begin", json={"procedure": "beads.test", "given": {"skill": 1}})
    expect(page.locator("#heading")).to_contain_text("draw 1", ignore_case=True)
    keypad = page.get_by_role("group", name="Keypad")
    keypad.get_by_role("button", name="1").click()
    sent = []
    page.on("request", lambda request: sent.append(request.post_data))
    keypad.get_by_role("button", name="OK").dblclick()
    expect(page.locator("#heading")).to_have_text("Failure")
    assert [body for body in sent if body] == ['{"key":"ok"}']
