"""By brute force, over the whole catalogue: what goes out does not tell of three people.

It changes people's answers and watches the numbers, so it trusts nothing that a row declares.
"""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from every_analysis import EVERY_ANALYSIS, filled, rounds_for, survey_frame
from report_cases import DESIGN, run_study
from treestrap.analyses.catalogue import analysis_of
from treestrap.analyses.results import result_sheet
from treestrap.core.sheet import Interval, OutOf
from treestrap.core.text import Number
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.study.report_plan import ReportPlan


def in_rows(sent, result):
    return [row.estimate for row in sent.result(result).rows]


def in_cells(sent, result):
    """Two places for each cell of the table and of its tidy sheet, whatever the cell holds."""
    sheet = sent.sheet(result_sheet(result))
    numbers = []
    for line in (*sheet.rows, *(row[6:9] for row in (sheet.tidy.rows if sheet.tidy else ()))):
        for cell in line:
            if isinstance(cell, OutOf):
                numbers += [cell.part, cell.whole]
            elif isinstance(cell, Interval | Number):
                numbers += [getattr(cell, "estimate", cell).value, None]
            else:
                numbers += [cell if isinstance(cell, int) else None, None]
    return numbers


def on_show(folder, frame, analyses, plan, read):
    frame.to_csv(folder / "t.csv", index=False)
    design = DESIGN.changed(**rounds_for(*analyses))
    project, survey = run_study(folder / "t.csv", *analyses, design=design)
    sent = ExportFilter(survey, plan, analyses)
    return np.array([n for each in analyses for n in read(sent, project.outcomes[each])], float)


def changed(frame, gender):
    """One person more has HIV, and everyone is older by a year between them."""
    frame, own = frame.astype({"age": float}), frame["gender"] == gender
    frame.loc[frame.index[own & (frame["hiv"] == "no")][0], "hiv"] = "yes"
    frame.loc[own, "age"] += 3 / own.sum()
    return frame


def stirred(frame):
    """With each gender's sums as they were, in each round, and all else about them different."""
    groups = frame.groupby(["gender", "phase"])
    mean = groups["age"].transform("mean")
    hiv = groups["hiv"].transform(lambda own: np.roll(own, 1))
    return frame.assign(age=mean + 0.7 * (frame["age"] - mean), hiv=hiv)


def tells_of_x(folder, analyses, plan, read=in_rows):
    frame, estimates = survey_frame(), partial(on_show, read=read)
    frame["tested"] = np.where(frame.index % 3 == 1, "no", "yes")
    before = estimates(folder, frame, analyses, plan)
    after = [estimates(folder, changed(frame, gender), analyses, plan) for gender in "fmx"]
    moves = np.nan_to_num(np.transpose(after - before)).round(9)
    if (moves[:, 2].astype(bool) & ~moves[:, :2].any(axis=1)).any():
        return True
    is_sum = np.isclose(estimates(folder, stirred(frame), analyses, plan), before)
    sums = moves[is_sum & moves.any(axis=1)]
    sums /= np.linalg.norm(sums, axis=1, keepdims=True)
    return np.linalg.matrix_rank(sums, 0.1) > np.linalg.matrix_rank(sums[:, :2], 0.1)


def beside_its_total(kind, compared):
    options = filled(kind, compared=compared) | {"replicates": 20}
    total = {"statistic": "proportion", "of": "hiv", "level": "yes"}
    if "age" in options.get("of", options.get("formula", "")):
        total = {"statistic": "mean", "of": "age"}
    if rounds_for(kind):
        total["by"] = "phase"
    own = analysis_of(
        kind.statistic, **{k: v for k, v in options.items() if k in kind.model_fields}
    )
    return list(dict.fromkeys([analysis_of(**total, replicates=20), own]))


@EVERY_ANALYSIS
@pytest.mark.parametrize("compared", [False, True])
def test_nothing_on_show_tells_of_a_small_group(tmp_path, kind, compared):
    assert not tells_of_x(tmp_path, beside_its_total(kind, compared), ReportPlan())


@pytest.mark.parametrize("statistic", ["proportion", "mean", "logistic", "linear", "median"])
@pytest.mark.parametrize("compared", [False, True])
def test_the_brute_force_finds_the_group_where_it_is_shown(tmp_path, statistic, compared):
    analyses = beside_its_total(type(analysis_of(statistic)), compared)
    is_harmless = statistic == "median" and compared  # two medians and a mean give no third
    assert tells_of_x(tmp_path, analyses, ReportPlan(show_small_groups=True)) != is_harmless


