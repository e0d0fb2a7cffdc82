"""Saving, recovering and reporting, in the real window."""

import re

import pytest
from PySide6.QtCore import QLocale, QModelIndex, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QTabBar

from gui_user import User
from report_cases import BY_KIND, BY_PLACE, HEADER, people, run_study, text_of, write_table
from treestrap.core.messages import note
from treestrap.data.steps import Band, Correct, RowKey
from treestrap.project.file import is_locked, load_project, save_project
from treestrap.project.lock import new_key
from treestrap_gui import settings, theme
from treestrap_gui.pages.data.links_panel import LinksPanel
from treestrap_gui.widgets.exporting import ExportButtons
from treestrap_gui.window import MainWindow

PASSWORD = "correct horse"


def question(window):
    (box,) = [box for box in window.findChildren(QMessageBox) if box.isVisible()]
    return box


@pytest.fixture
def data(tmp_path):
    return write_table(tmp_path / "survey.csv")


@pytest.fixture
def path(data):
    save_project(run_study(data, BY_KIND, BY_PLACE)[0], data.with_suffix(".treestrap"))
    return data.with_suffix(".treestrap")


@pytest.fixture
def opened(user, path):
    user.window.open(path)
    user.wait()


@pytest.fixture
def restart(window, qtbot):
    """A second window, as after the first was killed."""

    def start():
        window.keeper.recovery._lock.unlock()
        window.keeper.claim.release()
        window.hide()
        second = MainWindow()
        qtbot.addWidget(second, before_close_func=lambda each: each.session.mark_saved())
        second.show()
        return User(second, qtbot)

    return start


def edit_and_let_recovery_run(user, analyses):
    user.window.session.set_analyses(analyses)
    assert user.window.keeper.recovery.timer.isActive()
    user.wait()
    user.window.keeper.recovery.timer.timeout.emit()
    user.wait()


def test_a_project_opens_without_its_file_and_without_running(window, user, data, qtbot):
    project, _ = run_study(data, BY_KIND, BY_PLACE)
    project.outcomes[BY_PLACE] = note("cancelled", "Cancelled.")
    save_project(project, path := data.with_suffix(".treestrap"))
    data.unlink()
    with qtbot.assertNotEmitted(window.results.runner.busy_changed):
        user.open(path)
        qtbot.wait(100)
    assert window.results.outcome(BY_KIND).rows == project.outcomes[BY_KIND].rows
    assert not window.isWindowModified()
    user.go_to("Start")
    assert user.control("survey").toolTip().count(str(path))


def test_saving_warns_offers_a_password_and_keeps_it(window, user, opened, tmp_path):
    locked = tmp_path / "locked.treestrap"

    def protect(dialog):
        dialog.protect.click()
        user.type("Password", PASSWORD, dialog)
        assert "differ" in dialog.problem.text()
        dialog.accepted.connect(lambda: user.pick_next_file(locked))
        user.type("Password again", PASSWORD, dialog)

    user.answer_next_dialog(protect)
    user.choose_from_menu("Save as…")
    user.wait()
    window.session.set_analyses([BY_PLACE])
    assert window.isWindowModified()
    user.choose_from_menu("Save")
    user.wait()
    assert is_locked(locked)
    assert not window.isWindowModified()

    user.answer_next_dialog(lambda dialog: user.type("Password", PASSWORD, dialog))
    window.open(locked, "a wrong one")
    user.wait()
    assert window.session.study.analyses == (BY_PLACE,)
    assert not window.session.can_undo


def test_closing_asks_and_stays_open_until_the_work_is_safe(window, user, opened, path, qtbot):
    window.session.set_analyses([BY_PLACE])
    window.close()
    user.click("Cancel", question(window))
    assert window.isVisible()

    path.rename(aside := path.with_name("aside"))
    path.mkdir()
    window.close()
    user.click("Save", question(window))
    user.wait()
    assert window.isVisible()
    assert window.problem.messages[0].code == "cannot-write"

    path.rmdir()
    aside.rename(path)
    window.close()
    user.click("Save", question(window))
    qtbot.waitUntil(window.isHidden)
    assert load_project(path).study.analyses == (BY_PLACE,)


def test_a_change_made_during_the_last_save_is_asked_about(window, user, opened):
    window.session.set_analyses([BY_PLACE])
    window.close()
    user.click("Save", question(window))
    window.session.set_analyses([BY_KIND])
    user.wait()
    user.click("Cancel", question(window))
    assert window.isVisible()


def test_opening_something_else_asks_too(window, user, opened, data):
    window.session.set_analyses([BY_PLACE])
    window.open(data)
    assert window.session.study.analyses == (BY_PLACE,)
    user.click("Don't save", question(window))
    user.wait()
    assert window.session.study.analyses == ()
    assert window.keeper.path is None


