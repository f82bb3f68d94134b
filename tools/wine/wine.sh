#!/usr/bin/env bash
# Installs Patience in a Python for Windows under build/wine, and runs the tests beside this there
# with Wine. Needs x86-64 Linux, wine and micromamba. Any arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/../.."

for program in wine micromamba; do
    command -v $program >/dev/null || { echo "make wine needs $program on the PATH" >&2; exit 2; }
done

top=$PWD/build/wine
export WINEPREFIX=$top/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export LC_ALL=C.UTF-8 # Wine names files by the locale
# Through pipes, so that Wine leaves the terminal alone.
windows_python() { : | wine "$top/python/python.exe" "$@" 2>&1 | cat; }

if [ ! -e "$top/python/python.exe" ]; then
    CONDA_OVERRIDE_WIN=10 micromamba create --yes --quiet --prefix "$top/python" \
        --platform win-64 --channel conda-forge python=3.11
    rm -rf "$top/python/lib" # pip as laid out for Unix, which Windows would confuse with Lib
fi

# The version of pydantic that is known to run under Wine 8.
wanted=(pytest pydantic==2.5.3)
if [ ! "$top/wheels" -nt pyproject.toml ]; then
    mapfile -t needed < <(.venv/bin/python -c '
import tomllib
found = tomllib.load(open("pyproject.toml", "rb"))
print(*found["build-system"]["requires"], *found["project"]["dependencies"], sep="\n")')
    # pip judges markers by this system, so it must be told of colorama.
    .venv/bin/python -m pip download --quiet --dest "$top/wheels.part" --only-binary :all: \
        --platform win_amd64 --python-version 3.11 pip colorama "${wanted[@]}" "${needed[@]}"
    rm -rf "$top/wheels" && mv "$top/wheels.part" "$top/wheels"
fi

# From a copy, so that the build leaves nothing in the checkout. There is no compiler for the kernel.
rm -rf "$top/source" && mkdir "$top/source"
git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$top/source"
cd "$top"
windows_python "$(echo wheels/pip-*.whl)/pip" --isolated install --quiet --no-index --find-links wheels \
    --no-warn-script-location ./source "${wanted[@]}"
cd source
windows_python -m pytest -o pythonpath=tools/wine tools/wine/test_windows.py "$@"
