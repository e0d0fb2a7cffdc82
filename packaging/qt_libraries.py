"""Install the system libraries that Qt needs on Linux, or name the ones that are missing."""

import ctypes
import os
import shutil
import subprocess
import sys

# Each library, and the Debian or Ubuntu package that holds it.
ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_A_WINDOW = {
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


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def main() -> None:
    needed = ALWAYS | (FOR_A_WINDOW if "--window" in sys.argv else {})
    missing = {library: package for library, package in needed.items() if not loads(library)}
    if not missing:
        return
    install = ["apt-get", "install", "-y", *missing.values()]
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        sys.exit(f"Qt needs {', '.join(missing)}.\nOn Debian or Ubuntu: sudo {' '.join(install)}")
    subprocess.run(["apt-get", "update"], check=True)
    subprocess.run(install, check=True, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})


if __name__ == "__main__" and sys.platform == "linux":
    main()
