"""The switch that opens the station to phones. Another loopback address stands for the Wi-Fi."""

import ssl
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
from cryptography import x509
from playwright.sync_api import expect

from station.app import network
from station.app.certificate import FILE_NAME, tls_context
from station.app.network import StationAddress

OTTO = {"id": "character/otto-lind"}


def switch(referee, **body):
    return referee.post("/api/network", json=body)


def test_a_link_says_why_it_will_not_work_until_the_switch_is_on(referee, wifi):
    link = referee.get("/api/console/link", params=OTTO).json()
    assert (link["problem"], link["qr"]) == (network.CLOSED, None)
    url = f"http://{wifi[0]}:{referee.base_url.port}"
    with httpx.Client(base_url=url, trust_env=False) as phone:
        with pytest.raises(httpx.ConnectError):
            phone.get("/player")
        for _ in range(2):
            assert switch(referee, open=True).json()["link"]["url"] == f"{url}/"
        link = referee.get("/api/console/link", params=OTTO).json()
        assert link["url"].startswith(f"{url}/player#") and link["qr"] and not link["problem"]
        assert phone.get("/api/network").status_code == 401

        with phone.stream("GET", "/api/events") as events, pytest.raises(httpx.TransportError):
            switch(referee, open=False)
            events.read()
        with pytest.raises(httpx.ConnectError):
            phone.get("/player")


def test_the_switch_follows_the_networks_that_come_and_go(referee, wifi):
    switch(referee, open=True)
    wifi.clear()
    assert referee.get("/api/network").json()["link"]["problem"] == network.NO_NETWORK
    assert switch(referee, open=True).json() == {"error": network.NO_NETWORK}
    wifi.extend(["127.0.0.3", "127.0.0.4"])
    assert referee.get("/api/network").json()["link"]["problem"] == network.CLOSED
    assert switch(referee, open=True, address="127.0.0.5").status_code == 422
    url = switch(referee, open=True, address="127.0.0.4").json()["link"]["url"]
    assert url.startswith("http://127.0.0.4:")
    assert httpx.get(url, trust_env=False).status_code == 200


def test_the_cameras_code_follows_the_switch_to_another_address(referee, wifi):
    wifi.append("127.0.0.3")
    referee.post("/api/network/camera", json={"paired": True})
    link = switch(referee, open=True, address="127.0.0.3").json()["camera_link"]
    assert link["url"].startswith(f"http://127.0.0.3:{referee.base_url.port}/phone?https=")


@pytest.mark.parametrize(
    ("host", "for_phones", "local"),
    [
        ("localhost", None, "http://localhost:80"),
        ("::1", None, "http://[::1]:80"),
        ("0.0.0.0", "127.0.0.2", "http://127.0.0.1:80"),
        ("dice.local", "dice.local", "http://dice.local:80"),
    ],
)
def test_the_addresses_of_each_kind_of_host(wifi, host, for_phones, local):
    assert (StationAddress(host, 80).host_for_phones(), StationAddress(host, 80).local_url()) == (
        for_phones,
        local,
    )


def test_wifi_comes_before_cables_and_both_before_virtual_and_idle_adapters(monkeypatch):
    adapters = {
        "Microsoft Wi-Fi Direct Virtual Adapter": "169.254.1.1",
        "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
        "Realtek PCIe GbE Family Controller": "10.0.0.2",
        "Software Loopback Interface 1": "127.0.0.1",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.1.7",
        "wlan0": ("fe80::1", 0, 3),
    }
    found = [SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=a)]) for n, a in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert network.own_addresses() == ["192.168.1.7", "10.0.0.2", "172.20.0.1", "169.254.1.1"]


def test_the_certificate_is_kept_until_it_is_damaged_or_the_address_changes(tmp_path):
    def for_host(host):
        assert isinstance(tls_context(tmp_path, host), ssl.SSLContext)
        return x509.load_pem_x509_certificate((tmp_path / FILE_NAME).read_bytes())

    (tmp_path / FILE_NAME).write_text("half a file")
    first = for_host("127.0.0.2")
    assert first == for_host("127.0.0.2") != for_host("dice.local")
    assert (first.not_valid_after_utc - first.not_valid_before_utc).days <= 825
    assert (tmp_path / FILE_NAME).stat().st_mode & 0o077 == 0


def test_the_console_opens_the_station_from_a_players_link(page, wifi):
    page.goto(f"/console#sheets/{OTTO['id']}")
    page.get_by_role("button", name="Player's link").click()
    expect(page.get_by_role("dialog")).to_contain_text(network.CLOSED)
    page.get_by_role("button", name="Open the station to phones").click()
    expect(page.get_by_role("dialog").get_by_role("link")).to_contain_text(f"http://{wifi[0]}:")

    page.goto("/console#more")
    page.reload()
    expect(page.locator("#phones .qr")).to_be_visible()
    page.get_by_role("switch").click()
    expect(page.locator("#phones")).to_contain_text(network.CLOSED)
