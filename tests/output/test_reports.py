"""Reports and exported tables: what they hold, and what they must not."""

import csv
import io
import re
import socket
import tempfile
from dataclasses import replace

import docx
import numpy as np
import openpyxl
import pytest

from engine_parts import as_other, figures_for
from report_cases import (
    AWKWARD,
    BY_KIND,
    BY_PLACE,
    RARE_INCOME,
    people,
    run_study,
    text_of,
    write_table,
)
from treestrap import InputError, __version__
from treestrap.analyses.catalogue import analysis_of
from treestrap.analyses.results import result_sheet
from treestrap.core.messages import warning
from treestrap.core.sheet import Sheet
from treestrap.core.text import Number, tr
from treestrap.core.work import finish
from treestrap.data.design import Design
from treestrap.data.steps import Correct, RowKey
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.contents import list_items
from treestrap.output.report.methods import methods_section
from treestrap.output.report.report import assembling, writing_report
from treestrap.output.writers.document import Block
from treestrap.output.writers.journal import in_journal_style
from treestrap.output.writers.pictures import render
from treestrap.output.writers.tables import as_csv, as_html, save_sheet
from treestrap.project.file import save_project
from treestrap.project.rerun import analysing_all
from treestrap.scripting.opening import open_study
from treestrap.study.report_plan import Pick, ReportPlan

SUFFIXES = ("docx", "xlsx", "html")
MISSING = analysis_of(statistic="mean", of="height")


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    rows = list(people())
    rows[59][1] = "ZQ999"  # a recruiter who is not there, so that a warning names IDs
    return write_table(tmp_path_factory.mktemp("data") / "survey.csv", rows)


@pytest.fixture(scope="module")
def study(data):
    repair = Correct(row=RowKey(key=[("id", "ZQ010")]), column="degree", was="5", value="6")
    return run_study(data, BY_KIND, BY_PLACE, MISSING, steps=[repair])


def write(study, path, **plan):
    project, survey = study
    chosen = project.study.changed(report=ReportPlan(**plan))
    finish(writing_report(chosen, survey, project.outcomes, path))
    return path


def assemble(study, **plan):
    project, survey = study
    chosen = project.study.changed(report=ReportPlan(**plan))
    return finish(assembling(chosen, survey, project.outcomes, dpi=30))


