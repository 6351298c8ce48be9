"""The line of the referee's menu that shows where a phone can find this station."""

from station.app.network import StationAddress
from station.keypad.pages import Item, MessagePage
from station.keypad.panel import Panel
from station.view.model import Page


def address_item(panel: Panel, network: StationAddress) -> Item:
    def show() -> None:
        panel.open(MessagePage(address_page(network, "Address", "* Back"), panel.go_home))

    return Item("Show the address", show)


def address_page(network: StationAddress, title: str, hint: str) -> Page:
    url, problem = network.url(), network.problem()
    text = url.removeprefix("http://"), *filter(None, [problem])
    return Page("menu", title, hint, text, qr="" if problem else url)
