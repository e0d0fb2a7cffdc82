"""The window that F1 opens."""

import pytest
from PySide6.QtCore import Qt, QUrl

from treestrap.core.text import speak
from treestrap_gui import manual as module
from treestrap_gui.manual import PAGES, Manual, file_of


@pytest.fixture
def manual(window, user):
    user.choose_from_menu("Manual")
    return window.findChild(Manual)


def test_f1_opens_the_manual_at_the_page_in_view(window, user, qtbot):
    user.click("Recruitment survey")
    user.wait()
    user.go_to("Diagnostics")
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(window, Qt.Key.Key_F1)
    manual = window.findChild(Manual)
    assert manual.reader.source().fileName() == "diagnostics.md"
    assert manual.contents.currentItem().text().strip() == "Check the sample"


def test_the_arrow_key_goes_through_every_page_and_over_the_groups(manual, qtbot):
    for page in PAGES:
        assert manual.reader.source().fileName() == f"{page}.md"
        assert manual.reader.toPlainText().startswith(manual.contents.currentItem().text().strip())
        assert manual.reader.horizontalScrollBar().maximum() == 0, page
        qtbot.keyClick(manual.contents, Qt.Key.Key_Down)


def test_a_link_goes_to_its_heading(manual):
    manual.reader.setSource(QUrl("data.md#links"))
    assert manual.contents.currentItem().text().strip() == "Open a file"
    assert manual.reader.find("Links", manual.reader.document().FindFlag.FindCaseSensitively)
    assert manual.reader.textCursor().block().text() == "Links"
    assert 0 <= manual.reader.cursorRect().top() < 40


def test_a_translated_page_takes_the_place_of_the_english_one(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "MANUAL", tmp_path)
    (tmp_path / "fr").mkdir()
    (tmp_path / "fr" / "tutorial.md").touch()
    assert file_of("tutorial") == tmp_path / "tutorial.md"
    speak("fr")
    try:
        assert file_of("tutorial") == tmp_path / "fr" / "tutorial.md"
        assert file_of("data") == tmp_path / "data.md"
    finally:
        speak("en")
