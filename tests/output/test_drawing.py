"""One table, drawn alike in every format."""

import csv
import io
import re
import zipfile
from xml.etree import ElementTree

import docx
import openpyxl
import pytest

from drawn_tables import SITES, by_site, report_of
from treestrap import InputError
from treestrap.core.figure import Axis, Figure
from treestrap.core.sheet import Interval
from treestrap.core.text import Number
from treestrap.output.writers.direction import by_script, held_in_place, runs_leftward
from treestrap.output.writers.document import Section
from treestrap.output.writers.excel import as_xlsx
from treestrap.output.writers.journal import panels_of
from treestrap.output.writers.pictures import render
from treestrap.output.writers.tables import as_csv, as_html
from treestrap.output.writers.web import as_web_page
from treestrap.output.writers.word import as_docx
from treestrap.output.writers.word_template import house_style_of

ARABIC = "بلغ معدل HIV في القاهرة 28.4% هذا العام."


def in_word(report):
    return docx.Document(io.BytesIO(as_docx(report)))


def test_word_has_spans_sections_and_headings_that_repeat():
    (table,) = in_word(report_of(by_site(["North", "South"]))).tables
    lines = [[cell.text for cell in row.cells] for row in table.rows]
    assert lines[0] == ["", "North", "North", "South", "South"]
    assert lines[2] == ["Testing"] * 5
    assert lines[4] == ["Positive", *["119/409", "28.4% (22.1–35.0)"] * 2]
    assert [bool(row._tr.xpath(".//w:tblHeader")) for row in table.rows[:3]] == [True, True, False]
    indents = [row.cells[0].paragraphs[0].paragraph_format.left_indent for row in table.rows]
    assert indents[3] is None and indents[4].pt > 0


def test_five_groups_stay_upright_with_their_counts_below_their_estimates():
    (panel,) = panels_of(by_site("ABCDE"))
    assert not panel.turned
    assert panel.sheet.rows[2] == ["Positive", *["28.4% (22.1–35.0)\n119/409"] * 5]


def test_a_wide_table_turns_the_page_and_a_wider_one_splits_between_sites():
    document = in_word(report_of(by_site("AB"), by_site("ABCDEFGH"), by_site("ABCDEFGHIJKL")))
    assert [page.page_width > page.page_height for page in document.sections] == [
        False,
        True,
        False,
    ]
    parts = document.tables[2:]
    assert len(parts) > 1
    assert {part.rows[4].cells[0].text for part in parts} == {"Positive"}
    above = [cell.text for part in parts for cell in part.rows[0].cells[1:]]
    assert above == [site for site in "ABCDEFGHIJKL" for _ in range(2)]
    assert all(len(part.columns) % 2 for part in parts)
    assert all(sum(each.widths) <= 482.01 for each in panels_of(by_site("ABCDEFGHIJKL")))


def test_word_s_contents_give_the_page_of_each_heading():
    """A turn of the page starts one, and 45 rows need two when they lie on their side."""
    sheets = by_site("AB"), by_site("ABCDEFGH", 7), by_site("AB")
    document = in_word(report_of(*sheets))
    entries = [each.text for each in document.paragraphs if each.style.name.startswith("toc")]
    assert entries == ["Results\t1", "Theme 1\t1", "Theme 2\t2", "Theme 3\t4"]
    codes = " ".join(document.element.xpath("//w:instrText/text()"))
    assert "TOC" in codes and codes.count("SEQ Table") == 3
    assert document.settings.element.xpath("w:updateFields")


def test_excel_gives_each_number_a_cell_and_keeps_marks_in_the_format():
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(report_of(by_site(["North"])))))
    lines = list(book["Table 1"].values)
    assert lines[4][1:6] == ("n", "N", "Estimate", "Low", "High")
    assert lines[7][:6] == ("Positive", 119, 409, 0.284, 0.221, 0.35)
    assert lines[9][1:4] == (None, 409, -1.25)
    assert book["Table 1"]["D9"].number_format == '0.0%"*"'
    assert list(book["Table 1, tidy"].values) == [("site", "estimate"), ("North", 0.284)]


