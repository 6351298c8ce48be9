"""Pixels dice in the air, behind a back end for the real bleak.

The ids and byte layouts are written out here, and not imported, so that they check the product's.
"""

import asyncio
import struct

from bleak.backends.characteristic import BleakGATTCharacteristic
from bleak.backends.client import BaseBleakClient
from bleak.backends.scanner import AdvertisementData, BaseBleakScanner
from bleak.backends.service import BleakGATTService, BleakGATTServiceCollection
from bleak.exc import BleakError

NEW = 0x0D39, *(f"a6b9000{n}-7a5a-43f2-a962-350c8edc9b5b" for n in (1, 2, 3))
OLD = 0xFFFF, *(f"6e40000{n}-b5a3-f393-e0a9-e50e24dcca9e" for n in (1, 1, 2))
TYPES_AND_LEDS = {
    "d4": (1, 6),
    "d6": (2, 6),
    "d10": (4, 10),
    "d00": (5, 10),
    "d20": (7, 20),
    "pipped": (8, 21),
    "fudge": (9, 6),
    "untyped d20": (0, 20),
}
NOVEMBER_2023, MAY_2024, DECEMBER_2024 = 1_700_200_000, 1_716_400_000, 1_733_100_000
ROLLED, HANDLED, ROLLING, CROOKED, PUT_DOWN = range(1, 6)


class FakeDie:
    def __init__(self, number, kind, built):
        self.id, self.name, self.battery, self.awake = f"{number:08x}", f"Die {number}", 80, True
        self.company, self.service, self.notify, self.write = NEW if built > MAY_2024 else OLD
        self._identity, self._kind = struct.pack("<II", number, built), kind
        self.listener = None

    def advertisement(self):
        type, leds = TYPES_AND_LEDS[self._kind]
        status = {self.company: bytes([leds, type << 4 | 1, 1, 0, self.battery])}
        identity = {"0000180a-0000-1000-8000-00805f9b34fb": self._identity}
        return AdvertisementData(self.name, status, identity, [self.service], None, -50, ())

    def send(self, *message):
        """Returns once the station's device has been handed the message."""
        loop, callback = self.listener

        async def deliver():
            callback(bytearray(message))

        asyncio.run_coroutine_threadsafe(deliver(), loop).result()

    def move(self, *motions, index=0):
        for motion in motions:
            self.send(3, motion, index)

    def throw(self, index):
        self.move(HANDLED, ROLLING, ROLLING, ROLLED, index=index)


class FakeBluetooth:
    def __init__(self, monkeypatch):
        self.dice, self.on, self.scanning = {}, True, False
        scanner, client = (type(c.__name__, (c,), {"air": self}) for c in (Scanner, Client))
        monkeypatch.setattr("bleak.get_platform_scanner_backend_type", lambda: (scanner, "fake"))
        monkeypatch.setattr("bleak.get_platform_client_backend_type", lambda: (client, "fake"))

    def add(self, kind, built=DECEMBER_2024):
        die = FakeDie(len(self.dice) + 1, kind, built)
        self.dice = {**self.dice, die.id: die}
        return die


class Scanner(BaseBleakScanner):
    def __init__(self, callback, service_uuids, mode, **_):
        assert mode == "active"  # A die's id is only in its scan response.
        super().__init__(callback, service_uuids)

    async def start(self):
        if not self.air.on:
            raise BleakError("No powered Bluetooth adapters found.")
        self.air.scanning, self._task = True, asyncio.create_task(self._scan())

    async def stop(self):
        self.air.scanning = False
        self._task.cancel()

    async def _scan(self):
        while await asyncio.sleep(0.01, True):
            for die in self.air.dice.values():
                whole = die.advertisement()
                if die.awake and not die.listener and self.is_allowed_uuid(whole.service_uuids):
                    for advert in (whole._replace(service_data={}), whole):
                        device = self.create_or_update_device(die.id, die.id, die.name, {}, advert)
                        self.call_detection_callbacks(device, advert)


class Client(BaseBleakClient):
    mtu_size = 23
    pair = unpair = stop_notify = None
    read_gatt_char = read_gatt_descriptor = write_gatt_descriptor = None

    @property
    def is_connected(self):
        return self._die.awake

    async def connect(self, pair, **_):
        die = self._die = self.air.dice[self.address]
        self.services, service = BleakGATTServiceCollection(), BleakGATTService({}, 1, die.service)
        self.services.add_service(service)
        for handle, uuid, use in (2, die.notify, "notify"), (3, die.write, "write"):
            characteristic = BleakGATTCharacteristic({}, handle, uuid, [use], lambda: 20, service)
            self.services.add_characteristic(characteristic)

    async def disconnect(self):
        self._die.listener = None

    async def start_notify(self, characteristic, callback, **_):
        assert characteristic.uuid == self._die.notify
        self._die.listener = asyncio.get_running_loop(), callback

    async def write_gatt_char(self, characteristic, data, response):
        assert (characteristic.uuid, data) == (self._die.write, bytes([33]))
        self._die.listener[1](bytearray([34, self._die.battery, 0]))
