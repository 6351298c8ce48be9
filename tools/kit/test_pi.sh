#!/usr/bin/env bash
# Run the tests that touch OpenCV, numpy, Pillow and the parts, on the versions that a Pi gets.
#
#     tools/kit/test_pi.sh [bookworm|trixie]
#
# A Python that this machine lacks comes from conda-forge, through micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."

declare -A pythons=([bookworm]=3.11 [trixie]=3.13)
tests=(tests/{camera,devices,runtime,screens,vision} tests/scenarios/test_pins_to_pixels.py)

make_environment() {
    local folder=$1 python=python$2
    if ! "$python" -c 'import ensurepip' &>/dev/null; then
        python=$folder-python/bin/python
        [[ -x $python ]] ||
            micromamba create --yes --quiet --prefix "$folder-python" -c conda-forge "python=$2"
    fi
    "$python" -m venv "$folder"
}

(($#)) || set -- bookworm trixie
failed=()
for suite; do
    version=${pythons[$suite]:?Choose bookworm or trixie.}
    folder=$PWD/.venv-$suite
    [[ -x $folder/bin/pip ]] || make_environment "$folder" "$version"
    "$folder/bin/pip" install --quiet --constraint "hardware/pi/constraints-$suite.txt" \
        --editable '.[heic,pixels]' evdev-binary hypothesis playwright pytest pytest-timeout pytest-xdist
    echo "== $suite:" "$("$folder/bin/pip" freeze | grep -iE '^(numpy|opencv|pillow)' | xargs)"
    "$folder/bin/pytest" --quiet -n "${WORKERS:-2}" "${tests[@]}" || failed+=("$suite")
done
((${#failed[@]} == 0)) || { echo "Failed on: ${failed[*]}" >&2 && exit 1; }
