"""The serial device: it waits for its port, and hands each line that arrives to the controller."""

from contextlib import closing, suppress
from functools import partial

from rules.errors import BadInput
from station.devices.serial_port.events import PicoEvents
from station.devices.serial_port.pico import Pico
from station.devices.serial_port.plain import plain_input
from station.devices.serial_port.port import Port, Unreachable
from station.devices.serial_port.settings import SerialSettings
from station.firmware.frames import unframe
from station.runtime.controller import Controller
from station.runtime.lamp import Lamp
from station.runtime.link import Link

LOOK_AGAIN_SECONDS = 0.2


def run(link: Link, settings: SerialSettings) -> None:
    def events_of(controller: Controller) -> PicoEvents:
        # It outlasts a restart of this device, or it would add to the referee's menu twice.
        make = partial(PicoEvents, controller, chute=settings.chute)
        return controller.services.get(PicoEvents, make)

    events = link.post(events_of).result()
    lamp = link.services.get(Lamp)
    while link.running() and not link.view.off:
        try:
            with (
                closing(Port(settings.port, settings.baud)) as port,
                link.waking(port.stop_waiting),
            ):
                if not settings.parts:
                    link.working()
                _listen(port, link, Pico(port, link, settings, events, lamp))
        except Unreachable as problem:
            lamp.report(lit=False)
            link.fault(str(problem))
            link.rest(LOOK_AGAIN_SECONDS)


def _listen(port: Port, link: Link, pico: Pico) -> None:
    while link.running() and not link.view.off:
        for line in port.lines():
            if not link.running():
                break
            if words := unframe(line):
                pico.hear(words)
            elif not pico.heard and (work := plain_input(line)):
                with suppress(BadInput):  # The display has said why.
                    link.post(work).result()
        pico.keep_up()
    pico.keep_up()  # The last view puts the ring out.
