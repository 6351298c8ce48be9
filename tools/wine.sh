#!/usr/bin/env bash
# Run the tests of the rules, the store and a served roll on Windows' own Python, under wine.
# It needs wine, micromamba, uv and binutils.
set -euo pipefail
cd "$(dirname "$0")/.."
# Not in build/: wine keeps a link to /, which Biome would follow.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/dice-station-wine
python=$cache/python
export WINEPREFIX=$cache/prefix WINEDEBUG=-all
# numpy needs Microsoft's C library, which comes with this Python, in place of wine's.
export WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe=d;ucrtbase=n,b'

# Python does not start under wine unless its streams are pipes.
windows_python() { echo | env -u PYTHONPATH wine "$python/python.exe" "$@" 2>&1 | cat; }

# Python 3.12 crashes wine 8.
[ -d "$python" ] || micromamba create -qy -p "$python" --platform win-64 -c conda-forge python=3.11
[ -d "$WINEPREFIX" ] || wine winecfg -v win10

# Rust's libraries take random numbers from a DLL that wine 8 lacks. This one forwards the call.
printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng=advapi32.SystemFunction036\n' >"$python/random.def"
ld -m i386pep --shared -e 0 -o "$python/bcryptprimitives.dll" "$python/random.def"

uv pip install --quiet --target "$python/Lib/site-packages" --python-platform windows \
    --python-version 3.11 -r pyproject.toml pip pytest pytest-timeout hypothesis openpyxl bleak
# Windows' own pip installs the project, since only it makes dicestation.exe.
uv build --quiet --wheel --clear --out-dir "$cache/wheel"
windows_python -m pip install --quiet --no-index --no-deps --no-compile --force-reinstall \
    --no-warn-script-location "$cache"/wheel/*.whl

[ $# -gt 0 ] || set -- tests/test_any_system.py tests/store tests/rules
windows_python -m pytest -q -p no:cacheprovider "$@"
