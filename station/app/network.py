"""The station's own address: claiming its port, and telling people where to find it."""

import fcntl
import socket
import struct
from contextlib import suppress

from rules.errors import BadInput

EVERY_INTERFACE = ("0.0.0.0", "::")
SIOCGIFADDR = 0x8915


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()  # The address on show is an IPv4 one.
        listener = socket.create_server(
            (host, port), family=family, backlog=256, dualstack_ipv6=both
        )
    except OSError as error:
        reason = (error.strerror or str(error)).partition(" (")[0]
        raise BadInput(f"Cannot listen on {host}:{port}: {reason}. Try another --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(host: str, port: int) -> str:
    """The address to type into a browser. It changes as networks come and go, so ask afresh."""
    if host in EVERY_INTERFACE:
        host = _own_ip() or socket.gethostname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _own_ip() -> str | None:
    """Asks Linux's interfaces, since a hotspot has no route out to find an address by."""
    wireless_first = sorted(socket.if_nameindex(), key=lambda pair: not pair[1].startswith("wl"))
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for _, name in wireless_first:
            with suppress(OSError):
                reply = fcntl.ioctl(probe, SIOCGIFADDR, struct.pack("256s", name.encode()))
                if not (ip := socket.inet_ntoa(reply[20:24])).startswith("127."):
                    return ip
    return None
