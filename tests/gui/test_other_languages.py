"""A project does not depend on the language in which it was made, nor a number on its mark."""

import json
import re
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt

import clicked_project
from clicked_project import Maker, shown
from gui_looks import said_in
from gui_walk import Walk
from treestrap.core.messages import InputError
from treestrap.core.text import speak
from treestrap.core.work import finish
from treestrap.data.readers.read import reading
from treestrap_gui.example_study import whole_study
from treestrap_gui.examples import SURVEY
from treestrap_gui.pages.estimates.indicator_form import _StepBox
from treestrap_gui.session import opening
from treestrap_gui.typed_numbers import as_typed, for_column, typed_number


def test_a_project_made_in_ukrainian_is_the_one_made_in_english(user, tmp_path):
    window, project = user.window, tmp_path / "made.treestrap"
    command = [sys.executable, clicked_project.__file__, "uk", project]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    Maker(user).make()
    english = window.session.study
    assert english.steps[0].cuts == (25.5, 40)
    (share,) = [each for each in english.entries if each.analysis.statistic == "proportion"]
    assert (share.analysis.confidence, share.display.looks[0].x.high) == (0.975, 80.5)
    assert english.plan.margin == 0.075
    assert "Our own caption" in [pick.caption for pick in english.report.picks]

    user.open(project)
    opened = window.session.study
    assert opened.report.decimal == ","
    assert opened.changed(source=english.source, report=opened.report.in_language(None)) == english
    walk, said = Walk(window), set()
    for page in window.pages:
        for _ in walk.page(page.name):
            said.update(said_in(window))
    assert shown(window) == json.loads(done.stdout)
    assert any("25,5 to under 40" in text for text in said)  # in the report, which keeps its mark
    assert {text for text in said if re.search("[а-я]", text)} == {"Українська"}


@pytest.fixture
def spoken(request):
    speak(request.param)
    yield request.param
    speak("en")


@pytest.mark.parametrize("spoken", ["en", "fr", "es", "uk"], indirect=True)
def test_either_decimal_mark_is_read_and_a_doubtful_one_is_refused(spoken):
    typed = {"2,5": 2.5, "2.5": 2.5, "−0,125": -0.125, "0.125": 0.125, "12 000,5": 12000.5}
    assert {text: typed_number(text) for text in typed} == typed
    own, other = ("1.125", "1,125") if spoken == "en" else ("1,125", "1.125")
    assert (as_typed(1.125), typed_number(own)) == (own, 1.125)
    with pytest.raises(ValueError, match=other):
        typed_number(other)


@pytest.mark.parametrize("spoken", ["fr"], indirect=True)
def test_three_decimals_are_not_taken_for_a_columns_thousands(spoken):
    ages = finish(reading(SURVEY.study.source))["age"]
    assert [ages.number_of(for_column(text, ages)) for text in ("1,25", "1.125")] == [1.25, 1.125]
    with pytest.raises(InputError, match=r"1\.125 \w+ 1125"):
        for_column("1,125", ages)


def test_a_spin_box_does_not_drop_the_comma(qtbot):
    qtbot.addWidget(box := _StepBox(decimals=3, minimum=0.001, maximum=1e12))
    for text, value in (("2,5", 2.5), ("0.25", 0.25), ("x", 0.25), ("10", 10)):
        box.selectAll()
        qtbot.keyClicks(box, text)
        qtbot.keyClick(box, Qt.Key.Key_Return)
        assert (box.value(), box.text()) == (value, f"{value}")


def test_the_example_study_is_the_same_in_french():
    english, french = (
        finish(opening(study.source, study)).survey for study in map(whole_study, ("en", "fr"))
    )
    assert not french.open_doubts
    assert french.labels.columns["aware"] == "Connaît sa séropositivité"
    assert french.labels_in("en").columns == english.labels.columns
    for name in ("hiv_positive", "aware", "treated", "suppressed", "low_mood"):
        assert french.column(name).codes.tolist() == english.column(name).codes.tolist()
