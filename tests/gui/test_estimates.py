"""The Estimates page, by clicking."""

import math
import random

import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox

from engine_parts import as_other
from treestrap.analyses.base import Result
from treestrap.core.figure import Axis, Figure, Rule
from treestrap.core.messages import InputError
from treestrap.methods.bootstrap.choices import check
from treestrap_gui.examples import SURVEY, WAITING
from treestrap_gui.widgets.plot import FigureView


def begin(window, user, example, replicates=200):
    """With few replicates, to be quick."""
    window.open_example(example)
    user.wait()
    analyses = window.session.study.analyses
    window.session.set_analyses([each.changed(replicates=replicates) for each in analyses])
    user.wait()
    return window.estimates


@pytest.fixture
def survey(window, user):
    return begin(window, user, SURVEY)


@pytest.fixture
def waiting(window, user):
    return begin(window, user, WAITING)


def organise(page, text):
    (action,) = [each for each in page.analyses.actions() if each.text() == text]
    action.trigger()


def offers(user, name):
    box = user.control(name)
    return [box.itemText(at) for at in range(box.count())]


def test_every_question_can_be_reached_and_drawn(survey, user):
    for statistic in offers(user, "Statistic"):
        user.choose("Statistic", statistic)
        user.wait()
        outcome = survey.results.outcome(survey.analysis)
        if not isinstance(outcome, Result):  # it asks for something that cannot be guessed
            assert outcome.code in ("incomplete", "not-rounds", "unlike-categories"), outcome.text
            continue
        assert survey.view.sentence.text().endswith(".")
        assert survey.view.plot.figure.layers
        assert survey.view.figure_export.isEnabled()


def test_first_columns_are_sensible(survey, user):
    user.ask("What is the average…?")
    assert survey.analysis.of == "age"
    assert "id" not in offers(user, "Measurement")
    assert "sex" not in offers(user, "Measurement")
    user.ask("Does the recruiter's status matter?")
    user.choose("Answer", "hiv")
    assert (survey.analysis.level, survey.analysis.on) == ("positive", ("recruiter:hiv",))


def test_an_interaction_is_added_and_goes_with_its_predictor(survey, user):
    user.tick("Predictors", "sex")
    user.choose("Add an interaction", "recruiter:status × sex")
    user.wait()
    assert " × " in survey.view.result.rows[-1].term
    user.tick("Predictors", "sex")
    assert survey.analysis.on == ("recruiter:status",)


def test_choosing_the_other_group_swaps_the_two(waiting, user):
    user.choose("Compare two groups of", "triage")
    assert waiting.analysis.between == ("triage", "emergency", "standard")
    assert waiting.analysis.target is None  # 40 minutes was a target for the mean
    user.choose("First group", "standard")
    user.choose("Compare as", "Ratio")
    user.wait()
    assert "times as high where triage is “standard”" in waiting.view.sentence.text()


def test_an_edit_drops_a_method_that_no_longer_fits(waiting, user):
    user.click("Advanced")
    assert user.control("Resample").currentText() == "Automatic: Rows (iid)"
    assert "Whole trees" not in offers(user, "Resample")
    user.choose("Interval", "Studentized")
    user.choose("Resample", "Moving blocks")
    user.type("Block length", "4")
    assert waiting.analysis.interval == "auto"
    assert "Studentized" not in offers(user, "Interval")
    assert "Clusters" not in offers(user, "Resample")
    user.choose("Resample", "Automatic")
    user.go_to("Data")
    user.open_tab("About the data", "Design")
    user.choose("Clusters", "age")
    user.wait()
    user.go_to("Estimates")
    user.wait()
    assert waiting.analysis.block_length is None
    assert "Clusters" in waiting.view.method.text()


