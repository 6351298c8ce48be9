"""A dbusmock template, run by Debian's Python: NetworkManager with one radio and a few networks.

dbusmock's own lets any profile start, beside any other. Here a radio is on one network at a time,
and a try that fails leaves it on none.
"""

import dbus
import dbusmock
from dbusmock.templates import networkmanager as stock
from dbusmock.templates.networkmanager import *  # noqa: F403 - dbusmock takes its methods from here

RADIO = "/org/freedesktop/NetworkManager/Devices/wlan0"
PASSWORDS = {"Café: $(x) \\ 2": "-a good; one", "Hall": "hall-password", "Open": None}
HIDDEN = {"Backstage": "backstage-password"}
WPA2 = stock.NM80211ApSecurityFlags.NM_802_11_AP_SEC_KEY_MGMT_PSK


def activate(manager, profile, device, access_point):
    settings = dbusmock.get_object(profile).settings
    wifi = settings["802-11-wireless"]
    for active in list(manager.Get(stock.MANAGER_IFACE, "ActiveConnections")):
        stock.RemoveActiveConnection(manager, RADIO, active)
    if wifi.get("mode") != "ap":
        name, known = (
            bytes(wifi["ssid"]).decode(),
            PASSWORDS | (HIDDEN if wifi.get("hidden") else {}),
        )
        if name not in known:
            raise dbus.DBusException("The Wi-Fi network could not be found")
        if settings.get("802-11-wireless-security", {}).get("psk") != known[name]:
            raise dbus.DBusException("Secrets were required, but not provided")
    update = "self.settings = args[0]; self.EmitSignal('', 'Updated', '', []); ret = {}"
    dbusmock.get_object(profile).AddMethod("", "Update2", "a{sa{sv}}ua{sv}", "a{sv}", update)
    return stock.activate_connection(manager, profile, RADIO, access_point)


def load(manager, parameters):
    stock.load(manager, parameters)
    dbusmock.get_object(stock.MANAGER_OBJ).activate_connection = activate
    stock.AddWiFiDevice(manager, "wlan0", "wlan0", stock.DeviceState.DISCONNECTED)
    never_stale = dbus.Int64(2**62)  # Or nmcli waits for a scan that nothing makes.
    dbusmock.get_object(RADIO).AddProperty(stock.WIRELESS_DEVICE_IFACE, "LastScan", never_stale)
    agents = [("RegisterWithCapabilities", "su", "", ""), ("Unregister", "", "", "")]
    manager.AddObject(  # Or nmcli spends 3 s trying to register with it.
        f"{stock.MANAGER_OBJ}/AgentManager", f"{stock.MANAGER_IFACE}.AgentManager", {}, agents
    )
    for n, (name, password) in enumerate(PASSWORDS.items()):
        address, security = f"00:00:00:00:00:0{n}", WPA2 if password else 0
        stock.AddAccessPoint(manager, RADIO, f"ap{n}", name, address, 2, 2425, 54, 80 - n, security)
    print("ready")
