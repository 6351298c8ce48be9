"""Downloading results and backups, and restoring a backup, without holding up the keys."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Literal

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from rules.effects import slug
from station.app.station import Station
from station.play import restoring
from station.play.timers import SERVED
from station.reports import export
from station.runtime.controller import Controller
from station.runtime.loop import Loop
from station.slow import Slow
from station.store.backup import backup_chunks
from station.store.queries import JournalReader
from station.store.records import AnyRecord
from station.store.salvage import noticing_damage
from station.web.access import RefereeOnly, TheStation

LINES_AT_ONCE = 200
MEDIA_TYPES = {"csv": "text/csv", "jsonl": "application/x-ndjson", "zip": "application/zip"}

router = APIRouter(prefix="/api/afterwards", dependencies=[RefereeOnly])


@dataclass(frozen=True)
class RestoredJson:
    message: str


@dataclass(frozen=True)
class RunningStation:
    """Where a restore puts its records. It is called from a thread beside the loop."""

    loop: Loop

    def add_records(self, records: Sequence[AnyRecord]) -> int:
        def work(controller: Controller) -> Slow[int]:
            clerk = controller.clerk
            before = clerk.journal.last_position()
            clerk.accept(records, in_strides=True)
            added = clerk.journal.last_position() - before
            while not clerk.refold():
                yield
            return added

        return self.loop.post_slow(work).result()

    def add_notes(self, notes: Mapping[str, Any]) -> None:
        def work(controller: Controller) -> None:
            clerk = controller.clerk
            clerk.journal.commit(notes=restoring.merged_notes(clerk.journal, notes))
            clerk.timers.take_up(notes.get(SERVED, {}))

        self.loop.post(work).result()


@router.get("/results.{suffix}")
def results(station: TheStation, suffix: Literal["csv", "jsonl"]) -> StreamingResponse:
    library = station.loop.post(lambda controller: controller.clerk.library).result()

    def chunks() -> Iterator[bytes]:
        with closing(JournalReader(station.data)) as journal:
            is_csv = suffix == "csv"
            lines = export.csv_lines(journal, library) if is_csv else export.json_lines(journal)
            while chunk := "".join(islice(lines, LINES_AT_ONCE)):
                yield chunk.encode()

    return _download(station, "results", suffix, chunks())


@router.get("/backup.zip")
def download_backup(station: TheStation, photos: bool = False) -> StreamingResponse:
    return _download(station, "backup", "zip", backup_chunks(station.data, photos=photos))


@router.post("/restore")
async def restore(station: TheStation, request: Request, archive: bool = False) -> RestoredJson:
    """A backup of a later run is refused with 409, unless it may `archive` the run in play."""
    file, into = io.BytesIO(await request.body()), RunningStation(station.loop)
    restored = await run_in_threadpool(
        restoring.restore, file, station.data, into, code=False, archive=archive
    )
    return RestoredJson(str(restored))


def _download(
    station: Station, name: str, suffix: str, chunks: Iterator[bytes]
) -> StreamingResponse:
    """It is sent as it is made, so it needs no room on the card.

    A failure in the first chunk is an error reply. A later one breaks the download off, so a
    browser never keeps a short file.
    """
    with noticing_damage(station.data):
        first = next(chunks, b"")
    prefix = slug(station.config.name).encode("ascii", "ignore").decode() or "station"
    headers = {"Content-Disposition": f'attachment; filename="{prefix}-{name}.{suffix}"'}
    return StreamingResponse(chain([first], chunks), 200, headers, MEDIA_TYPES[suffix])
