"""Joining a file and using a form, by clicking."""

import pandas as pd
from PySide6.QtWidgets import QApplication

import field_exports
from treestrap.analyses.catalogue import analysis_of


def added(user, button, path):
    user.pick_next_file(path)
    user.click(button)
    user.wait()
    return QApplication.activeModalWidget()


def test_a_join_is_previewed_settled_undone_and_removed(user, tmp_path):
    people, lab = tmp_path / "people.csv", tmp_path / "lab.csv"
    people.write_text("age,code\n20,A1\n31,A2\n45,A3\n")
    lab.write_text("sample,load\nA2,20\nA1,10\nA2,25\nZ9,90\n")
    user.open(people)
    user.go_to("Data")
    session = user.window.session
    dialog = added(user, "Join a file…", lab)
    assert [message.code for message in dialog.messages.messages] == ["join-conflict"]
    assert not dialog.use.isEnabled()
    user.choose("If rows differ for one key", "Take the last", dialog)
    user.wait()
    assert {"join-not-found", "join-unused"} <= {each.code for each in dialog.messages.messages}
    user.click("Join", dialog)
    assert session.survey.column("load").cells.tolist() == ["10", "25", ""]
    assert lab in session.input_files
    session.undo()
    assert not session.survey.has("load")
    session.redo()

    (tmp_path / "new").mkdir()
    (tmp_path / "new" / "people.csv").write_text(people.read_text())
    (tmp_path / "new" / "lab.csv").write_text("sample,load\nA3,33\nA1,11\n")
    user.pick_next_file(tmp_path / "new" / "people.csv")
    user.choose_from_menu("Replace the data…")
    user.click("Use these files")
    user.wait()
    assert session.survey.column("load").cells.tolist() == ["11", "", "33"]

    user.window.data.show_panel("steps")
    user.click("Remove lab.csv")
    user.wait()
    assert not session.survey.has("load")


def test_a_later_round_gets_its_own_file_and_every_file_can_be_replaced(user, tmp_path):
    for name, text in {
        "y2023": "code,age\nA1,20\nA2,31\n",
        "y2026": "code,age\nA1,23\nA2,34\n",
        "lab": "code,load\nA2,5\n",
        "y2023 final": "code,age\nA1,21\nA2,32\n",
        "lab final": "code,load\nA1,7\nA2,6\n",
    }.items():
        (tmp_path / f"{name}.csv").write_text(text)
    user.open(tmp_path / "y2023.csv")
    session = user.window.session
    added(user, "Add another round…", tmp_path / "y2026.csv")
    dialog = added(user, "Join a file…", tmp_path / "lab.csv")
    assert not dialog.use.isEnabled()
    user.choose("Round that it belongs to", "y2026.csv", dialog)
    user.wait()
    user.click("Join", dialog)
    assert session.survey.column("load").cells.tolist() == ["", "", "", "5"]

    session.set_analyses([analysis_of("mean", of="age", in_round="y2023", replicates=200)])
    user.pick_next_file(tmp_path / "y2023 final.csv")
    user.choose_from_menu("Replace the data…")
    choose = user.control("Choose the latest version of lab.csv")
    user.pick_next_file(tmp_path / "lab final.csv")
    choose.click()
    user.click("Use these files")
    user.wait()
    assert session.survey.column("load").cells.tolist() == ["", "", "7", "6"]
    assert user.window.results.outcome(session.study.analyses[0]).rows[0].estimate == 26.5

    user.window.data.show_panel("steps")
    user.click("Remove y2026.csv")
    user.wait()
    assert user.window.results.outcome(session.study.analyses[0]).rows[0].n == 2


def test_a_form_that_shows_the_degree_has_the_design_confirmed_anew(user, tmp_path):
    data = field_exports.export().rename(columns={"network_size": "n203"})
    data.to_csv(tmp_path / "t.csv", index=False)
    question = {"type": ["integer"], "name": ["n203"], "label": ["How many peers do you know?"]}
    with pd.ExcelWriter(tmp_path / "form.xlsx") as book:
        pd.DataFrame(question).to_excel(book, sheet_name="survey", index=False)
    user.open(tmp_path / "t.csv")
    assert "unweighted" in user.window.data.links.summary.text()
    user.click("Use these links")
    user.click("Use the form", added(user, "Use a form…", tmp_path / "form.xlsx"))
    user.wait()
    assert user.window.session.study.design.degree == "n203"
    assert user.control("Use these links").isEnabled()
