# shellcheck shell=bash
# Sourced by the scripts that run Windows programs on Linux.

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/treestrap
export WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES="ucrtbase,vcruntime140,vcruntime140_1,msvcp140,msvcp140_1,msvcp140_2,mscms=n,b;mscoree,mshtml,winemenubuilder.exe="
unset PYTHONPATH
most_seconds=240

# run PROGRAM...: Python hangs at its start if Wine's output is a file, so it is a pipe. And a
# program that cannot start waits in a dialog, so there is a time limit.
run() {
  timeout "$most_seconds" wine "$@" </dev/null 2> >(cat >&2) | tr -d '\r'
}

# conda_for_windows FOLDER PACKAGE
conda_for_windows() {
  if ! command -v micromamba >/dev/null; then
    echo "Missing: micromamba, which fetches Python for Windows from conda-forge." >&2
    exit 1
  fi
  micromamba create -qy --platform win-64 -c conda-forge -p "$1" "$2"
}

# Four libraries that Windows 10 has and Wine 8 lacks, in whole or in part. They go in a
# prefix's system32, never in the bundle.
make_system_libraries() {
  local out=$1 icu=$cache/icu version
  rm -rf "$icu" "$out.partial"
  conda_for_windows "$icu" icu
  mkdir -p "$out.partial"
  cp "$icu"/Library/bin/{ucrtbase,icuuc[0-9]*,icudt[0-9]*}.dll "$out.partial"
  # Windows' ICU has plain names, where this one's end in its version.
  version=$(basename "$icu"/Library/bin/icuuc[0-9]*.dll | tr -dc 0-9)
  {
    echo EXPORTS
    x86_64-w64-mingw32-objdump -p "$icu/Library/bin/icuuc$version.dll" |
      sed -nE "s/.*\] (u[a-z]*_\w+|UCNV_\w+)_$version\$/\1 = icuuc$version.\1_$version/p"
  } >"$icu/icuuc.def"
  x86_64-w64-mingw32-gcc -shared -o "$out.partial/icuuc.dll" "$icu/icuuc.def"
  for name in mscms bcryptprimitives; do
    x86_64-w64-mingw32-gcc -shared -o "$out.partial/$name.dll" "$here/$name.c"
  done
  mv "$out.partial" "$out"
}

# Make $WINEPREFIX afresh, as like an empty Windows 10 as Wine gets.
make_prefix() {
  [ -d "$cache/system32" ] || make_system_libraries "$cache/system32"
  rm -rf "$WINEPREFIX"
  mkdir -p "$WINEPREFIX"
  wineboot -i
  winecfg -v win10
  wineserver -w
  cp --remove-destination "$cache"/system32/*.dll "$WINEPREFIX/drive_c/windows/system32"
}
