"""On a Pi, asking for the few things that take root: writing to the card, and choosing a network.

The service has no such rights. `hardware/pi/root_helper.py` has, and does nothing else.
"""

import json
import os
import socket
import sys
from dataclasses import dataclass
from typing import Any, Self

from rules.errors import BadInput
from station.errors import NotStored

SOCKET = "DICESTATION_ROOT_HELPER"
"""Set by the service, to the socket at which the helper listens."""
PATIENCE_SECONDS = 240
"""Long enough to try a network, and to come back from it."""


@dataclass(frozen=True)
class RootHelper:
    address: str

    @classmethod
    def of_this_service(cls) -> Self | None:
        return cls(address) if (address := os.environ.get(SOCKET)) else None

    def ask(self, task: str, **arguments: str) -> Any:
        try:
            reply = json.loads(self._exchange(json.dumps({"task": task, **arguments})))
        except (OSError, ValueError) as error:
            raise NotStored(
                "The Pi did not answer. Switch it off and on, and try again."
            ) from error
        if "error" in reply:
            raise BadInput(reply["error"])
        return reply["result"]

    def _exchange(self, request: str) -> bytes:
        if sys.platform == "win32":
            raise OSError("Windows has no such sockets.")
        with socket.socket(socket.AF_UNIX) as line:
            line.settimeout(PATIENCE_SECONDS)
            line.connect(self.address)
            line.sendall(f"{request}\n".encode())
            with line.makefile("rb") as replies:
                return replies.readline()
