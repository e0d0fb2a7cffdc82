"""Install what a job needs from the system on Linux, or name what is missing.

    python3 packaging/system_packages.py JOB

It runs before any environment exists, so it uses the standard library alone.
"""

import ctypes
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

# Each thing that is needed, and the Debian or Ubuntu package that holds it.
QT = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "a font": "fonts-dejavu-core",
}
WINDOW = QT | {
    "libICE.so.6": "libice6",
    "libSM.so.6": "libsm6",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
SCREEN = {"xvfb-run": "xvfb", "xauth": "xauth", "xdotool": "xdotool"}
JOBS = {
    "venv": {"ensurepip": f"python3.{sys.version_info.minor}-venv"},
    "test": QT,
    "run": WINDOW,
    "dist-linux": WINDOW | {"dpkg-shlibdeps": "dpkg-dev", "strip": "binutils", "xz": "xz-utils"},
    "verify-linux": SCREEN | {"debootstrap": "debootstrap"},
    "dist-windows": SCREEN
    | {
        "wine": "wine",
        "/usr/lib/wine/wine64": "wine64",
        "makensis": "nsis",
        "x86_64-w64-mingw32-gcc": "gcc-mingw-w64-x86-64-win32",
        "/usr/share/wine/fonts/tahoma.ttf": "fonts-wine",
    },
    "verify-windows": {"import": "imagemagick", "unzip": "unzip"},
}


def is_present(need: str) -> bool:
    if need == "ensurepip":
        return find_spec(need) is not None
    if need == "a font":
        return any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]"))
    if need.startswith("/"):
        return Path(need).exists()
    if ".so." not in need:
        return shutil.which(need) is not None
    try:
        ctypes.CDLL(need)
    except OSError:
        return False
    return True


def provide(job: str) -> None:
    missing = {need: package for need, package in JOBS[job].items() if not is_present(need)}
    if not missing:
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing.values()]
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        sys.exit(f"Missing: {', '.join(missing)}.\nOn Debian or Ubuntu: sudo {' '.join(install)}")
    subprocess.run(["apt-get", "update"], check=True)
    subprocess.run(install, check=True, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})


if __name__ == "__main__" and sys.platform == "linux":
    provide(sys.argv[1])
