"""The further statistics, by clicking."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtWidgets import QApplication

from treestrap.analyses.results import charts_of
from treestrap.core.figure import Ribbon


@pytest.fixture
def frame(user, tmp_path):
    rng = np.random.default_rng(1)
    ill = rng.random(120) < 0.4
    frame = pd.DataFrame(
        {
            "arm": rng.choice(["SMS", "témoin", "visite"], 120),
            "lab": np.where(ill, "yes", "no"),
            "rapid": np.where(ill ^ (rng.random(120) < 0.1), "reactive", "non-reactive"),
            "score": (10 + ill + rng.normal(size=120)).round(2),
            "spent": rng.gamma(4, 5, 120).round(2),
            "visits": rng.poisson(3, 120),
        }
    )
    frame.to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    user.go_to("Estimates")
    return frame


def result_of(user):
    user.wait()
    return user.window.results.outcome(user.window.session.state.study.analyses[-1])


def test_an_experiment_finds_its_control(user, frame):
    user.ask("Which arm does better than the control?")
    assert result_of(user).analysis.against == ("arm", "témoin")
    user.choose("Answer", "spent")
    user.choose("Control group", "SMS")
    means = frame.groupby("arm")["spent"].mean()
    assert result_of(user).rows[-1].estimate == pytest.approx(means["visite"] / means["SMS"] - 1)


def test_two_groups_are_compared_in_a_count(user, frame):
    user.ask("Do two groups differ?")
    assert result_of(user).analysis.of == "lab"
    user.choose("Answer", "visits")
    user.choose("Compare two groups of", "lab")
    means = frame.groupby("lab")["visits"].mean()
    assert result_of(user).rows[-1].estimate == pytest.approx(means["yes"] - means["no"])
    user.choose("Counting", "0")
    assert result_of(user).rows[0].count == (frame["visits"][frame["lab"] == "yes"] == 0).sum()


def test_a_small_window_leaves_the_plot_its_room(user, frame, qtbot):
    user.ask("Which arm does better than the control?")
    user.choose("Answer", "spent")
    user.window.resize(910, 480)
    user.wait()
    plot = user.window.estimates.view.plot
    qtbot.waitUntil(lambda: plot.width() < 500 and plot.view.width() > plot.width() / 2)


def test_the_positive_result_follows_the_test(user, frame):
    user.ask("How often is a test right?")
    user.choose("True condition", "lab")
    user.choose("Test result", "rapid")
    assert user.control("Positive result").currentText() == "reactive"
    found = frame["rapid"][frame["lab"] == "yes"] == "reactive"
    assert result_of(user).rows[0].estimate == pytest.approx(found.mean())


def test_the_roc_curve_lies_in_its_band(user, frame):
    user.ask("How well does a score tell yes from no?")
    user.choose("True condition", "lab")
    band, _, curve = charts_of(result_of(user), user.window.session.survey)["ROC"].make().layers
    heights = np.interp(band.x, curve.x, curve.y)
    assert isinstance(band, Ribbon)
    assert ((band.low < heights) & (heights <= band.high + 1e-9)).all()


def test_a_formula_is_completed_checked_and_follows_a_renaming(user, frame, qtbot):
    user.ask("What does my own formula give?")
    user.click("Write the formula…")
    dialog = QApplication.activeModalWidget()
    dialog.box.setPlainText("")
    qtbot.keyClicks(dialog.box, "med")
    assert dialog.box.choices.stringList() == ["median("]
    dialog.box.completer.popup().hide()
    dialog.box.setPlainText("mean(score) / spent")
    user.wait()
    assert [mark.cursor.selectedText() for mark in dialog.box.extraSelections()] == ["spent"]
    assert not dialog.use.isEnabled()

    dialog.box.setPlainText("")
    dialog.box.insertPlainText("mean(score) / ")
    user.choose("Function", "Median", dialog)
    user.choose("Column", "spent", dialog)
    user.click("Insert", dialog)
    user.wait()
    user.click("Apply", dialog)
    expected = frame["score"].mean() / frame["spent"].median()
    assert result_of(user).rows[0].estimate == pytest.approx(expected)
    study = user.window.session.state.study.renamed("spent", "paid out")
    assert study.analyses[-1].formula == "mean(score) / median([paid out])"
