#!/usr/bin/env bash
# Install dist/'s .deb in a minimal Debian that has no Python, use it, and remove it.
# Needs root, and a screen in $DISPLAY that the new system can reach (make verify-linux).
set -euo pipefail
cd "$(dirname "$0")/../.."
base=${XDG_CACHE_HOME:-$HOME/.cache}/treestrap/debian
system=$(mktemp -d)
trap 'rm -rf --one-file-system "$system"' EXIT

inside() {
  chroot "$system" env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$@"
}
as_user() {
  inside runuser -u user -- env -i PATH=/usr/bin "$@"
}

if [ ! -d "$base" ]; then
  rm -rf "$base.partial"
  mkdir -p "$base.partial"
  debootstrap --variant=minbase "$(. /etc/os-release && echo "$VERSION_CODENAME")" "$base.partial"
  mv "$base.partial" "$base"
fi >/dev/null
cp -a "$base/." "$system"
cp dist/treestrap_*.deb "$system/tmp/treestrap.deb"

echo "== Install"
inside apt-get -qq update
inside apt-get -qq install --no-install-recommends /tmp/treestrap.deb >/dev/null
inside sh -c '! ls /usr/bin/python* 2>/dev/null'
inside useradd --create-home --uid 1000 user
install --owner 1000 --mode 600 "$XAUTHORITY" "$system/home/user/.Xauthority"

echo "== Use, as an ordinary user, without a screen and with one"
as_user treestrap --version
as_user QT_QPA_PLATFORM=offscreen treestrap-gui --self-test | tail -n 1
as_user DISPLAY="$DISPLAY" HOME=/home/user treestrap-gui --self-test | tail -n 1

echo "== From the start to the window"
for _ in 1 2 3; do
  started=$(date +%s%3N)
  as_user DISPLAY="$DISPLAY" HOME=/home/user timeout 6 treestrap-gui &
  until xdotool search --onlyvisible --name '^Treestrap$' >/dev/null; do
    kill -0 $! # fails, and so ends the check, if the program has gone without showing one
    sleep 0.05
  done
  echo "$(($(date +%s%3N) - started)) ms"
  wait
done

echo "== Remove"
inside apt-get -qq remove treestrap >/dev/null
test ! -e "$system/opt/treestrap"
echo "The Debian package passed."
