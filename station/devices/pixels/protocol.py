"""What a Pixels die says over Bluetooth, on old firmware and new. There is no I/O here."""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum


@dataclass(frozen=True)
class Gatt:
    """The ids that one generation of firmware uses."""

    company: int
    service: str
    notify: str
    write: str


_NEW, _OLD = "a6b9000{}-7a5a-43f2-a962-350c8edc9b5b", "6e40000{}-b5a3-f393-e0a9-e50e24dcca9e"
NEW_GATT = Gatt(0x0D39, _NEW.format(1), _NEW.format(2), _NEW.format(3))
OLD_GATT = Gatt(0xFFFF, _OLD.format(1), _OLD.format(1), _OLD.format(2))
"""Before November 2024."""
DEVICE_INFORMATION = "0000180a-0000-1000-8000-00805f9b34fb"

ROLL_STATE, ASK_BATTERY, BATTERY = 3, 33, 34
"""A message's first byte."""
BATTERY_CHARGING = (2, 3)

KINDS = dict(enumerate(("d4", "d6", "d8", "d10", "d00", "d12", "d20", "d6", "dF"), start=1))
KINDS_BY_LEDS = {4: "d4", 6: "d6", 8: "d8", 10: "d10", 12: "d12", 20: "d20", 21: "d6"}
"""For a die that does not say its kind."""
FACES: dict[str, Mapping[int, int]] = {
    **{f"d{sides}": dict(enumerate(range(1, sides + 1))) for sides in (4, 6, 8, 12, 20)},
    "d10": dict(enumerate((10, *range(1, 10)))),
    "d00": dict(enumerate(range(0, 100, 10))),
}
"""By the index that a die sends. Fudge dice are absent: their makers publish no order of signs."""
EARLY_FACES = {"d4": {0: 1, 3: 2, 2: 3, 5: 4}, "d6": {0: 1, 4: 2, 3: 3, 2: 4, 1: 5, 5: 6}}
EARLY_BUILDS_END = 1_704_150_000
"""In firmware built until this Unix time, the dice with six LEDs number their faces oddly."""


class Motion(IntEnum):
    ROLLED = 1
    """Old firmware sends this at any rest."""
    HANDLED = 2
    ROLLING = 3
    CROOKED = 4
    PUT_DOWN = 5


@dataclass(frozen=True)
class Pixel:
    id: str
    name: str
    kind: str
    faces: Mapping[int, int]
    """Empty for a kind that cannot be read."""
    gatt: Gatt
    battery: int
    """Per cent."""
    charging: bool


def advertised(
    name: str | None,
    services: Sequence[str],
    manufacturer_data: Mapping[int, bytes],
    service_data: Mapping[str, bytes],
) -> Pixel | None:
    """None if this is no die, or the second half of its advertisement has not come yet."""
    gatt = next((each for each in (NEW_GATT, OLD_GATT) if each.service in services), None)
    status = manufacturer_data.get(gatt.company, b"") if gatt else b""
    identity = service_data.get(DEVICE_INFORMATION, b"")
    if gatt is None or len(status) < 5 or len(identity) < 8:
        return None
    leds, design, _, _, battery = status[:5]
    number, built = struct.unpack_from("<II", identity)
    kind = KINDS.get(design >> 4) or KINDS_BY_LEDS.get(leds, "die")
    early = built <= EARLY_BUILDS_END and leds == 6
    faces = (FACES | EARLY_FACES if early else FACES).get(kind, {})
    id = f"{number:08x}"
    return Pixel(id, name or f"Pixel {id}", kind, faces, gatt, battery & 0x7F, battery > 0x7F)