@pytest.fixture(scope="module")
def reports(study, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    return {suffix: write(study, folder / f"report.{suffix}") for suffix in SUFFIXES}


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_text_stays_text_and_secrets_stay_in(reports, suffix):
    text = text_of(reports[suffix])
    assert set(AWKWARD) <= set(text.splitlines())
    assert "withheld" in text.splitlines()
    assert "ZQ" not in text
    assert not re.search(r"(?<![\d.])777", text)
    assert text.count("1 participant named a recruiter who is not in the data") == 1
    assert "height: These data give no result for this analysis." in text
    assert "selection bias or non-response" in text


def test_word_has_real_tables_and_sharp_figures(reports):
    document = docx.Document(reports["docx"])
    assert [len(table.rows) for table in document.tables] == [4, 6]
    assert "95% interval" in [cell.text for cell in document.tables[0].rows[0].cells]
    assert len(document.inline_shapes) == 3
    pictures = [part.image for part in document.part.package.image_parts]
    assert min(picture.px_width for picture in pictures) / 6.6 >= 250


def test_excel_has_numbers_and_no_formula(reports):
    book = openpyxl.load_workbook(reports["xlsx"])
    assert book.sheetnames == ["Contents", "Table 1", "Table 2", "Figures", "Notes", "Settings"]
    assert all(cell.data_type != "f" for page in book for row in page.rows for cell in row)
    usual = [row for row in people() if row[4] == "usual"]
    weights = [1 / (6 if row[0] == "ZQ010" else row[2]) for row in usual]
    (line,) = [row for row in book["Table 1"].values if row[0] == "usual"]
    assert pytest.approx(np.average([row[6] for row in usual], weights=weights)) in line
    assert ("Mean: income by kind", "weights", "rds2") in book["Settings"].values


def test_the_web_page_needs_nothing_else(reports):
    page = reports["html"].read_text("utf-8")
    assert {link[:14] for link in re.findall('(?:src|href)="([^#].*?)"', page)} == {
        "data:image/png"
    }
    assert "<b>x</b>" not in page


def test_the_user_may_ask_for_small_groups_and_ids(study, tmp_path):
    text = text_of(write(study, tmp_path / "all.html", show_ids=True, show_small_groups=True))
    assert "777" in text
    assert "ZQ999" in text
    assert "withheld" not in text


def test_rows_labelled_with_ids_stay_out(data):
    by_person = [
        BY_KIND.changed(by="recruiter"),
        BY_KIND.changed(by=None, between=("id", "ZQ001", "ZQ002")),
    ]
    report = assemble(run_study(data, *by_person), colour_trees_by="id")
    assert "ZQ" not in str([report.settings, [p for p in report.parts if not isinstance(p, Block)]])
    assert [part.caption for part in report.parts if isinstance(part, Block)] == [
        "Recruitment trees"
    ]


def test_every_item_on_offer_can_be_made(study):
    project, survey = study
    items = list_items(project.study, ExportFilter(survey, ReportPlan()), project.outcomes)
    made = {item.name: (item.kind, type(item.make()).__name__) for item in items}
    assert made["Who recruits whom: hiv"] == ("table", "Sheet")
    assert {name for kind, name in made.values() if kind == "figure"} == {"Figure", "TreeFigure"}


def test_small_groups_are_shown_where_there_are_no_links(data):
    project, survey = run_study(data, BY_KIND, design=Design(no_links=True))
    result = ExportFilter(survey, ReportPlan()).result(project.outcomes[BY_KIND])
    assert RARE_INCOME in [row.estimate for row in result.rows]


@pytest.mark.parametrize(
    ("analysis", "hidden"),
    [
        (BY_KIND, [False, True, False]),
        (BY_KIND.changed(by=None, between=("kind", "rare", "usual")), [True, False, True]),
        (BY_PLACE.changed(by="kind"), [False, True, False]),
        (as_other(BY_KIND, "linear", by=None, on=["kind"]), [False, True, False]),
    ],
)
def test_nothing_made_from_a_result_tells_of_a_small_group(data, analysis, hidden):
    project, survey = run_study(data, analysis)
    export_filter, whole = ExportFilter(survey, ReportPlan()), project.outcomes[analysis]
    result = export_filter.result(whole)
    assert [row.estimate is None for row in result.rows] == hidden
    assert len({row.interval for row in result.rows}) == 1
    assert np.isnan(result.replicates).all(axis=0).tolist() == hidden
    for sheet in map(export_filter.sheet, [result_sheet(whole), result_sheet(result)]):
        told = [[cell for cell in row[sheet.naming :] if cell is not None] for row in sheet.rows]
        assert [cells[-1] == "withheld" for cells in told] == hidden
        assert not any("(rare)" in message.text for message in sheet.notes)
    for make in figures_for(result).values():
        assert not re.search(r"\b(77|79)\d\b", str([make().y.ticks, make().title]))


def test_numbers_follow_the_decimal_mark_and_names_do_not(study, tmp_path):
    text = text_of(write(study, tmp_path / "comma.docx", decimal=","))
    assert "Київ é v1.5" in text
    assert re.search(r"-1\d,\d", text)
    prose = text.partition("References")[0] + text.rpartition("Cambridge")[2]
    assert not re.search(r"\d\.\d", prose.replace("v1.5", "").replace(__version__, ""))
    export_filter = ExportFilter(study[1], ReportPlan(decimal=","))
    said = tr("{share} of {count}, in {place}.", share=0.25, count=10_000, place="Київ 1.5")
    assert export_filter.text(said) == "0,25 of 10\xa0000, in Київ 1.5."


def test_the_user_picks_orders_and_captions(study):
    project, survey = study
    items = list_items(project.study, ExportFilter(survey, ReportPlan()), project.outcomes)
    first, second = (item for item in items if item.kind == "table" and item.result)
    picks = [
        Pick(key=second.key, included=True, caption="Mine"),
        Pick(key=first.key, included=False),
        Pick(key=items[items.index(first) + 1].key, included=True),
    ]
    blocks = [part for part in assemble(study, picks=picks).parts if isinstance(part, Block)]
    assert [block.label for block in blocks] == ["Figure 1", "Table 1", "Figure 2", "Figure 3"]
    assert blocks[1].caption == "Mine"
    # The figure whose table was left out now carries its sentence and notes.
    assert "income" in blocks[3].lead
    assert any("withheld" in text for _, text in blocks[3].footnotes)

    rerun = BY_PLACE.changed(seed=5, confidence=0.9)
    edited = project.study.changed(analyses=[rerun], report=ReportPlan(picks=picks))
    outcomes = {rerun: project.outcomes[BY_PLACE]}
    items = list_items(edited, ExportFilter(survey, edited.report), outcomes)
    assert [item.caption for item in items if item.result and item.kind == "table"] == ["Mine"]


def test_the_methods_give_what_strobe_rds_asks_for(cases):
    weighted = analysis_of(statistic="proportion", of="status", replicates=300, seed=42)
    project, survey = run_study(
        cases / "respondents.csv", weighted, weighted.changed(weights="none")
    )
    export_filter, results = ExportFilter(survey, ReportPlan()), list(project.outcomes.values())
    text = " ".join(methods_section(project.study, export_filter, results).paragraphs)
    for fact in (
        "12 people took part: 3 seeds and 9 recruits",
        "reached wave 2",
        "the waves held 3, 4 and 5 people",
        "3 recruitment trees, of 2 to 6 people",
        "RDS-II",
        "Volz and Heckathorn 2008",
        "but unweighted for",
        "a median of 6.5 and a range of 2 to 20",
        "Seeds were included",
        "Missing values were not imputed",
        "not peer reviewed",
        "drew 300 replicates",
        "random seed was 42",
        f"Treestrap {__version__}",
    ):
        assert fact in text


def test_the_methods_count_irregular_links_and_name_the_version_that_computed(study):
    project, survey = study
    older = [replace(project.outcomes[BY_KIND], version="0.0.7")]
    text = " ".join(
        methods_section(project.study, ExportFilter(survey, ReportPlan()), older).paragraphs
    )
    assert "1 participant named a recruiter who is not in the data" in text
    assert "(withheld)" not in text
    assert "used Treestrap 0.0.7." in text


def test_a_journal_pairs_limits_by_their_place_and_shows_an_open_end():
    rows = [["a", Number(1, 0), Number(2, 0), 9], ["b", Number(1, 0), None, 9]]
    sheet = Sheet("", ["Bias", "від", "до", "x"], rows, intervals=[(1, "межі")], workings=[3])
    printed = in_journal_style(sheet)
    assert [printed.header, *printed.rows] == [["Bias", "межі"], ["a", "1 to 2"], ["b", "1 to ∞"]]


def test_only_what_is_cited_is_listed(study):
    (references,) = [part for part in assemble(study).parts if part.key == "references"]
    authors = [text.split()[0] for text in references.paragraphs]
    assert authors == ["Davison", "Heckathorn", "Roch", "Volz"]


RISKY = Sheet(
    "Risky",
    ["=head", "value"],
    [["=1+1", Number(-0.25, 1)], ["-2+3", -4], ["@x\r=y", "-5"], ["\t+1", None]],
    [warning("small", "Too few {ids}.", ids="ZQ1")],
)


def test_csv_runs_no_formula_and_keeps_numbers_and_warnings():
    assert list(csv.reader(io.StringIO(as_csv(RISKY), newline=""))) == [
        ["'=head", "value"],
        ["'=1+1", "-0.25"],
        ["'-2+3", "-4"],
        ["'@x\r=y", "-5"],
        ["'\t+1", ""],
        [],
        ["Warning: Too few (withheld)."],
    ]
    assert "'=1+1;-0,25" in as_csv(replace(RISKY, decimal=","))


def test_the_clipboard_runs_no_formula_and_keeps_warnings():
    page = as_html(RISKY)
    assert not re.search(r">\s*[=+@]", page)
    assert ">-4<" in page
    assert "Too few" in page


def test_a_figure_draws_dollars_and_any_script(study):
    figure = next(iter(figures_for(study[0].outcomes[BY_PLACE]).values()))()
    assert "$a_$" in render(figure, "svg").decode()  # as mathematics, it would not parse


def test_control_characters_do_not_stop_word(study, tmp_path):
    assert "a b" in text_of(write(study, tmp_path / "odd.docx", title="a\x0bb"))


def test_an_export_that_cannot_be_written_says_so_and_leaves_nothing(tmp_path):
    (tmp_path / "taken.xlsx").mkdir()
    for path in (tmp_path / "taken.xlsx", tmp_path / "nowhere" / "table.csv"):
        with pytest.raises(InputError, match=f"{path.name} could not be written"):
            save_sheet(RISKY, path)
    assert [each.name for each in tmp_path.iterdir()] == ["taken.xlsx"]


def test_nothing_touches_the_temporary_folder_or_the_network(study, reports, tmp_path, monkeypatch):
    def forbidden(*_, **__):
        raise AssertionError

    monkeypatch.setattr(tempfile, "_sanitize_params", forbidden)  # behind each of its makers
    monkeypatch.setattr(socket, "socket", forbidden)
    for suffix in SUFFIXES:
        write(study, tmp_path / f"report.{suffix}")
    save_project(study[0], tmp_path / "study.treestrap")
    assert len(list(tmp_path.iterdir())) == 4


def test_captions_ticks_and_order_outlive_the_renaming_of_a_column(cases):
    study, table = open_study(cases / "respondents.csv", {"id": "id", "recruiter": "recruiter"})
    study = study.changed(
        analyses=[analysis_of(statistic="proportion", of="status", replicates=50)]
    )

    def items(study):
        survey = study.prepare(table)
        outcomes = finish(analysing_all(survey, study))
        return list_items(study, ExportFilter(survey, study.report), outcomes)

    picks = [
        Pick(key=item.key, included=not item.included, caption=f"Caption {at}")
        for at, item in enumerate(reversed(items(study)))
    ]
    renamed = items(study.changed(report=ReportPlan(picks=picks)).renamed("status", "home"))
    assert [(i.caption, i.included) for i in renamed] == [(p.caption, p.included) for p in picks]


def test_the_methods_describe_the_default_limits_of_a_time_series(data):
    series = BY_KIND.changed(by=None, resample="moving", interval="percentile")
    project, survey = run_study(data, series, design=Design(no_links=True))
    plain = project.outcomes[series]
    adjusted = replace(plain, rows=(replace(plain.rows[0], interval="t"),))
    for result in (plain, adjusted):
        section = methods_section(project.study, ExportFilter(survey, ReportPlan()), [result])
        assert ("For time series" in " ".join(section.paragraphs)) == (result is adjusted)
