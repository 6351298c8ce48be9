"""The settings page, on a station that restarts as it does for an organiser."""

import re

from playwright.sync_api import expect

from simulation.process import Running
from station.app.config import load_config
from tests.bench import PIN

RESTART_MS = 60_000


def test_an_organiser_sets_a_new_station_up_and_goes_back(browser, tmp_path):
    with Running(tmp_path) as station, browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)

        def press(name):
            page.get_by_role("button", name=name).first.press("Enter")

        page.request.post(f"{station.web.base_url}/api/sign-in", data={"pin": PIN})
        page.goto(str(station.web.base_url))
        page.get_by_role("link", name="Set up this station").click()
        press("Set it up")
        page.get_by_label("Name", exact=True).first.fill("Medbay")
        press("Workstation")
        press("Next")
        page.get_by_role("button", name="Terminal").click()
        expect(page.get_by_role("button", name="Terminal", pressed=True)).to_be_visible()
        press("Next")
        page.locator("#games").get_by_role("checkbox").first.uncheck()
        press("Next")
        page.get_by_label("Share an event").check()
        page.get_by_label("Broker's address").fill("two words")
        press("Finish")
        expect(page.locator("#refused")).to_contain_text("Event: Broker's address: Expected only")
        expect(page.get_by_label("Broker's address")).to_be_focused()
        page.get_by_label("Share an event").uncheck()
        press("Finish")

        expect(page.locator("#state")).to_have_text("Saved, and in force.", timeout=RESTART_MS)
        config = load_config(tmp_path / "settings.yaml")
        assert (config.name, config.workstation, config.look.theme) == ("Medbay", True, "terminal")
        assert config.quick_keys
        assert (config.mqtt, config.offers("beads"), config.offers("dice")) == (None, False, True)
        expect(page.locator("#earlier")).to_contain_text("Name: Medbay → Dice Station")

        press("Go back…")
        press(re.compile("^Go back$"))
        expect(page.locator("[name=name]")).to_have_value("Dice Station", timeout=RESTART_MS)
        assert station.state()["station"] == "Dice Station"
        assert not errors
