"""The Population size page, with a survey and without any file."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QLineEdit

from report_cases import text_of
from sizes import SURVEY, two_sites
from treestrap.analyses.catalogue import analysis_of
from treestrap.data.design import Design
from treestrap.data.readers.source import Source
from treestrap.study.study import Study
from treestrap_gui.examples import SURVEY as EXAMPLE
from treestrap_gui.session import opening


def add(user, name):
    (action,) = [a for a in user.window.population.methods.actions() if a.text() == name]
    action.trigger()
    user.wait()


def fill(user, boxes):
    for name, text in boxes.items():
        user.type(name, str(text))
    user.wait()


def said(user):
    view = user.window.population.view
    return view.problem.messages[0].text if view.problem.messages else view.sentence.text()


def listed(user):
    lines = user.window.population.listed
    return [lines.item(at).text() for at in range(lines.count())]


def test_typed_counts_and_a_consensus_need_no_file(user, tmp_path):
    window = user.window
    user.click("Estimate a population size without a file")
    user.wait()
    assert [p.title for p in window.pages if window.can_show(p)][-3:] == [
        "Population size",
        "Report",
        "Plan",
    ]
    assert not window.can_show(window.data)
    assert not user.control("SS-PSE").isEnabled()

    def name_it(dialog):
        dialog.findChild(QLineEdit).setText("<b>Port</b>")
        dialog.accept()

    user.answer_next_dialog(name_it)
    user.click("Add a site…")
    user.click("Capture–recapture")
    fill(user, {"On list 1": 999, "On list 2": "1.499", "On lists 1 and 2": 1200})
    assert "more recaptures than captures" in said(user)
    fill(user, {"On lists 1 and 2": 299})
    assert "an estimated 4,999 people" in said(user)
    add(user, "Consensus")
    user.click("Add an outside estimate")
    outside = {"Outside": 6000, "Low limit of outside": 3000, "High limit of outside": "12 000"}
    fill(user, {f"{name} estimate 1": number for name, number in outside.items()})
    fill(user, {"Confidence in Capture–recapture": 0, "Reference population": "600,000"})
    agreed = window.results.outcome(window.population.analysis).rows[0].estimate
    assert agreed == pytest.approx(6000, rel=0.001)
    assert f"consensus is {agreed:,.0f} people" in said(user)
    assert "1.00%" in said(user)
    user.choose_from_menu("Undo")
    user.choose_from_menu("Undo")
    assert user.control("Confidence in Capture–recapture").text() == "100"
    before = listed(user)
    assert before[0] == "Capture–recapture · 4,999"
    assert before[1].startswith("Consensus · 5,0")

    window.keeper.save_to(tmp_path / "sizes.treestrap")
    user.wait()
    user.open(tmp_path / "sizes.treestrap")
    assert window.stack.currentWidget() is window.population
    assert (user.control("Site").currentText(), listed(user)) == ("<b>Port</b>", before)
    user.go_to("Report")
    user.pick_next_file(tmp_path / "report.docx")
    user.click("Word")
    user.wait()
    text = text_of(tmp_path / "report.docx")
    assert all(part in text for part in ("4,999 people", "<b>Port</b>", "Chapman 1951"))
    assert "records" not in text


def test_a_site_is_estimated_every_way_and_its_size_used_for_the_weights(user, tmp_path):
    window = user.window
    two_sites().to_csv(tmp_path / "t.csv", index=False)
    study = Study(source=Source(path=str(tmp_path / "t.csv")), design=Design(site="site", **SURVEY))
    window.opener.open_table(opening(study.source, study))
    user.wait()
    user.go_to("Population size")
    user.choose("Site", "South")
    user.click("SS-PSE")
    fill(user, {"Best guess": 150})
    assert "not above the 200 people" in said(user)
    user.qtbot.keyClicks(user.control("Best guess"), "0")  # no Return: it follows the typing
    user.qtbot.waitUntil(lambda: window.population.analysis.prior_median == 1500)
    user.wait()
    assert "double the guess gives" in said(user)
    add(user, "Consensus")
    add(user, "Multiplier")
    window.population.forms[type(window.population.analysis)].edit({"of": "clinic"})
    fill(user, {"People the service counted": 280})
    assert [line.split(" · ")[0] for line in listed(user)] == [
        "SS-PSE",
        "Multiplier: clinic",
        "Consensus",
    ]

    window.population.listed.setCurrentRow(2)
    before, consensus = listed(user), window.results.outcome(window.population.analysis).rows
    assert [row.term for row in consensus] == ["Consensus", "SS-PSE", "Multiplier: clinic"]
    assert consensus[0].estimate == pytest.approx(900, rel=0.3)
    user.click("Use for the weights")
    user.wait()
    assert window.session.study.design.population == (("South", round(consensus[0].estimate)),)
    assert listed(user) == before
    assert not user.control("Use for the weights").isEnabled()

    window.population.listed.setCurrentRow(0)
    user.click("Remove this estimate")
    user.wait()
    assert len(window.results.outcome(window.session.study.analyses[-1]).rows) == 2
    user.choose("Site", "North")
    assert listed(user) == []


def test_a_dragged_guess_does_not_follow_the_user_to_another_site(user):
    window, page = user.window, user.window.population
    sizes = [analysis_of("ss-pse", in_site=site) for site in ("North", "South")]
    window.open_example(replace(EXAMPLE, study=EXAMPLE.study.changed(analyses=sizes)))
    user.wait()
    user.go_to("Population size")
    user.control("Try other guesses").setValue(80)
    page.place.go_to("South", None)
    user.qtbot.wait(300)
    assert page.analysis == sizes[1]
