"""The list of columns, by clicking."""

import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from treestrap_gui.examples import WHOLE_STUDY
from treestrap_gui.pages.data.variables.model import ANSWERS, LABEL, MISSING

PEOPLE = pd.DataFrame(
    {
        "full name": [f"Person {number}" for number in range(20)],
        "item a": ["Agree", "Disagree", "Neutral", "Strongly agree"] * 5,
        "size a": ["small", "large", "medium", "n/k"] * 5,
        "size b": ["large", "small", "n/k", None] * 5,
        "help/food": [1, 1, 0, 0] * 5,
        "help/water": [1, 0, 0, 1] * 5,
    }
)


@pytest.fixture
def view(user, tmp_path):
    PEOPLE.to_csv(tmp_path / "people.csv", index=False)
    user.open(tmp_path / "people.csv")
    assert user.window.data.tabs.value != "links"
    user.open_tab("View", "Columns")
    return user.window.data.variables


def select(user, words):
    user.type("Search the columns", words)
    user.click("Select all shown")


def shown(view, row, part):
    return view.model.index(row, part).data()


def test_many_columns_are_changed_at_once_and_those_not_shown_are_not(user, view):
    session = user.window.session
    assert shown(view, 1, ANSWERS) == "Disagree, Neutral, Agree, Strongly agree"
    view.table.selectAll()
    select(user, "size")
    user.type("Missing codes", "n/k")
    user.wait()
    assert [step.columns for step in session.study.steps] == [("size a", "size b")]
    assert [shown(view, row, MISSING) for row in (1, 2, 3)] == ["0%", "25%", "50%"]
    user.click("Label or order the answers…")
    dialog = QApplication.activeModalWidget()
    user.click("Reverse", dialog)
    dialog.table.item(0, 1).setText("Little")
    user.click("Apply", dialog)
    user.wait()
    assert session.survey.column("size a").levels == ("small", "medium", "large")
    assert shown(view, 3, ANSWERS) == "Little, large"
    user.type("Section", "Sizes")
    user.choose("Type", "text")
    user.wait()
    columns = session.survey.table.columns.values()
    assert [c.name for c in columns if c.kind == "text"] == ["size a", "size b"]
    assert [c.name for c in columns if c.notation.section] == ["size a", "size b"]
    user.type("Missing codes", " ")
    user.wait()
    assert session.survey.column("size a").known.all()


def test_a_label_is_typed_in_the_list_and_shown_on_the_page(user, qtbot, view):
    page, session = user.window.data, user.window.session
    for words in ("Trust", "Trusts the clinic"):
        view.table.edit(view.model.index(1, LABEL))
        editor = [box for box in view.table.findChildren(QLineEdit) if box.isVisible()][-1]
        editor.setText(words)
        qtbot.keyClick(editor, Qt.Key.Key_Return)
        QApplication.processEvents()
        user.wait()
        assert shown(view, 1, LABEL) == words
    assert len(session.study.steps) == 1
    assert "Trusts the clinic" in page.table.rows.headerData(1, Qt.Orientation.Horizontal)
    select(user, "clinic trusts")
    assert page.column.fields.names == ["item a"]


def test_offers_are_taken_with_one_click(user, view):
    session = user.window.session
    for offer in ("Mark as personal", "Combine them"):
        user.click(offer)
        user.wait()
    assert session.export_filter.identifies("full name")
    assert list(session.survey.column("help").options) == ["food", "water", "(none)"]
    assert not view.offers.isVisible()


def test_the_example_needs_no_settling_and_has_its_labels_in_french(user):
    window = user.window
    study = WHOLE_STUDY.study.changed(analyses=())
    window.open_example(type(WHOLE_STUDY)("", "", study))
    user.wait()
    assert not window.session.survey.open_doubts
    assert not [said for said in window.session.survey.messages if said.severity != "note"]
    user.open_tab("View", "Columns")
    select(user, "venue")
    user.choose("Labels in", "Français")
    user.wait()
    (row,) = window.data.variables.positions
    assert shown(window.data.variables, row, ANSWERS) == "Bar, Rue"
    user.type("Label", "Lieu")
    user.wait()
    survey = window.session.survey
    assert survey.labels_in("fr").columns["person/venue"] == "Lieu"
    assert survey.labels.columns["person/venue"] == "Usual place of work"
