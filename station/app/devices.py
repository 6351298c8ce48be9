"""From a configuration to its devices. A device's code is imported only when it starts."""

import inspect
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name

from rules.yamlfile import Settings
from station.runtime.link import Device, Link

_importing = threading.Lock()


@dataclass(frozen=True)
class RunBy:
    """Marks a section of the configuration as a device, and names its `module:function`.

    The function is given its `Link` and that section. Each further parameter is given the section
    of the same name, as in `run(link, settings, gpio)`.
    """

    function: str


def configured_devices(config: Settings) -> list[Device]:
    """A device for each section that is present and has a `RunBy`, in the order of the fields."""
    return [
        Device(section, partial(_run, mark.function, config, section))
        for section, field in type(config).model_fields.items()
        for mark in field.metadata
        if isinstance(mark, RunBy) and getattr(config, section) is not None
    ]


def _run(function: str, config: Settings, section: str, link: Link) -> None:
    run = _imported(function, link)
    others = list(inspect.signature(run).parameters)[2:]
    run(link, *(getattr(config, name) for name in (section, *others)))


def _imported(function: str, link: Link) -> Callable[..., None]:
    # One import at a time, since threads that import the same packages can find them half made.
    while not _importing.acquire(timeout=1):
        link.running()
    try:
        run: Callable[..., None] = resolve_name(function)
        return run
    finally:
        _importing.release()
