"""The manual's pictures of pages. Each function plays a little, and then looks."""

import random
import tempfile
from contextlib import ExitStack
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser

from rules.asks import Ask, BeadsAsk, ChanceAsk
from rules.effects import Effect
from simulation import trays
from simulation.network import ROOT, Mosquitto
from simulation.stations import roll
from station.booth.controller import STILL_SECONDS
from station.booth.settings import BoothSettings
from station.runtime.controller import Controller
from station.vision.pictures import encode
from tools.pictures.studio import LAPTOP, PHONE, running, side_by_side, studio

ROSTERS = ROOT / "tests/rosters/files"


def play_page(browser: Browser) -> Image.Image:
    with studio(browser) as table:
        table.play("dice.roll", "17 4", formula="2d20kh1+5", target=15, who="otto")
        table.play("stress.skill", "6 2 3 4 6 1 | 3 5", "no", who="zoe", skill="observation")
        table.post("settings/welcome")
        table.open("/", LAPTOP)
        table.tap("Zoë")
        return table.shot()


def themes(browser: Browser) -> Image.Image:
    events = {
        "terminal": "Cold Freight",
        "deep-sea": "Trench Lab",
        "parchment": "The Autumn Moot",
        "light": "Games night",
    }
    shots = []
    with studio(browser) as table:
        table.page.context.clear_cookies()
        table.play("dice.roll", "17 4 | 3", formula="2d20kh1+d4", target=15, who="otto")
        for theme, event in events.items():
            table.post("look", theme=theme, event=event)
            table.open("/tv", (560, 315))
            shots.append(table.shot())
    return side_by_side(shots, across=2)


def overlay(browser: Browser) -> Image.Image:
    with studio(browser) as table:
        table.play("stress.skill", "6 2 3 4 5 1 | 3 5", who="zoe", skill="observation")
        table.open("/overlay", (800, 600))
        card = table.shot().convert("RGBA").crop((0, 290, 800, 600))
    return Image.alpha_composite(Image.new("RGBA", card.size, "slategrey"), card)


def console(browser: Browser) -> Image.Image:
    with studio(browser, menu=["stress"]) as table:
        table.post(
            "console/call", procedure="stress.skill", given={"skill": "stamina"}, who=["otto"]
        )
        table.play("stress.skill", "6 2 3 4 5 1 | 3 5", who="zoe", skill="observation")
        table.open("/console", LAPTOP)
        return table.shot()


def roster(browser: Browser) -> Image.Image:
    shots = []
    with studio(browser, samples=False, workstation=True, menu=["beads"]) as desk:
        for name in ("mistakes.csv", "pairs.csv", "clean.csv"):
            desk.open("/roster", PHONE)
            desk.page.set_input_files("#file", ROSTERS / name)
            if name == "pairs.csv":
                desk.page.get_by_text("Columns:").click()
            shots.append(desk.shot())
    return side_by_side(shots)


def printed(browser: Browser) -> Image.Image:
    shots = []
    with studio(browser, workstation=True, menu=["beads"]) as desk:
        desk.page.emulate_media(media="print")
        for sheet in ("badges", "odds"):
            desk.open(f"/print#{sheet}", (760, 620))
            desk.page.locator(f".{sheet}").first.wait_for()
            shots.append(desk.shot().reduce(2))
    return side_by_side(shots)


def camera(browser: Browser) -> Image.Image:
    with studio(browser) as table:
        table.open("/camera", (1280, 960))
        for layout, lesson in (
            ("k1 k4 k6", "Base dice"),
            ("y2 y3 y5 y6", "Stress dice"),
            ("k6 y1 k5 . y4 . k3 y6", ""),
        ):
            photo = encode(trays.picture(layout))
            with table.page.expect_response("**/api/tray/photo"):
                table.page.set_input_files(
                    "input[type=file]",
                    {"name": "tray.jpg", "mimeType": "image/jpeg", "buffer": photo},
                )
            if lesson:
                with table.page.expect_response("**/api/tray/teach"):
                    table.tap(lesson)
        return table.shot(2500)


def afterwards(browser: Browser) -> Image.Image:
    luck = random.Random(1)

    def a_day(controller: Controller) -> None:
        for _ in range(70):
            bag = ["red", *["navy"] * 8]  # It has lost a red bead.
            roll(controller.clerk, " ".join(luck.sample(bag, 3)), skill=3)
            faces = " ".join(luck.choices("123456", k=6))
            roll(controller.clerk, faces, "dice.roll", formula="6d6")

    with studio(browser) as table:
        table.station.loop.post(a_day).result()
        table.open("/afterwards", (1280, 720))
        return table.shot(2500)


def event(browser: Browser) -> Image.Image:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        broker = stack.enter_context(Mosquitto(folder / "broker"))
        mqtt = {"host": "127.0.0.1", "port": broker.port, "event": "spring-run"}
        medbay = stack.enter_context(studio(browser, mqtt=mqtt))
        reactor = stack.enter_context(running(name="reactor", mqtt=mqtt))
        stack.enter_context(running(name="sonar", mqtt=mqtt))

        otto = {"name": "Otto", "body": 4, "mettle": 3, "structures": 1}

        def work(controller: Controller) -> None:
            controller.clerk.edit([Effect("create", "character/otto", value=otto)], "Roster")
            roll(controller.clerk, procedure="beads.work", lead="otto", job="Patch the hull")
            controller.fault("eink", "BUSY never fell. Is GPIO24 connected?")

        reactor.loop.post(work).result()
        medbay.play("beads.test", skill=3)
        medbay.open("/event", (1280, 520))
        medbay.page.get_by_text("BUSY").wait_for()
        return medbay.shot(2500)


def booth(browser: Browser) -> Image.Image:
    """The attract loop, a choice, an outcome and the totals, after 300 simulated visitors."""
    luck, scenes = random.Random(1), BoothSettings().scenes

    def a_day(controller: Controller) -> None:
        clerk = controller.clerk
        for scene in luck.choices(scenes, k=300):
            clerk.begin(scene.play, scene.given, referee=False)
            while (turn := clerk.public_turn) and (asked := turn.progress.question):
                clerk.answer(turn.question_id, _any_answer(asked, luck), "keys")

    def after_pressing(*keys: str) -> Image.Image:
        stall.page.wait_for_timeout(2000 * STILL_SECONDS)
        for key in keys:
            stall.post("key", key=key)
        return stall.shot()

    with studio(browser, booth={}, samples=False) as stall:
        stall.page.context.clear_cookies()
        stall.station.loop.post(a_day).result()
        stall.open("/tv", (640, 360))
        stall.page.get_by_text("does not count").wait_for()
        attract = stall.shot()
        scene = next(each for each in scenes if each.play == "stress.roll")
        stall.play(scene.play, "2 3 5 | 4 3", **scene.given)
        choice = stall.shot()
        stall.answer("yes", "6 1 4 | 6 2 5")
        outcome = stall.shot()
        totals = after_pressing("back", *stall.station.pin_guard.pin, "ok", "1")
    return side_by_side([attract, choice, outcome, totals], across=2)


def _any_answer(asked: Ask, luck: random.Random) -> str:
    if isinstance(asked, BeadsAsk):
        return " ".join(luck.sample(["red"] * 2 + ["navy"] * 8, asked.groups[0].count))
    if isinstance(asked, ChanceAsk):
        return " | ".join(" ".join(luck.choices("123456", k=each.count)) for each in asked.groups)
    return "no"
