"""The address on show is one that the station listens on."""

import socket

from station.app.network import listen


def test_listening_on_every_ipv6_interface_takes_ipv4_too():
    host = "::" if socket.has_dualstack_ipv6() else "0.0.0.0"
    with listen(host, 0) as listener, socket.socket() as browser:
        assert browser.connect_ex(("127.0.0.1", listener.getsockname()[1])) == 0
