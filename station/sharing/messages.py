"""What stations say to each other: one JSON object to a message, compressed with zlib.

Each carries the protocol's `version` and its `event`. Anything else is `Ignored`, for a reason
that the event page counts.
"""

import json
import zlib
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter
from pydantic_core import from_json

from station.play.safety_stop import Unsaved
from station.store.checking import StationName, Writer
from station.store.records import Count

VERSION = 1
LARGEST_PACKET = 4_000_000
LARGEST_UNPACKED = 32_000_000
"""Far above a batch, since a whole roster is one record."""

LONGEST_LINE = 500
MOST_STATIONS = 200

Why = Literal["malformed", "oversized", "foreign", "newer", "flood"]
Place = tuple[Count, Writer, Count]
Line = Annotated[str, Field(max_length=LONGEST_LINE)]


class Ignored(Exception):
    def __init__(self, why: Why) -> None:
        self.why = why


class Report(BaseModel, frozen=True):
    """How a station is doing, for the event page."""

    name: StationName
    rules: Line = ""
    paused: bool = False
    rolling: Line = ""
    """The title of the procedure that is open at its table."""
    people: tuple[Line, ...] = ()
    faults: tuple[tuple[Line, Line], ...] = ()
    unshared: Count = 0
    left: dict[str, Count] = {}
    """The seconds to go on each job whose time it counts."""
    fold: Count = 1
    """Its `FOLD_VERSION`. The first release did not say."""
    unsaved_stop: Unsaved = ""
    stations: Annotated[dict[StationName, Count], Field(max_length=MOST_STATIONS)] = {}
    """The event's stations, as `known_stations` counts them."""


class Status(BaseModel):
    """Said to all every few seconds. Its size does not depend on the journal's."""

    kind: Literal["status"] = "status"
    digest: Line
    """Equal on stations that hold the same records."""
    count: Count
    report: Report
    hello: bool = False
    """The sender has just connected, and would like to hear from everyone."""


class Fresh(BaseModel):
    """Records that the sender has just written."""

    kind: Literal["fresh"] = "fresh"
    rows: list[Any]


class Request(BaseModel):
    """'Send me the first records that I lack', or the first `after` a place in the order."""

    kind: Literal["ask"] = "ask"
    number: Count
    edges: dict[Writer, list[Count]]
    after: Place | None


class Batch(BaseModel):
    """Answers the `Request` of that number. With `more`, there are others after that place."""

    kind: Literal["batch"] = "batch"
    number: Count
    rows: list[Any]
    more: Place | None


Message = Status | Fresh | Request | Batch
_MESSAGE = TypeAdapter[Message](Annotated[Message, Field(discriminator="kind")])


def packed(message: Message, event: str) -> bytes:
    whole = {"version": VERSION, "event": event, **dict(message)}
    return zlib.compress(json.dumps(whole, separators=(",", ":"), default=dict).encode(), 1)


def unpacked(packet: bytes, event: str) -> Message:
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(packet, LARGEST_UNPACKED)
        if unpacker.unconsumed_tail:
            raise Ignored("oversized")
        whole = from_json(text)
        json.dumps(whole, allow_nan=False)  # Even 1e999 parses, and no page could then be sent.
        if not isinstance(whole, dict) or type(whole.get("version")) is not int:
            raise Ignored("malformed")
        if whole["version"] != VERSION:
            raise Ignored("newer" if whole["version"] > VERSION else "malformed")
        if whole.get("event") != event:
            raise Ignored("foreign")
        return _MESSAGE.validate_python(whole)
    except (zlib.error, ValueError) as error:
        raise Ignored("malformed") from error
