"""`dicestation card`: have a Pi install the station by itself, with no login."""

from pathlib import Path
from typing import Annotated

import typer

from rules.errors import BadInput, unknown

FIRST_HOTSPOT = "Dice Station"


def card(
    drive: Annotated[
        Path | None,
        typer.Argument(help="The card's drive called bootfs. By default, the one that is in."),
    ] = None,
    build: Annotated[
        str, typer.Option(metavar="NAME", help="starter, workstation, table or booth.")
    ] = "",
    hotspot: Annotated[
        str, typer.Option(metavar="NAME", help=f"The box's own Wi-Fi. At first, {FIRST_HOTSPOT}.")
    ] = "",
    broker: Annotated[
        bool, typer.Option("--broker", help="Run an event's MQTT broker. One Pi needs it.")
    ] = False,
) -> None:
    """Put the installer on a card that Raspberry Pi Imager wrote, or upgrade a station's card."""
    from station.app.boot_drive import BootDrive, builds

    build, hotspot = build.strip().lower(), hotspot.strip()
    if build and build not in builds():
        raise unknown("build", build, builds())
    if len(hotspot.encode(errors="replace")) > 32 or not hotspot.isprintable():
        raise BadInput("A hotspot's name is one line, of 32 bytes at most.")
    if hotspot.startswith("--"):
        raise BadInput("--hotspot needs a name after it.")
    boot = BootDrive(drive.resolve()) if drive else BootDrive.find()
    if not (build or boot.has_a_station):
        raise BadInput(f"Say which box this is, with --build and one of {', '.join(builds())}.")
    if not (hotspot or boot.has_a_station or boot.has_a_hotspot):
        hotspot = FIRST_HOTSPOT

    named = {"build": build, "hotspot": hotspot}
    options = [f"--{option}={name}" for option, name in named.items() if name]
    boot.add_installer([*options, "--broker"] if broker else options)

    print(f"The installer is on {boot.path}. The referee's PIN is {boot.pin}: write it down.")
    if boot.has_a_station:
        print("The card keeps its station.yaml, and everything that has been played.")
    elif not boot.has_wifi_settings:
        print("Imager left no Wi-Fi settings on this card, so the Pi may need a network cable.")
    print("Eject the card, put it in the Pi and switch on. It needs the internet this once.")
    print("If it is not ready in half an hour, read dicestation/install.txt on the card.")