def test_no_run_of_choices_makes_an_analysis_that_is_refused(survey, user):
    user.click("Advanced")
    rng = random.Random(1)
    for _ in range(250):
        controls = [
            *survey.options.findChildren(QComboBox),
            *survey.options.findChildren(QCheckBox),
        ]
        control = rng.choice([each for each in controls if each.isVisible()])
        if isinstance(control, QCheckBox):
            control.click()
        else:
            control.setCurrentIndex(at := rng.randrange(control.count()))
            control.activated.emit(at)
        try:
            check(survey.session.survey, survey.analysis)
        except InputError as problem:
            assert problem.message.code == "incomplete", problem


def test_focus_and_scroll_survive_an_edit(survey, user, window, qtbot):
    window.activateWindow()
    qtbot.waitActive(window)
    user.click("Advanced")
    seed, bar = user.control("Random seed"), survey.form.verticalScrollBar()
    qtbot.waitUntil(lambda: bar.maximum() > 100)
    seed.setFocus()
    bar.setValue(100)
    user.type("Random seed", "9")
    qtbot.keyClicks(seed, "8")  # typed while the result is on its way
    user.wait()
    assert survey.view.result.analysis.seed == 9
    assert (QApplication.focusWidget(), bar.value(), seed.text()) == (seed, 100, "98")


def test_the_tab_key_goes_from_the_list_through_the_options(waiting, window, qtbot):
    window.activateWindow()
    qtbot.waitActive(window)
    waiting.analyses.setFocus()
    names = []
    for _ in range(3):
        qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        names.append(window.focusWidget().accessibleName())
    assert names == ["Statistic", "Measurement", "Minus (paired)"]


def test_a_target_is_typed_and_shown_as_an_odds_ratio(survey, user):
    replicates = survey.view.result.replicates
    user.type("Compare with a target", "2")
    user.wait()
    assert survey.analysis.target == pytest.approx(math.log(2))
    assert "above the target of 2." in survey.view.decision.text()
    assert survey.view.result.replicates is replicates
    user.click("No difference")
    assert user.control("Compare with a target").text() == "1"


def test_a_saved_target_is_shown(waiting, user):
    assert user.control("Compare with a target").text() == "40"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Compare with a target", "1,250"),
        ("Confidence", "100"),
        ("Replicates", "5"),
        ("Replicates", "nan"),
    ],
)
def test_a_bad_number_is_refused_beside_its_field(waiting, user, name, text):
    user.click("Advanced")
    before = waiting.analysis
    user.type(name, text)
    assert waiting.analysis == before
    assert user.control(name).parent().hint.text().startswith("Not used.")


def test_a_stale_result_is_greyed_and_cannot_be_exported(waiting, user):
    view = waiting.view
    user.click("Details")
    user.click("More replicates")
    assert view.body.is_veiled
    assert not any(
        each.isEnabled() for each in (view.table_export, view.figure_export, view.tables.replicates)
    )
    user.wait()
    user.click("Another random seed")
    user.wait()
    assert not view.body.is_veiled
    assert "800 replicates, random seed 2" in view.method.text()


def test_a_duplicate_is_edited_alone_and_can_be_removed(waiting, user, window):
    first, last = window.session.study.analyses
    organise(waiting, "Duplicate")
    user.choose("Statistic", "Median")
    median = as_other(first, "median", target=None)
    assert window.session.study.analyses == (first, median, last)
    for _ in range(3):
        organise(waiting, "Remove")
    assert user.control("What is the average…?").isEnabled()


def test_a_row_is_read_in_words_and_all_replicates_are_exported(waiting, user, tmp_path):
    waiting.analyses.setCurrentRow(1)
    waiting.view.table.selectRow(2)
    user.open_tab("Figure", "Settling")
    assert waiting.view.sentence.text().startswith("Where triage is “urgent”")
    assert "urgent" in waiting.view.plot.figure.title
    user.pick_next_file(tmp_path / "replicates.csv")
    user.click("Details")
    user.click("All replicates…")
    user.wait()
    saved = pd.read_csv(tmp_path / "replicates.csv")
    urgent = saved[saved.group == "urgent"].value
    assert urgent.tolist() == pytest.approx(waiting.view.result.replicates[:, 2])