def test_csv_the_clipboard_and_the_terminal():
    sheet = by_site(["North"])
    lines = list(csv.reader(io.StringIO(as_csv(sheet))))
    assert lines[0][3] == "North: % (95% CI): Estimate"
    assert lines[4][1:] == ["3", "12", "0.25", "0.05", "0.6", "*"]
    # As text, or a spreadsheet would make a date of it.
    assert re.search(r"<td[^>]*mso-number-format[^>]*>3/12<", as_html(sheet))
    assert 'colspan="2"' in as_html(sheet)
    printed = sheet.as_text().splitlines()
    assert printed[0].split() == ["North"]
    assert printed[4].startswith("  Positive") and printed[4].endswith("28.4% (22.1–35.0)")


def test_an_open_limit_still_shows_the_other():
    assert str(Interval(Number(2, 1), Number(1.2, 1))) == "2.0 (1.2–∞)"


def test_words_run_their_own_way():
    assert runs_leftward(ARABIC)
    assert not runs_leftward("القاهرة: an estimated 28% of people")
    assert held_in_place("In חיפה העיר, 12 of 40") == "In חיפה העיר\u200e, 12 of 40"
    assert held_in_place("1. חיפה: 5\nB חיפה") == "\u200e1. חיפה\u200e: 5\nB חיפה\u200e"
    latin = [text for text, script in by_script(ARABIC, True) if not script]
    assert latin == ["HIV", "28.4%"]

    report = report_of(by_site(SITES), after=[Section("Discussion", [ARABIC], users=1)])
    document = in_word(report)
    (own,) = [each for each in document.paragraphs if each.text == ARABIC]
    assert own._p.xpath("w:pPr/w:bidi")

    def texts(path):
        return "".join(document.element.xpath(f"//w:r[w:rPr/{path}]/w:t/text()"))

    assert "חיפה" in texts("w:rtl") and "North" not in texts("w:rtl")
    assert texts("w:cs") == "เชียงใหม่"
    assert texts("w:rFonts/@w:eastAsia") == "北京"
    assert f'<p dir="rtl">{ARABIC}</p>' in as_web_page(report).decode()


def test_a_control_character_leaves_an_svg_readable():
    drawn = render(Figure("a\x02b", [], Axis("x\x1f"), Axis("")), "svg")
    assert ElementTree.fromstring(drawn).tag.endswith("svg")


def test_a_damaged_house_style_is_a_message():
    with pytest.raises(InputError, match="template is damaged"):
        in_word(report_of(by_site(), house_style=b"no zip"))


def test_an_organisation_s_file_gives_its_look_and_none_of_its_text(tmp_path):
    theirs = docx.Document()
    theirs.styles["Heading 1"].font.name = "Garamond"
    theirs.styles["Heading 1"].element.styleId = "Titre1"
    theirs.styles["Caption"].delete()
    theirs.sections[0].header.paragraphs[0].text = "Ministry of Health"
    theirs.add_comment(theirs.add_paragraph("SECRET").runs, "SECRET", author="SECRET")
    theirs.core_properties.subject = "SECRET"
    theirs.add_section()  # whose header is the first one's
    theirs.save(tmp_path / "house.docx")
    style = house_style_of(tmp_path / "house.docx")
    with zipfile.ZipFile(io.BytesIO(style)) as kept:
        assert not any(b"SECRET" in kept.read(name) for name in kept.namelist())
    document = in_word(report_of(by_site(), by_site("ABCDEFG"), house_style=style))
    (heading,) = [each for each in document.paragraphs if each.text == "Results"]
    assert (heading.style.name, heading.style.font.name) == ("Heading 1", "Garamond")
    assert {page.header.paragraphs[0].text for page in document.sections} == {"Ministry of Health"}
    assert "Caption" in {each.style.name for each in document.paragraphs}

    (tmp_path / "old.docx").write_text("no zip")
    with pytest.raises(InputError, match="cannot be read as a Word file"):
        house_style_of(tmp_path / "old.docx")


@pytest.mark.parametrize(
    ("limits", "decimal", "shown"),
    [
        ((0, 1_400_000), ".", "1,400,000"),
        ((0, 1_400_000), ",", "1\N{NO-BREAK SPACE}400\N{NO-BREAK SPACE}000"),
        ((-20_000, 20_000), ".", "\N{MINUS SIGN}5,000"),
        ((2020, 2026), ".", "2023"),
        ((0, 1), ",", "0,4"),
    ],
)
def test_an_axis_groups_large_numbers_but_not_years(limits, decimal, shown):
    figure = Figure("", [], Axis("x", limits=limits), Axis("y"))
    assert shown in render(figure, "svg", decimal).decode()
