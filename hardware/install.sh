#!/usr/bin/env bash
# Make this Raspberry Pi a Dice Station. Run it again to upgrade, or to add an option: it keeps the
# configuration, the PIN, the hotspot's password and everything that has been played.
set -euo pipefail
umask 022

HARDWARE=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
HOME_FOLDER=/opt/dicestation
DATA=/var/lib/dicestation
BOOT=/boot/firmware
CARD=$BOOT/dicestation

build=
tv=
hotspot=
broker=

usage() {
    cat <<USAGE
Usage: sudo $0 [--build NAME] [--hotspot NAME] [--broker]

  --build NAME     starter, workstation, table or booth: the configuration to start from.
                   Needed the first time.
  --hotspot NAME   Offer a Wi-Fi network of this name when no known one is in range.
  --broker         Run the MQTT broker for an event. One Pi needs it.
USAGE
}

main() {
    read_options "$@"
    check_system
    install_packages
    install_program
    add_user
    fill_card
    switch_on_buses
    install_service
    prepare_for_copies
    [[ -z $tv ]] || install_tv
    [[ -z $hotspot ]] || install_hotspot
    [[ -z $broker ]] || install_broker
    start_services
    sync
    say "Installed. The referee's PIN is in $CARD/pin.txt. Now run: sudo reboot"
}

say() { echo "* $*"; }

refuse() {
    echo "$*" >&2
    exit 2
}

read_options() {
    while (($#)); do
        case $1 in
        --*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
        -h | --help) usage && exit ;;
        --build) build=${2:-} && build=${build,,} ;;
        --hotspot) hotspot=${2:-} ;;
        --broker) broker=yes && shift && continue ;;
        *) refuse "Unknown option '$1'. The options are --build, --hotspot and --broker." ;;
        esac
        [[ -n ${2:-} && $2 != --* ]] || refuse "$1 needs a name after it."
        shift 2
    done
    [[ -z $build || -f $HARDWARE/builds/$build/station.yaml ]] ||
        refuse "There is no build '$build'. Choose starter, workstation, table or booth."
    (($(printf %s "$hotspot" | wc -c) <= 32)) || refuse "A hotspot's name holds 32 bytes at most."
}

check_system() {
    [[ -f $BOOT/config.txt ]] ||
        refuse "There is no $BOOT/config.txt. This script is for Raspberry Pi OS. Elsewhere, use 'make run'."
    suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    [[ -f $HARDWARE/pi/constraints-$suite.txt ]] ||
        refuse "This is '$suite'. Write Raspberry Pi OS Bookworm or Trixie to the card."
    [[ $(dpkg --print-architecture) == arm64 ]] ||
        refuse "This system is 32-bit. Write the 64-bit Raspberry Pi OS to the card."
    ((EUID == 0)) || refuse "Run this with sudo."
    [[ -n $build || -f $CARD/station.yaml ]] ||
        refuse "Say which box this is, with --build: starter, workstation, table or booth."
    # An upgrade need not name the build again, and must still bring a booth's TV up to date.
    [[ $build != booth && ! -f /etc/systemd/system/dicestation-tv.service ]] || tv=yes
}

debian_packages() {
    echo python3-venv python3-evdev python3-numpy python3-pil python3-spidev
    echo fontconfig fonts-noto-core libfribidi0  # For names in scripts that our own fonts lack.
    # Cage exits without Xwayland, and logind refuses it the screen without polkit.
    [[ -z $tv ]] || echo cage chromium curl fonts-dejavu-core libpam-systemd polkitd xwayland
    [[ -z $hotspot ]] || echo dnsmasq-base network-manager wpasupplicant
    [[ -z $broker ]] || echo mosquitto openssl
}

install_packages() {
    say "Installing system packages"
    local name packages
    read -ra packages <<<"$(debian_packages | xargs)"
    apt-get update -qq
    # pip has no working copy of these two, and only Raspberry Pi's own archive has packages.
    for name in python3-lgpio python3-picamera2; do
        if apt-cache show "$name" &>/dev/null; then
            packages+=("$name")
        else
            say "Warning: apt has no $name. On a Pi, the parts that need it will show a fault."
        fi
    done
    DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y -qq \
        --no-install-recommends "${packages[@]}"
}

install_program() {
    say "Installing Dice Station in $HOME_FOLDER"
    # The environment sees apt's lgpio, spidev and picamera2, so it must keep their numpy.
    [[ -x $HOME_FOLDER/venv/bin/pip ]] ||
        /usr/bin/python3 -m venv --system-site-packages $HOME_FOLDER/venv
    $HOME_FOLDER/venv/bin/pip install --quiet --no-cache-dir --only-binary=:all: \
        --constraint "$HARDWARE/pi/constraints-$suite.txt" "$(dirname "$HARDWARE")"
    install -m 755 -t $HOME_FOLDER "$HARDWARE"/pi/{identity.py,launch.py,report.sh,root_helper.py}
    ln -sf $HOME_FOLDER/venv/bin/dicestation /usr/local/bin/dicestation
}