def test_a_row_that_does_not_say_whom_it_rests_on_is_withheld(tmp_path):
    survey_frame().to_csv(tmp_path / "t.csv", index=False)
    analysis = analysis_of("mean", of="age", replicates=20)
    project, survey = run_study(tmp_path / "t.csv", analysis)
    result, sent = project.outcomes[analysis], ExportFilter(survey, ReportPlan(), [analysis])
    (row,) = result.rows
    silent = replace(result, rows=(replace(row, about=replace(row.about, footing=None)),))
    assert (sent.withheld(result), sent.withheld(silent)) == ([False], [True])


@pytest.mark.parametrize("asked", [{"of": "hiv", "level": "yes"}, {"of": "age"}])
@pytest.mark.parametrize("conditions", [['gender <> "x"'], ['gender = "f"', 'gender = "m"']])
def test_denominators_tell_of_no_small_group_by_subtraction(tmp_path, asked, conditions):
    statistic = "proportion" if "level" in asked else "mean"
    total = analysis_of(statistic, **asked, replicates=20)
    own = [(asked["of"], condition) for condition in conditions]
    table = analysis_of("indicators", indicators=asked["of"], denominators=own, replicates=20)
    for analyses in ([total, *(total.changed(among=each) for each in conditions)], [total, table]):
        assert tells_of_x(tmp_path, analyses, ReportPlan(show_small_groups=True))
        assert not tells_of_x(tmp_path, analyses, ReportPlan())


def test_a_denominator_of_many_is_shown_but_not_how_many_of_a_small_group_meet_it(tmp_path):
    frame = survey_frame()
    frame.to_csv(tmp_path / "t.csv", index=False)
    whole = analysis_of("median", of="age", among='hiv = "no"', replicates=20)
    analyses = [whole, whole.changed(by="gender")]
    project, survey = run_study(tmp_path / "t.csv", *analyses)
    sent = ExportFilter(survey, ReportPlan(), analyses)
    assert sent.withheld(project.outcomes[whole]) == [False]
    # With the n of all, those of f and m would tell how many of x have no HIV.
    assert sum(sent.withheld(project.outcomes[analyses[1]])) == 2


@pytest.mark.parametrize(
    ("statistic", "options"),
    [
        ("indicators", {"indicators": ["hiv", "age"], "breakdowns": "gender"}),
        ("indicators", {"indicators": "hiv", "breakdowns": "gender", "layout": "rows"}),
        ("indicators", {"indicators": "tested", "breakdowns": "gender", "among": "hiv"}),
        ("cascade", {"steps": ["hiv", "tested"], "by": "gender"}),
        ("cascade", {"steps": ["tested", "hiv"], "by": "gender"}),
        ("two-way", {"of": "hiv", "by": "gender"}),
        ("risk-factors", {"of": "hiv", "on": ["gender", "score"], "references": {"gender": "m"}}),
        ("risk-factors", {"of": "hiv", "on": "gender", "references": {"gender": "x"}}),
        ("trend", {"indicators": "hiv", "by": "gender"}),
    ],
)
def test_no_cell_of_a_wide_table_tells_of_a_small_group(tmp_path, statistic, options):
    analyses = [analysis_of(statistic, **options, replicates=20)]
    assert tells_of_x(tmp_path, analyses, ReportPlan(show_small_groups=True), in_cells)
    assert not tells_of_x(tmp_path, analyses, ReportPlan(), in_cells)


def test_nobody_of_three_meeting_a_condition_is_withheld(tmp_path):
    frame = survey_frame()
    frame.loc[frame["gender"] == "x", "hiv"] = "no"
    frame.to_csv(tmp_path / "t.csv", index=False)
    table = analysis_of("indicators", indicators="age", breakdowns="gender", among="hiv")
    project, survey = run_study(tmp_path / "t.csv", table := table.changed(replicates=20))
    sheet = result_sheet(project.outcomes[table])
    assert sheet.rows[0][-2:] == [0, None]
    assert ExportFilter(survey, ReportPlan(), [table]).sheet(sheet).rows[0][-2:] == [
        "withheld",
        None,
    ]


def test_a_visible_trait_is_guarded_wherever_it_stands_in_a_condition(tmp_path):
    total = analysis_of("proportion", of="hiv", level="yes", replicates=20)
    for condition in ('hiv and gender <> "x"', '(gender <> "x") and (hiv)'):
        table = analysis_of("indicators", indicators="score", among=condition, replicates=20)
        assert tells_of_x(tmp_path, [total, table], ReportPlan(show_small_groups=True), in_cells)
        assert not tells_of_x(tmp_path, [total, table], ReportPlan(), in_cells)
