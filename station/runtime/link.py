"""How a device is run and watched.

A device is a function of a `Link`: it opens its hardware, loops while `link.running()`, and closes
it again. If it raises, the fault is shown and it is started afresh. If it stops calling its link,
it is shown as hung. Either way the other devices, and play, go on.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from rules.errors import BadInput
from station.errors import ShuttingDown
from station.runtime.controller import Controller
from station.runtime.loop import Loop
from station.runtime.selftest import self_test_item
from station.runtime.services import Services
from station.view.model import View

RETRY_SECONDS = 1.0
HUNG_AFTER = 4.0
SHUTDOWN_SECONDS = 6.0
"""Long enough for a full refresh of the e-ink, which is left saying 'off'."""

T = TypeVar("T")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Device:
    name: str
    run: Callable[["Link"], None]


class Link:
    """A device's whole view of the station. Every method may be called from any thread."""

    def __init__(self, name: str, loop: Loop, stopping: threading.Event) -> None:
        self.name = name
        self._loop = loop
        self._stopping = stopping
        self._seen: View | None = None
        self._heard_at = time.monotonic()
        self._fault: str | None = None
        self._test_wanted = False
        self.expected: str | None = None
        """What `working` last said. None until the hardware has answered."""

    @property
    def view(self) -> View:
        return self._loop.view

    @cached_property
    def services(self) -> Services:
        """What this device shares with others and with the web. Not for use inside `post`."""
        return self.post(lambda controller: controller.services).result()

    def running(self) -> bool:
        """False once the station is stopping. Calling it also says 'I am not hung'."""
        self._heard_at = time.monotonic()
        return not self._stopping.is_set()

    def rest(self, seconds: float) -> bool:
        """Sleep for at most a second or two, less if the station stops. Returns `running()`."""
        self._stopping.wait(seconds)
        return self.running()

    def next_view(self, timeout: float = 1.0) -> View:
        """The latest view, once it differs from the last one returned or the time is up.

        The final view has `off` set, and is published before `running()` turns false.
        """
        self._seen = self._loop.view_after(self._seen, timeout)
        self.running()
        return self._seen

    @contextmanager
    def waking(self, wake: Callable[[], None]) -> Iterator[None]:
        """For a device that sleeps on its hardware: `wake` is called at each new view."""

        def listener(_: View) -> None:
            wake()

        self._loop.listeners.append(listener)
        try:
            yield
        finally:
            self._loop.listeners.remove(listener)

    def post(self, work: Callable[[Controller], T]) -> Future[T]:
        """Run something in the loop. The future is done once whatever it stored is on disk."""
        return self._loop.post(work)

    def press(self, key: str) -> Future[None]:
        return self.post(lambda controller: controller.press(key, self.name))

    def working(self, expected: str = "") -> None:
        """Say that the hardware has answered, which clears any fault.

        A part that cannot answer back says in `expected` what a person should see in a self-test.
        """
        self._fault, self.expected = None, expected

    def ask_for_test(self) -> None:
        self._test_wanted = True

    def take_test(self) -> bool:
        """True once for each self-test, whose verdict then waits for the next `working`.

        A device that never calls this is judged by how it is doing already.
        """
        if not self._test_wanted:
            return False
        self._test_wanted, self.expected = False, None
        return True

    def fault(self, message: str) -> None:
        if message != self._fault:
            log.warning("%s: %s", self.name, message)
        self._fault = message

    @property
    def trouble(self) -> str | None:
        hung = time.monotonic() - self._heard_at > HUNG_AFTER
        return "It has stopped answering. Check its cable." if hung else self._fault


class Supervisor:
    def __init__(self, loop: Loop, devices: Iterable[Device]) -> None:
        self._loop = loop
        self._stopping = threading.Event()
        self.links: list[Link] = []
        self._threads: list[threading.Thread] = []
        for device in devices:
            link = Link(device.name, loop, self._stopping)
            self.links.append(link)
            # A daemon, because a call into hardware may never return.
            thread = threading.Thread(target=_keep, args=(device, link), name=device.name)
            thread.daemon = True
            self._threads.append(thread)

    def start(self) -> None:
        self._loop.post(self._join)
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """Call this after the loop has stopped, so that displays get the view that says so."""
        self._stopping.set()
        deadline = time.monotonic() + SHUTDOWN_SECONDS
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _join(self, controller: Controller) -> None:
        controller.on_tick.append(lambda: self._report(controller))
        if self.links:
            controller.panel.referee_items.append(self_test_item(controller.panel, self.links))

    def _report(self, controller: Controller) -> None:
        for link in self.links:
            controller.fault(link.name, link.trouble)


def _keep(device: Device, link: Link) -> None:
    while link.running():
        try:
            device.run(link)
        except ShuttingDown:
            return
        except (BadInput, OSError) as error:
            link.fault(str(error))
        except Exception as error:
            link.fault(f"{type(error).__name__}: {error}")
        link.rest(RETRY_SECONDS)
