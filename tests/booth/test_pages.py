"""The TV and the overlay in Chromium."""

import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from rules.effects import Effect
from simulation.process import Running
from tests.bench import PIN, until

OVERFLOWS = (
    "stage => stage.scrollHeight > stage.clientHeight || stage.scrollWidth > stage.clientWidth"
)


@pytest.fixture
def tab(browser):
    """One that has not signed in."""
    context = browser.new_context(viewport={"width": 800, "height": 600})
    opened, errors = context.new_page(), []
    opened.on("pageerror", errors.append)
    yield opened
    context.close()
    assert not errors


def test_a_newcomer_plays_the_booth_from_one_command(tab, tmp_path):
    with Running(tmp_path, "--booth") as booth:
        tab.goto(re.search(r"http\S+", booth.process.stdout.readline())[0])
        stage = tab.locator("#stage")
        expect(tab.get_by_role("button", name="Play")).to_be_enabled()
        expect(stage).to_contain_text("does not count")
        tab.keyboard.press("Space")
        expect(stage.locator(".slots")).to_be_visible()

        def press(key):
            tab.wait_for_timeout(600)  # A new screen ignores keys until they have been still.
            tab.keyboard.press(key)

        # Whichever scene was on show, 1 for every box is an answer.
        for key in "1" * stage.locator(".slots li").count():
            press(key)
        press("Enter")
        until(lambda: booth.state()["answered"] or booth.state()["outcome"])
        for key in ("*", *PIN, "#", "1"):
            press(key) if key == "*" else tab.keyboard.press(key)
        expect(stage.locator(".plot")).to_have_count(3)


def test_yes_and_no_keep_their_places_and_a_double_click_stores_nothing(tab, tmp_path):
    yes, no, stage = tab.locator("#yes"), tab.locator("#no"), tab.locator("#stage")
    tab.emulate_media(reduced_motion="reduce")  # Or a button may be measured as it springs back.
    places = set()

    def measure():
        boxes = []
        for width, height in ((1920, 1080), (390, 800), (800, 600)):
            tab.set_viewport_size({"width": width, "height": height})
            boxes += [yes.bounding_box(), no.bounding_box()]
        places.add(repr(boxes))

    def click(button, label, **how):
        expect(button).to_contain_text(label)
        measure()
        tab.wait_for_timeout(500)  # A new screen ignores keys until they have been still.
        button.click(**how)

    with Running(tmp_path, "--booth") as booth:
        tab.goto(re.search(r"http\S+", booth.process.stdout.readline())[0])
        expect(yes).to_be_enabled()
        measure()
        booth.begin("stress.roll", base=3, stress=2)
        click(no, "Count", click_count=2)
        click(yes, "This one")
        click(no, "Count")
        click(yes, "This one")
        # So slow that the station itself would take both clicks.
        click(yes, "Yes, there is", click_count=2, delay=600)
        expect(stage.locator(".slots b")).to_have_text(["1", "0", "Yes"])
        assert booth.state()["answered"] == 0

        tab.clock.install()
        tab.keyboard.down("*")
        tab.clock.fast_forward(3100)
        expect(stage).to_contain_text("Stopped")
        measure()
    assert len(places) == 1


def test_the_tv_keeps_a_long_name_as_text_and_on_the_screen(tab, station, referee):
    name = "<b>" + "Wolfeschlegelsteinhausen" * 12
    fields = {"name": name, "strength": 10, "stamina": 10, "stress": 10}
    create = Effect("create", "character/w", value=fields)
    station.loop.post(lambda controller: controller.clerk.edit([create], "Added")).result()
    given = {"who": "character/w", "skill": "stamina"}
    referee.post(
        "/api/begin", json={"procedure": "stress.skill", "given": given}
    ).raise_for_status()
    tab.goto(f"{referee.base_url}/tv")
    stage = tab.locator("#stage")
    expect(stage.locator(".prompt")).to_contain_text("<b>Wolfe")
    expect(stage.locator(".die")).to_have_count(30)
    assert not stage.evaluate(OVERFLOWS)


