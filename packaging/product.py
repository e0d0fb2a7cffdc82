"""What every build says about the program, read from where it is written once."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HERE = ROOT / "packaging"
BUILD = ROOT / "build"
DIST = ROOT / "dist"

_SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
_HATCH = _SETTINGS["tool"]["hatch"]
_WHEEL = _HATCH["build"]["targets"]["wheel"]

DESCRIPTION: str = _SETTINGS["project"]["description"]
DEPENDENCIES: list[str] = _SETTINGS["project"]["dependencies"]
PACKAGES: list[Path] = [ROOT / folder for folder in _WHEEL["packages"]]
ADDED_FOLDERS = {ROOT / folder: to for folder, to in _WHEEL.get("force-include", {}).items()}
VERSION: str = re.findall(
    r'__version__ = "(.+)"', (ROOT / _HATCH["version"]["path"]).read_text("utf-8")
)[0]
ICON = ROOT / "resources/treestrap_resources/icons/treestrap.svg"
NOTICES = "THIRD-PARTY-NOTICES.txt"
