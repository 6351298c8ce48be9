"""Each build's page and configuration."""

import re

import pytest

from station.app.boot_drive import builds
from station.app.config import load_config
from tools.kit.draw import BUILDS, PARTS, ROOT


def page_of(build):
    return (BUILDS / build / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("build", builds())
def test_the_prices_add_up_to_the_total_that_the_guide_gives(build):
    *prices, total = re.findall(r"(?m)^\|.*?\|.*?\| (.*?) \|", page_of(build))[1:]
    assert total == f"**{sum(map(int, prices))}**"
    guide = (ROOT / "docs/build.md").read_text(encoding="utf-8")
    assert re.search(rf"{build}/README.md.* \${total.strip('*')} ", guide)


def test_every_printed_part_is_linked_from_a_build():
    linked = re.findall(r"stl/([\w-]+)\.stl", "".join(map(page_of, builds())))
    assert set(linked) == set(PARTS)


def test_the_starter_uses_no_pins_but_those_of_its_display_hat():
    config = load_config(BUILDS / "starter/station.yaml")
    assert config.usb_keys and config.camera and not config.serial
    assert set(config.pins()) == {8, 10, 11, 17, 18, 24, 25}
