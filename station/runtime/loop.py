"""The one loop: it runs the controller in a single thread, and publishes each new view.

Other threads only `post` work to it and read `view`. An output that falls behind skips to the
latest view: nothing queues for it, and it cannot slow play.
"""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from rules.errors import BadInput
from station.errors import ShuttingDown
from station.runtime.controller import Controller
from station.slow import Slow
from station.view.model import View

TICK = 0.25

T = TypeVar("T")
log = logging.getLogger(__name__)


class Loop:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._inbox: SimpleQueue[tuple[Callable[[Controller], Any], Future[Any]] | None] = (
            SimpleQueue()
        )
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="controller", daemon=True)
        self._slow_work = ThreadPoolExecutor(1, "odds")
        self._latest_work: Future[Any] = Future()
        self._stopping = False
        self.listeners: list[Callable[[View], None]] = []
        """Called in the loop's thread with each new view. They must return at once."""
        controller.defer = self._defer
        self.view = controller.view()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Finish what was posted, then publish the last view, which says that the box is off."""
        self._stopping = True
        self._inbox.put(None)
        self._thread.join()
        self._slow_work.shutdown(wait=False, cancel_futures=True)
        self._publish(replace(self.view, off=True))

    def post(self, work: Callable[[Controller], T]) -> Future[T]:
        """Run `work` in the loop. By the time the future is done, its view is published."""
        future: Future[T] = Future()
        if self._stopping:
            future.set_exception(ShuttingDown("The station is shutting down."))
        else:
            self._inbox.put((work, future))
        return future

    def post_slow(self, work: Callable[[Controller], Slow[T]]) -> Future[T]:
        """Run `work` in the loop a step at a time, with other inputs let in between its steps."""
        done: Future[T] = Future()
        done.set_running_or_notify_cancel()  # Once begun it must end, whoever stops waiting.

        def step(slow: Slow[T]) -> Callable[[], object]:
            """Take one step, and return what to do once its view is published."""
            try:
                next(slow)
            except StopIteration as finished:
                return partial(done.set_result, finished.value)
            return lambda: self.post(lambda _: step(slow)).add_done_callback(go_on)

        def go_on(stepped: Future[Callable[[], object]]) -> None:
            if error := stepped.exception():
                done.set_exception(error)
            else:
                stepped.result()()

        self.post(lambda controller: step(work(controller))).add_done_callback(go_on)
        return done

    def view_after(self, seen: View | None, timeout: float) -> View:
        """The latest view, as soon as it is not `seen`, or at the time-out."""
        with self._changed:
            self._changed.wait_for(lambda: self.view is not seen, timeout)
            return self.view

    def _run(self) -> None:
        next_tick = time.monotonic()
        while True:
            if time.monotonic() >= next_tick:
                next_tick = time.monotonic() + TICK
                self._do(Controller.tick, Future())
            with suppress(Empty):
                posted = self._inbox.get(timeout=max(0, next_tick - time.monotonic()))
                if posted is None:
                    return
                self._do(*posted)

    def _do(self, work: Callable[[Controller], T], future: Future[T]) -> None:
        if not future.set_running_or_notify_cancel():
            return
        try:
            try:
                result = work(self._controller)
            finally:
                self._publish(self._controller.view())
        except Exception as error:
            if not isinstance(error, BadInput):
                log.exception("An input failed, and play goes on")
            future.set_exception(error)
        else:
            future.set_result(result)

    def _publish(self, view: View) -> None:
        if view == self.view:
            return
        with self._changed:
            self.view = view
            self._changed.notify_all()
        for listener in tuple(self.listeners):
            listener(view)

    def _defer(self, work: Callable[[], Any], then: Callable[[Any], None]) -> None:
        def work_and_post() -> None:
            result = work()
            self.post(lambda _: then(result))

        self._latest_work.cancel()  # Play has moved on, so nobody wants those odds now.
        self._latest_work = self._slow_work.submit(work_and_post)
