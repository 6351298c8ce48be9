#!/bin/bash
# Run the install script that `dicestation card` left beside this one, and say on the card how it
# went. The installer is deleted only once it has worked, so any failure is tried again at next boot.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive

INSTALLER=$(dirname "$0")
CARD=$(dirname "$INSTALLER")
# Not on the card's boot drive, which a plug pulled in mid-write can spoil.
LOG=/var/log/dicestation-install.log
SOURCE=/var/tmp/dicestation-source

main() {
    report "Dice Station began to install, and has not finished." \
        "Put the card back in the Pi and switch it on. It will start again: leave it for half an hour."
    wait_for_the_system
    local status=0
    run_installer >$LOG 2>&1 || status=$?
    rm -rf $SOURCE
    if ((status)); then
        report "Dice Station could not be installed." "$(cause $status)" \
            "The Pi tries again each time that it is switched on." \
            "" "The end of $LOG:" "$(tail -n 30 $LOG)"
        exit $status
    fi
    report "Dice Station is installed." "On its network, it is at http://$(uname -n).local:8080/" \
        "The referee's PIN is in pin.txt."
    rm -r "$INSTALLER"
    systemctl --quiet disable dicestation-install.service
    sync
    [[ ! -d /run/systemd/system ]] || systemctl reboot
}

report() {
    printf '%s\n' "$@" | tee "$CARD/install.txt"
    sync
}

# Either may be absent, or never end. The install is tried all the same, and says what it lacks.
wait_for_the_system() {
    # Imager's settings are applied by cloud-init on Trixie, and the install switches that off.
    timeout 900 cloud-init status --wait &>/dev/null || true
    # A Pi has no clock, and neither apt nor pip trusts a server until the date is right.
    timeout 180 /usr/lib/systemd/systemd-time-wait-sync &>/dev/null || true
}

run_installer() {
    local options
    # A plug pulled during an earlier try may have left packages half installed.
    dpkg --configure --pending || true
    [[ -z $(dpkg --audit) ]] || apt-get install -y -qq --no-install-recommends --fix-broken
    [[ -f /etc/systemd/system/dicestation.service ]] || rm -rf /opt/dicestation/venv
    rm -rf $SOURCE && mkdir $SOURCE &&
        mapfile -t options <"$INSTALLER/options.txt" &&
        tar --extract --touch --gzip --file "$INSTALLER/dice-station.tar.gz" --directory $SOURCE &&
        $SOURCE/hardware/install.sh "${options[@]}"
}

logged() { grep --quiet --extended-regexp "$1" $LOG; }

cause() {
    if logged 'No space left|enough free space'; then
        echo "The card is full. Use one of 16 GB or more."
    elif logged '^(tar|gzip): |options\.txt'; then
        echo "The installer on the card is damaged. Run 'dicestation card' again, and eject the card before you pull it out."
    elif logged 'not valid yet|not yet valid|Not live until'; then
        echo "The Pi's date is wrong, and this network would not tell it the time. Use another, such as a phone's hotspot."
    elif logged 'resolving|name resolution|Could not (resolve|connect)|unreachable|Failed to fetch|NewConnectionError|timed out|CERTIFICATE_VERIFY_FAILED'; then
        echo "The Pi could not reach the internet. Plug a network cable in, or write the card again" \
            "with the right Wi-Fi name, password and country. A network with a sign-in page will not do."
    elif (($1 == 2)); then # The install script refused, in words of its own.
        tail -n 1 $LOG
    else
        echo "The cause is not a usual one. The lines below may say what it is."
    fi
}

main