def test_a_crash_leaves_a_protected_copy_that_a_clean_exit_removes(window, user, path, restart):
    save_project(load_project(path), path, new_key(PASSWORD))
    window.open(path, PASSWORD)
    user.wait()
    edit_and_let_recovery_run(user, [BY_PLACE])
    copy = path.with_name("survey.treestrap.recovery")
    assert is_locked(copy)

    user = restart()
    user.window.open(path, PASSWORD)
    user.wait()
    user.click("Recover the changes", question(user.window))
    user.wait()
    assert user.window.session.study.analyses == (BY_PLACE,)
    user.window.close()
    user.click("Don't save", question(user.window))
    assert user.window.isHidden()
    assert not copy.exists()


def test_before_the_first_save_recovery_keeps_no_respondent(window, user, data, restart):
    user.open(data)
    repair = Correct(row=RowKey(key=[("id", "ZQ010")]), column="degree", was="5", value="6")
    window.session.change(window.session.study.with_steps(repair), confirmed=True)
    user.wait()
    edit_and_let_recovery_run(user, [BY_KIND, BY_KIND.changed(among='id <> "ZQ011"')])
    kept = b"".join(each.read_bytes() for each in settings.own_folder().rglob("*.*"))
    assert b"income" in kept
    assert b"ZQ0" not in kept
    user.go_to("Start")
    assert window.start.unsaved.isEmpty()  # its window is still running

    user = restart()
    user.click("Recover")
    user.wait()
    assert user.window.session.study.analyses == (BY_KIND,)
    assert user.window.problem.messages[0].code == "steps-lost"
    user.window.close()
    user.click("Don't save", question(user.window))
    assert not list(settings.own_folder().rglob("*.json"))


def test_replacing_the_data_reruns_says_what_changed_and_can_be_undone(window, user, opened, data):
    user.pick_next_file(write_table(data, list(people())[:50], [*HEADER[:-1], "earnings"]))
    user.choose_from_menu("Replace the data…")
    user.wait()
    assert "earnings" in window.problem.messages[0].text
    assert sum(row.n for row in window.results.outcome(BY_PLACE).rows) == 50
    user.choose_from_menu("Undo")
    assert len(window.session.survey) == 60


def test_a_template_is_filled_with_the_next_round(window, user, opened, data, tmp_path):
    user.pick_next_file(template := tmp_path / "template.treestrap")
    user.choose_from_menu("Save as a template, without data…")
    user.wait()
    assert load_project(template).table is None
    user.pick_next_file(write_table(data, list(people())[:40]))
    window.open(template)
    user.wait()
    assert sum(row.n for row in window.results.outcome(BY_PLACE).rows) == 40
    assert window.keeper.path is None


def test_the_report_is_arranged_previewed_and_exported(window, user, opened, tmp_path, qtbot):
    user.go_to("Report")
    page, contents = window.report, user.control("Contents")
    (table,) = contents.findItems("Table · Proportion", Qt.MatchFlag.MatchContains)
    contents.setCurrentItem(table)
    user.type("Caption", "<i>Mine</i>")
    user.click("Move up")
    contents.model().moveRow(QModelIndex(), contents.currentRow(), QModelIndex(), 0)  # a drag
    contents.findItems("Methods", Qt.MatchFlag.MatchExactly)[0].setCheckState(
        Qt.CheckState.Unchecked
    )
    user.open_tab("Parts of the page", "Title and options")
    user.choose("Decimal mark", "Comma: 12,5")
    user.choose("Colour the trees by", "hiv")
    assert page.reminder.messages[0].code == "recognisable"
    qtbot.waitUntil(lambda: page.preview.paper is not None, timeout=30_000)

    for name, suffix in {"Word": "docx", "PDF": "pdf"}.items():
        user.pick_next_file(tmp_path / f"report.{suffix}")
        user.click(name)
        user.wait()
    text = text_of(tmp_path / "report.docx")
    assert "Table 1. <i>Mine</i>" in text
    assert "Methods" not in text
    pdf = (tmp_path / "report.pdf").read_bytes()
    assert pdf.count(b"/Subtype /Image") >= 3
    assert b"<0457>" in pdf  # the ї of Київ, in the map from glyphs to letters

    page.export_to(tmp_path / "nowhere" / "report.html")
    user.wait()
    assert page.problem.messages[0].code == "cannot-write"


def test_copy_and_export_are_as_careful_as_the_report(window, user, opened, tmp_path):
    view = window.estimates.view
    assert view.result.analysis == BY_KIND
    user.click("Copy", view.table_export)
    user.wait()
    copied = QApplication.clipboard().mimeData()
    for text in (copied.text(), copied.html()):
        assert "withheld" in text
        assert not re.search(r"(?<![\d.])777", text)
    user.export(view.figure_export, tmp_path / "figure.svg")
    assert "usual" in (drawn := (tmp_path / "figure.svg").read_text("utf-8"))
    assert not re.search("<!--.*777.*-->", drawn)  # matplotlib notes each text in a comment

    user.go_to("Trees")
    (buttons,) = [
        b for b in window.trees.findChildren(ExportButtons) if hasattr(b.content(), "layers")
    ]
    user.export(buttons, tmp_path / "trees.png")
    assert "may recognise" in buttons.status.text()


