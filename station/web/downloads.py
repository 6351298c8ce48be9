"""Downloading results and backups, and restoring a backup, without holding up the keys."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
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


@dataclass(frozen=True)
class RestoredJson:
    message: str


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
async def restore(station: TheStation, request: Request) -> RestoredJson:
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
    return RestoredJson(str(restored))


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
