#!/usr/bin/env bash
# Install, use, upgrade and uninstall dist/'s Windows build in a new Wine prefix, under a Cyrillic
# path, and compare its numbers with the Linux build's. Needs a screen (make verify-windows).
set -euo pipefail
# shellcheck source=packaging/windows/wine.sh
. "$(dirname "$0")/wine.sh"
cd "$here/../.."
linux=$PWD/build/linux/treestrap
seen=$PWD/build/windows/verified
setup=$(realpath dist/Treestrap-*-windows-setup.exe)
portable=$(realpath dist/Treestrap-*-windows-portable.zip)

# Wine names the profile after $USER, so the installer's own choice of folder is Cyrillic.
export WINEPREFIX=$cache/clean-prefix USER="Олена Коваль"
profile=$WINEPREFIX/drive_c/users/$USER
installed=$profile/AppData/Local/Programs/Treestrap
shortcut="$profile/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Treestrap.lnk"
project=дослідження.treestrap
listing='HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Treestrap'
trap 'wineserver -k || true' EXIT # ends only what runs in this prefix

fail() {
  echo "FAILED: $1" >&2
  exit 1
}
is_registered() {
  run reg query "$1" >/dev/null 2>&1
}
analyse() {
  "$@" estimate опитування.csv logistic --of status --level displaced --on recruiter:status \
    --id id --recruiter recruiter --seed 7
}

rm -rf "$seen"
mkdir -p "$seen"
make_prefix
cp resources/treestrap_resources/examples/simulated_recruitment.csv "$profile/опитування.csv"
cd "$profile"

echo "== Install"
run "$setup" /S
[ -f "$shortcut" ] || fail "there is no Start menu entry"
is_registered "$listing" || fail "the program is not listed among the installed apps"

echo "== The self-test and the command line, beside Linux's"
run "$installed/treestrap-gui.exe" --self-test >"$seen/windows.txt"
analyse run "$installed/treestrap.exe" >>"$seen/windows.txt"
QT_QPA_PLATFORM=offscreen "$linux/treestrap-gui" --self-test >"$seen/linux.txt"
analyse "$linux/treestrap" >>"$seen/linux.txt"
diff "$seen"/{linux,windows}.txt || fail "Linux and Windows disagree"
echo "All $(wc -l <"$seen/linux.txt") lines agree."

echo "== Open a project as a double click does"
run "$installed/treestrap.exe" estimate опитування.csv proportion --of hiv --level positive \
  --by status --id id --recruiter recruiter --degree degree --save "$project" >/dev/null
# Windows looks for file types among the user's own keys too. Wine 8 looks only in the machine's.
for key in .treestrap Treestrap.Project; do
  run reg copy "HKCU\\Software\\Classes\\$key" "HKLM\\Software\\Classes\\$key" /s /f >/dev/null
done
run start "$project" >/dev/null &
timeout 60 xdotool search --sync --name '\.treestrap.* Treestrap$' >/dev/null ||
  fail "no window shows the project"
sleep 3 # for the page to be painted
import -window root "$seen/window.png"

echo "== Refuse while it runs"
files=$(find "$installed" | wc -l)
run "$setup" /S && fail "the installer ran"
# With _?= the uninstaller runs in place, so that its exit status can be seen.
(cd "$installed" && run cmd /c uninstall.exe /S '_?=%CD%') && fail "the uninstaller ran"
[ "$(find "$installed" | wc -l)" = "$files" ] || fail "files were removed"
run taskkill /im treestrap-gui.exe >/dev/null
timeout 60 wineserver -w || fail "the window did not close"

echo "== Upgrade in place"
cp "$project" "$installed/_internal"
echo old >"$installed/THIRD-PARTY-NOTICES.txt"
run "$setup" /S
grep -q LGPL "$installed/THIRD-PARTY-NOTICES.txt" || fail "a file was not replaced"
run "$installed/treestrap.exe" run "$project" >/dev/null

echo "== Uninstall"
run "$installed/uninstall.exe" /S
wineserver -w
[ "$(find "$installed" -type f)" = "$installed/_internal/$project" ] ||
  fail "the project, and nothing else, should be left"
[ ! -e "$shortcut" ] || fail "the Start menu entry is left"
for key in "$listing" 'HKCU\Software\Classes\.treestrap' 'HKCU\Software\Classes\Treestrap.Project'; do
  is_registered "$key" && fail "$key is left"
done

echo "== The portable zip, without a screen"
unzip -q "$portable" -d флешка
WINEQT_QPA_PLATFORM=offscreen run флешка/treestrap/treestrap-gui.exe --self-test | tail -n 1
echo "The Windows build passed. Look at $seen/window.png."
