"""Where the station listens, and the address at which a phone can find it."""

import ipaddress
import re
import socket
from dataclasses import dataclass

import ifaddr

from rules.errors import BadInput

EVERY_INTERFACE = ("0.0.0.0", "::", "")
LOOPBACK = "127.0.0.1"
WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless", re.IGNORECASE)
VIRTUAL = re.compile(
    r"^(br-|bridge|docker|tap|tun|utun|veth|virbr|vmnet|wg)|virtual|vpn|tailscale|wireguard",
    re.IGNORECASE,
)
"""The adapters of containers, virtual machines and VPNs, which a phone in the room cannot reach."""

CLOSED = "Phones cannot reach the station: it is open to this computer only."
NO_NETWORK = "Phones cannot reach the station: it is on no network. Join a Wi-Fi network."


@dataclass
class StationAddress:
    host: str
    """What the station was started on, from `--host` or `web.host`."""
    port: int
    chosen: str | None = None
    """The address of this computer that the referee has opened to phones."""

    @property
    def always_open(self) -> bool:
        return not is_loopback(self.host)

    @property
    def can_choose(self) -> bool:
        """Whether phones may be given any address of this computer, and not just `host`."""
        return not self.always_open or self.host in EVERY_INTERFACE

    def host_for_phones(self) -> str | None:
        """It changes as networks come and go, so ask afresh."""
        if not self.can_choose:
            return self.host
        addresses = own_addresses()
        if self.chosen in addresses:
            return self.chosen
        return addresses[0] if addresses and self.always_open else None

    def problem(self) -> str | None:
        """Why no phone can reach the station, if none can."""
        if self.host_for_phones():
            return None
        return CLOSED if own_addresses() else NO_NETWORK

    def local_url(self) -> str:
        """For this computer's own browser, which shares a webcam only with loopback."""
        return url_of(LOOPBACK if self.host in EVERY_INTERFACE else self.host, self.port)

    def url(self) -> str:
        """For phones if they can reach the station, and otherwise for this computer."""
        host = self.host_for_phones()
        return url_of(host, self.port) if host else self.local_url()


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()  # The address on show is an IPv4 one.
        listener = socket.create_server(
            (host, port), family=family, backlog=256, dualstack_ipv6=both
        )
    except (OSError, TypeError) as error:  # A name that cannot be encoded is a TypeError.
        reason = (getattr(error, "strerror", None) or str(error)).partition(" (")[0]
        advice = "Try another --port or --host."
        raise BadInput(f"Cannot listen on {host}:{port}: {reason}. {advice}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(host: str, port: int, scheme: str = "http") -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses, with the one that a phone most likely shares first.

    The adapters are asked, since a hotspot has no route out to find an address by.
    """
    ranked = [
        (
            ipaddress.ip_address(each.ip).is_link_local,  # Windows gives one to an idle adapter.
            bool(VIRTUAL.search(adapter.nice_name)),
            not WIRELESS.search(adapter.nice_name),
            each.ip,
        )
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not is_loopback(each.ip)
    ]
    return [address for *_, address in sorted(ranked)]
