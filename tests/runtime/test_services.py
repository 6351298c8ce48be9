"""What devices and the web share."""

import threading
from concurrent.futures import ThreadPoolExecutor

from station.runtime.lamp import Lamp
from station.runtime.services import Services
from station.sharing.sync_status import SyncStatus


def test_a_slow_service_is_made_once_and_holds_up_no_other():
    services, making, finish = Services(), threading.Event(), threading.Event()

    def slowly():
        making.set()
        finish.wait(30)
        return Lamp()

    with ThreadPoolExecutor(2) as threads:
        first, second = (threads.submit(services.get, Lamp, slowly) for _ in range(2))
        making.wait(30)
        services.put(SyncStatus(connected=True))
        assert services.get(SyncStatus).connected
        assert not first.done()
        finish.set()
    assert first.result() is second.result()
