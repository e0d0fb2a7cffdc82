"""Joining a file and using a form, by clicking."""

from PySide6.QtWidgets import QApplication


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
    assert session.survey.column("load").cells.tolist() == ["11", "", "33"]

    user.window.data.show_panel("steps")
    user.click("Remove lab.csv")
    user.wait()
    assert not session.survey.has("load")


def test_the_study_from_its_files(user, shared):
    folder, session = shared / "study", user.window.session
    user.open(folder / "round_2026.xlsx")
    user.go_to("Data")
    user.click("Join", added(user, "Join a file…", folder / "lab_2026.csv"))
    user.click("Use the form", added(user, "Use a form…", folder / "form.xlsx"))
    page = user.window.data
    page.column.position = list(session.survey.table.columns).index("hiv/last_result")
    page.show_panel("column")
    user.click("Count “not asked” as “Negative”")
    user.wait()
    is_positive = session.survey.column("hiv_final").cells == "Positive"
    last = session.survey.column("hiv/last_result")
    assert (last.cells[is_positive] == "Positive").sum() == 177
    assert last.known[is_positive].sum() == 237
