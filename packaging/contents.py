"""What goes into a bundle, and what is left out."""

import re
import sys
from importlib.metadata import distribution, packages_distributions
from pathlib import Path, PurePath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from product import ADDED_FOLDERS, DEPENDENCIES, PACKAGES

# Libraries import these only for features that Treestrap does not use.
UNUSED_MODULES = [
    *("readline", "curses", "dbm", "sqlite3", "ssl", "_ssl", "tkinter", "pydoc_data", "lib2to3"),
    *("PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk"),
    *("PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools"),
    *("lxml.html", "lxml.isoschematron", "lxml.objectify", "pyqtgraph.opengl"),
    *("scipy.cluster", "scipy.fft", "scipy.integrate", "scipy.interpolate", "scipy.io"),
    *("scipy.linalg", "scipy.ndimage", "scipy.optimize", "scipy.signal", "scipy.spatial"),
    *("scipy.sparse.csgraph", "scipy.sparse.linalg", "scipy.stats"),
    *("distutils", "pandas.io.formats.style", "pydantic.v1"),
    "_hashlib",  # hashlib has its own SHA-2, so a second OpenSSL is not needed
]

# Qt's parts are named one by one, because some of the others are under the GPL alone.
_QT_LIBRARIES = {"Core", "DBus", "Gui", "OpenGL", "OpenGLWidgets", "Svg", "Widgets", "XcbQpa"}
_QT_PLUGINS = {
    *("qcocoa", "qoffscreen", "qwindows", "qxcb"),
    *("qmacstyle", "qmodernwindowsstyle", "qxdgdesktopportal"),
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    *("qsvg", "qsvgicon"),
}

_UNUSED_FILES = re.compile(
    r"""PySide6/(Qt/)?translations/ | babel/locale-data/ | PySide6/opengl32sw
    | matplotlib/mpl-data/(sample_data|images)/ | pyqtgraph/icons/peegee/
    | (ucrtbase|api-ms-win-.*)\.dll  # part of Windows 10""",
    re.VERBOSE | re.IGNORECASE,
)

# Babel builds each locale on the one above it.
_LANGUAGES = {"root", "en", "en_001", "en_GB", "en_US"}
_LANGUAGES |= {file.stem for package in PACKAGES for file in package.glob("locale/*.po")}

# A Linux desktop's own libraries for graphics, fonts and X11 suit its drivers and settings.
# Only those that it may lack, or have in another version, are carried.
_CARRIED_LINUX_LIBRARIES = re.compile(
    r"lib(python3|bz2|ffi|mpdec|xcb-(cursor|icccm|image|keysyms|render-util|util))[.\d]"
)


def own_modules() -> list[str]:
    """All of them, since the catalog loads its methods by name."""
    return [
        ".".join(file.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
        for package in PACKAGES
        for file in package.rglob("*.py")
    ]


def own_data() -> list[tuple[str, str]]:
    """Each file or folder that the wheel holds besides code, and the folder that it goes to."""
    return [
        (str(file), str(file.parent.relative_to(package.parent)))
        for package in PACKAGES
        for file in package.rglob("*.*")
        if file.suffix not in (".py", ".pyc", ".typed")
    ] + [(str(folder), to) for folder, to in ADDED_FOLDERS.items()]


def needed_distributions() -> set[str]:
    """What pip would install with the wheel."""
    needed: set[str] = set()
    waiting = list(DEPENDENCIES)
    while waiting:
        requirement = Requirement(waiting.pop())
        name = canonicalize_name(requirement.name)
        if name not in needed and (not requirement.marker or requirement.marker.evaluate()):
            needed.add(name)
            waiting += distribution(name).requires or []
    return needed


def excluded_modules() -> list[str]:
    """The unused ones, and the developer's tools, which libraries import when they find them."""
    needed = needed_distributions() | {"treestrap"}
    return UNUSED_MODULES + [
        module
        for module, names in packages_distributions().items()
        if module.isidentifier() and needed.isdisjoint(map(canonicalize_name, names))
    ]


def is_wanted(name: str, source: str) -> bool:
    """Whether a file that PyInstaller found stays. `name` is its place in the bundle."""
    place = PurePath(name).as_posix()
    if plugin := re.match(r"PySide6/(?:Qt/)?plugins/.*/(?:lib)?([^.]+)", place):
        return plugin[1] in _QT_PLUGINS
    if library := re.search(r"(?:^|/)(?:(?:lib)?Qt6(\w+)\.(?:so|dll)|Qt(\w+)\.framework)", place):
        return (library[1] or library[2]) in _QT_LIBRARIES
    if sys.platform == "linux" and place.startswith("lib") and "/" not in place:
        from_wheel = "site-packages" in Path(source).parts
        return from_wheel or bool(_CARRIED_LINUX_LIBRARIES.match(place))
    if language := re.search(r"(?:translations/qtbase_|babel/locale-data/)(\w+)\.", place):
        return language[1] in _LANGUAGES
    return not _UNUSED_FILES.match(place)
