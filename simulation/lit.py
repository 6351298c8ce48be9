"""The lit displays' chips, which turn bytes back into light."""

from PIL import Image


class Max7219Chain:
    """The common board of 8x8 blocks in a row, seen with its input on the left."""

    DECODE, INTENSITY, SCAN_LIMIT, AWAKE, LAMP_TEST = 0x9, 0xA, 0xB, 0xC, 0xF

    def __init__(self, modules: int) -> None:
        self.modules = modules
        self.frames: list[Image.Image] = []
        """The picture after each time that the last row was written."""
        self.lose_power()

    @property
    def intensities(self) -> set[int]:
        return {chip[self.INTENSITY] for chip in self._chips}

    def lose_power(self) -> None:
        self._chips = [bytearray(16) for _ in range(self.modules)]

    def receive(self, data: bytes) -> None:
        assert len(data) == 2 * self.modules
        # What is sent first is shifted furthest along the chain.
        for chip, register, value in zip(self._chips[::-1], data[::2], data[1::2], strict=True):
            chip[register] = value
        if data[0] == 8:
            self.frames.append(self.picture())

    def picture(self) -> Image.Image:
        image = Image.new("1", (8 * self.modules, 8))
        for place, chip in enumerate(self._chips):
            if chip[self.AWAKE] and not chip[self.DECODE] and not chip[self.LAMP_TEST]:
                for row in range(chip[self.SCAN_LIMIT] + 1):
                    for bit in range(8):
                        image.putpixel((8 * place + bit, 7 - row), chip[row + 1] >> bit & 1)
        return image


class Ssd1306:
    WITH_ONE_BYTE = (0x20, 0x81, 0x8D, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB)
    WITH_TWO_BYTES = (0x21, 0x22)

    def __init__(self, address: int) -> None:
        self.address = address
        self.lose_power()

    def lose_power(self) -> None:
        self.on = False
        self._registers: dict[int, list[int]] = {}
        self._memory, self._cursor = bytearray(1024), 0

    @property
    def contrast(self) -> int | None:
        return self._registers.get(0x81, [None])[0]

    def receive(self, control: int, data: list[int]) -> None:
        if control == 0x40:
            for byte in data:
                self._memory[self._cursor] = byte
                self._cursor = (self._cursor + 1) % len(self._memory)
            return
        while data:
            command = data[0]
            count = 2 if command in self.WITH_TWO_BYTES else int(command in self.WITH_ONE_BYTE)
            self._registers[command], data = data[1 : count + 1], data[count + 1 :]
            self.on = {0xAE: False, 0xAF: True}.get(command, self.on)
            if command in self.WITH_TWO_BYTES:
                self._cursor = 0

    def picture(self) -> Image.Image:
        image = Image.new("1", (128, 64))
        charge_pump, by_rows = self._registers.get(0x8D) == [0x14], self._registers.get(0x20) == [0]
        if self.on and charge_pump and by_rows:
            memory = self._memory
            image.putdata(
                [memory[y // 8 * 128 + x] >> y % 8 & 1 for y in range(64) for x in range(128)]
            )
        return image
