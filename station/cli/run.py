"""`dicestation run`: the station itself. Keys and displays come up first, and the web after."""

import logging
import os
import signal
import sys
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from station.cli.collector import collect_once, uncollected

if TYPE_CHECKING:
    from station.app.station import Station

SWITCH_INTERVAL = 0.001
"""How long one thread may keep the interpreter. Python's 5 ms would let odds delay a key press."""


def default_data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("dice-station", appauthor=False)


def run(
    config: Annotated[
        Path | None, typer.Option(help="A YAML file. Without one, the settings page has its own.")
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(help="Where the journal is kept.", show_default="your user's data folder"),
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The web port.", show_default="8080")
    ] = None,
    booth: Annotated[
        bool, typer.Option("--booth", help="Be a booth, as `booth:` in the configuration does.")
    ] = False,
    host: Annotated[
        str | None,
        typer.Option(help="Where to listen. 0.0.0.0 lets phones in.", show_default="127.0.0.1"),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Do not open the station's page.")
    ] = False,
) -> None:
    """Run the station until it is stopped."""
    logging.basicConfig(format="%(message)s")
    sys.setswitchinterval(SWITCH_INTERVAL)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    data = data or default_data_folder()
    with uncollected():
        from station.app.network import listen
        from station.app.settings.config_file import ConfigFile
        from station.app.starting import add_menus, station_from
        from station.app.systemd import keep_watch

        file = ConfigFile(data, config)
        station = station_from(file, data, booth=booth)
    network = station.network
    network.host = host or network.host
    listener = listen(network.host, network.port if port is None else port)
    network.port = listener.getsockname()[1]

    on_ready = partial(_greet, station, booth=booth, browser=not no_browser)
    with suppress(KeyboardInterrupt), listener:
        while True:
            with station:
                keep_watch(station)
                add_menus(station)
                with uncollected():
                    from station.web.server import Server

                    server = Server(station, on_ready)
                # The server closes its copy, so a request made during a restart only waits.
                server.run([listener.dup()])
            # On a Pi it is systemd that starts it again, which frees even a hung device's pins.
            if file.card or not station.restart_wanted.is_set():
                return
            station = station_from(file, data, booth=booth)
            station.network, on_ready = network, partial(_greet_again, station)


def _greet(station: "Station", *, booth: bool, browser: bool) -> None:
    from station.web.sign_in import referee_key

    url, sign_in = station.network.url(), f"/sign-in?key={referee_key(station)}"
    print(f"{station.config.name} is ready at {url}, with its data in {station.data}")
    print(f"{'Open this to play' if booth else 'Sign in as the referee'}: {url}{sign_in}")
    if not os.environ.get("DICESTATION_PIN"):
        print(f"The referee's PIN is {station.pin_guard.pin}")
    print("Ctrl+C stops it.", flush=True)
    if browser and started_at_a_desktop():
        _open_in_browser(f"{station.network.local_url()}{sign_in}")


def _greet_again(station: "Station") -> None:
    collect_once()  # The station that this one replaces is garbage now.
    print(f"{station.config.name} has started again, with new settings.", flush=True)


def started_at_a_desktop() -> bool:
    """Whether a person typed the command at this computer's own screen.

    A service or a script has no terminal. With no desktop, Linux would open a text browser.
    """
    in_a_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    desktop = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    return in_a_terminal and desktop and "SSH_CONNECTION" not in os.environ


def _open_in_browser(url: str) -> None:
    import webbrowser

    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
