"""The program as it really starts, so each test has a process of its own."""

import os
import subprocess
import sys

from contents import excluded_modules

from treestrap_resources import EXAMPLES


def python(code, *arguments, folder):
    own = {"XDG_CONFIG_HOME": str(folder), "TMPDIR": str(folder), "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(
        command, env=os.environ | own, capture_output=True, encoding="utf-8", timeout=600
    )


def self_test(before, folder):
    code = f"import sys; {before}; from treestrap_gui.app import main; sys.exit(main())"
    return python(code, "--self-test", folder=folder)


def test_the_self_test_passes_without_what_bundles_leave_out_and_leaves_nothing(tmp_path):
    done = self_test(f"sys.modules.update(dict.fromkeys({excluded_modules()}))", tmp_path)
    assert done.returncode == 0, done.stderr
    for line in ("Read sample.sav", "Wrote report.pdf", "resample baraff: 0.", "passed"):
        assert line in done.stdout
    assert [path for path in tmp_path.rglob("*") if path.name != "matplotlib"] == []


def test_the_self_test_fails_without_a_library_that_loads_on_first_use(tmp_path):
    done = self_test("sys.modules['pyreadstat'] = None", tmp_path)
    assert done.returncode == 1
    assert "pyreadstat" in done.stderr
    assert "passed" not in done.stdout


def test_a_file_that_macos_hands_over_is_opened(tmp_path):
    code = """
import sys
from PySide6.QtCore import QSettings, QUrl
from PySide6.QtGui import QFileOpenEvent
from treestrap_gui.app import Application
QSettings.setPath(QSettings.IniFormat, QSettings.UserScope, sys.argv[2])
app = Application()
window = app.open_window()
window.session.opened.connect(app.quit)
app.sendEvent(app, QFileOpenEvent(QUrl.fromLocalFile(sys.argv[1])))
app.exec()
print(window.session.survey.table.name)
"""
    done = python(code, EXAMPLES / "simulated_signups.csv", tmp_path, folder=tmp_path)
    assert done.stdout.strip() == "simulated_signups.csv", done.stderr
