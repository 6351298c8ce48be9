"""The manual is true: its links lead somewhere, its examples load, and it leaves nothing out."""

import re

import pytest
import typer

import rules
from station.app.config import Config, load_config
from station.cli.main import app
from station.sharing.settings import MqttSettings
from station.web.pages import PAGES as WEB_PAGES
from tests.needs import ROOT

PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("hardware/**/*.md")])


def page(name):
    return (ROOT / f"docs/{name}.md").read_text()


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.*)", path.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for path in PAGES:
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", path.read_text()):
            file, _, anchor = link.partition("#")
            target = path.parent / file if file else path
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{path.name}: {link}")
    assert broken == []


def test_the_readme_lists_every_page():
    names = [path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/**/*.md")]
    assert [name for name in names if name not in (ROOT / "README.md").read_text()] == []


@pytest.mark.parametrize(
    "part",
    [
        "gpio",
        "keypad",
        "usb_keys",
        "lights",
        "buzzer",
        "matrix",
        "eink",
        "oled",
        "camera",
        "pulse",
        "serial",
    ],
)
def test_every_key_of_a_part_is_listed(part):
    table = re.search(rf"(?m)^\| `{part}` \|.*(?:\n\|.*)*", page("devices"))[0]
    config = Config.model_validate({part: {"pin": 14} if part == "pulse" else {}})
    keys = type(getattr(config, part)).model_fields
    assert [key for key in keys if f"`{key}`" not in table] == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("reference", Config.model_fields),
        ("event", MqttSettings.model_fields),
        ("your-own-game", rules.__all__),
    ],
)
def test_every_public_name_is_listed(name, words):
    assert [word for word in words if not re.search(rf"`@?{word}\b", page(name))] == []


def test_every_command_is_listed_with_its_options():
    for name, command in typer.main.get_command(app).commands.items():
        row = re.search(rf"(?m)^\|[^|]*`{name}\b.*", page("reference"))[0]
        options = {flag for each in command.params for flag in each.opts if flag.startswith("--")}
        assert set(re.findall(r"--[a-z-]+", row)) == options


def test_every_listed_route_is_served(referee):
    routes = re.findall(r"`(GET|POST) (/[\w/.]+)", page("reference"))
    served = referee.get("/openapi.json").json()["paths"]
    assert len(routes) > 10
    assert [path for method, path in routes if method.lower() not in served.get(path, ())] == []


def test_every_page_but_the_phones_is_listed_and_served(referee):
    listed = set(re.findall(r"`(/\w*)`", page("reference").partition("## Pages")[2]))
    assert set(WEB_PAGES) - listed == {"/phone"}  # It opens only by the console's code.
    assert [address for address in listed if referee.get(address).status_code != 200] == []


def test_the_example_configurations_load(tmp_path):
    manual = "".join(path.read_text() for path in PAGES)
    examples = re.findall(r"(?s)```yaml\n(?!# games/)(.*?)```", manual)
    assert len(examples) > 4
    for example in examples:
        (tmp_path / "station.yaml").write_text(example)
        assert load_config(tmp_path / "station.yaml") != Config()
