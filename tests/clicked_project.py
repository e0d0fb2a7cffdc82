"""Make a project by clicking, in any language. Usage: clicked_project.py LANGUAGE PROJECT"""

import json
import sys
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

from treestrap_gui.app import Application
from treestrap_gui.text import tr
from treestrap_resources import EXAMPLES


class Maker:
    """It finds each control by the translation of its English name."""

    def __init__(self, user):
        self.user, self.window = user, user.window

    def click(self, name):
        self.user.click(tr(name), QApplication.activeModalWidget())
        self.user.wait()

    def type(self, name, text):
        self.user.type(tr(name), text)
        self.user.wait()

    def pick(self, name, value, within=None):
        box = self.user.control(tr(name), within)
        self.user.choose(tr(name), box.itemText(box.values.index(value)), within)
        self.user.wait()

    def column_dialog(self, name, action):
        data = self.window.data
        data.table.go_to_column(list(self.window.session.survey.table.columns).index(name))
        data.show_panel("column")
        self.click(action)
        return QApplication.activeModalWidget()

    def write(self, box, text):
        self.user.qtbot.keyClicks(box, text)
        self.user.wait()

    def prepare(self):
        """New columns keep the names that are offered."""
        self.window.open(EXAMPLES / "simulated_recruitment.csv")
        self.user.wait()
        self.click("Use these links")
        self.user.go_to(tr("Data"))
        self.write(self.column_dialog("age", "Band this number…").cuts, "25,5 40")
        self.click("Apply")
        levels = self.column_dialog("hiv", "Make a yes/no column…").levels
        levels.item(1).setCheckState(Qt.CheckState.Checked)
        self.user.wait()
        self.click("Apply")
        self.write(self.column_dialog("age", "Filter rows…").value, "18,5")
        self.click("Apply")
        self.column_dialog("status", "Compute a column…")
        self.click("Apply")

    def estimate(self):
        user, view = self.user, self.window.estimates.view
        user.go_to(tr("Estimates"))
        user.ask(tr("How common is…?"))
        self.click("Advanced")
        self.type("Replicates", "200")
        self.pick("Answer", "age band")
        self.pick("Counting", "25.5 to under 40")
        self.pick("For each group of", "computed 1")
        self.type("Confidence", "97,5")
        view.figures.tabs.setCurrentIndex(0)
        user.wait()
        self.click("Edit chart…")
        dialog = QApplication.activeModalWidget()
        self.write(dialog.across.high, "80,5")
        self.click("Move down")
        dialog._finish()
        user.wait()

    def size_and_plan(self):
        self.user.go_to(tr("Population size"))
        self.click("Capture–recapture")
        for history, count in {1: "999", 2: "1 499", 3: "299"}.items():
            form = self.window.population.forms[type(self.window.population.analysis)]
            self.user.type(form.counts[history].accessibleName(), count)
        self.user.wait()
        self.window.show_page("plan")
        for name, text in (("Simulated surveys", "10"), ("Margin", "7,5")):
            self.user.type(tr(name), text, self.window.plan.form)

    def report(self):
        user, items = self.user, self.window.report.outline.items
        user.go_to(tr("Report"))

        def draft(dialog):
            dialog.keep(("hiv is positive", "age band"))

        user.answer_next_dialog(draft)
        self.click("Draft the whole report…")
        tables = [at for at, item in enumerate(items.items) if item.result and item.kind == "table"]
        items.list.item(tables[0] + 1).setCheckState(Qt.CheckState.Unchecked)
        items.list.setCurrentRow(tables[0])
        self.type("Caption", "Our own caption")
        items.list.setCurrentRow(tables[-1])
        user.control(tr("Caption")).editingFinished.emit()  # its usual caption is left as it is
        self.click("Move up")

    def make(self):
        for part in (self.prepare, self.estimate, self.size_and_plan, self.report):
            part()


def shown(window):
    """Every number of the results, and the report's items in their order with their ticks."""
    results = map(window.results.outcome, window.session.study.analyses)
    numbers = [[[row.estimate, row.low, row.high, row.n] for row in each.rows] for each in results]
    items = [[item.key, item.included, item.caption] for item in window.report.outline.items.items]
    return {"numbers": numbers, "items": items}


def main(code, project):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(project.parent))
    app = Application(code)
    window = app.open_window()
    window.resize(1366, 740)
    from gui_user import User

    qt_api.set_qt_api("pyside6")
    user = User(window, QtBot(None))
    try:
        Maker(user).make()
        window.keeper.save_to(project, None)
        user.wait()
        print(json.dumps(shown(window)))
    finally:
        window.close_regardless()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
