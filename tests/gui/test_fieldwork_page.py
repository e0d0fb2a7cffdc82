import re

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from field_exports import export
from treestrap.project.file import load_project, save_project


def drop(user, frame, path):
    frame.to_csv(path, index=False)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(user.window.fieldwork, kind(QPointF(300, 200), *how))
    user.wait()


@pytest.fixture
def page(user, tmp_path):
    user.go_to("Fieldwork")
    drop(user, export(23), tmp_path / "week 4.csv")
    user.click("Use these links")
    user.wait()
    return user.window.fieldwork


def progress(page):
    return {row[0]: row[1:] for row in page.cards.cards["progress"].view.sheet.rows}


def test_next_weeks_export_keeps_the_settings(user, page, tmp_path):
    assert progress(page)["North"][1:3] == [None, "no target"]
    user.type("Target for North", "300")
    user.wait()
    user.click("More settings")
    user.type("Days a coupon is valid", "10")
    user.wait()
    user.choose("Interviewer", "(none)")
    user.wait()
    drop(user, export(30), tmp_path / "week 5.csv")
    assert page.isVisible()
    assert progress(page)["North"][:2] == [(export(30)["site"] == "North").sum(), 300]
    assert progress(page)["North"][2].endswith(" 2026")
    assert not page.cards.cards["interviewers"].isVisible()
    save_project(user.window.keeper.snapshot()(), tmp_path / "field.treestrap", None)
    saved = load_project(tmp_path / "field.treestrap", None).study.fieldwork
    assert (saved.target, saved.valid_days, saved.interviewer) == ((("North", 300),), 10, "")


def test_the_weekly_report_has_two_pages_and_no_ids(user, page, tmp_path):
    assert "P7000 (NS0)" in str(page.cards.cards["seeds"].view.sheet.rows)
    for site, name in (("All", "week.pdf"), ("North", "week.html")):
        user.choose("Site", site)
        user.wait()
        user.pick_next_file(tmp_path / name)
        user.click("Weekly report…")
        user.wait()
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "week.pdf").read_bytes())) == 2
    text = re.sub('"data:.*?"', "", (tmp_path / "week.html").read_text("utf-8"))
    assert ("N-Ann" in text, "L-Ann" in text, "P7000" in text) == (True, False, False)
