"""The indicator table, the two-way grid and the cascade, against counts made with pandas."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import treestrap
from surveys import DESIGN, codes, two_sites
from treestrap import InputError
from treestrap.analyses.results import charts_of, result_sheet, sentence
from treestrap.core.messages import warning
from treestrap.core.sheet import OutOf, cell_text
from treestrap.core.work import finish
from treestrap.data.steps import SetSection
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.scripting.opening import open_script
from treestrap.study.report_plan import ReportPlan

SITES = {"site": "site", "population": {"North": 1000, "South": 3000}, "weights": "rds2"}


def run(frame, statistic="indicators", **options):
    return treestrap.estimate(frame, statistic, **DESIGN | SITES | {"replicates": 100} | options)


def lines(result):
    return [[cell_text(cell) for cell in row] for row in result_sheet(result).rows]


def notes(result):
    return [message.text for message in result_sheet(result).notes]


def test_groups_are_columns_with_counts_and_weighted_shares():
    frame = two_sites()
    result = run(frame, indicators=["hiv", "region", "age"], breakdowns="site")
    sheet = result_sheet(result)
    assert sheet.spans == [("", 1), ("All", 2), ("North", 2), ("South", 2)]
    assert [row[0] for row in sheet.rows] == [
        "hiv",
        "region",
        "east",
        "north",
        "west",
        "age (mean)",
    ]
    assert sheet.indented == [2, 3, 4]
    shares = []
    for column, (_, own) in zip((3, 5), frame.groupby("site"), strict=True):
        shares.append(np.average(own["hiv"] == "yes", weights=1 / own["degree"]))
        assert sheet.rows[0][column] == OutOf((own["hiv"] == "yes").sum(), len(own))
        assert sheet.rows[0][column + 1].estimate.value == pytest.approx(shares[-1])
        assert str(sheet.rows[0][column + 1]).startswith(f"{shares[-1]:.1%} (")
    assert sheet.rows[0][2].estimate.value == pytest.approx(np.average(shares, weights=[1, 3]))
    assert any("population: North 1,000 and South 3,000" in each for each in notes(result))
    assert len(sheet.tidy.rows) == len(result.rows) == 15


def test_each_indicator_has_its_own_choices():
    frame = two_sites()
    result = run(
        frame,
        indicators=["region", "age", "hiv"],
        answers={"region": ["west", "east"]},
        summaries=["age = median"],
        denominators=[("hiv", ""), ("hiv", "age > 40")],
        row_labels={"hiv": ["With HIV", "With HIV, over 40"], "age": "Age"},
        headings={"region": "Background", "age": "Background", "hiv": "Results"},
        decimals={"hiv": 0},
        weights="none",
    )
    found = lines(result)
    assert [row[0] for row in found] == [
        *("Background", "region", "west", "east", "Age (median)"),
        *("Results", "With HIV", "With HIV, over 40"),
    ]
    assert result_sheet(result).sections == [0, 5]
    assert result.rows[2].estimate == frame["age"].median()
    older = frame[frame["age"] > 40]["hiv"] == "yes"
    assert found[-1][1] == f"{older.sum()}/{len(older)}"
    assert found[-1][2].startswith(f"{older.mean():.0%} (")
    with pytest.raises(InputError, match="does not list"):
        run(frame, indicators="hiv", answers={"region": "west"})
    with pytest.raises(InputError, match="wets"):
        run(frame, indicators=["hiv", "region"], answers={"region": "wets"})


def test_headings_come_from_the_form_and_a_label_needs_no_new_run():
    options = DESIGN | {"indicators": ["age", "hiv", "sex"], "replicates": 20}
    script = open_script(two_sites(), options, "indicators")
    study = script.study.with_steps(
        SetSection(columns=("age", "sex"), section="Background"),
        SetSection(columns=("hiv",), section="Results"),
    )
    (table,), survey = study.analyses, study.prepare(script.table)
    result = finish(table.analysing(survey))
    names = ["Background", "age (mean)", "sex", "f", "m", "Results", "hiv"]
    assert [row[0] for row in lines(result)] == names
    again = finish(table.changed(row_labels={"hiv": "HIV"}).analysing(survey, result))
    assert again.rows is result.rows
    assert lines(again)[-1][0] == "HIV"


def test_nothing_opens_on_indeterminate():
    frame = two_sites().replace({"hiv": {"yes": "Positive", "no": "Negative"}})
    frame.loc[:2, "hiv"] = "Indeterminate"
    real = {"real": {"hiv": ["Indeterminate"]}}
    assert [row[0] for row in lines(run(frame, indicators="hiv", **real))] == ["hiv: Positive"]
    assert "have “Positive” for hiv" in sentence(run(frame, "proportion", of="hiv", **real))


def test_small_denominators_are_flagged_once_and_an_empty_one_is_shown():
    frame = two_sites()
    frame["rare"] = np.where((frame["site"] == "North") & (frame.index % 7 == 0), "yes", "no")
    result = run(frame, indicators=["hiv", "sex"], breakdowns="site", among="rare")
    first = lines(result)[0]
    assert first[3].endswith("/22")
    assert first[4].endswith("*")
    assert first[5:] == ["0/0", ""]
    assert sum(each.startswith("* ") for each in notes(result)) == 1
    assert "*" not in str(lines(run(frame, indicators="hiv", breakdowns="site")))


@pytest.mark.parametrize(
    ("statistic", "options"),
    [
        ("indicators", {"indicators": "hiv", "breakdowns": "sex"}),
        ("proportion", {"of": "hiv", "level": "yes", "by": "sex"}),
    ],
)
def test_a_warning_of_several_rows_stands_once_with_marks(statistic, options):
    result = run(two_sites(), statistic, **options)
    pulled = [replace(warning("seed-pull", "Row {at}.", at=at), about=(at,)) for at in (0, 1)]
    result = replace(result, messages=tuple(pulled))
    assert str(lines(result)).count("†") == 2
    assert [each[0] for each in notes(result) if "seeds" in each or "Row" in each] == ["†"]


def test_a_two_way_table_is_a_grid():
    frame = two_sites()
    sheet = result_sheet(run(frame, "two-way", of="region", by="sex"))
    counts = [[cell.part for cell in row[1::2]] for row in sheet.rows]
    assert counts == pd.crosstab(frame["region"], frame["sex"]).to_numpy().tolist()
    assert any(each.code == "association" for each in sheet.notes)


def cascade_frame():
    """Of 200, 160 are aware, 120 of those treated, and of 80 with a result 60 suppressed."""
    aware = ["yes"] * 160 + ["no"] * 40
    treated = ["yes"] * 120 + ["no"] * 40 + [""] * 40
    suppressed = ["yes"] * 60 + ["no"] * 20 + [""] * 40 + ["yes"] * 10 + ["no"] * 70
    return pd.DataFrame({"aware": aware, "treated": treated, "suppressed": suppressed})


def test_a_cascade_multiplies_its_steps_where_a_late_answer_is_missing():
    result = treestrap.estimate(cascade_frame(), "cascade", steps=list(cascade_frame()), target=0.9)
    assert [(row.count, row.n) for row in result.rows] == [
        *((160, 200), (120, 160), (60, 80)),
        *((160, 200), (120, 200), (60, 200)),
    ]
    assert [row.estimate for row in result.rows] == pytest.approx([0.8, 0.75, 0.75, 0.8, 0.6, 0.45])
    # Greenwood's formula, for a product of shares.
    error = 0.45 * np.sqrt(40 / 160 / 200 + 40 / 120 / 160 + 20 / 60 / 80)
    last = result.rows[-1]
    assert (last.high - last.low) / 2 == pytest.approx(1.96 * error, rel=0.06)
    assert "cascade-gaps" in codes(result)
    assert [row.verdict for row in result.rows] == ["below"] * 3 + [None] * 3
    assert "In all, 45.0% (95% interval" in sentence(result)
    assert all(chart.make().layers for chart in charts_of(result).values())


def test_a_cascade_keeps_a_site_in_which_nobody_passes():
    frame = cascade_frame().assign(site=["A", "B"] * 90 + ["C"] * 20)
    found = lines(treestrap.estimate(frame, "cascade", steps=["aware", "treated"], by="site"))
    assert [row[-2] for row in found] == ["", "0/20", "0/0", "", "0/20", "0/20"]
    assert found[-1][-1].startswith("0.0% (0.0")
    with pytest.raises(InputError, match="passes the step"):
        treestrap.estimate(frame, "cascade", steps=["aware", "site"])


def test_the_studys_cascade_by_site_goes_out_whole(shared, study_options):
    folder = shared / "study"
    options = study_options | {
        "compute": {"suppressed": "viral_load < 1000"},
        "steps": ["hiv/last_result", "hiv/on_art", "suppressed"],
        "among": 'hiv_final = "Positive"',
        "by": "entry/site",
        "replicates": 20,
    }
    script = open_script(folder / "round_2026.xlsx", options, "cascade")
    result = script.do(lambda study, survey: finish(study.analyses[0].analysing(survey)))
    sheet = ExportFilter(script.survey, ReportPlan(), [result.analysis]).sheet(result_sheet(result))
    hills = [(str(row[-2]), round(100 * row[-1].estimate.value, 2)) for row in sheet.rows[1:4]]
    assert hills == [("34/41", 87.10), ("32/34", 94.10), ("28/32", 77.65)]
    assert "withheld" not in sheet.as_text()
