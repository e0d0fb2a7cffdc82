import ast
import hashlib
import os
import sys

import contents
import downloads
import notices
import pytest
import system_packages
from product import PACKAGES


@pytest.mark.parametrize(
    ("licence", "refused"),
    [
        ("GPL-3.0-only", True),
        ("AGPL-3.0-or-later", True),
        ("MIT AND GPL-2.0-only", True),
        ("GPL-2.0-only OR GPL-3.0-only", True),
        ("GNU General Public License v3 (GPLv3)", True),
        ("LGPL-3.0-only OR GPL-2.0-only OR GPL-3.0-only", False),
        ("GNU Lesser General Public License v3 (LGPLv3)", False),
        ("GPL-3.0-or-later WITH GCC-exception-3.1", False),
        ("BSD-3-Clause", False),
    ],
)
def test_the_gpl_alone_stops_the_build(licence, refused, tmp_path):
    (text := tmp_path / "LICENSE").write_text("The terms.")
    bundled = [notices.Component("thing 1.0", licence, (text,))]
    if refused:
        with pytest.raises(SystemExit, match=r"thing 1\.0"):
            notices.notices(bundled)
    else:
        assert "The terms." in notices.notices(bundled)


def test_a_file_of_unknown_origin_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match="libstranger"):
        notices.components([str(tmp_path / "libstranger.so")])


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("PySide6/Qt/plugins/platforms/libqoffscreen.so", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/lib/QtWidgets.framework/Versions/A/QtWidgets", True),
        ("PySide6/Qt/lib/libicudata.so.73", True),
        ("PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so", False),
        ("PySide6/Qt/plugins/wayland-shell-integration/libxdg-shell.so", False),
        ("PySide6/Qt/lib/libQt6WaylandCompositor.so.6", False),
        ("PySide6/Qt6Lottie.dll", False),
        ("ucrtbase.dll", False),
    ],
)
def test_only_named_parts_of_qt_are_bundled(name, wanted):
    assert contents.is_wanted(name, f"/site-packages/{name}") is wanted


def test_the_program_imports_nothing_that_bundles_leave_out():
    def imports(file):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)

    used = {name for package in PACKAGES for f in package.rglob("*.py") for name in imports(f)}
    left_out = tuple(f"{module}." for module in contents.excluded_modules())
    assert "numpy" in used
    assert "statsmodels." in left_out
    assert [name for name in used if f"{name}.".startswith(left_out)] == []


def test_a_download_gets_a_checksum_unless_it_is_too_large(tmp_path):
    download, checksum = tmp_path / "a.zip", tmp_path / "a.zip.sha256"
    download.write_bytes(b"abc")
    downloads.release(download)
    assert checksum.read_text() == f"{hashlib.sha256(b'abc').hexdigest()}  a.zip\n"
    os.truncate(download, 100_000_001)
    with pytest.raises(SystemExit, match="limit"):
        downloads.release(download)
    assert not checksum.exists()


def test_the_uninstaller_names_each_file_and_empties_folders_first(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "a.dll").touch()
    assert downloads.removal_script(tmp_path).splitlines() == [
        r'Delete "$INSTDIR\inner\a.dll"',
        r'RMDir "$INSTDIR\inner"',
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux needs system packages")
def test_an_ordinary_user_is_told_exactly_what_to_install(monkeypatch):
    needs = {"libc.so.6": "libc6", "libabsent.so.1": "libabsent1", "absent-tool": "tools"}
    monkeypatch.setitem(system_packages.JOBS, "job", needs)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(SystemExit, match=r"--no-install-recommends libabsent1 tools$"):
        system_packages.provide("job")
