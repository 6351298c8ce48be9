"""An SSD1680 or SSD1683 e-ink controller that turns SPI bytes back into ink.

It is stricter than the chip: whatever the chip would ignore or garble is noted in `complaints`.
Both memories are scrambled by a sleep, and a partial refresh moves only the pixels in which they
differ, so a driver that sends the wrong old frame leaves wrong ink.
"""

import random

from PIL import Image

PANELS = {"4.2-v2": (400, 300, 300), "2.13-v4": (122, 250, 296)}
"""Width, height, and the gate lines that the chip drives until it is told otherwise."""
DATA_BYTES = {
    0x01: 3, 0x10: 1, 0x11: 1, 0x12: 0, 0x18: 1, 0x20: 0, 0x21: 2,
    0x22: 1, 0x3C: 1, 0x44: 2, 0x45: 4, 0x4E: 1, 0x4F: 2,
}  # fmt: skip
NEW, OLD = 0x24, 0x26
RESET_LOOKS, REFRESH_LOOKS = 1, 2
"""Work is timed in looks at BUSY rather than seconds, so a driver that does not look is caught."""


class Epaper:
    def __init__(self, panel: str) -> None:
        self.width, self.height, self._gates_at_reset = PANELS[panel]
        self._stride = -(-self.width // 8)
        self._noise = random.Random(0)
        self.ink: bytes | bytearray = self._scrambled()
        self.refreshes: list[str] = []
        self.complaints: list[str] = []
        self.commands: list[tuple[int, bytearray]] = []
        """Every command heard, with its data."""
        self.jammed = False
        """BUSY stays high."""
        self.deaf = False
        """Nothing arrives over SPI."""
        self.powered = self._in_reset = False
        self._command: int | None = None
        self._registers: dict[int, bytes] = {}
        self.power(True)

    def picture(self) -> Image.Image:
        """What a person sees, with the small panel lying on its side."""
        image = Image.frombytes("1", (self.width, self.height), bytes(self.ink))
        return image.transpose(Image.Transpose.ROTATE_270) if self.width < self.height else image

    def power(self, on: bool) -> None:
        if on and not self.powered:
            self._working = 0
            self._sleep()
        self.powered = on

    def reset_pin(self, high: bool) -> None:
        if high and self._in_reset and self.powered:
            self.asleep = False
            self._reset_registers()
        self._in_reset = not high

    def busy_pin(self) -> bool:
        if self.jammed or self.asleep or not self.powered:
            return True
        self._working, busy = max(0, self._working - 1), self._working > 0
        return busy

    def receive(self, data: bytes, *, is_command: bool) -> None:
        if self.deaf:
            return
        if not self.powered or self.asleep or self._in_reset or self._working:
            self.complaints.append(f"sent {bytes(data[:4]).hex()} while off, asleep or busy")
        elif is_command:
            for byte in data:
                self._begin(byte)
        elif self._command in (NEW, OLD):
            self.commands[-1][1].extend(data)
            self._store(self._memory[self._command], data)
        elif self._command is None or len(data) > self._bytes_wanted():
            self.complaints.append(f"stray data {bytes(data[:4]).hex()}")
        else:
            self.commands[-1][1].extend(data)
            self._act_if_whole()

    def _begin(self, command: int) -> None:
        if self._command in DATA_BYTES:
            self.complaints.append(f"command {self._command:02x} was cut short")
        if command not in (*DATA_BYTES, NEW, OLD):
            self.complaints.append(f"unknown command {command:02x}")
        self._command = command
        self.commands.append((command, bytearray()))
        if command in DATA_BYTES:
            self._act_if_whole()

    def _bytes_wanted(self) -> int:
        return DATA_BYTES.get(self._command or 0, 0) - len(self.commands[-1][1])

    def _act_if_whole(self) -> None:
        if self._bytes_wanted():
            return
        (command, data), self._command = self.commands[-1], None
        self._registers[command] = bytes(data)
        if command == 0x10:
            self._sleep()
        elif command == 0x12:
            self._reset_registers()
        elif command == 0x20:
            self._refresh()
        elif command == 0x4E:
            self._x = data[0]
        elif command == 0x4F:
            self._y = int.from_bytes(data, "little")

    def _store(self, memory: bytearray, data: bytes) -> None:
        registers = self._registers
        if registers.get(0x11) != b"\x03" or not {0x44, 0x45, 0x4E, 0x4F} <= registers.keys():
            return self.complaints.append("memory written before its window was set")
        left, right = registers[0x44]
        top, bottom = (int.from_bytes(registers[0x45][i : i + 2], "little") for i in (0, 2))
        if right >= self._stride or bottom >= self.height:
            return self.complaints.append("the window is off the panel")
        for byte in data:
            memory[self._y * self._stride + self._x] = byte
            self._x += 1
            if self._x > right:
                self._x, self._y = left, top if self._y == bottom else self._y + 1
        return None

    def _refresh(self) -> None:
        registers, new, old = self._registers, self._memory[NEW], self._memory[OLD]
        gates = registers.get(0x01)
        if (gates[0] + 256 * gates[1] + 1 if gates else self._gates_at_reset) != self.height:
            self.complaints.append("the wrong number of gate lines")
        if registers.get(0x22) == b"\xf7":
            self.ink = bytes(new)
            self.refreshes.append("full")
        elif registers.get(0x22) == b"\xff":
            if registers.get(0x21, b"\0")[0] or registers.get(0x3C) != b"\x80":
                self.complaints.append("a partial refresh with a full one's memory use or border")
            moved = [n ^ o for n, o in zip(new, old, strict=True)]
            self.ink = bytes(i & ~m | n & m for i, n, m in zip(self.ink, new, moved, strict=True))
            self.refreshes.append("partial")
        else:
            self.complaints.append("activated with no known sequence")
        self._working = REFRESH_LOOKS

    def _reset_registers(self) -> None:
        self._registers, self._command, self._working = {}, None, RESET_LOOKS

    def _sleep(self) -> None:
        self.asleep = True
        self._memory = {NEW: self._scrambled(), OLD: self._scrambled()}

    def _scrambled(self) -> bytearray:
        return bytearray(self._noise.randbytes(self._stride * self.height))
