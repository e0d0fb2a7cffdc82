"""Drafting and editing a report by clicking."""

import re

import docx
from PySide6.QtCore import Qt

from drawn_tables import by_site, report_of
from report_cases import BY_PLACE, run_study, write_table
from treestrap.core.sheet import Sheet
from treestrap.core.work import finish
from treestrap.project.file import load_project, save_project
from treestrap_gui.pages.report.paper import laying_out, making_pdf
from treestrap_gui.widgets.sheet_view import SheetView


def choose(user, text):
    contents = user.control("Contents")
    contents.setCurrentItem(contents.findItems(text, Qt.MatchFlag.MatchEndsWith)[0])


def test_a_report_is_drafted_written_into_and_saved(window, user, tmp_path, qtbot):
    path = tmp_path / "study.treestrap"
    save_project(run_study(write_table(tmp_path / "t.csv"), BY_PLACE)[0], path)
    user.open(path)
    user.go_to("Report")

    def answer(dialog):
        qtbot.keyClicks(user.control("Label of hiv", dialog), "Has HIV")
        user.click("Use these", dialog)

    user.answer_next_dialog(answer)
    user.click("Draft the whole report…")
    user.wait()
    assert window.session.study.key_indicators == ("hiv",)
    assert window.session.survey.labels.columns["hiv"] == "Has HIV"

    choose(user, "Discussion")
    qtbot.keyClicks(user.control("Your paragraphs"), "Our <view>.")
    user.click("Add a section")  # before the pause after which typing is kept
    user.type("Heading", "Advice")
    user.click("Move up")
    user.click("Add a paragraph")
    user.click("Remove")
    user.choose_from_menu("Undo")
    choose(user, "Paragraph")
    qtbot.keyClicks(user.control("Your paragraphs"), "Test more.")
    user.pick_next_file(tmp_path / "report.docx")
    user.click("Word")
    user.wait()
    texts = [each.text for each in docx.Document(tmp_path / "report.docx").paragraphs]
    at = texts.index("Advice")
    assert texts[at : at + 4] == ["Advice", "Test more.", "Discussion", "Our <view>."]

    docx.Document().save(tmp_path / "house.docx")
    user.open_tab("Parts of the page", "Title and options")
    user.type("Authors", "The team")
    user.pick_next_file(tmp_path / "house.docx")
    user.click("Choose…")
    assert window.problem.messages == []
    user.choose_from_menu("Save")
    plan = load_project(path).study.report
    assert plan == window.session.study.report
    assert (plan.authors, plan.house_style_name) == ("The team", "house.docx")


def test_the_pdf_turns_its_pages_and_lists_where_headings_are(qapp):
    report = report_of(by_site("AB"), by_site("ABCDEFGH", 7), by_site("AB"))
    paper = finish(laying_out(report))
    assert [page.turned for page in paper.pages] == [False, True, True, False]
    front = paper.pages[0].pieces[0][0].toPlainText()
    assert re.findall(r"Theme (\d)\s+(\d)", front) == [("1", "1"), ("2", "2"), ("3", "4")]
    sizes = re.findall(rb"/MediaBox \[0 0 (\d+)", finish(making_pdf(report)))
    assert sizes == [b"595", b"842", b"842", b"595"]


def test_a_cell_leads_to_its_result_s_row_and_back(qtbot):
    view, chosen = SheetView("Table"), []
    qtbot.addWidget(view)
    view.show_sheet(by_site("AB"))
    view.row_chosen.connect(chosen.append)
    view.mark_row(201)
    assert [(each.row(), each.column()) for each in view.selectedIndexes()] == [(4, 4)]
    for place in ((3, 3), (0, 0), (3, 0)):  # a count, a section's heading, and a row's name
        view.setCurrentIndex(view.model().index(*place))
    assert chosen == [101, 100]
    assert view.model().index(3, 2).data().split() == ["25.0%", "(5.0–60.0)*"]


def test_long_names_get_more_lines_before_they_are_cut(qtbot):
    view = SheetView("Result")
    qtbot.addWidget(view)
    view.resize(300, 200)
    heights = []
    for name in ("Age", "Highest level of education completed = Primary (vs None at all)"):
        view.show_sheet(Sheet("", ["Term", "n"], [[name, 12]]))
        heights.append(view.rowHeight(0))
    assert heights[1] >= heights[0] + view.fontMetrics().height()
