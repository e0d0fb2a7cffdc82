#!/usr/bin/env bash
# Run Python for Windows, with the pinned requirements, under Wine: python.sh ARGUMENT...
set -euo pipefail
# shellcheck source=packaging/windows/wine.sh
. "$(dirname "$0")/wine.sh"
root=$here/../..
host=$root/.venv/bin/python
python=$cache/python
most_seconds=3600
export WINEPREFIX=$cache/build-prefix

if ! cmp -s "$root/requirements.txt" "$python/requirements.txt"; then
  rm -rf "$python"
  # pip reads the requirements' markers as the host would, so the versions of Python must agree.
  conda_for_windows "$python" "python=$("$host" -c 'import sys; print(*sys.version_info[:2], sep=".")')"
  rm -rf "${python:?}"/{lib,bin} # Wine would confuse lib with Lib
  "$host" -m pip install -q --no-deps --platform win_amd64 --only-binary :all: \
    --target "$python/Lib/site-packages" \
    -r <(sed "s/ ; sys_platform == 'win32'//" "$root/requirements.txt")
  make_prefix
  cp "$root/requirements.txt" "$python"
fi

WINEPATH="Z:$python;Z:$python/Library/bin" run "$python/python.exe" "$@"
wineserver -w