def test_a_student_steps_through_resamples(survey, user):
    lesson = survey.card.lesson
    user.open_tab("View", "How it works")
    for stride in ("Draw 1", "Draw 10", "Draw 100"):
        user.click(stride)
    user.wait()
    assert lesson.words.text().startswith("Resample 111: of the ")
    assert "Left out" in lesson.plots[0].legend.text().replace("&nbsp;", " ")
    user.open_tab("What to draw", "Treat your data as a population")
    user.click("Draw 100")
    user.wait()
    assert "Fresh samples have a standard deviation" in lesson.words.text()
    user.choose("Answer", "hiv")
    assert not lesson.body.isVisible()
    user.wait()
    assert len(lesson.scene.steps) == 0


def test_trees_zoom_by_keyboard_and_refit(survey, user, window, qtbot):
    user.go_to("Trees")
    plot = window.trees.plot
    whole = plot.view.viewRect().width()
    qtbot.keyClick(plot.canvas, Qt.Key.Key_Plus)
    assert plot.view.viewRect().width() == pytest.approx(0.8 * whole)
    user.click("Fit")
    wide = window.trees.places
    window.resize(1000, 1200)
    qtbot.waitUntil(lambda: window.trees.places not in (None, wide))
    places, seen = window.trees.places, plot.view.viewRect()
    assert places.x.max() < wide.x.max()
    assert all(seen.contains(x, y) for x, y in zip(places.x, places.y, strict=True))


def test_missing_value_codes_are_one_click_from_the_result(window, user, tmp_path):
    heights = [60 + at % 15 for at in range(200)]
    pd.DataFrame({"height": [*heights, 997, 998, 999, 999]}).to_csv(tmp_path / "h.csv", index=False)
    user.open(tmp_path / "h.csv")
    user.go_to("Estimates")
    user.click("What is the average…?")
    user.wait()
    user.click("Settle it on the Data page", window.estimates)
    user.click("Count as missing")
    user.wait()
    user.go_to("Estimates")
    assert window.estimates.view.result.rows[0].estimate == pytest.approx(sum(heights) / 200)


def test_an_axis_of_small_values_is_labelled_with_those_values(qtbot):
    view = FigureView("Plot")
    qtbot.addWidget(view)
    for _ in range(2):  # pyqtgraph scales its labels by the range that it last had
        view.show_figure(Figure("", [Rule(0.001)], Axis("x", limits=(0, 0.004))))
    axis = view.canvas.getAxis("bottom")
    assert axis.tickStrings([0.001], axis.autoSIPrefixScale, 0.001) == ["0.001"]
    assert axis.tickStrings([1_000_002.0], 1, 2) == ["1,000,002"]


def test_the_number_at_a_line_is_never_cut_short(qtbot):
    limit = Rule(0.05, "434,000,000,000", before=True)
    view = FigureView("figure")
    qtbot.addWidget(view)
    view.show_figure(Figure("", [limit], Axis(limits=(0, 1)), Axis(limits=(0, 1))))
    view.resize(400, 300)
    view.show()
    view.grab()
    (words,) = view.view.addedItems[0].childItems()
    assert view.view.sceneBoundingRect().adjusted(-1, 0, 1, 0).contains(words.sceneBoundingRect())


def test_undo_takes_back_a_number_while_its_box_has_the_focus(waiting, user, qtbot):
    user.window.activateWindow()
    box = user.control("Compare with a target")
    box.setFocus()
    qtbot.waitUntil(box.hasFocus)
    user.type("Compare with a target", "30")
    user.wait()
    qtbot.keyClick(box, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    user.wait()
    assert (waiting.analysis.target, box.text()) == (40, "40")
