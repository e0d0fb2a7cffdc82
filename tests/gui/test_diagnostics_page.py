import networkx as nx
import pandas as pd
import pytest
from PySide6.QtCore import Qt

from surveys import rds2, two_sites
from treestrap.analyses.mean import Mean
from treestrap_gui.pages.diagnostics.key_dialog import KeyDialog


@pytest.fixture
def page(user, tmp_path):
    two_sites().to_csv(tmp_path / "survey.csv", index=False)
    user.open(tmp_path / "survey.csv")
    session = user.window.session
    design = {"id": "id", "recruiter": "recruiter", "degree": "degree", "site": "site"}
    session.change(session.study.changed(design=design), confirmed=True)
    user.wait()
    user.go_to("Diagnostics")
    return user.window.diagnostics


def test_a_row_of_the_overview_opens_its_indicator(user, page, tmp_path):
    table = page.overview.table
    at = [row[:3] for row in table.sheet.rows].index(["hiv = yes", "South", 90])
    assert table.sheet.rows[at][3].value == pytest.approx(rds2(two_sites()[150:]))
    place = table.visualRect(table.model().index(at, 0)).center()
    user.qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)
    user.wait()
    cards = page.indicator.cards.cards
    assert cards["convergence"].view.figure.title == "Convergence: hiv = yes (South)"

    user.choose("Site", "All")
    user.choose("Indicator", "region")
    user.choose("Counting", "west")
    user.wait()
    user.export(cards["transitions"].export, tmp_path / "pairs.csv")
    saved = pd.read_csv(tmp_path / "pairs.csv", nrows=3)
    assert saved["All recruits"].sum() == 240 - 16


def test_the_overview_opens_on_the_key_indicators_or_else_the_outcomes(user, page):
    def listed():
        user.wait()
        return {row[0].partition(" =")[0] for row in page.overview.table.sheet.rows}

    assert listed() == {"hiv", "sex", "region"}
    user.window.session.set_analyses([Mean(of="age", replicates=50)])
    assert listed() == {"age"}
    user.click("Choose key indicators…")
    dialog = page.findChild(KeyDialog)
    for text, state in (("age", Qt.CheckState.Unchecked), ("sex", Qt.CheckState.Checked)):
        dialog.ticks.findItems(text, Qt.MatchFlag.MatchExactly)[0].setCheckState(state)
    user.click("Use these", dialog)
    assert listed() == {"sex"}
    assert user.window.session.study.key_indicators == ("sex",)
    user.choose("Show", "Every question")
    assert listed() == {"hiv", "sex", "region"}


def test_recruitment_is_shown_for_each_site(user, page):
    user.open_tab("Diagnostics", "Recruitment")
    user.choose("Site", "South")
    user.wait()
    heights = page.recruitment.cards.cards["waves"].view.figure.layers[0].height
    assert (heights[0], heights.sum()) == (8, 90)


def test_a_population_for_a_site_that_has_gone_is_reported_on_the_page(user, page):
    session = user.window.session
    design = session.study.design.changed(population=(("East", 900), ("South", 900)))
    session.change(session.study.changed(design=design))
    user.wait()
    assert not page.overview.table.isVisible()
    user.open_tab("Diagnostics", "One indicator")
    assert "East" in page.indicator.messages.messages[0].text


def test_weights_and_trees_are_exported(user, page, tmp_path):
    user.open_tab("Diagnostics", "Export weights and trees")
    user.choose("Weights", "RDS-I")
    user.choose("For the indicator", "sex")
    for button, name in (("Export weights…", "weights.csv"), ("Export trees…", "trees.graphml")):
        user.pick_next_file(tmp_path / name)
        user.click(button)
        user.wait()
    saved = pd.read_csv(tmp_path / "weights.csv")
    assert saved.groupby(["site", "sex"])["weight_rds1"].nunique().tolist() == [1] * 4
    assert saved["weight_rds1"].nunique() == 4
    assert nx.read_graphml(tmp_path / "trees.graphml").number_of_nodes() == 240
