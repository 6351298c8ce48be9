"""The code that lets another box copy this one: an address, a secret and a check, in 20 letters."""

import secrets
import zlib
from dataclasses import dataclass
from ipaddress import IPv4Address
from typing import Self

from rules.errors import BadInput
from station.play.invitation import Invitation

LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LOOKALIKES = str.maketrans("OIL", "011")
LENGTH = 20
SECRET_BITS, CHECK_BITS = 40, 12
GOOD_FOR_SECONDS = 1800


@dataclass(frozen=True)
class JoinCode:
    host: IPv4Address
    port: int
    secret: int

    @classmethod
    def read(cls, typed: str) -> Self:
        """The check keeps a slip of the finger from calling on some other address."""
        letters = "".join(filter(str.isalnum, typed)).upper().translate(LOOKALIKES)
        if len(letters) != LENGTH or not set(letters) <= set(LETTERS):
            raise BadInput(f"A code has {LENGTH} letters and digits. Look at it again.")
        number = sum(LETTERS.index(each) << 5 * place for place, each in enumerate(letters))
        address, secret = divmod(number >> CHECK_BITS, 1 << SECRET_BITS)
        code = cls(IPv4Address(address >> 16), address & 0xFFFF, secret)
        if str(code).replace("-", "") != letters:
            raise BadInput("That code has a slip in it. Look at it again.")
        return code

    def __str__(self) -> str:
        number = (int(self.host) << 16 | self.port) << SECRET_BITS | self.secret
        number = number << CHECK_BITS | zlib.crc32(number.to_bytes(11)) % (1 << CHECK_BITS)
        letters = "".join(LETTERS[number >> 5 * place & 31] for place in range(LENGTH))
        return "-".join(letters[start : start + 4] for start in range(0, LENGTH, 4))


class JoinInvitation(Invitation[JoinCode]):
    """The code that this station has given out. Any number of boxes may use it until it ends."""

    def __init__(self) -> None:
        super().__init__(GOOD_FOR_SECONDS)

    def open_at(self, host: IPv4Address, port: int) -> None:
        secret = self.code.secret if self.code else secrets.randbits(SECRET_BITS)
        self.open(JoinCode(host, port, secret))
