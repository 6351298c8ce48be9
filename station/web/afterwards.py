"""Downloads, restoring and the fairness report. All read the journal beside the loop, not in it."""

import io
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Any, Literal

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from rules.effects import slug
from station.app.station import Station
from station.errors import NotStored
from station.reports import export
from station.reports.fairness import FairnessReport
from station.runtime.controller import Controller
from station.store import backup
from station.store.queries import JournalReader
from station.store.records import AnyRecord
from station.web.access import RefereeOnly, TheStation

CHUNK = 1 << 16
FORMATS = {
    "csv": (export.write_csv, "text/csv"),
    "jsonl": (export.write_json_lines, "application/x-ndjson"),
}

router = APIRouter(prefix="/api/afterwards", dependencies=[RefereeOnly])


class Reporter:
    """One station's ledger, which only one request may bring up to date at a time."""

    def __init__(self, station: Station) -> None:
        self._data, self._ledger, self._lock = station.data, FairnessReport(), threading.Lock()

    def report(self) -> list[dict[str, Any]]:
        with self._lock, closing(JournalReader(self._data)) as journal:
            return [asdict(finding) for finding in self._ledger.report(journal)]


@router.get("/fairness")
def fairness(request: Request) -> dict[str, Any]:
    return {"sets": request.app.state.fairness.report()}


@router.get("/results.{suffix}")
def results(station: TheStation, suffix: Literal["csv", "jsonl"]) -> StreamingResponse:
    write_text, media_type = FORMATS[suffix]

    def write(file: IO[bytes]) -> None:
        text = io.TextIOWrapper(file, "utf-8", newline="")
        with closing(JournalReader(station.data)) as journal:
            write_text(journal, text)
        text.detach()

    return _download(station, f"results.{suffix}", media_type, write)


@router.get("/backup.zip")
def download_backup(station: TheStation, photos: bool = False) -> StreamingResponse:
    write = partial(backup.back_up, station.data, photos=photos)
    return _download(station, "backup.zip", "application/zip", write)


@router.post("/restore")
async def restore(station: TheStation, request: Request) -> dict[str, str]:
    def store(records: Sequence[AnyRecord], notes: Mapping[str, Any]) -> int:
        def work(controller: Controller) -> int:
            return backup.storing_in(controller.clerk.journal, controller.clerk.accept)(
                records, notes
            )

        added = station.loop.post(work).result()
        while not station.loop.post(lambda controller: controller.clerk.refold()).result():
            pass
        return added

    file = io.BytesIO(await request.body())
    restored = await run_in_threadpool(backup.restore, file, station.data, store, code=False)
    return {"message": str(restored)}


def _download(
    station: Station, name: str, media_type: str, write: Callable[[IO[bytes]], None]
) -> StreamingResponse:
    """Made whole on disk first, so that a failure is an error and not a short file."""
    try:
        file = TemporaryFile(dir=station.data)  # noqa: SIM115 - `chunks` closes it
        write(file)
    except OSError as error:
        raise NotStored(f"Cannot make {name}: {error.strerror}.") from error

    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(partial(file.read, CHUNK), b"")

    prefix = slug(station.config.name).encode("ascii", "ignore").decode() or "station"
    headers = {"Content-Disposition": f'attachment; filename="{prefix}-{name}"'}
    return StreamingResponse(chunks(), media_type=media_type, headers=headers)
