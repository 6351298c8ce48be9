"""A frame is one line between the station and the Pico: `@word,word,...*CHECKSUM`.

Frames are printable, because byte 3 would stop the board's program. They hold no spaces, so that
no piece of a broken one can pass for a plain line.
"""

from binascii import crc32

PROTOCOL = 1
"""Raised whenever a station and a board of different ages would misunderstand each other."""


def checksum(text: str) -> str:
    return f"{crc32(text.encode()):08x}"


def frame(*words: object) -> str:
    body = ",".join([str(word) for word in words])
    return f"@{body}*{checksum(body)}"


def unframe(line: str) -> list[str] | None:
    """A frame's words, or None for anything else. Junk before the frame does no harm."""
    start = line.rfind("@")
    body = line[start + 1 : -9]
    if start < 0 or line[-9:] != "*" + checksum(body):
        return None
    return body.split(",")