add_user() {
    local group groups=(dialout gpio i2c spi video)
    for group in "${groups[@]}"; do
        groupadd --force --system "$group"
    done
    id dicestation &>/dev/null ||
        useradd --system --user-group --home-dir $DATA --shell /usr/sbin/nologin \
            --groups "$(IFS=, && echo "${groups[*]}")" dicestation
    install -d -m 750 -o dicestation -g dicestation $DATA
}

random_text() {
    python3 -c 'import secrets, sys
print("".join(secrets.choice(sys.argv[2]) for _ in range(int(sys.argv[1]))))' "$@"
}

fill_card() {
    mkdir -p $CARD
    [[ -f $CARD/pin.txt ]] || random_text 6 0123456789 >$CARD/pin.txt
    if [[ ! -f $CARD/station.yaml ]]; then
        cp "$HARDWARE/builds/$build/station.yaml" $CARD/station.yaml
    elif [[ -n $build ]]; then
        say "Keeping $CARD/station.yaml. To start afresh from the $build build, delete it first."
    fi
    # So that there is something to fall back on, even if a file is spoilt before the first start.
    runuser -u dicestation -- $HOME_FOLDER/venv/bin/python $HOME_FOLDER/launch.py $CARD $DATA
}

switch_on_buses() {
    local line='include dicestation-buses.txt'
    [[ -f $BOOT/dicestation-buses.txt ]] || cp "$HARDWARE/pi/dicestation-buses.txt" $BOOT/
    # Without [all], the line would belong to whichever model's section the file ends in.
    grep -q "^$line" $BOOT/config.txt || printf '\n[all]\n%s\n' "$line" >>$BOOT/config.txt
    install -D -m 644 <(echo i2c-dev) /etc/modules-load.d/dicestation.conf
    install -D -m 644 -t /etc/udev/rules.d "$HARDWARE/pi/70-dicestation.rules"
}

install_service() {
    install -D -m 644 "$HARDWARE/pi/watchdog.conf" /etc/systemd/system.conf.d/dicestation.conf
    install -m 644 -t /etc/systemd/system "$HARDWARE"/pi/dicestation{.service,-off.*,-root*}
    systemctl --quiet enable dicestation.service dicestation-off.path dicestation-root.socket
}

prepare_for_copies() {
    install -m 644 -t /etc/systemd/system "$HARDWARE/pi/dicestation-identity.service"
    systemctl --quiet enable dicestation-identity.service
    # Once cloud-init has applied Imager's settings, it only puts that host name back at each boot.
    [[ ! -d /var/lib/cloud/instance ]] || touch /etc/cloud/cloud-init.disabled
}

install_tv() {
    id dicestation-tv &>/dev/null ||
        useradd --system --user-group --home-dir $DATA-tv --shell /usr/sbin/nologin dicestation-tv
    install -m 644 -t /etc/systemd/system "$HARDWARE/pi/dicestation-tv.service"
    systemctl --quiet enable dicestation-tv.service
}

install_hotspot() {
    local password profile=/etc/NetworkManager/system-connections/dicestation.nmconnection
    password=$(sed -n 's/^psk=//p' $profile 2>/dev/null) || true
    password=${password:-$(random_text 12 abcdefghjkmnpqrstuvwxyz23456789)}
    # Any known network outranks the hotspot. Some Pis' radios fail as one unless pmf is off.
    nmcli --offline connection add type wifi con-name dicestation ssid "$hotspot" \
        connection.uuid 6d1ce57a-7104-4b5e-9d1c-e57a71046d1c connection.autoconnect-priority -100 \
        wifi.mode ap wifi.band bg wifi.powersave disable \
        wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp \
        wifi-sec.pmf disable wifi-sec.psk "$password" \
        ipv4.method shared ipv4.addresses 10.42.0.1/24 ipv6.method disabled |
        install -D -m 600 /dev/stdin $profile
    printf 'Network: %s\nPassword: %s\nAddress: http://10.42.0.1:8080/\n' "$hotspot" "$password" \
        >$CARD/hotspot.txt
    say "The hotspot's password is in $CARD/hotspot.txt."
}

install_broker() {
    local folder=/etc/mosquitto/dicestation
    "$HARDWARE/broker/setup.sh" $folder
    install -m 644 $folder/mosquitto.conf /etc/mosquitto/conf.d/dicestation.conf
    cp $folder/broker.{txt,crt} $CARD/
    systemctl --quiet enable mosquitto.service
    say "What to tell the stations about the broker is in $CARD/broker.txt."
}

start_services() {
    # Nothing is running while a card's image is being prepared in a chroot.
    [[ -d /run/systemd/system ]] || return 0
    systemctl daemon-reload
    systemctl start dicestation-identity.service dicestation-off.path
    systemctl try-restart dicestation.service
    [[ -z $broker ]] || systemctl restart mosquitto.service
}

# The tests source this file for its functions, which must install nothing.
[[ ${BASH_SOURCE[0]} != "$0" ]] || main "$@"
