"""Each target takes any bytes. It may refuse them in its own way, and must raise nothing else.

It must also be done with them within `MOST_SECONDS` of processor.
"""

import io
import json
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import ZipFile

from rules import BadInput, Choice, Count, Dice, Draw, Number, Pool, YesNo
from rules.die_kinds import FATE, PERCENTILE
from rules.errors import TooLarge
from rules.faces import Handful, MixedThrow
from rules.formula.odds import chances_of_totals
from rules.formula.parsing import parse
from rules.formula.throwing import rounds
from rules.library import GameLibrary
from rules.questions import Question
from station.app.config import load_config
from station.devices.serial_port.events import PicoEvent, PicoEvents
from station.devices.serial_port.plain import plain_input
from station.firmware.frames import frame, unframe
from station.play import restoring
from station.play.clerk import Clerk
from station.play.pin import PinGuard
from station.reports import export
from station.reports.fairness import FairnessReport
from station.rosters.fields import SheetFields
from station.rosters.merging import plan
from station.rosters.reading import read_roster
from station.runtime.controller import Controller
from station.sharing import messages
from station.store.backup import backup_chunks
from station.store.checking import as_row, checked
from station.store.journal import Journal
from station.store.records import Abandoned, Ended
from station.store.schema import FILE_NAME
from station.view.public_view import closed_roll_view
from station.web.log import log_page
from tools.workbooks import SAMPLES, parts_of, with_part

MOST_SECONDS = 1.0
SHEET = "xl/worksheets/sheet1.xml"
REPOSITORY = Path(__file__).parents[2]
LIBRARY = GameLibrary()
QUESTIONS: tuple[Question[Any], ...] = (
    Dice(2),
    Dice(1, 10),
    Count(3),
    MixedThrow([Handful(1, PERCENTILE), Handful(1, FATE)]),
    Pool(2, 1),
    Pool(0, 2),
    Draw(3, 2, 8),
    Number("many", "How many?", -3, 12),
    YesNo("push", "Push?"),
    Choice("order", "Which?", {"fire": "Fire", "hold-fire": "Hold fire"}),
)


class Target(NamedTuple):
    parse: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]

    def run(self, data: bytes) -> None:
        began = _processor_seconds()
        self.parse(data)
        assert (took := _processor_seconds() - began) <= MOST_SECONDS, f"{took:.1f} s of processor"


def _processor_seconds() -> float:
    """Its own, and those of the processes that it has waited for."""
    return sum(os.times()[:4])


def answer(data: bytes) -> None:
    """Whatever is accepted has one spelling, and a reading that the odds allow for."""
    for question in QUESTIONS:
        try:
            tidy = question.normalise(data.decode(errors="replace"))
        except BadInput:
            continue
        assert question.normalise(tidy) == tidy
        reading = question.read(tidy)
        if question.describe().kind in ("dice", "beads"):
            assert reading in dict(question.chances({}).weights)


def formula(data: bytes) -> None:
    """Whatever is accepted can be played to a total that the parser and the odds allow for."""
    try:
        parsed = parse(data.decode(errors="replace"))
    except BadInput:
        return
    assert parse(parsed.text) == parsed

    def lowest(throw: MixedThrow) -> list[tuple[int, ...]]:
        return [(min({*h.die.faces} - {*h.refused}),) * h.size for h in throw.handfuls]

    *_, working = rounds(parsed, lowest)
    assert working.total in parsed.tree.totals
    with suppress(TooLarge):
        totals = dict(chances_of_totals(parsed, seconds=0.02).weights)
        assert working.total in totals
        assert all(total in parsed.tree.totals for total in totals)


def serial(data: bytes) -> None:
    """The line as it came, and again with a true checksum, which no fuzzer would hit on."""
    line, (controller, events) = data.decode(errors="replace"), _controller_with_a_pico()
    if work := plain_input(line):
        work(controller)
    for words in (unframe(line), unframe(frame(line))):
        try:
            event = PicoEvent.from_words(words or ())
        except ValueError:
            continue
        events.take(event)
    controller.view()


def shared(data: bytes) -> None:
    """Whatever passes the checks can be stored, folded, shown, exported and started from."""
    try:
        message = messages.unpacked(zlib.compress(data, 0), "e")
        records = [checked(row) for row in getattr(message, "rows", ())]
    except (messages.Ignored, ValueError):
        return
    if not records:
        return
    for controller in _blank_controller():
        controller.clerk.accept(records)
        controller.view()
        for entry in log_page(controller.clerk, ""):
            entry.model_dump_json()
        list(export.csv_lines(controller.clerk.journal, LIBRARY))
        FairnessReport().report(controller.clerk.journal)
        for record in records:
            if isinstance(record.body, Ended | Abandoned):
                closed_roll_view(record.body)


