"""An RC522 reader, used only to learn the serial number of an ISO 14443A card or sticker."""

from machine import SPI, Pin

from firmware import pins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from firmware.part import Part, Task

    Reply = Generator[int, None, bytes]

COMMAND, IRQ, ERROR, FIFO, FIFO_LEVEL, BIT_FRAMING = 0x01, 0x04, 0x06, 0x09, 0x0A, 0x0D
TX_CONTROL, TX_ASK = 0x14, 0x15
IDLE, TRANSCEIVE = 0x00, 0x0C
FLUSH = START_SEND = 0x80
CLEAR_IRQS, RECEIVED = 0x7F, 0x20
BAD_REPLY = 0x1B
"""Overflow, collision, parity and protocol errors."""
FULL_MODULATION, ANTENNA_ON = 0x40, 0x83

WAKE_UP, ASK_NUMBER, SELECT = 0x52, 0x20, 0x70
MORE_TO_COME = 0x04
CASCADE_LEVELS = (0x93, 0x95, 0x97)

REPLY_MS = 5
POLL_MS = 50
GONE_AFTER_POLLS = 10
"""A card that stays on the reader misses every other call, and a shaky hand misses more."""


def crc_a(data: bytes) -> bytes:
    crc = 0x6363
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0x8408 if crc & 1 else crc >> 1
    return bytes([crc & 255, crc >> 8])


class Badges:
    def __init__(self, on_badge: "Callable[[str], None]") -> None:
        self._on_badge = on_badge

    def run(self, part: "Part") -> "Task":
        self._select = Pin(pins.BADGE_CS, Pin.OUT, value=1)
        sck, mosi, miso = Pin(pins.BADGE_SCK), Pin(pins.BADGE_MOSI), Pin(pins.BADGE_MISO)
        self._spi = SPI(pins.BADGE_SPI, baudrate=1_000_000, sck=sck, mosi=mosi, miso=miso)
        reset = Pin(pins.BADGE_RESET, Pin.OUT, value=0)
        yield REPLY_MS
        reset.value(1)
        yield POLL_MS
        self._write(TX_ASK, FULL_MODULATION)
        self._write(TX_CONTROL, ANTENNA_ON)
        present, misses = b"", 0
        # Clones differ in their version numbers, but only a live chip keeps a setting.
        while self._read(TX_ASK) == FULL_MODULATION:
            part.trouble = ""
            yield POLL_MS
            number = yield from self._serial_number()
            misses = 0 if number else misses + 1
            if number and number != present:
                self._on_badge(number.hex().upper())
            if number or misses >= GONE_AFTER_POLLS:
                present = number
        raise OSError

    def _serial_number(self) -> "Reply":
        """Four, seven or ten bytes. None at all unless one card alone answered cleanly."""
        if len((yield from self._ask(bytes([WAKE_UP]), last_bits=7))) != 2:
            return b""
        number = b""
        for level in CASCADE_LEVELS:
            piece = yield from self._ask(bytes([level, ASK_NUMBER]))
            if len(piece) != 5 or piece[0] ^ piece[1] ^ piece[2] ^ piece[3] != piece[4]:
                break
            select = bytes([level, SELECT]) + piece
            answer = yield from self._ask(select + crc_a(select))
            if len(answer) != 3 or answer[1:] != crc_a(answer[:1]):
                break
            if not answer[0] & MORE_TO_COME:
                return number + piece[:4]
            number += piece[1:4]  # The first byte of an unfinished number is padding.
        return b""

    def _ask(self, message: bytes, last_bits: int = 0) -> "Reply":
        self._write(COMMAND, IDLE)
        self._write(IRQ, CLEAR_IRQS)
        self._write(FIFO_LEVEL, FLUSH)
        self._write(FIFO, *message)
        self._write(COMMAND, TRANSCEIVE)
        self._write(BIT_FRAMING, START_SEND | last_bits)
        yield REPLY_MS
        self._write(BIT_FRAMING, 0)
        if not self._read(IRQ) & RECEIVED or self._read(ERROR) & BAD_REPLY:
            return b""
        return bytes(self._read(FIFO) for _ in range(min(self._read(FIFO_LEVEL), 8)))

    def _read(self, register: int) -> int:
        return self._exchange(bytearray([0x80 | register << 1, 0]))[1]

    def _write(self, register: int, *values: int) -> None:
        self._exchange(bytearray([register << 1]) + bytes(values))

    def _exchange(self, data: bytearray) -> bytearray:
        self._select.value(0)
        self._spi.write_readinto(data, data)
        self._select.value(1)
        return data
