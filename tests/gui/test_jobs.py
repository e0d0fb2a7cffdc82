"""Three people's whole jobs, by what is written on the screen."""

import docx
import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from treestrap_resources import EXAMPLES

ISSUED = ["coupon_1", "coupon_2", "coupon_3"]


def with_coupons(people):
    """The bundled survey, as a team that hands out coupons would record it."""
    table = people.drop(columns=["recruiter", "site"])
    turn = people.groupby("recruiter").cumcount().fillna(0).astype(int)
    table["own_coupon"] = "C" + people.recruiter + "-" + (turn + 1).astype(str)
    for at, name in enumerate(ISSUED, 1):
        table[name] = "C" + people.id + f"-{at}"
    return table


def prevalence(people):
    tested = people.dropna(subset="hiv")
    return np.average(tested.hiv == "positive", weights=1 / tested.degree)


def estimate(view, term, group):
    (row,) = [r for r in view.result.rows if r.term == term and r.group.endswith(group)]
    return row.estimate


@pytest.fixture
def people():
    return pd.read_csv(EXAMPLES / "simulated_recruitment.csv")


def test_a_field_researcher_goes_from_coupons_to_a_report(window, user, people, tmp_path):
    right, wrong = with_coupons(people), with_coupons(people)
    wrong.loc[40, "own_coupon"] = "LOST"
    wrong.to_csv(tmp_path / "field.csv", index=False)
    right.loc[:49, "hiv"] = "positive"
    right.to_csv(tmp_path / "corrected.csv", index=False)
    user.open(tmp_path / "field.csv")
    user.click("Findings to look at: 1")
    problem = window.data.findings.messages.messages[0]
    assert ("LOST" in problem.text, list(problem.rows)) == (True, [42])
    user.open_tab("About the data", "Design")
    user.click("Use these links")
    user.wait()
    user.choose("Colour by", "sex")
    user.wait()
    legend = [layer.label for layer in window.trees.plot.figure.layers]
    assert f"female ({(people.sex == 'female').sum()})" in legend

    user.go_to("Estimates")
    user.click("How common is each of many things?")
    user.wait()
    view, women = window.estimates.view, people[people.sex == "female"]
    assert set(view.analysis.indicators) == {"status", "hiv", "sex"}
    user.tick("Indicators", "sex")
    user.tick("Indicators", "age")
    user.tick("Breakdowns", "sex")
    user.wait()
    assert estimate(view, "hiv = positive", "female") == pytest.approx(prevalence(women))

    user.go_to("Diagnostics")
    assert window.diagnostics.overview.table.sheet.rows[0][0] == "status = displaced"
    user.open_tab("Diagnostics", "One indicator")
    assert window.diagnostics.indicator.cards.cards["convergence"].view.figure.layers

    user.go_to("Estimates")
    user.ask("Does the recruiter's status matter?")
    user.choose("Answer", "hiv")
    user.wait()
    assert view.analysis.on == ("recruiter:hiv",)
    answer = view.sentence.text()

    user.go_to("Report")
    user.pick_next_file(tmp_path / "report.docx")
    user.click("Word")
    user.wait()
    words = " ".join(each.text for each in docx.Document(tmp_path / "report.docx").paragraphs)
    assert answer in words
    assert "LOST" not in words

    def press_enter(dialog):
        user.qtbot.waitUntil(dialog.isActiveWindow)
        user.pick_next_file(tmp_path / "field.treestrap")
        user.qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)

    user.answer_next_dialog(press_enter)
    user.choose_from_menu("Save")
    user.go_to("Start")
    user.click("Sign-up experiment")
    user.wait()
    user.go_to("Start")
    user.click("field")
    user.wait()
    assert len(window.session.study.analyses) == 2

    user.pick_next_file(tmp_path / "corrected.csv")
    user.choose_from_menu("Replace the data…")
    assert len(window.session.survey.forest.tree_sizes) == 12
    assert estimate(view, "hiv = positive", "female") == pytest.approx(
        prevalence(right[right.sex == "female"])
    )


def test_an_analyst_meets_the_missing_value_codes_and_pastes_results(window, user, tmp_path):
    rng = np.random.default_rng(1)
    sex = rng.integers(1, 3, 400)
    height = rng.normal(75 - 5 * sex, 2.5).round()
    true = pd.DataFrame(
        {"sex": sex, "height": height, "weight": rng.normal(2.5 * height, 9).round()}
    )
    coded = true.astype(int)
    coded.loc[:19, "height"], coded.loc[10:29, "weight"] = 99, 999
    coded.to_csv(tmp_path / "health.csv", index=False)
    user.open(tmp_path / "health.csv")
    assert window.data.settling.isVisible()

    user.go_to("Estimates")  # without heeding the list
    user.click("What is the average…?")
    user.wait()
    user.choose("Measurement", "height")
    user.choose("Compare two groups of", "sex")
    user.wait()
    view = window.estimates.view
    assert (view.result, view.problem.messages[0].code) == (None, "missing-codes")
    user.click("Settle it on the Data page")
    user.click("Accept all")
    user.wait()
    user.go_to("Estimates")
    for statistic in ("Mean", "Median"):
        user.choose("Statistic", statistic)
        user.wait()
        by_sex = true[20:].groupby("sex").height.agg(statistic.lower())
        found = [row.estimate for row in view.result.rows]
        assert found == pytest.approx([by_sex[1], by_sex[2], by_sex[1] - by_sex[2]])

    user.ask("How does one measurement change with another?")
    user.choose("Measurement", "weight")
    user.wait()
    assert view.analysis.on == ("height",)
    middle = view.result.rows[len(view.result.rows) // 2]
    assert middle.estimate == pytest.approx(2.5 * middle.at, abs=4)
    user.click("Copy", view.figure_export)
    user.wait()
    assert QApplication.clipboard().image().width() > 1000


def test_a_student_sees_whole_blocks_of_the_trees_drawn(window, user):
    user.click("Recruitment survey")
    user.wait()
    user.open_tab("View", "How it works")
    lesson = window.estimates.card.lesson
    assert "blocks" in lesson.words.text()
    user.click("Draw 1")
    user.wait()
    legend = {layer.label for layer in lesson.plots[0].figure.layers}
    assert {"Cut between blocks", "Left out", "Once", "Twice"} <= legend
    blocks, statuses = (table.sheet for table in lesson.tables)
    assert sum(size * times for *_, size, times in blocks.rows) == statuses.rows[-1][-1]
    user.choose_from_menu("Manual")
    assert "How it works" in user.control("Manual").toPlainText()


def test_a_second_round_is_added_and_the_change_estimated(window, user, people, tmp_path):
    earlier = people.drop(columns="site")
    later = earlier.assign(hiv=people.hiv.mask(people.index % 5 == 0, "positive"))
    earlier.to_csv(tmp_path / "2024.csv", index=False)
    later.to_csv(tmp_path / "2025.csv", index=False)
    user.open(tmp_path / "2024.csv")
    user.pick_next_file(tmp_path / "2025.csv")
    user.click("Add another round…")
    user.wait()
    user.click("Use these links")
    user.go_to("Estimates")
    user.click("What changed since the last round?")
    user.wait()
    user.choose("Answer", "hiv")
    user.wait()
    result = window.estimates.view.result
    change = prevalence(later) - prevalence(earlier)
    assert result.rows[result.headline].estimate == pytest.approx(change)
