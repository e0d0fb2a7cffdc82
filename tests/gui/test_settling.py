"""The To settle list and the study's design, in the real window."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from surveys import simulate
from treestrap.analyses.catalogue import analysis_of
from treestrap.data.design import Design
from treestrap.data.readers.source import Source
from treestrap.study.study import Study
from treestrap_gui.examples import Example


def ask_for_the_mean(user, column):
    user.go_to("Estimates")
    user.ask("What is the average…?")
    user.choose("Measurement", column)
    user.wait()
    return user.window.estimates.view


def test_one_point_covers_every_column_and_can_have_exceptions(window, user, tmp_path):
    rng = np.random.default_rng(1)
    answers = {f"q{n}": rng.choice(["yes", "no", "dk", "refused"], 200) for n in range(140)}
    pd.DataFrame(answers | {"age": rng.integers(18, 60, 200)}).to_csv(
        tmp_path / "t.csv", index=False
    )
    user.open(tmp_path / "t.csv")
    (point,) = window.data.settling.points
    assert point.question.text.startswith("“dk” and “refused”: in 140 columns")
    assert ask_for_the_mean(user, "age").result  # it does not depend on the point

    user.go_to("Data")
    user.click("Exceptions…")
    dialog = QApplication.activeModalWidget()
    dialog.columns.item(7).setCheckState(Qt.CheckState.Unchecked)
    user.click("Apply", dialog)
    user.wait()
    survey = window.session.survey
    assert (survey.column("q6").levels, len(survey.column("q7").levels)) == (("no", "yes"), 4)
    assert (window.data.settling.points, len(window.session.study.steps)) == ([], 2)
    window.session.undo()
    assert len(window.data.settling.points) == 1


def test_a_mean_asks_what_to_put_for_a_limit(window, user, faults):
    user.open(faults / "below_limit.csv")
    assert window.data.settling.points == []
    view = ask_for_the_mean(user, "load")
    assert view.result is None
    user.click("Settle it on the Data page")
    user.click("Put another value…")
    dialog = QApplication.activeModalWidget()
    user.type("Value for <20", "0", dialog)
    user.wait()
    user.go_to("Estimates")
    loads = pd.read_csv(faults / "below_limit.csv")["load"].replace("<20", "0").astype(float)
    assert view.result.rows[0].estimate == pytest.approx(loads.mean())


def test_the_design_is_proposed_once_and_every_analysis_uses_it(window, user, faults):
    user.open(faults / "households.csv")
    user.click("Use this design")
    user.wait()
    (row,) = ask_for_the_mean(user, "income").result.rows
    assert (row.estimate, row.blocks) == (pytest.approx(130.42, abs=0.005), 60)
    data = pd.read_csv(faults / "households.csv")
    (row,) = ask_for_the_mean(user, "fcs").result.rows
    assert row.estimate == pytest.approx(np.average(data["fcs"], weights=data["weight"]))


def test_a_repeated_id_is_proposed_as_the_cluster_and_can_be_declined(window, user, faults):
    user.open(faults / "repeat_users.csv")
    assert window.session.study.design.cluster == "user_id"
    user.click("No design")
    user.wait()
    assert ask_for_the_mean(user, "minutes").result.rows[0].resample == "iid"


def test_a_guessed_encoding_waits_for_a_look_at_the_words(window, user, faults):
    user.open(faults / "enc_polish.csv")
    (point,) = window.data.settling.points
    assert "“mężczyzna”" in point.question.text
    user.click("These words are right")
    user.wait()
    assert window.data.settling.points == []


def test_adding_a_round_changes_no_finished_result(window, user, tmp_path):
    simulate(1).to_csv(tmp_path / "2024.csv", index=False)
    simulate(2, share=0.6).to_csv(tmp_path / "2021.csv", index=False)
    user.open(tmp_path / "2024.csv")
    user.click("Use these links")
    view = ask_for_the_mean(user, "age")
    before = view.result.rows
    user.go_to("Data")
    user.pick_next_file(tmp_path / "2021.csv")
    user.click("Add another round…")
    user.wait()
    user.go_to("Estimates")
    assert view.result.rows == before
    assert view.sentence.text().endswith("where the round is “2024”.")
    assert window.session.survey.column("round").levels == ("2021", "2024")
    user.choose("Round", "2021")
    user.wait()
    assert view.result.rows[0].estimate != before[0].estimate


def test_successes_and_trials_are_proposed_on_opening(window, user, tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("variant,converted,total\nA,120,2400\nB,150,2500\n", encoding="utf-8")
    user.open(path)
    user.click("Use this design")
    user.wait()
    user.go_to("Estimates")
    user.ask("How common is…?")
    user.choose("Answer", "converted")
    user.wait()
    (row,) = window.estimates.view.result.rows
    assert (row.estimate, row.n) == (pytest.approx(270 / 4900), 4900)


def test_successes_and_failures_can_be_chosen(window, user, tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("variant,stayed,left\nA,120,880\nB,150,850\n", encoding="utf-8")
    user.open(path)
    user.go_to("Data")
    user.open_tab("About the data", "Design")
    for role, name in (("Successes", "stayed"), ("Failures", "left")):
        user.choose(role, name)
        user.wait()
    user.go_to("Estimates")
    user.ask("How common is…?")
    user.choose("Answer", "stayed")
    user.wait()
    (row,) = window.estimates.view.result.rows
    assert (row.estimate, row.n) == (pytest.approx(0.135), 2000)


@pytest.mark.parametrize(
    ("analysis", "answer"),
    [
        (analysis_of("trend", indicators=["use"]), "Leave the answers as they are"),
        (
            analysis_of("proportion", of="fever", level="x", in_round="2024"),
            "An empty cell is a no",
        ),
        (analysis_of("recapture", on=["a", "b"], in_round="2024"), "Pool the sites' lists"),
    ],
)
def test_a_point_that_only_an_analysis_raises_is_settled(window, user, tmp_path, analysis, answer):
    people = {
        "year": [2020] * 60 + [2024] * 60,
        "site": ["North", "South"] * 60,
        "use": ["Every time", "Less"] * 30 + ["Always", "Less"] * 30,
        "fever": ["x", None, None] * 40,
        "a": [1, 1, 0] * 40,
        "b": [1, 0, 1] * 40,
    }
    pd.DataFrame(people).to_csv(tmp_path / "t.csv", index=False)
    design = Design(round="year", site="site", no_design=True)
    study = Study(source=Source(path=str(tmp_path / "t.csv")), design=design, analyses=[analysis])
    window.open_example(Example("", "", study))
    user.wait()
    user.go_to("Estimates")
    user.click("Settle it on the Data page")
    user.wait()
    user.click(answer)
    user.wait()
    user.go_to("Estimates")
    assert window.estimates.view.result.rows[0].estimate is not None
