# The one-folder bundle for every system, with both programs. downloads.py runs this and wraps it.

import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import contents
from notices import components, notices
from product import HERE, ICON, NOTICES, PACKAGES, ROOT, VERSION

work = Path(workpath)


def draw_icon(suffix):
    picture = QImage(1024, 1024, QImage.Format.Format_RGBA8888)
    picture.fill(0)
    with QPainter(picture) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    file = work / f"treestrap.{suffix}"
    Image.frombytes("RGBA", (1024, 1024), bytes(picture.constBits())).save(file)
    return str(file)


def windows_details(name):
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")[:3]), 0)
    words = {
        "ProductName": "Treestrap",
        "FileDescription": "Treestrap",
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
        "OriginalFilename": f"{name}.exe",
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    version = info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            info.StringFileInfo([table]),
            info.VarFileInfo([info.VarStruct("Translation", [1033, 1200])]),
        ],
    )
    return {"version": version, "icon": draw_icon("ico")}


found = Analysis(
    [str(ROOT / "main.py"), str(HERE / "command_line.py")],
    pathex=[str(package.parent) for package in PACKAGES],
    hiddenimports=contents.own_modules(),
    datas=contents.own_data(),
    excludes=contents.excluded_modules(),
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
    # Modules as files, which both programs share. In an archive each would hold its own copy.
    noarchive=True,
)
everything = found.binaries + found.datas
files = [entry for entry in everything if entry[2] != "SYMLINK" and contents.is_wanted(*entry[:2])]
dropped = {Path(name) for name, _, kind in set(everything) - set(files) if kind != "SYMLINK"}
links = [
    (name, target, kind)
    for name, target, kind in everything
    if kind == "SYMLINK" and Path(target) not in dropped and contents.is_wanted(name, target)
]
sources = [source for _, source, _ in files + found.scripts]
(work / NOTICES).write_text(notices(components(sources)), "utf-8")
modules = PYZ(found.pure)


def program(name, other_script, console):
    # That hook would have matplotlib list the system's fonts again after every start.
    scripts = [
        entry for entry in found.scripts if entry[0] not in (other_script, "pyi_rth_mplconfig")
    ]
    return EXE(
        modules,
        scripts,
        [("X utf8", None, "OPTION")],
        exclude_binaries=True,
        name=name,
        console=console,
        upx=False,
        **(windows_details(name) if sys.platform == "win32" else {}),
    )


folder = COLLECT(
    program("treestrap", "main", console=True),
    program("treestrap-gui", "command_line", console=False),
    files + links,
    name="treestrap",
    upx=False,
)

if sys.platform == "darwin":
    PROJECT = "org.treestrap.project"
    BUNDLE(
        folder,
        [(NOTICES, str(work / NOTICES), "DATA")],
        name="Treestrap.app",
        icon=draw_icon("icns"),
        bundle_identifier="org.treestrap.Treestrap",
        version=VERSION,
        info_plist={
            "CFBundleExecutable": "treestrap-gui",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Treestrap project",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [PROJECT],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": PROJECT,
                    "UTTypeDescription": "Treestrap project",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["treestrap"]},
                }
            ],
        },
    )
else:
    Path(folder.name, NOTICES).write_bytes((work / NOTICES).read_bytes())