def backup(data: bytes) -> None:
    """The bytes are a ZIP, or else its journal, since a garbled ZIP fails its checksum."""
    file = io.BytesIO(data)
    if not data.startswith(b"PK"):
        with ZipFile(file := io.BytesIO(), "w") as zip:
            zip.writestr(FILE_NAME, data)
    for controller in _blank_controller():
        journal = controller.clerk.journal
        with suppress(BadInput):
            restoring.restore(
                file, journal.path.parent, restoring.StoppedStation(journal), code=False
            )
            Controller(Clerk(journal, LIBRARY, samples=True), controller.pin_guard).view()
            list(export.csv_lines(journal, LIBRARY))


def roster(data: bytes) -> None:
    sheets = LIBRARY.starting_sheets(samples=False)
    known = SheetFields(LIBRARY, sheets)
    with suppress(BadInput):
        json.dumps(plan(read_roster(data, known), known, sheets, sheets).effects)


def xlsx(data: bytes) -> None:
    """The bytes are a sheet's XML, since a garbled ZIP fails its checksum and goes no further."""
    roster(with_part("strict.xlsx", SHEET, data))


def game(data: bytes) -> None:
    """As a change to a shipped game, as typed result tables, and as one from Foundry VTT."""
    for name in ("beads.yaml", "tables.yaml", "export.json"):
        for file in _saved(name, data):
            with suppress(BadInput):
                library = GameLibrary(file.parent)
                for own in library.own_names:
                    library.game(own)
                if library.own_names:
                    library.starting_sheets(samples=True)


def configuration(data: bytes) -> None:
    for file in _saved("station.yaml", data):
        with suppress(BadInput):
            load_config(file)


def _saved(name: str, data: bytes) -> Iterator[Path]:
    with TemporaryDirectory(dir="/dev/shm") as folder:
        Path(folder, name).write_bytes(data)
        yield Path(folder, name)


def _blank_controller() -> Iterator[Controller]:
    """In memory, where a flush is free."""
    with TemporaryDirectory(dir="/dev/shm") as folder, closing(Journal(Path(folder), "a")) as kept:
        yield Controller(Clerk(kept, LIBRARY, samples=True), PinGuard("1", lambda: 0))


_KEPT_OPEN = _blank_controller()


@cache
def _controller_with_a_pico() -> tuple[Controller, PicoEvents]:
    controller = next(_KEPT_OPEN)
    return controller, PicoEvents(controller, chute=True)


def _messages() -> list[bytes]:
    for controller in _blank_controller():
        clerk = controller.clerk
        clerk.begin("beads.work", {"lead": "Otto Lind", "job": "Patch the hull"}, referee=True)
        for name, given, text in (
            ("beads.test", {"skill": 2}, "red navy"),
            ("stress.roll", {"base": 1, "stress": 1, "pushes": 0}, "6 | 2"),
        ):
            clerk.begin(name, given, referee=True)
            controller.answer(text, "keys")
        clerk.undo(clerk.closings[False].record.id)
        rows = map(as_row, clerk.journal.records())
        packets = [messages.packed(messages.Fresh(rows=[row]), "e") for row in rows]
    return [zlib.decompress(packet) for packet in packets]


def _backups() -> list[bytes]:
    for controller in _blank_controller():
        rows = (json.loads(message)["rows"][0] for message in _messages())
        controller.clerk.accept(map(checked, rows))
        made = b"".join(backup_chunks(controller.clerk.journal.path.parent))
    return [made, ZipFile(io.BytesIO(made)).read(FILE_NAME)]


def _rosters() -> list[bytes]:
    system = {"attributes": {"str": {"value": 3}}, "header": {"stress": {"value": 1}}}
    actor = json.dumps({"name": "Ida", "type": "character", "system": system})
    return [actor.encode(), *(path.read_bytes() for path in sorted(SAMPLES.glob("*.csv")))]


def _games() -> list[bytes]:
    tables = SAMPLES / "tables-overlap/Locker.json", SAMPLES / "tables-percentile/tables.yaml"
    files = *tables, REPOSITORY / "rules/games/examples/caper.yaml"
    return [b"bag: &a {red: 3, navy: 7}\ntitle: *a", *(path.read_bytes() for path in files)]


def _configurations() -> list[bytes]:
    return [path.read_bytes() for path in sorted(REPOSITORY.glob("hardware/builds/*/station.yaml"))]


TARGETS = {
    "answer": Target(
        answer, lambda: [b"3 5", b"6 2 | 1", b"navy, RED navy", b"counts 1 0 1", b"no"]
    ),
    "formula": Target(
        formula, lambda: [b"4d6dl1+2", b"-(2+1)d10!cs>=8", b"d%/(d4ro1*2)", b"4dFrr<=-1k2"]
    ),
    "serial": Target(
        serial,
        lambda: [
            *(b"key 1", b"answer 3 5", b"badge 0042"),
            *(b"b,1,0,..,key,1", b"b,2,0,..,badge,0042", b"b,3,0,..,bead,900,500,200,100"),
        ],
    ),
    "shared": Target(shared, _messages),
    "backup": Target(backup, _backups),
    "roster": Target(roster, _rosters),
    "xlsx": Target(xlsx, lambda: [parts_of("two-row-headings.xlsx")[SHEET]]),
    "game": Target(game, _games),
    "configuration": Target(configuration, _configurations),
}
