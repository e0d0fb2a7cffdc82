"""Trace each bundled file to its makers, and gather their licences.

The build stops at a file of unknown origin, and at a package that is under the GPL alone.
"""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from contents import needed_distributions
from product import ADDED_FOLDERS, BUILD, HERE, PACKAGES, ROOT

_QT_TEXTS = tuple(
    HERE / "licences" / f"{name}.txt" for name in ("Qt", "LGPL-3.0", "GPL-3.0", "ICU")
)
# PyInstaller's licence lifts the GPL from the start-up code that it puts into a bundle.
_PYINSTALLER = {
    "pyinstaller": "GPL-2.0-or-later WITH Bootloader-exception",
    "pyinstaller-hooks-contrib": "Apache-2.0",
}
_PYTHON = Path(sys.base_prefix).resolve()


@dataclass(frozen=True, order=True)
class Component:
    name: str
    licence: str
    texts: tuple[Path, ...]


def is_gpl_alone(licence: str) -> bool:
    """Whether a licence leaves no choice but the GPL or AGPL, without an exception."""
    return all(
        re.search(r"(?<!L)GPL(?![\w.+-]* WITH )|GNU (Affero )?General Public", choice)
        for choice in re.split(r" OR ", licence)
    )


def _from_wheel(wheel: Distribution) -> Component:
    facts = wheel.metadata
    classes = [c.split(" :: ")[-1] for c in facts.get_all("Classifier", []) if "License ::" in c]
    licence = (
        _PYINSTALLER.get(wheel.name.replace("_", "-"))
        or facts.get("License-Expression")
        or " OR ".join(classes)
        or facts.get("License", "").partition("\n")[0]
    )
    texts = tuple(
        Path(str(file.locate()))
        for file in wheel.files or []
        if re.search(r"licen[cs]e|copying|notice", str(file), re.IGNORECASE)
        and file.suffix not in (".py", ".pyc")
    )
    is_qt = wheel.name.lower().startswith(("pyside6", "shiboken6"))
    return Component(f"{wheel.name} {wheel.version}", licence, _QT_TEXTS if is_qt else texts)


def _listed_files() -> dict[Path, Component]:
    """The files of every wheel and, in a Python from conda, of every conda package."""
    owners: dict[Path, Component] = {}
    for record in _PYTHON.glob("conda-meta/*.json"):
        facts = json.loads(record.read_text("utf-8"))
        folder = Path(facts["extracted_package_dir"], "info/licenses")
        texts = tuple(sorted(file for file in folder.rglob("*") if file.is_file()))
        component = Component(f"{facts['name']} {facts['version']}", facts["license"], texts)
        owners |= {_PYTHON / file: component for file in facts["files"]}
    for wheel in distributions():
        folder = Path(str(wheel.locate_file(""))).resolve()
        owners |= dict.fromkeys((folder / file for file in wheel.files or []), _from_wheel(wheel))
    return owners


def _from_system(file: Path) -> Component:
    library = Path(sysconfig.get_path("stdlib")).resolve()
    in_python = file.is_relative_to(_PYTHON if Path("/usr") != _PYTHON else library)
    if (in_python and "site-packages" not in file.parts) or file.name.startswith("libpython"):
        texts = tuple(text for folder in (library, _PYTHON) for text in folder.glob("LICENSE.txt"))
        return Component(f"Python {sys.version.split()[0]}", "PSF-2.0", texts)
    if shutil.which("dpkg-query"):
        # Debian lists a library under /lib or /usr/lib, which are one folder.
        search = ["dpkg-query", "--search", f"*/{file.parent.name}/{file.name}"]
        if found := subprocess.run(search, capture_output=True, text=True).stdout:
            package = found.partition(":")[0]
            return Component(package, "", (Path("/usr/share/doc", package, "copyright"),))
    sys.exit(f"No licence is known for {file}. Leave it out in contents.py.")


def components(sources: Iterable[str]) -> list[Component]:
    owners = _listed_files()
    ours = [*PACKAGES, *ADDED_FOLDERS, BUILD, HERE, ROOT / "main.py"]
    found = {
        owners.get(file) or _from_system(file)
        for file in (Path(source).resolve() for source in sources)
        if not any(map(file.is_relative_to, ours))
    }
    # Compiled modules come out of the build folder, so their wheels are added by name.
    found |= {_from_wheel(distribution(name)) for name in needed_distributions()}
    return sorted(found, key=lambda component: component.name.lower())


def notices(bundled: list[Component]) -> str:
    for component in bundled:
        if is_gpl_alone(component.licence):
            sys.exit(f"{component.name} is under {component.licence} and may not be bundled.")
        if not component.texts:
            sys.exit(f"{component.name} comes without the text of its licence.")
    parts = ["Treestrap includes this software by others. Each licence follows the list.\n"]
    parts += [f"  {each.name:36}{each.licence}".rstrip() for each in bundled]
    sharing: dict[tuple[Path, ...], list[str]] = {}
    for component in bundled:
        sharing.setdefault(component.texts, []).append(component.name)
    for texts, names in sharing.items():
        parts.append(f"\n{'=' * 79}\n{', '.join(names)}\n{'=' * 79}\n")
        parts += [text.read_text("utf-8", errors="replace") for text in texts]
    return "\n".join(parts)
