#!/bin/bash
# systemd runs this once, because `dicestation card` named it in cmdline.txt. That is too early to
# install anything, so it leaves a service that tries at every boot until the install has worked.
set -euo pipefail
unit=dicestation-install.service

install -m 644 -t /etc/systemd/system "$(dirname "$0")/$unit"
systemctl --quiet enable $unit
sync
sed -i -E 's| systemd\.run=[^ ]*/schedule\.sh .*=kernel-command-line\.service||' /boot/firmware/cmdline.txt
sync
# In this boot Imager's firstrun.sh comes next. It expects no network to be up, and then reboots.
grep --quiet systemd.unit=kernel-command-line.target /proc/cmdline && exit
# Nothing is running while a card's image is being prepared in a chroot.
[[ ! -d /run/systemd/system ]] || systemctl start --no-block $unit
