"""`dicestation run`: the station itself. Keys and displays come up first, and the web after."""

import logging
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

SWITCH_INTERVAL = 0.001
"""How long one thread may keep the interpreter. Python's 5 ms would let odds delay a key press."""


def default_data_folder() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "dice-station"


def run(
    config: Annotated[
        Path | None, typer.Option(help="A YAML file. Without one, this is the virtual station.")
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(help="Where the journal is kept.", show_default="~/.local/share/dice-station"),
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The web port.", show_default="8080")
    ] = None,
    booth: Annotated[
        bool, typer.Option("--booth", help="Be a booth, as `booth:` in the configuration does.")
    ] = False,
) -> None:
    """Run the station until it is stopped."""
    from station.app.address_menu import address_item
    from station.app.config import load_config
    from station.app.network import address, listen
    from station.app.station import Station
    from station.app.systemd import keep_watch
    from station.booth.settings import BoothSettings
    from station.store.salvage import noticing_damage

    logging.basicConfig(format="%(message)s")
    sys.setswitchinterval(SWITCH_INTERVAL)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    data = data or default_data_folder()
    settings = load_config(config, data / "games")
    if booth and not settings.booth:
        settings = settings.model_copy(update={"booth": BoothSettings()})
    with noticing_damage(data):
        station = Station(settings, data)
    host = settings.web.host
    listener = listen(host, settings.web.port if port is None else port)
    bound: int = listener.getsockname()[1]

    with suppress(KeyboardInterrupt), station:
        keep_watch(station)
        station.loop.post(
            lambda controller: controller.panel.staff_items.append(
                address_item(controller.panel, host, bound)
            )
        )
        from station.web.access import referee_key
        from station.web.server import Server

        def greet() -> None:
            url = address(host, bound)
            print(f"{settings.name} is ready at {url}, with its data in {data}")
            invitation = "Open this to play" if booth else "Sign in as the referee"
            print(f"{invitation}: {url}/sign-in?key={referee_key(station)}")
            if not os.environ.get("DICESTATION_PIN"):
                print(f"The referee's PIN is {station.pin_guard.pin}")
            print("Ctrl+C stops it.", flush=True)

        Server(station, greet).run([listener])
