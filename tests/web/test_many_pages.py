"""Many pages in one browser, on plain HTTP by a name, as a phone reaches the station."""

import pytest
from playwright.sync_api import expect

from station.web.sign_in import referee_key
from tests.needs import chromium

CUT_OFF = "The station is not answering. Trying again"


@pytest.fixture
def phone(browser, station, referee):
    # Browsers count loopback as secure, and give it features that a phone's page lacks.
    own = browser.browser_type.launch(
        executable_path=chromium(),
        args=["--host-resolver-rules=MAP station.test 127.0.0.1", "--no-proxy-server"],
    )
    context = own.new_context(base_url=f"http://station.test:{referee.base_url.port}")
    context.new_page().goto(f"/sign-in?key={referee_key(station)}")
    yield context
    own.close()


def opened(context, path):
    page = context.new_page()
    page.goto(path)
    return page


@pytest.mark.parametrize("count", [8, pytest.param(20, marks=pytest.mark.soak)])
def test_more_pages_than_connections_stay_live(phone, count):
    (keys,) = phone.pages
    keys.goto("/box")
    assert not keys.evaluate("isSecureContext")
    screens = [opened(phone, "/tv") for _ in range(count - 1)]
    keys.get_by_role("button", name="Bead tests").click()
    for screen in screens:
        expect(screen.locator(".prompt")).to_have_text("Bead tests")

    screens.pop().close()  # The newest page held the stream.
    keys.get_by_role("button", name="Back").click()
    for screen in screens:
        expect(screen.locator(".prompt")).not_to_have_text("Bead tests")


def test_every_page_says_when_it_is_cut_off(page):
    page.goto("/")
    roster = opened(page.context, "/roster")
    expect(roster.locator("#crew-count")).not_to_be_empty()
    opened(page.context, "/event")
    page.context.route("**/api/events", lambda route: route.abort())
    opened(page.context, "/tv")
    for each in page.context.pages:
        expect(each.get_by_text(CUT_OFF)).to_be_visible()

    page.context.unroute("**/api/events")
    for each in page.context.pages:
        expect(each.get_by_text(CUT_OFF)).to_have_count(0)
