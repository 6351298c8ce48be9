"""The hotspot on the station's display: a QR code that joins it, and then one for the address.

The code holds the password, so it is in the referee's menu. Only a box that is new, and so has
nothing to keep from anyone, shows it unasked.
"""

from collections.abc import Callable

from station.app.address_menu import address_page
from station.app.settings.config_file import ConfigFile
from station.app.settings.first_run import is_new
from station.app.station import Station
from station.app.wifi import Wifi
from station.background import in_thread
from station.keypad.pages import Item
from station.runtime.controller import Controller
from station.view.model import Page

LOOK_SECONDS = 10.0
"""At start-up the hotspot comes some time after the station does."""


class HotspotPage:
    """It follows the Wi-Fi, so that it shows how a move has ended."""

    def __init__(self, station: Station, wifi: Wifi, leave: Callable[[], None]) -> None:
        self._network, self._wifi, self._leave = station.network, wifi, leave
        self._past_the_code = False

    def show(self) -> Page:
        wifi, hotspot = self._wifi, self._wifi.state.hotspot
        if wifi.moving_to:
            return Page("menu", "Wi-Fi", "* Back", (f"Moving to {wifi.moving_to}…",))
        if not hotspot or not wifi.state.on_hotspot:
            title = f"On {wifi.state.network}" if wifi.state.network else "Address"
            hint = "# Leave it for the hotspot   * Back" if hotspot else "* Back"
            return address_page(self._network, title, hint)
        if self._past_the_code:
            return address_page(self._network, "Then open", "# Wi-Fi code   * Back")
        text = hotspot.name, f"Password: {hotspot.password}", "Then open", self._network.url()
        title = "Not joined. Try again" if wifi.problem else "Join this Wi-Fi"
        return Page("menu", title, "# Address   * Back", text, qr=hotspot.qr)

    def press(self, key: str) -> bool:
        state = self._wifi.state
        if key in ("back", "no"):
            self._leave()
        elif key == "ok" and state.on_hotspot:
            self._past_the_code = not self._past_the_code
        elif key == "ok" and state.hotspot:
            self._wifi.start_hotspot()
        else:
            return False
        return True


class HotspotMenu:
    """Make it in the station's loop."""

    def __init__(self, station: Station, controller: Controller, wifi: Wifi) -> None:
        self._station, self._controller, self._wifi = station, controller, wifi
        self._file = station.services.get(ConfigFile)
        self._page: HotspotPage | None = None
        self._put_away = station.config.booth is not None
        self._look_at = 0.0
        controller.panel.referee_items.append(Item("Wi-Fi and hotspot", self._open))
        controller.on_tick.append(self._greet)

    def _open(self) -> None:
        self._look()
        self._page = HotspotPage(self._station, self._wifi, self._leave)
        self._controller.panel.open(self._page)

    def _leave(self) -> None:
        self._put_away = True
        self._controller.panel.go_home()

    def _greet(self) -> None:
        clerk, panel = self._controller.clerk, self._controller.panel
        if self._put_away:
            return
        if clerk.turns or clerk.journal.last_position() or not is_new(clerk.journal, self._file):
            self._put_away = True
            return
        if clerk.clock() >= self._look_at:
            self._look()
        # Once it is up it stays, to show the new address when the box has joined a network.
        if (self._page or self._wifi.state.on_hotspot) and panel.at_home:
            self._open()

    def _look(self) -> None:
        self._look_at = self._controller.clerk.clock() + LOOK_SECONDS
        in_thread("wifi", self._wifi.look)  # If it fails, the state stays as it was.
