"""From a file to an exported interval, in the real window."""

import openpyxl
import pandas as pd
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QThread, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

import treestrap
from treestrap.analyses.catalogue import analysis_of
from treestrap_gui.widgets.error_report import ErrorReport, show_error_report
from treestrap_resources import EXAMPLES


@pytest.fixture
def linked(user, cases):
    user.open(cases / "respondents.csv")
    user.click("Use these links")
    user.wait()
    return user


def test_from_a_file_to_an_exported_table(window, user, tmp_path):
    survey = EXAMPLES / "simulated_recruitment.csv"
    user.open(survey)
    user.click("Use these links")
    user.wait()
    user.go_to("Estimates")
    user.click("Does the recruiter's status matter?")
    user.wait()
    view = window.estimates.view
    expected = treestrap.estimate(
        survey,
        "logistic",
        of="status",
        level="displaced",
        on="recruiter:status",
        **window.session.study.design.model_dump(exclude_defaults=True),
    )
    assert view.result.rows == expected.rows
    people = pd.read_csv(survey, index_col="id")
    (a, b), (c, d) = pd.crosstab(people.recruiter.map(people.status), people.status).to_numpy()
    odds_ratio = a * d / (b * c)
    assert f"{odds_ratio:.2f} times as high" in view.sentence.text()

    user.export(view.table_export, tmp_path / "table.xlsx")
    cells = [
        c for row in openpyxl.load_workbook(tmp_path / "table.xlsx").active.values for c in row
    ]
    assert pytest.approx(odds_ratio) in [c for c in cells if isinstance(c, float)]
    assert any("10,000 replicates" in str(cell) for cell in cells)
    user.click("Copy", view.table_export)
    user.wait()
    assert "<table" in QApplication.clipboard().mimeData().html()
    for suffix, start in {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF"}.items():
        user.export(view.figure_export, tmp_path / f"figure.{suffix}")
        assert (tmp_path / f"figure.{suffix}").read_bytes().startswith(start)


def test_trees_are_coloured_counted_and_lead_to_their_rows(window, linked, qtbot):
    page = window.trees
    assert page.isVisible()
    labels = [layer.label for layer in page.plot.figure.layers if layer.label]
    assert labels == ["displaced (5)", "local (7)", "Seed (3)"]
    assert page.table.sheet.rows == [[1, 6, 2, 4, 2], [2, 4, 2, 0, 4], [3, 2, 1, 1, 1]]

    page.table.selectRow(1)
    linked.wait()
    assert len(page.places.people) == 4
    linked.type("Find an ID", "9")
    linked.wait()
    assert page.hint.text().startswith("9: tree 1, wave 2")

    place = page.plot.view.mapViewToScene(QPointF(page.places.x[8], page.places.y[8]))
    canvas = page.plot.canvas
    qtbot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=canvas.mapFromScene(place))
    assert window.data.isVisible()
    assert window.data.table.currentIndex().row() == 8


def test_a_dropped_edge_list_gets_its_seeds(window, user, cases):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(cases / "edges_with_status.csv")])
    none = Qt.KeyboardModifier.NoModifier
    drop = QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, none)
    window.dropEvent(drop)
    user.wait()
    user.click("Use these links")
    user.wait()
    labels = [layer.label for layer in window.trees.plot.figure.layers if layer.label]
    assert labels == ["displaced (5)", "local (7)", "Seed (3)"]


def test_an_unreadable_file_leaves_the_work_open(window, linked, tmp_path):
    before = window.session.state
    (tmp_path / "empty.csv").write_text("")
    linked.open(tmp_path / "empty.csv")
    assert "empty.csv" in window.problem.messages[0].text
    assert window.session.state is before


@pytest.fixture
def long_run(window, user, qtbot):
    user.click("Recruitment survey")
    user.wait()
    slow = analysis_of(statistic="logistic", of="hiv", on=("age", "degree"), replicates=1_000_000)
    with qtbot.waitSignal(window.results.previewed, timeout=30_000) as preview:
        window.session.set_analyses([slow])
    return preview.args[0]


def test_a_run_shows_as_it_goes_and_can_be_cancelled(window, user, long_run):
    view = window.estimates.view
    assert 0 < len(long_run.replicates) < 1_000_000
    assert not view.table_export.isEnabled()
    user.click("Cancel", window.estimates.card)
    assert window.results.outcome(long_run.analysis).code == "cancelled"
    assert not window.results.runner.is_busy


def test_closing_in_mid_run_leaves_no_thread(window, long_run):
    window.session.mark_saved()
    window.close()
    assert not any(thread.isRunning() for thread in window.findChildren(QThread))


def test_a_fault_gives_a_report_without_data(window, user):
    try:
        {}["respondent " + "N042"]
    except KeyError as error:
        show_error_report(window, error)
    user.click("Copy report", window.findChild(ErrorReport))
    report = QApplication.clipboard().text()
    assert "KeyError" in report
    assert "N042" not in report
