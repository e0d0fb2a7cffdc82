"""The tutorial, step for step: its controls exist, and the window shows the numbers it quotes."""

import re

from docx import Document
from PySide6.QtWidgets import QApplication, QLabel

from treestrap_resources import MANUAL

TUTORIAL = " ".join((MANUAL / "tutorial.md").read_text("utf-8").split())
STEPS = ("Result of the last test [hiv/last_result]", "Takes antiretroviral treatment [hiv/on_art]")


def on_screen(widget):
    return " ".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def click(user, name, within=None):
    """Returns the dialog that this opens, if it opens one."""
    assert f"**{name}**" in TUTORIAL
    user.click(name, within)
    user.wait()
    return QApplication.activeModalWidget()


def bring_in_the_files(user, parent):
    user.pick_next_file(parent)
    click(user, "Copy its raw files…")
    folder = parent / "Treestrap example 1"
    user.pick_next_file(folder / "round_2026.xlsx")
    click(user, "Open a file…")
    user.pick_next_file(folder / "form.xlsx")
    click(user, "Use the form", click(user, "Use a form…"))
    user.pick_next_file(folder / "lab_2026.csv")
    joining = click(user, "Join a file…")
    assert "784 of the 800" in on_screen(joining)
    click(user, "Join", joining)


def prepare(user):
    assert "People: 800. Seeds: 21. Trees: 21. Deepest wave: 15." in on_screen(user.window)
    for site, size in (("North", "9000"), ("Harbour", "4000"), ("Hills", "2500")):
        user.type(f"Population of {site}", size)
        user.wait()
    click(user, "Use these links")
    assert len(user.window.data.settling.points) == 3
    click(user, "Accept all")
    dialog = click(user, "Compute a column…")
    user.qtbot.keyClicks(user.control("New column", dialog), "suppressed")
    user.choose("Column", "viral_load", dialog)
    user.choose("Test", "is below", dialog)
    user.qtbot.keyClicks(user.control("Value", dialog), "1000")
    user.wait()
    click(user, "Apply", dialog)


def estimate(user):
    """Returns what the window says of each result."""
    said = []
    user.go_to("Estimates")
    click(user, "How common is…?")
    for name, column in (("Answer", "hiv_final"), ("For each group of", "Site [entry/site]")):
        user.choose(name, column)
        user.wait()
        said.append(on_screen(user.window))
    click(user, "Ask a question")
    click(user, "How many pass each step of a cascade?")
    click(user, "Clear")
    for step in (*STEPS, "suppressed"):
        user.tick("Steps, in order", step)
        user.wait()
    dialog = click(user, "Choose who counts…")
    user.choose("Column", "hiv_final", dialog)
    user.choose("Answer", "Positive", dialog)
    user.wait()
    click(user, "Apply", dialog)
    return " ".join([*said, on_screen(user.window)])


def write_the_report(user, path):
    def fill(dialog):
        user.control("Label of hiv_final", dialog).setText("HIV test")
        user.control("Label of suppressed", dialog).setText("Virally suppressed")
        user.click("Use these", dialog)

    user.go_to("Report")
    user.answer_next_dialog(fill)
    click(user, "Draft the whole report…")
    user.pick_next_file(path)
    click(user, "Word")
    return " ".join(paragraph.text for paragraph in Document(path).paragraphs)


def test_the_tutorial_leads_from_the_raw_files_to_the_report(user, tmp_path):
    bring_in_the_files(user, tmp_path)
    prepare(user)
    said = estimate(user)
    quoted = re.findall(r"\d+\.\d%", TUTORIAL)
    assert quoted
    assert [figure for figure in quoted if figure not in said] == []
    report = write_the_report(user, tmp_path / "report.docx")
    assert "22.2%" in report
    assert "Virally suppressed" in report


def test_copying_the_files_again_overwrites_nothing(user, tmp_path):
    own = tmp_path / "Treestrap example 1" / "form.xlsx"
    own.parent.mkdir()
    own.write_text("mine")
    user.pick_next_file(tmp_path)
    user.click("Copy its raw files…")
    assert own.read_text() == "mine"
    assert len(list((tmp_path / "Treestrap example 2").iterdir())) == 5
