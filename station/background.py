"""Doing work away from the station's loop: in a thread, or in a process of its own."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def in_thread(name: str, work: Callable[[], T]) -> Future[T]:
    """Unlike an executor's thread, this one does not keep the station from stopping."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name=name, daemon=True).start()
    return future


def in_process(module: str, given: bytes, seconds: float, *, quiet: bool = False) -> bytes:
    """Run a module's `main`, with `given` as its standard input, and return its standard output.

    Raises `SubprocessError` if it fails or takes too long. `quiet` drops what it logs.
    """
    packages = [str(Path(__file__).parents[1]), *filter(None, [os.environ.get("PYTHONPATH")])]
    return subprocess.run(
        [sys.executable, "-P", "-c", f"from {module} import main; main()"],
        input=given,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if quiet else None,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(packages)},
        timeout=seconds,
        check=True,
    ).stdout