def test_the_overlay_is_clear_keeps_secrets_and_comes_back_by_itself(tab, tmp_path):
    def alpha():
        return Image.open(BytesIO(tab.screenshot(omit_background=True))).convert("RGBA").split()[3]

    card = tab.locator("#card")
    with Running(tmp_path) as table:
        port = str(table.web.base_url.port)
        tab.goto(f"{table.web.base_url}/overlay")
        secret = {"procedure": "stress.roll", "given": {"base": 7}, "hidden": True}
        table.web.post("/api/begin", json=secret).raise_for_status()
        table.web.post("/api/key", json={"key": "back"})
        assert alpha().getbbox() is None
        table.begin("stress.roll", base=2, stress=1)
        expect(card).to_contain_text("Throw 2 base + 1 stress")
        assert "7 base" not in tab.content() and "PIN" not in tab.content()
        assert alpha().getbbox()[1] > 300, "the top half is the stream's"
    expect(card).to_be_hidden()

    with Running(tmp_path, "--port", port) as table:
        expect(card).to_contain_text("Throw 2 base + 1 stress")
        tab.clock.install()
        table.answer("6 2 | 3")
        table.answer("no")
        expect(card.locator(".headline")).to_contain_text("Success")
        faces = [die.get_attribute("aria-label") for die in card.locator(".die").all()]
        assert faces == ["d6: 6", "d6: 2", "d6: 3"]
        tab.clock.fast_forward(21_000)
        expect(card).to_be_hidden()


def test_the_tv_and_the_overlay_say_who_what_and_whether_play_is_paused(tab, referee):
    def post(path, **body):
        return referee.post(f"/api/{path}", json=body).raise_for_status().json()

    def both_say(words):
        for screen in (tv, overlay):
            expect(screen).to_contain_text(words)

    tab.clock.install()
    other = tab.context.new_page()
    tab.goto(f"{referee.base_url}/tv")
    other.goto(f"{referee.base_url}/overlay")
    tv, overlay = tab.locator("#stage"), other.locator("#card")

    view = post("begin", procedure="courage.face", given={"who": "otto", "trigger": "scream"})
    both_say("Throw 2 dice")
    post("console/pause", paused=True)
    expect(overlay).to_have_text("Play is paused")
    expect(tv).to_contain_text("Safety stop")
    expect(tv).not_to_contain_text("Throw")
    post("console/pause", paused=False)
    while asked := view["question"]:
        view = post("answer", question=asked["id"], text=re.sub(r"\d", "6", asked["example"]))
    assert any("Otto" in line for line in view["lines"])
    for line in (view["result"]["headline"], *view["lines"]):
        both_say(line)

    tab.clock.fast_forward(21_000)
    expect(overlay).to_be_hidden()
    post("console/pause", paused=True)
    expect(overlay).to_be_visible()
    post("console/pause", paused=False)
    expect(overlay).to_be_hidden()

    work = {"lead": "otto", "job": "patch the hull"}
    (job,) = post("begin", procedure="beads.work", given=work)["owed"]
    post("console/owed", owed=job["id"], paused=True)
    both_say("Paused")


@pytest.mark.parametrize(
    ("motion", "animations"),
    [("no-preference", {"land", "announce", "ripple", "spark"}), ("reduce", set())],
)
def test_the_tv_makes_a_moment_of_a_result_unless_motion_is_unwanted(
    tab, referee, motion, animations
):
    referee.post("/api/look", json={"sound": True})
    tab.emulate_media(reduced_motion=motion)
    tab.add_init_script(
        """window.notes = 0;
        OscillatorNode.prototype.stop = () => {};
        OscillatorNode.prototype.start = () => {
            notes += 1;
            window.animations = document.getAnimations().map((each) => each.animationName);
        };"""
    )
    asked = referee.post("/api/favourites/roll", json={"formula": "d20", "target": 5}).json()
    tab.goto(f"{referee.base_url}/tv")
    tab.get_by_text("Throw").first.click()
    expect(tab.locator("#sound")).to_be_hidden()
    referee.post("/api/answer", json={"question": asked["question"]["id"], "text": "20"})
    tab.wait_for_function("() => notes === 4")
    assert set(tab.evaluate("animations")) == animations
