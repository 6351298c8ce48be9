#!/usr/bin/env bash
# In a Debian arm64 root under qemu: install as a card's first boot does, install again by hand, play
# a bead test, and read some of the photographs that DICESTATION_PHOTOS names.
#
#     sudo tools/kit/arm_root.sh [bookworm|trixie] [FOLDER]
#
# Needs mmdebstrap, qemu-user-static, iproute2 and Linux 6.7. Everything happens in namespaces of
# its own, qemu's registration included, so only FOLDER changes on this machine. The root is kept
# there, and a second run goes on from it. Packages come from wherever this machine gets its own.
set -euo pipefail

suite=${1:-bookworm}
root=$(realpath -m "${2:-/var/tmp/dicestation-arm64-$suite}")
repository=$(realpath "$(dirname "$0")/../..")
dicestation=${DICESTATION:-$repository/.venv/bin/dicestation}
# A Zero 2 W's, so that nothing passes on instructions that a Pi lacks. qemu's own is slower too.
export QEMU_CPU=cortex-a53
photos=${DICESTATION_PHOTOS:-$repository/../shared/photos}

# Only a parent outside the namespace may map all of the users that apt and the service need.
enter_namespaces() {
    IN_NAMESPACES=1 unshare --user bash -c '
        until grep -q . /proc/self/gid_map; do sleep 0.1; done
        exec unshare --mount --pid --kill-child --mount-proc "$@"' - "$0" "$suite" "$root" &
    while [[ /proc/$!/ns/user -ef /proc/self/ns/user ]]; do sleep 0.1; done
    echo '0 0 65536' | tee "/proc/$!/uid_map" "/proc/$!/gid_map" >/dev/null
    wait $!
}

bootstrap() {
    local mirror
    # shellcheck disable=SC2016  # The $(...) is apt's own.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -1)
    mmdebstrap --mode=root --arch=arm64 --variant=apt --skip=check/qemu \
        --dpkgopt=force-unsafe-io --include=ca-certificates,systemd,udev,python3 \
        "$suite" "$root" "$mirror"
    mkdir -p "$root/boot/firmware"
    printf 'dtparam=audio=on\n[cm4]\notg_mode=1' >"$root/boot/firmware/config.txt"
}

inside() {
    chroot "$root" env -i PATH=/usr/sbin:/usr/bin:/usr/local/bin LANG=C.UTF-8 \
        QEMU_CPU=$QEMU_CPU "${pip[@]}" "$@"
}

# Nothing boots here, so this runs the command that systemd would find in a unit.
run_unit() {
    local command
    read -ra command < <(sed -n 's/^ExecStart=-\?//p' "$root/$1")
    inside "${command[@]}"
}

# The broker's passwords are the same at each install, but their salts are not.
installed_state() {
    (cd "$root" && find boot/firmware etc -type f ! -name passwords -exec sha256sum {} + | sort -k2)
}

if [[ -z ${IN_NAMESPACES:-} ]]; then
    enter_namespaces
    exit
fi

mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
[[ -d $root/boot/firmware ]] || bootstrap
mount --rbind /dev "$root/dev"
mount -t proc none "$root/proc"
mount -t tmpfs none "$root/run"

pip=(PIP_CERT=/run/certificates.crt)
cp /etc/ssl/certs/ca-certificates.crt "$root/run/certificates.crt"
if index=${PIP_INDEX_URL:-$(python3 -m pip config get global.index-url 2>/dev/null)}; then
    pip+=("PIP_INDEX_URL=$index")
fi

boot=$root/boot/firmware
cmdline='console=tty1 root=PARTUUID=067e19d7-02 rootwait'
echo "$cmdline" >"$boot/cmdline.txt"
options=(--build starter --hotspot 'Dice Station' --broker)
"$dicestation" card "$boot" "${options[@]}"
chmod -R a+x "$boot/dicestation/installer" # As every file is on a FAT drive.
mkdir "$root"/run/{source,generated}
tar -xmf "$boot/dicestation/installer/dice-station.tar.gz" -C "$root/run/source"
cp -r "$repository/tools" "$root/run/source"

echo "== The words in cmdline.txt schedule the install, and are taken out."
inside env SYSTEMD_PROC_CMDLINE="$(cat "$boot/cmdline.txt")" \
    /lib/systemd/system-generators/systemd-run-generator /run/generated{,,}
run_unit run/generated/kernel-command-line.service
[[ $(cat "$boot/cmdline.txt") == "$cmdline" ]]
unit=etc/systemd/system/dicestation-install.service
inside systemd-analyze verify --recursive-errors=no "/$unit"

echo "== With no network, the first boot says so on the card."
export -f inside run_unit
root=$root unshare --net bash -c "run_unit $unit" >/dev/null || true
grep 'could not reach the internet' "$boot/dicestation/install.txt"

echo "== The next boot installs it."
run_unit $unit
[[ ! -e $boot/dicestation/installer ]]
echo "== Installed after $SECONDS s. Once more, with a PIN saved by Notepad, must change nothing."
printf '\xef\xbb\xbf135790\r\n' >"$boot/dicestation/pin.txt"
before=$(installed_state)
inside /run/source/hardware/install.sh "${options[@]}"
diff <(echo "$before") <(installed_state)

echo "== apt can install a booth's packages."
# shellcheck disable=SC2016
inside bash -c 'source /run/source/hardware/install.sh && tv=yes &&
    apt-get install --simulate --no-install-recommends $(debian_packages) >/dev/null'

echo "== A bead test, as the service's user, with no network."
inside systemd-analyze verify --recursive-errors=no dicestation{,-identity}.service
# shellcheck disable=SC2016
unshare --net bash -c 'ip link set lo up && exec chroot "$@"' - "$root" \
    env -i PATH=/usr/sbin:/usr/bin QEMU_CPU=$QEMU_CPU \
    python3 /run/source/tools/kit/first_bead_test.py 135790

echo "== The broker starts from Debian's own configuration, with no network."
inside install -d -o mosquitto /run/mosquitto # As its unit does.
unshare --net chroot "$root" timeout 10 /usr/sbin/mosquitto -c /etc/mosquitto/mosquitto.conf ||
    (($? == 124))

if [[ -d $photos ]]; then
    echo "== Real photographs."
    mkdir "$root/run/photos"
    mount --bind --read-only "$photos" "$root/run/photos"
    inside /opt/dicestation/venv/bin/python /run/source/tools/kit/first_photographs.py /run/photos
else
    echo "== No photograph was read, since there are none at $photos."
fi
echo "== Passed on $suite, $(inside uname -m), after $SECONDS s."
