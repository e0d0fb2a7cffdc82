"""Each row's choices in a table, by clicking."""

import pytest
from PySide6.QtCore import Qt

from surveys import simulate
from treestrap_gui.pages.data.formula_dialog import AmongDialog
from treestrap_gui.pages.estimates.indicator_editor import EntriesField, IndicatorEditor


@pytest.fixture
def asking(user, tmp_path):
    frame = simulate()[["hiv", "sex", "region", "age"]]
    frame.to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    user.go_to("Estimates")
    return user


def edit(user, **options):
    field = next(each for each in user.window.findChildren(EntriesField) if each.isVisible())
    field.edited.emit(options)
    user.wait()


def editor_of(user):
    user.click("Edit the rows…")
    return user.window.findChildren(IndicatorEditor)[-1]


def apply(user, editor):
    user.click("Apply", editor)
    user.wait()
    (analysis,) = user.window.session.study.analyses
    return analysis, analysis.sheet(user.window.results.outcome(analysis))


def test_each_indicator_gets_its_choices_which_go_with_it(asking):
    asking.ask("How common is each of many things?")
    edit(asking, indicators=("region", "age", "hiv"))
    editor = editor_of(asking)
    asking.control("Answers to show", editor).item(1).setCheckState(Qt.CheckState.Unchecked)
    asking.qtbot.keyClicks(asking.control("Section", editor), "Background")
    asking.click("Use it for the rows below too", editor)
    editor.list.setCurrentRow(1)
    asking.choose("Show", "Median", editor)
    asking.click("Move up", editor)
    editor.list.setCurrentRow(2)
    asking.choose("Decimals", "0", editor)
    asking.click("Add a row with another denominator…", editor)
    dialog = editor.findChild(AmongDialog)
    dialog.box.setPlainText("age > 40")
    asking.qtbot.waitUntil(dialog.use.isEnabled)
    dialog.use.click()
    asking.qtbot.keyClicks(asking.control("Label", editor), "Over 40")
    analysis, sheet = apply(asking, editor)
    names = ["Background", "age (median)", "region", "east", "west", "hiv", "Over 40"]
    assert [row[0] for row in sheet.rows] == names
    assert sheet.rows[-1][1].whole == (simulate()["age"] > 40).sum()
    assert sheet.rows[-1][2].estimate.decimals == 0
    edit(asking, indicators=("age",))
    (analysis,) = asking.window.session.study.analyses
    assert (analysis.denominators, analysis.summaries) == ((), (("age", "median"),))


def test_a_factor_gets_its_reference_and_its_step(asking):
    asking.ask("Which factors go with an outcome?")
    edit(asking, on=("region", "age"))
    editor = editor_of(asking)
    asking.choose("Reference", "west", editor)
    editor.list.setCurrentRow(1)
    asking.control("Ratio for each step of", editor).setValue(10)
    _, sheet = apply(asking, editor)
    assert [row[0] for row in sheet.rows] == ["region", "west", "east", "north", "age, per 10"]
