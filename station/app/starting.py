"""A station as `dicestation run` starts it: from its file, with the menus of this computer."""

from pathlib import Path

from station.app.address_menu import address_item
from station.app.hotspot_menu import HotspotMenu
from station.app.settings.config_file import ConfigFile
from station.app.station import Station
from station.app.wifi import wifi_of
from station.booth.settings import BoothSettings
from station.runtime.controller import Controller
from station.store.salvage import noticing_damage

PASSED_OVER = "The file has a mistake, so the last settings that worked are in use."


def station_from(file: ConfigFile, data: Path, *, booth: bool = False) -> Station:
    config = file.start()
    if booth and not config.booth:
        config = config.model_copy(update={"booth": BoothSettings()})
    with noticing_damage(data):
        station = Station(config, data)
    station.services.put(file)
    return station


def add_menus(station: Station) -> None:
    """Call this once the station has been entered."""

    def add(controller: Controller) -> None:
        controller.panel.referee_items.append(address_item(controller.panel, station.network))
        if wifi := wifi_of(station):
            HotspotMenu(station, controller, wifi)
        if station.services.get(ConfigFile).passed_over:
            controller.fault("settings", PASSED_OVER)

    station.loop.post(add)
