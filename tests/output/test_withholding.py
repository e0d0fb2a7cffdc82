"""What is withheld cannot be learnt from the rest of what leaves the program."""

from dataclasses import replace

import numpy as np
import pytest

from engine_parts import as_other, figures_for
from report_cases import BY_KIND, BY_PLACE, HEADER, people, run_study, write_table
from treestrap.analyses.catalogue import analysis_of
from treestrap.analyses.results import result_sheet
from treestrap.analyses.shared.tables import replicates_sheet
from treestrap.core.messages import note
from treestrap.core.sheet import Sheet
from treestrap.core.work import finish
from treestrap.output.privacy.discretion import SMALL_GROUPS
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.report import assembling
from treestrap.output.writers.tables import as_csv
from treestrap.study.report_plan import ReportPlan

TABLE = analysis_of(
    statistic="indicators", indicators=["hiv", "kind"], breakdowns=["part"], replicates=200
)
BY_PART = BY_PLACE.changed(by="part")


def sent(folder, sizes, *analyses):
    """The first analysis as it goes out, where the parts a, b, c... have these sizes."""
    parts = [name for name, size in zip("abcd", sizes, strict=False) for _ in range(size)]
    rows = [[*row, part] for row, part in zip(people(), parts, strict=True)]
    project, survey = run_study(write_table(folder / "t.csv", rows, [*HEADER, "part"]), *analyses)
    return ExportFilter(survey, ReportPlan(), analyses), project.outcomes[analyses[0]]


@pytest.mark.parametrize(
    ("sizes", "withheld"),
    [
        ((5, 20, 35), ""),
        ((3, 40, 17), "ac"),
        ((2, 2, 6, 50), "abc"),
        ((2, 3, 5, 50), "ab"),  # five together, so that the total less the others is safe
        ((59, 1), "ab"),
    ],
)
def test_no_group_of_an_indicator_table_follows_by_subtraction(tmp_path, sizes, withheld):
    export_filter, whole = sent(tmp_path, sizes, TABLE)
    expected = [f"part: {name}" for name in sorted(withheld * 4)]  # hiv, and each of three kinds
    result = export_filter.result(whole)
    assert sorted(row.group for row in result.rows if row.estimate is None) == expected
    for sheet in map(export_filter.sheet, [result_sheet(whole), result_sheet(result)]):
        groups = [name for name, width in sheet.spans for _ in range(width)]
        cells = (pair for row in sheet.rows for pair in zip(groups, row, strict=True))
        gone = [cell for name, cell in cells if name and name in withheld and cell is not None]
        assert gone == ["withheld"] * len(expected)
        assert sum(row.count("withheld") for row in sheet.rows) == len(expected)
        tidy = [row for row in sheet.tidy.rows if "withheld" in row]
        assert sorted(f"part: {row[5]}" for row in tidy) == expected
        assert all(cell is None for row in tidy for cell in row[7:])


@pytest.mark.parametrize(
    ("other", "withheld"),
    [
        (BY_PART.changed(by=None), ["a", "c"]),
        (BY_PLACE, ["a", "c"]),
        (TABLE, ["a", "c"]),
        (BY_PART.changed(weights="none"), ["a"]),
        (BY_KIND, ["a"]),
    ],
)
def test_a_total_in_another_table_counts_too(tmp_path, other, withheld):
    export_filter, whole = sent(tmp_path, (3, 40, 17), BY_PART, other)
    assert [
        row.group for row in export_filter.result(whole).rows if row.estimate is None
    ] == withheld


def test_a_message_about_several_rows_keeps_only_those_on_show(tmp_path):
    export_filter, whole = sent(tmp_path, (3, 7, 50), BY_PART)
    for messages, named in ((whole.messages, "ab"), (export_filter.result(whole).messages, "b")):
        (few,) = (message for message in messages if message.code == "few-observations")
        assert few.values["term"] == " and ".join(f"“hiv = yes” ({name})" for name in named)


def test_what_is_said_of_a_withheld_group_goes_with_it(tmp_path):
    fit = as_other(BY_PART, "logistic", on=["income"])
    export_filter, whole = sent(tmp_path, (51, 1, 3, 5), fit)
    assert [m.about for m in whole.messages if m.text.startswith("part = b")] == [(2, 3)]
    assert not any("part = b" in message.text for message in export_filter.result(whole).messages)


@pytest.mark.parametrize(
    "analysis",
    [
        BY_KIND.changed(by="recruiter"),
        BY_KIND.changed(by="ID"),
        BY_KIND.changed(by="recruiter:id"),
        BY_KIND.changed(by=None, between=("id", "ZQ001", "ZQ002")),
        BY_PLACE.changed(of="id", level="ZQ001", by=None),
    ],
)
def test_no_copy_of_a_result_names_a_respondent(tmp_path, analysis):
    export_filter, whole = sent(tmp_path, (60,), analysis)
    assert "ZQ" in as_csv(result_sheet(whole))
    result = export_filter.result(whole)
    sheets = [export_filter.sheet(result_sheet(whole)), replicates_sheet(result)]
    assert "ZQ" not in str([(sheet.title, as_csv(sheet)) for sheet in sheets])
    assert "ZQ" not in str([make() for make in figures_for(result).values()])


def test_a_report_knows_the_totals_of_its_other_tables(tmp_path):
    project, survey = run_study(write_table(tmp_path / "t.csv"), BY_KIND, BY_KIND.changed(by=None))
    report = finish(assembling(project.study, survey, project.outcomes, slice(2, 3)))
    assert sum("withheld" in row for row in report.parts[0].content.rows) == 2


def test_a_withheld_rows_standard_errors_go_with_its_replicates(tmp_path):
    analysis = BY_KIND.changed(resample="trees", interval="studentized")
    export_filter, whole = sent(tmp_path, (60,), analysis)
    assert np.isnan(export_filter.result(whole).drawn.arrays()[1]["se"]).all(axis=0).tolist() == [
        False,
        True,
        False,
    ]


def test_any_other_table_loses_its_small_rows_their_notes_and_its_ids(tmp_path):
    export_filter, _ = sent(tmp_path, (60,), BY_KIND)
    notes = [
        replace(note("alike", "All alike."), about=(1,)),
        note("late", "Late: {ids}.", ids="ZQ1"),
    ]
    sheet = export_filter.sheet(
        Sheet("", ["Tree", "n"], [["a", 5], ["b", 4]], notes, people=[5, 4])
    )
    assert sheet.rows == [["a", 5], ["b", "withheld"]]
    assert [each.text for each in sheet.notes] == ["Late: (withheld).", SMALL_GROUPS.text]
