"""Workbooks and archives that no spreadsheet would write, for the benchmarks and the fuzzer."""

import io
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

SAMPLES = Path(__file__).parents[1] / "tests" / "rosters" / "files"


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    with ZipFile(saved := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def parts_of(sample: str) -> dict[str, bytes]:
    with ZipFile(SAMPLES / sample) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_part(sample: str, name: str, content: str | bytes) -> bytes:
    """One of the sample workbooks, with one file inside it replaced."""
    return zipped({**parts_of(sample), name: content})
