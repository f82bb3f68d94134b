#!/usr/bin/env bash
# Installs the Windows wheel from dist/ in a Python for Windows under build/wine. With Wine, it runs
# the tests beside this file there, and holds the searches' answers to those of .venv.
# Needs x86-64 Linux, wine and micromamba. Any arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/../.."

for program in wine micromamba; do
    command -v $program >/dev/null || { echo "make wine needs $program on the PATH" >&2; exit 2; }
done

top=build/wine
export WINEPREFIX=$PWD/$top/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export LC_ALL=C.UTF-8 # Wine names files by the locale
# Through pipes, so that Wine leaves the terminal alone.
windows_python() { : | wine "$top/python/python.exe" "$@" 2>&1 | cat; }

if [ ! -e "$top/python/python.exe" ]; then
    CONDA_OVERRIDE_WIN=10 micromamba create --yes --quiet --prefix "$PWD/$top/python" \
        --platform win-64 --channel conda-forge python=3.11
    rm -rf "$top/python/lib" # pip as laid out for Unix, which Windows would confuse with Lib
fi

version=$(.venv/bin/patience --version | cut -d ' ' -f 2)
wheel=dist/patience_cards-$version-cp311-cp311-win_amd64.whl
if [ ! "$top/wheels" -nt requirements/locked.txt ]; then
    # Later versions of pydantic do not run under Wine 8.
    { grep -v '^pydantic' requirements/locked.txt; echo pydantic==2.5.3; } >"$top/locked.txt"
    # pip judges markers by this system, so it must be told of colorama.
    .venv/bin/python -m pip download --quiet --dest "$top/wheels.part" --constraint "$top/locked.txt" \
        --only-binary :all: --platform win_amd64 --python-version 3.11 pip colorama pytest "$wheel"
    rm -rf "$top/wheels" && mv "$top/wheels.part" "$top/wheels"
fi
pip=("$(echo $top/wheels/pip-*.whl)/pip" --isolated --quiet)
windows_python "${pip[@]}" uninstall --quiet --yes patience-cards
windows_python "${pip[@]}" install --no-index --find-links "$top/wheels" --no-warn-script-location "$wheel" pytest

.venv/bin/python tools/wine/outputs.py >"$top/outputs.json"
LINUX_OUTPUTS="Z:$PWD/$top/outputs.json" \
    windows_python -m pytest -p no:cacheprovider -o pythonpath=tools/wine tools/wine/test_windows.py "$@"

.venv/bin/python tools/signature.py record "$top/linux.json" --deals 1
windows_python tools/signature.py record "$top/windows.json" --deals 1
.venv/bin/python tools/signature.py compare "$top/linux.json" "$top/windows.json"
