"""Computed columns and denominators, by clicking."""

import pandas as pd
import pytest
from PySide6.QtCore import Qt

from treestrap.data.steps import Compute
from treestrap_gui.pages.data.formula_dialog import AmongDialog, ComputeDialog

VISITS = pd.DataFrame(
    {
        "hiv": ["Positive", "Negative", "Positive", None] * 10,
        "art": ["yes", "no", "no", "no"] * 10,
        "age": range(20, 60),
        "mood/q1": [1, 2, 3, None] * 10,
        "mood/q2": [4, 4, 1, 2] * 10,
        "came": ["2026-03-01 09:00"] * 40,
        "seen": ["2026-03-01 09:15", "2026-03-01 10:00"] * 20,
    }
)


@pytest.fixture
def opened(user, tmp_path):
    VISITS.to_csv(tmp_path / "visits.csv", index=False)
    user.open(tmp_path / "visits.csv")
    user.go_to("Data")
    return user


@pytest.fixture
def dialog(opened):
    opened.click("Compute a column…")
    opened.wait()
    return opened.window.findChild(ComputeDialog)


def applied(user, dialog):
    """The first four cells of the new column."""
    name = dialog.new_name()
    user.wait()
    user.click("Apply", dialog)
    user.wait()
    return user.window.session.survey.column(name).cells[:4].tolist()


def test_a_typed_formula_is_completed_previewed_and_undone(user, qtbot, dialog):
    popup = dialog.box.completer.popup()
    for typed in ("hi", ' = "po'):
        qtbot.keyClicks(dialog.box, typed)
        qtbot.keyClick(popup, Qt.Key.Key_Return)
    assert dialog.box.toPlainText() == 'hiv = "Positive"'
    user.wait()
    assert "Values: 30. Missing: 10." in dialog.outcome.words.text()
    assert applied(user, dialog) == ["yes", "no", "yes", ""]
    user.choose_from_menu("Undo")
    assert list(user.window.session.survey.table.columns) == list(VISITS)


def test_a_mistake_is_underlined_and_cannot_be_applied(user, dialog):
    dialog.box.setPlainText("1 + agee")
    user.wait()
    (mark,) = dialog.box.extraSelections()
    assert mark.cursor.selectedText() == "agee"
    assert not dialog.use.isEnabled()
    user.click("Cancel", dialog)


def test_conditions_are_joined(user, qtbot, dialog):
    user.choose("Answer", "Positive", dialog)
    user.click("Add a rule", dialog)
    rule = dialog.builders["Conditions"].rules[1]
    user.choose("Column", "age", rule)
    qtbot.keyClicks(rule.value, "22")
    user.choose("Where it is open", "No answer, or not asked: count it as no", dialog)
    assert applied(user, dialog) == ["no", "no", "yes", "no"]


def test_a_score_is_built(user, qtbot, dialog):
    user.open_tab("Way to build it", "Score from items")
    score = dialog.builders["Score from items"]
    qtbot.keyClicks(score.search, "mood")
    user.click("Tick all shown", dialog)
    score.turned.item(1).setCheckState(Qt.CheckState.Checked)
    assert not dialog.use.isEnabled()
    qtbot.keyClicks(score.low, "1")
    qtbot.keyClicks(score.high, "4")
    score.may_miss.setValue(1)
    assert applied(user, dialog) == ["2", "3", "7", "6"]


@pytest.mark.parametrize(
    ("tab", "right"),
    [("Time between dates", ["15", "60"] * 2), ("Week or month", ["2026-W09"] * 4)],
)
def test_dates_are_built_on(user, dialog, tab, right):
    user.open_tab("Way to build it", tab)
    assert applied(user, dialog) == right


def test_categories_come_from_rules(user, qtbot, dialog):
    user.open_tab("Way to build it", "Categories from rules")
    user.choose("Column", "age", dialog)
    for name, text in (("Value", "22"), ("Category", "older"), ("Everyone else", "young")):
        qtbot.keyClicks(user.control(name, dialog), text)
    assert applied(user, dialog) == ["young", "young", "older", "older"]


def choose_positive(user):
    (dialog,) = [each for each in user.window.findChildren(AmongDialog) if each.isVisible()]
    user.choose("Column", "hiv", dialog)
    user.choose("Answer", "Positive", dialog)
    user.wait()
    user.click("Apply", dialog)
    user.wait()


def rows(user):
    (analysis,) = user.window.session.study.analyses
    return user.window.results.outcome(analysis).rows


def test_an_analysis_gets_a_denominator(opened):
    opened.go_to("Estimates")
    opened.ask("How common is…?")
    everyone = rows(opened)[0].n
    opened.click("Choose who counts…")
    choose_positive(opened)
    assert rows(opened)[0].n == 20
    opened.click("Count everyone")
    opened.wait()
    assert rows(opened)[0].n == everyone


def test_a_saved_formula_is_edited_and_what_is_made_from_it_follows(user, dialog):
    session = user.window.session
    user.control("New column", dialog).setText("old")
    dialog.box.setPlainText("age > 21")
    applied(user, dialog)
    session.change(session.study.with_steps(Compute(name="young", formula="not old")))
    user.wait()
    user.window.data.show_panel("steps")
    user.click("Edit step 1")
    user.wait()
    (dialog,) = [each for each in user.window.findChildren(ComputeDialog) if each.isVisible()]
    assert not dialog.stack.isVisible()  # a builder would overwrite the formula
    assert dialog.box.toPlainText() == "age > 21"
    dialog.box.setPlainText("not young")  # which is made from this one
    user.wait()
    assert not dialog.use.isEnabled()
    dialog.name.setText("older")
    dialog.box.setPlainText("age > 22")
    assert applied(user, dialog) == ["no", "no", "no", "yes"]
    assert session.survey.column("young").cells[:4].tolist() == ["yes", "yes", "yes", "no"]
    assert len(session.study.steps) == 2


def test_times_of_day_are_built_on_and_a_negative_time_is_settled(user, tmp_path):
    times = {
        "came": ["09:00", "23:50", "10:00", "12:00"],
        "seen": ["09:15", "0:20", "9:55", "13:00"],
    }
    pd.DataFrame({"day": "2026-03-01"} | times).to_csv(tmp_path / "times.csv", index=False)
    user.open(tmp_path / "times.csv")
    user.go_to("Data")
    user.click("Compute a column…")
    user.wait()
    dialog = user.window.findChild(ComputeDialog)
    name = dialog.new_name()
    user.open_tab("Way to build it", "Time between dates")
    assert applied(user, dialog) == ["15", "30", "-5", "60"]
    user.open_tab("About the data", "To settle (1)")
    user.click("Count negative times as missing")
    user.wait()
    assert user.window.session.survey.column(name).cells.tolist() == ["15", "30", "", "60"]
