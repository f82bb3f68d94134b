#!/usr/bin/env bash
# Writes the files in requirements/. A version that is there stays, unless --upgrade is given.
set -euo pipefail
cd "$(dirname "$0")/../.."

test -x build/uv/bin/uv || { python3 -m venv build/uv && build/uv/bin/pip install --quiet uv==0.14.0; }
compile() {
    build/uv/bin/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
        --custom-compile-command 'make lock' pyproject.toml "$@"
}

compile --all-extras --output-file requirements/locked.txt "$@"
grep -oE '"[A-Za-z0-9_-]+>=[0-9.]+' pyproject.toml | sed 's/"//; s/>=/==/' >build/floors.txt
compile --extra dev --constraints build/floors.txt --output-file requirements/lowest.txt "$@"
