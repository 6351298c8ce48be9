"""The line of the referee's menu that shuts a Pi down, which leaves 'off' on the e-ink.

The station has no right to do that itself. It makes a file, for which a unit of root's is watching.
"""

from pathlib import Path

from rules.errors import BadInput
from station.keypad.pages import Item, confirmation
from station.keypad.panel import Panel


def switch_off_item(panel: Panel, request: Path) -> Item:
    def ask() -> None:
        try:
            request.touch()
        except OSError as error:
            raise BadInput(f"Cannot switch off ({error.strerror}). Pull the plug.") from error
        panel.go_home()

    text = ["Unplug it half a minute after the screen says that it is off."]
    confirm = confirmation("Switch off?", text, "# Switch off", ask)
    return Item("Switch off", lambda: panel.open(confirm))
