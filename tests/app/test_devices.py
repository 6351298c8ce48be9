"""From a configuration to its devices."""

import pytest

from station.app.config import Config
from station.app.devices import configured_devices


def started(**sections):
    return [device.name for device in configured_devices(Config.model_validate(sections))]


@pytest.mark.parametrize("section", ["buttons", "oled", "camera", "serial", "mqtt"])
def test_a_bare_heading_asks_for_a_device_and_false_leaves_it_out(section):
    assert started(**{section: None}) == started(**{section: True}) == [section]
    assert started(**{section: False}) == []


def test_keys_and_lights_start_first():
    order = started(mqtt=True, camera=True, eink=True, lights=True, keypad=True, booth=True)
    assert order == ["keypad", "lights", "eink", "camera", "mqtt"]
