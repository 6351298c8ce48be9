"""The line of the referee's menu that shows where a phone can find this station."""

from station.app.network import address
from station.keypad.pages import Item, Notice
from station.keypad.panel import Panel
from station.view.model import Page


def address_item(panel: Panel, host: str, port: int) -> Item:
    def show() -> None:
        url = address(host, port)
        text = [url.removeprefix("http://")]
        if host.startswith("127.") or host in ("localhost", "::1"):
            text.append("Phones cannot reach this. Set web.host to 0.0.0.0.")
        page = Notice(Page("menu", "Address", "* Back", tuple(text), qr=url), panel.go_home)
        panel.open(page)

    return Item("Show the address", show)