def test_quick_changes_are_all_kept(window, user, opened):
    session = window.session
    bands = [Band(column="degree", name=name, cuts=[5]) for name in "ab"]
    session.change(session.study.renamed("income", "pay"))
    for band in bands:
        session.change(session.study.with_steps(band))
    session.set_analyses([BY_KIND, BY_PLACE.changed(seed=2)])
    user.wait()
    assert {"pay", "a", "b"} <= set(session.survey.names)
    assert session.study.analyses == (BY_KIND.changed(of="pay"), BY_PLACE.changed(seed=2))


def test_a_change_does_not_cancel_a_file_that_is_loading(window, user, opened, cases):
    window.open(cases / "respondents.csv")
    window.session.change(window.session.study.renamed("income", "pay"))
    user.wait()
    assert (len(window.session.survey), window.session.study.steps) == (12, ())


def test_nothing_can_be_edited_or_saved_while_another_file_loads(window, user, opened, cases):
    window.session.mark_saved()
    window.open(cases / "respondents.csv")
    assert not window.estimates.isEnabled()
    assert not any(action.isEnabled() for action in window.menus.needing_a_study)
    user.wait()
    assert window.estimates.isEnabled()


def test_a_new_study_takes_the_computer_s_decimal_mark(window, user, data, request):
    request.addfinalizer(lambda: QLocale.setDefault(QLocale.system()))
    QLocale.setDefault(QLocale("uk_UA"))
    user.open(data)
    assert window.session.study.report.decimal == ","


def test_size_and_theme_are_remembered(window, user, restart, monkeypatch):
    applied = []  # really restyling every widget takes seconds
    for module in ("menus", "workspace"):
        monkeypatch.setattr(f"treestrap_gui.{module}.apply_theme", applied.append)
    window.resize(700, 600)
    size = window.size()
    user.choose_from_menu("Dark")
    window.close()
    second = restart().window
    assert (applied, second.height()) == ([theme.DARK, theme.DARK], size.height())


def second_window(qtbot):
    other = MainWindow()
    qtbot.addWidget(other, before_close_func=lambda each: each.session.mark_saved())
    other.show()
    return User(other, qtbot)


def test_a_second_window_gets_a_copy_and_leaves_the_first_ones_work(
    window, user, opened, path, qtbot
):
    edit_and_let_recovery_run(user, [BY_PLACE])
    recovery, before = path.with_name("survey.treestrap.recovery"), path.read_bytes()
    other = second_window(qtbot)
    other.window.open(path)
    other.wait()
    assert (other.window.keeper.path, other.window.problem.messages[0].code) == (
        None,
        "open-elsewhere",
    )
    other.window.keeper.save_to(path)
    other.wait()
    assert other.window.problem.messages[0].code == "open-elsewhere"
    other.window.close()
    assert (recovery.exists(), path.read_bytes()) == (True, before)


def test_a_project_that_changed_on_disk_is_not_overwritten(window, user, opened, path, data):
    save_project(run_study(data, BY_KIND)[0], path)
    theirs = path.read_bytes()
    window.session.set_analyses([BY_PLACE])
    user.wait()
    window.keeper.save()
    user.wait()
    assert (window.problem.messages[0].code, path.read_bytes()) == ("changed-elsewhere", theirs)
    assert window.session.is_modified


def test_a_name_with_a_dot_gets_its_suffix_and_a_project_without_one_opens(
    window, user, opened, path
):
    user.pick_next_file(path.with_name("study v1.2"))
    window.keeper.save_template()
    user.wait()
    assert path.with_name("study v1.2.treestrap").is_file()
    bare = path.with_name("old v1.2")
    bare.write_bytes(path.read_bytes())
    window.open(bare)
    user.wait()
    assert (window.keeper.path, window.session.study.analyses) == (bare, (BY_KIND, BY_PLACE))


def test_no_export_overwrites_the_studys_source(window, user, opened, data):
    before = data.read_bytes()

    def pick(dialog):
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(data))
        dialog.accept()

    user.answer_next_dialog(pick)
    user.click("Export…", window.estimates.view.table_export)
    user.wait()
    assert (window.problem.messages[0].code, data.read_bytes()) == ("same-file", before)


def test_saving_takes_along_what_is_still_being_typed(window, user, data, tmp_path, qtbot):
    user.open(data)
    user.click("Use these links")
    window.keeper.save_to(path := tmp_path / "typed.treestrap")
    user.go_to("Report")
    user.open_tab(window.report.findChild(QTabBar).accessibleName(), "Title and options")
    window.activateWindow()
    title = user.control("Title")
    title.setFocus()
    qtbot.keyClicks(title, "Round two")
    user.choose_from_menu("Save")
    assert load_project(path).study.report.title == "Round two"
    assert window.focusWidget() is title

    user.go_to("Data")
    noun = window.data.findChild(LinksPanel).noun  # a change of the design is worked out first
    noun.setFocus()
    qtbot.keyClicks(noun, "women")
    user.choose_from_menu("Save")
    qtbot.waitUntil(lambda: not window.session.is_modified)
    assert load_project(path).study.design.noun == "women"
