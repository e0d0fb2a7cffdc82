"""Finding a question, naming and grouping analyses, and editing charts, by clicking."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QApplication

from treestrap.analyses.catalogue import ANALYSES, analysis_of
from treestrap.core.figure import Texts
from treestrap.core.text import parts_of
from treestrap.data.steps import Label
from treestrap.project.file import load_project
from treestrap.study.display import Display, Entry
from treestrap_gui.examples import SURVEY
from treestrap_gui.pages.estimates.analysis_list import moved, regrouped
from treestrap_gui.pages.estimates.questions import Offer
from treestrap_gui.widgets.basics import label

BY_SITE = analysis_of("proportion", of="tested", level="yes", by="site", replicates=100)


@pytest.fixture
def page(window, user, tmp_path):
    rng = np.random.default_rng(1)
    frame = pd.DataFrame({f"q{at}": rng.choice(["yes", "no"], 90) for at in range(30)})
    tested = ["yes", "no", "yes", "no", "no", "yes"] * 15
    frame.assign(site=["a", "b", "c"] * 30, tested=tested).to_csv(tmp_path / "d.csv", index=False)
    user.open(tmp_path / "d.csv")
    label = Label(columns=("q17",), label="Dépistage récent")
    window.session.change(window.session.study.with_steps(label).changed(analyses=[BY_SITE]))
    user.wait()
    user.go_to("Estimates")
    return window.estimates


def names_drawn(page):
    return [name for _, name in page.view.plot.figure.y.ticks]


@pytest.mark.parametrize(
    ("words", "statistic"),
    [
        ("lift", "experiment"),
        ("roc", "auc"),
        ("compare", "difference"),
        ("Cohen's d", "mean"),
        ("reliability", "alpha"),
        ("Prevalence", "proportion"),
        ("cronbach's", "alpha"),
        ("chi square", "two-way"),
        ("logist", "logistic"),
        ("mean", "mean"),
    ],
)
def test_a_search_knows_users_words(words, statistic):
    fits = {
        name: Offer(kind, kind.question, kind.explanation).fit(words)
        for name, kind in ANALYSES.items()
    }
    assert fits[statistic] == max(fits.values()) > 0
    assert sum(fit > 0 for fit in fits.values()) < len(fits) / 3


def test_a_question_and_a_column_are_found_by_typing(page, user, qtbot):
    user.click("Ask a question")
    user.type("Find a question", "prevalence")
    assert [each.statistic for each in page.session.study.analyses] == ["proportion"] * 2
    user.control("Answer").showPopup()
    popup = QApplication.activePopupWidget()
    qtbot.keyClicks(popup.search, "recent depi")
    qtbot.keyClick(popup.search, Qt.Key.Key_Return)
    user.wait()
    assert page.analysis.of == "q17"
    assert "Dépistage récent" in page.view.sentence.text()
    assert "Dépistage récent" in page.analyses.currentItem().text()


def test_a_name_and_a_charts_changes_are_saved_and_undone_without_a_run(
    page, user, window, qtbot, tmp_path
):
    result = page.view.result
    page.analyses.actions()[0].trigger()
    dialog = QApplication.activeModalWidget()
    dialog.group.setEditText("Services")
    user.type("Name", "<b>Testing</b>", dialog)
    qtbot.mouseClick(page.view.plot.title, Qt.MouseButton.LeftButton)
    dialog = QApplication.activeModalWidget()
    user.choose("Order", "Largest first", dialog)
    user.click("Move down", dialog)
    user.type("Bottom axis, from", "10", dialog)
    assert dialog.problem.text().startswith("Bars start at zero")
    dialog.across.low.clear()
    user.type("Title", "Tested, by site", dialog)
    assert page.view.plot.title.text() == "Tested, by site"
    assert names_drawn(page) == ["a", "c", "b"]
    assert page.view.figures._for_export().title == "Tested, by site"
    assert page.view.result is result

    window.keeper.save_to(tmp_path / "p.treestrap")
    user.wait()
    (saved,) = load_project(tmp_path / "p.treestrap").study.entries
    assert (saved.title, saved.display.group) == ("<b>Testing</b>", "Services")
    assert saved.display.looks[0].title == "Tested, by site"
    window.session.undo()
    assert names_drawn(page) == ["a", "b", "c"]
    assert page.analyses.currentItem().text() == "<b>Testing</b>"


def test_the_last_preview_of_a_run_cannot_be_exported(page, window):
    result, view = page.view.result, page.view
    window.results.retry(BY_SITE)
    view._asked_at = 0
    window.results.previewed.emit(result)
    assert not view.table_export.isEnabled()


def test_groups_stay_in_one_piece():
    def listed(entries):
        return " ".join(each.title + each.display.group for each in entries)

    pairs = ["1A", "2A", "3A", "4B"]
    entries = [Entry(BY_SITE, Display(title=title, group=group)) for title, group in pairs]
    assert listed(regrouped(entries, 0, Display(title="1", group="B"))[0]) == "2A 3A 4B 1B"
    assert listed(regrouped(entries, 1, Display(title="2", group="C"))[0]) == "1A 3A 2C 4B"
    assert listed(moved(entries, 2, 1)[0]) == "1A 2A 3B 4B"
    assert listed(moved(entries, 2, -1)[0]) == "1A 3A 2A 4B"


def test_a_narrow_window_keeps_the_chart_and_its_buttons(page, user, window, qtbot):
    window.resize(910, 490)
    qtbot.wait(100)
    view = page.view
    assert view.width() <= view.parentWidget().width()
    assert view.plot.view.width() > 150


def test_exported_trees_hold_no_label_and_no_personal_column(window, user):
    window.open_example(SURVEY)
    user.wait()
    study = window.session.study
    window.session.change(
        study.changed(analyses=(), design=study.design.changed(personal=("age",)))
    )
    user.wait()
    user.go_to("Trees")
    for name, column in (("Colour by", "age"), ("Size by", "age"), ("Label by", "id")):
        user.choose(name, column)
        user.wait()
    trees = window.trees
    labels, sites = [each for each in trees.plot.figure.layers if isinstance(each, Texts)]
    assert labels.texts == list(window.session.survey.forest.ids)
    exported = trees.figure_export.content()
    assert [each.texts for each in exported.layers if isinstance(each, Texts)] == [sites.texts]
    assert [each.label.split()[0] for each in exported.layers if each.label] == ["People", "Seed"]
    assert "age" not in parts_of(exported.title)
    assert list(trees.table_export.content().header) == ["Tree", "Size", "Depth"]


def test_a_sentence_that_starts_with_an_arabic_name_runs_rightward(qapp):
    def way(text):
        document = QTextDocument(label(text).text())
        return document.firstBlock().textDirection()

    assert way("القاهرة: 5 of 109 people have no degree.") == Qt.LayoutDirection.LeftToRight
    assert way("هل أجريت فحص HIV؟") == Qt.LayoutDirection.RightToLeft
