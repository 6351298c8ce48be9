"""Pixels dice as a device: it keeps a connection to each paired die, and passes on its motions.

Bluetooth is left alone until a die is paired or the referee looks for one. It scans only while one
is missing or sought. Rolls come over connections, since advertisements can miss a repeated face.
"""

import asyncio
import logging
import time
from contextlib import AsyncExitStack
from dataclasses import replace

from rules.errors import BadInput
from station.devices.pixels import protocol
from station.devices.pixels.answering import PixelsAnswers
from station.devices.pixels.pairings import PixelPairings
from station.devices.pixels.protocol import NEW_GATT, OLD_GATT, Pixel
from station.devices.settings import Pixels
from station.runtime.link import Link

try:
    from bleak import BleakClient, BleakScanner
    from bleak.backends.device import BLEDevice
    from bleak.backends.scanner import AdvertisementData
    from bleak.exc import BleakError
except ImportError as error:
    raise BadInput("Pixels dice need the station installed with its extra, [pixels].") from error

TICK = 0.5
SCAN_SECONDS = 20.0
"""A scan is then begun afresh, since it ends without a word if Bluetooth is switched off."""
CONNECTING_SECONDS = 15
LOST_SECONDS = 10.0
"""A die that is back within this time is no fault."""
BATTERY_SECONDS = 60
MOST_HEARD = 100

log = logging.getLogger(__name__)


def run(link: Link, settings: Pixels) -> None:
    pairings, answers = link.post(
        lambda controller: (PixelPairings.of(controller), PixelsAnswers(controller))
    ).result()
    try:
        asyncio.run(PixelsRadio(link, settings, pairings, answers).run())
    except (BleakError, OSError) as error:
        raise BadInput(f"Bluetooth is not working. Is it switched on? ({error})") from error


class PixelsRadio:
    def __init__(
        self, link: Link, settings: Pixels, pairings: PixelPairings, answers: PixelsAnswers
    ) -> None:
        self._link, self._settings = link, settings
        self._pairings, self._answers = pairings, answers
        self._connections: dict[str, asyncio.Task[None]] = {}
        self._connecting = asyncio.Lock()
        """Linux's Bluetooth refuses a second attempt while one is under way."""
        self._missing_since: dict[str, float] = {}

    async def run(self) -> None:
        """When this returns, asyncio cancels the connections, and each lets go of its die."""
        while self._link.running():
            if self._needs_scan():
                await self._scan()
            else:
                await self._tick()

    @property
    def _missing(self) -> set[str]:
        return self._pairings.paired.keys() - self._pairings.connected

    def _needs_scan(self) -> bool:
        return bool(self._missing) or self._pairings.searching

    async def _scan(self) -> None:
        ends = time.monotonic() + SCAN_SECONDS
        async with BleakScanner(self._advertised, [NEW_GATT.service, OLD_GATT.service]):
            while self._link.running() and self._needs_scan() and time.monotonic() < ends:
                await self._tick()

    async def _tick(self) -> None:
        self._report()
        await asyncio.sleep(TICK)

    def _report(self) -> None:
        now, faults = time.monotonic(), []
        self._missing_since = {id: self._missing_since.get(id, now) for id in self._missing}
        for id, paired in self._pairings.paired.items():
            die = self._pairings.heard.get(id)
            if die and die.battery <= self._settings.low_battery and not die.charging:
                faults.append(f"The battery of {paired.name} is at {die.battery}%. Charge it.")
            elif now - self._missing_since.get(id, now) > LOST_SECONDS:
                faults.append(f"{paired.name} is lost. Wake it, charge it or bring it closer.")
        if faults:
            self._link.fault(" ".join(faults))
        else:
            self._link.working()

    def _advertised(self, device: BLEDevice, advert: AdvertisementData) -> None:
        die = protocol.advertised(
            advert.local_name, advert.service_uuids, advert.manufacturer_data, advert.service_data
        )
        if die is None or die.id in self._connections:
            return
        is_paired, heard = die.id in self._pairings.paired, self._pairings.heard
        if is_paired or die.id in heard or len(heard) < MOST_HEARD:
            self._pairings.heard = {**heard, die.id: die}
        if is_paired:
            self._connections[die.id] = asyncio.create_task(self._keep(device, die))

    async def _keep(self, device: BLEDevice, die: Pixel) -> None:
        """Listen to one die until it is lost or unpaired. Its next advertisement starts afresh."""
        try:
            async with AsyncExitStack() as stack:
                async with self._connecting:
                    client = BleakClient(device, timeout=CONNECTING_SECONDS)
                    await stack.enter_async_context(client)
                await client.start_notify(die.gatt.notify, lambda _, sent: self._heard(die, sent))
                self._pairings.connected |= {die.id}
                await self._poll_battery(client, die)
        except (BleakError, OSError, EOFError) as error:
            log.info("%s: %r", die.name, error)
        finally:
            self._pairings.connected -= {die.id}
            self._link.post(lambda _: self._answers.lost(die))
            del self._connections[die.id]

    async def _poll_battery(self, client: BleakClient, die: Pixel) -> None:
        due = 0.0
        while client.is_connected and die.id in self._pairings.paired:
            if time.monotonic() >= due:
                due = time.monotonic() + BATTERY_SECONDS
                request = bytes([protocol.ASK_BATTERY])
                await client.write_gatt_char(die.gatt.write, request, response=True)
            await asyncio.sleep(TICK)

    def _heard(self, die: Pixel, message: bytearray) -> None:
        paired = self._pairings.paired.get(die.id)
        match list(message):
            case [protocol.ROLL_STATE, motion, index, *_] if paired:
                self._link.post(lambda _: self._answers.moved(die, paired.owner, motion, index))
            case [protocol.BATTERY, level, state, *_]:
                latest = replace(die, battery=level, charging=state in protocol.BATTERY_CHARGING)
                self._pairings.heard = {**self._pairings.heard, die.id: latest}
