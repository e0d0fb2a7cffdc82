"""Planning a survey by clicking."""

import docx
import pytest
from PySide6.QtWidgets import QApplication, QLabel

import treestrap
from gui_user import User
from surveys import two_sites
from treestrap.project.file import load_project
from treestrap_gui import settings
from treestrap_gui.window import MainWindow


@pytest.fixture
def planner(user):
    settings.remember("plan", '{"runs": 10, "people": 100, "population": 5000}')
    return user


def said(user):
    labels = user.window.plan.findChildren(QLabel)
    return " ".join(each.text() for each in labels if each.isVisible())


def test_a_plan_needs_no_file_and_is_there_next_time(planner, qtbot, tmp_path):
    planner.click("Plan a survey")
    planner.type("Expected share", "12,5%")
    planner.type("Population size", "12,000")
    planner.wait()
    options = {"prevalence": 0.125, "margin": 0.05, "design_effect": 2, "population": 12_000}
    expected = treestrap.plan(people=100, runs=10, **options).paragraph
    planner.click("Copy")
    assert QApplication.clipboard().text() == expected
    planner.export(planner.window.plan, tmp_path / "plan.docx")
    assert expected in [each.text for each in docx.Document(tmp_path / "plan.docx").paragraphs]

    again = User(MainWindow(), qtbot)
    qtbot.addWidget(again.window)
    again.window.show()
    again.go_to("Plan")
    assert expected in said(again)


def test_bad_input_is_explained_and_shows_no_stale_size(planner):
    planner.go_to("Plan")
    planner.type("Expected share", "120")
    assert "Type a number from 0.1 to 99.9." in said(planner)
    planner.type("Seeds", "2.5")
    assert "Type a whole number from 1 to 500." in said(planner)
    assert "448 people, by the formula" in said(planner)
    planner.choose("What the survey must show", "A change between rounds")
    planner.type("Share in the next round", "20")
    assert "there is no change" in said(planner)
    assert "by the formula" not in said(planner)


def test_the_advice_on_size_can_be_tried_with_a_click(planner):
    settings.remember("plan", '{"runs": 10, "people": 60, "margin": 0.12, "population": 5000}')
    planner.go_to("Plan")
    planner.click("Simulate that many")
    planner.wait()
    assert planner.window.plan.outcome.trials[0].margin() == pytest.approx(0.12, rel=0.15)


def test_the_open_study_lends_its_figures_and_keeps_the_plan(planner, tmp_path):
    two_sites().to_csv(tmp_path / "last.csv", index=False)
    window, session = planner.window, planner.window.session
    planner.open(tmp_path / "last.csv")
    session.change(session.study.changed(design=session.study.design.changed(site="site")), True)
    planner.wait()
    planner.go_to("Plan")
    planner.click("Take from the open study…")
    planner.tick("Indicator", "hiv")
    planner.wait()
    planner.control("Sites").selectRow(1)
    planner.click("Use this site's figures")
    south = two_sites().query("site == 'South'")
    share = ((south.hiv == "yes") / south.degree).sum() / (1 / south.degree).sum()
    assert planner.control("Expected share").text() == f"{100 * share:.3g}"
    assert "an earlier round's design effect" in said(planner)
    assert session.is_modified
    window.keeper.save_to(tmp_path / "next.treestrap")
    planner.wait()
    saved = load_project(tmp_path / "next.treestrap", None)
    assert saved.study.plan == window.plan.plan
    assert saved.as_template().study.plan is None
    session.undo()
    assert planner.control("Expected share").text() == "20"


def test_an_earlier_round_with_a_point_to_settle_leads_to_it(planner, tmp_path):
    frame = two_sites().assign(deviceid=lambda each: each["site"].str.lower())
    frame.loc[::25, "degree"] = 999
    frame.to_csv(tmp_path / "last.csv", index=False)
    planner.open(tmp_path / "last.csv")
    planner.click("Use these links")
    planner.wait()
    planner.go_to("Plan")
    planner.click("Take from the open study…")
    assert "deviceid" not in QApplication.activeModalWidget().names
    planner.tick("Indicator", "hiv")
    planner.wait()
    planner.click("Settle this…")
    assert QApplication.activeModalWidget() is None
    assert planner.control("Accept all")


def test_the_simulation_stops_when_the_page_is_left(planner):
    window = planner.window
    window.show_page("plan")
    assert window.plan.outcome.runner.is_busy
    window.show_page("home")
    assert not window.plan.outcome.runner.is_busy
    planner.go_to("Plan")
    assert len(window.plan.outcome.trials[0].runs) == window.plan.plan.runs
