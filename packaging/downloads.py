"""Build one system's downloads into dist/: python packaging/downloads.py linux|windows|macos

Windows can also be built from Linux, under Wine.
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath

from product import BUILD, DESCRIPTION, DIST, HERE, ICON, NOTICES, ROOT, VERSION

MOST_BYTES = 100_000_000
# Not every library: strip damages those that a wheel's makers have patched.
_WITH_SYMBOLS = ("libpython*", "*/lib-dynload/*", "kiwisolver/*.so", "pyreadstat/*.so")


def run(*command: str | Path, folder: Path = ROOT) -> None:
    if subprocess.run(command, cwd=folder).returncode:
        sys.exit(f"{Path(command[0]).name} failed, so nothing more was built.")


def freeze(work: Path, *python: str | Path) -> None:
    # Relative paths mean the same inside Wine and outside.
    out = work.relative_to(ROOT)
    options = ["--log-level=ERROR", f"--distpath={out}", f"--workpath={out}/work"]
    run(*python, "-m", "PyInstaller", *options, "packaging/treestrap.spec")


def linux(work: Path) -> list[Path]:
    freeze(work, sys.executable)
    bundle = work / "treestrap"
    run("strip", *(file for files in _WITH_SYMBOLS for file in bundle.glob(f"_internal/{files}")))
    archive = DIST / f"treestrap-{VERSION}-linux-{platform.machine()}.tar.xz"
    packing = ["--use-compress-program=xz -T0", "--owner=0", "--group=0"]
    run("tar", *packing, "--sort=name", "-cf", archive, bundle.name, folder=work)
    return [archive, _debian_package(bundle)]


def _debian_package(bundle: Path) -> Path:
    root = bundle.parent / "debian/treestrap"
    shutil.copytree(bundle, root / "opt/treestrap", symlinks=True)
    for source, place in {
        HERE / "linux/treestrap.desktop": "applications/treestrap.desktop",
        HERE / "linux/treestrap.xml": "mime/packages/treestrap.xml",
        ICON: "icons/hicolor/scalable/apps/treestrap.svg",
        bundle / NOTICES: "doc/treestrap/copyright",
    }.items():
        (root / "usr/share" / place).parent.mkdir(parents=True)
        shutil.copyfile(source, root / "usr/share" / place)
    (root / "usr/bin").mkdir()
    for name in ("treestrap", "treestrap-gui"):
        (root / "usr/bin" / name).symlink_to(f"/opt/treestrap/{name}")

    files = [file for file in root.rglob("*") if file.is_file() and not file.is_symlink()]
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    (root / "DEBIAN").mkdir()
    control = (HERE / "linux/control").read_text()
    (root / "DEBIAN/control").write_text(
        control.format(
            version=VERSION,
            architecture=architecture,
            kilobytes=sum(file.stat().st_size for file in files) // 1024,
            libraries=_system_libraries(root, [file for file in files if ".so" in file.suffixes]),
            description=DESCRIPTION,
        )
    )
    package = DIST / f"treestrap_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, package)
    return package


def _system_libraries(root: Path, libraries: list[Path]) -> str:
    """The Debian packages that the bundle's libraries link to."""
    (root.parent / "control").touch()  # dpkg-shlibdeps insists on ./debian/control
    folders = [f"-l{folder}" for folder in {library.parent for library in libraries}]
    command = ["dpkg-shlibdeps", "-O", "--ignore-missing-info", "--warnings=0", *folders]
    answer = subprocess.check_output([*command, *libraries], cwd=root.parents[1], text=True)
    return answer.strip().removeprefix("shlibs:Depends=")


def windows(work: Path) -> list[Path]:
    native = sys.platform == "win32"
    freeze(work, *([sys.executable] if native else ["xvfb-run", "-a", HERE / "windows/python.sh"]))
    bundle = work / "treestrap"
    stem = DIST / f"Treestrap-{VERSION}-windows"
    portable = shutil.make_archive(f"{stem}-portable", "zip", work, bundle.name)
    installer = Path(f"{stem}-setup.exe")
    (work / "remove.nsh").write_text(removal_script(bundle), "utf-8-sig")
    values = {"VERSION": VERSION, "WORK": work, "OUT": installer}
    defines = [f"-D{name}={value}" for name, value in values.items()]
    run("makensis", "-V2", "-WX", *defines, HERE / "windows/installer.nsi")
    return [installer, Path(portable)]


def removal_script(bundle: Path) -> str:
    """Names each installed file, so that a project saved among them survives the uninstaller."""
    return "".join(
        f"{'RMDir' if path.is_dir() else 'Delete'} "
        f'"$INSTDIR\\{PureWindowsPath(path.relative_to(bundle))}"\n'
        for path in sorted(bundle.rglob("*"), reverse=True)
    )


def macos(work: Path) -> list[Path]:
    freeze(work, sys.executable)
    disk = work / "disk"
    run("ditto", work / "Treestrap.app", disk / "Treestrap.app")
    (disk / "Applications").symlink_to("/Applications")
    image = DIST / f"Treestrap-{VERSION}-macos-{platform.machine()}.dmg"
    options = ["-ov", "-volname", "Treestrap", "-fs", "HFS+", "-format", "ULMO"]
    run("hdiutil", "create", *options, "-srcfolder", disk, image)
    return [image]


def release(download: Path) -> None:
    """Refuse a download that is too large, or write its checksum beside it."""
    size = download.stat().st_size
    checksum = download.with_name(f"{download.name}.sha256")
    checksum.unlink(missing_ok=True)
    if size > MOST_BYTES:
        sys.exit(f"{download.name} has {size:,} bytes; the limit is {MOST_BYTES:,}.")
    digest = hashlib.sha256(download.read_bytes()).hexdigest()
    checksum.write_text(f"{digest}  {download.name}\n", newline="\n")
    print(f"{download.name}: {size / 1e6:.1f} MB")


def main(system: str) -> None:
    build = {"linux": linux, "windows": windows, "macos": macos}[system]
    os.umask(0o022)  # what is installed must be readable by every user
    work = BUILD / system
    shutil.rmtree(work, ignore_errors=True)
    DIST.mkdir(exist_ok=True)
    for download in build(work):
        release(download)


if __name__ == "__main__":
    main(sys.argv[1])
