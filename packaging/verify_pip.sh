#!/usr/bin/env bash
# Install the last commit outside the checkout, from a wheel and from a git URL, and test each.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH

git clone -q "$root" clone
"$root/.venv/bin/python" -m pip wheel -q --no-deps --wheel-dir wheel ./clone
"$root/.venv/bin/python" -m venv venv

for source in wheel/*.whl "git+file://$work/clone"; do
  echo "== From $source"
  venv/bin/pip install -q --constraint "$root/requirements.txt" "$source"
  venv/bin/treestrap --version
  QT_QPA_PLATFORM=offscreen venv/bin/treestrap-gui --self-test | tail -n 1
  venv/bin/pip uninstall -qy treestrap
done
