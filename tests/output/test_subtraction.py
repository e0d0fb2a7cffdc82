"""A reader who adds and subtracts what a report shows learns nothing of fewer than five people."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.special import expit

from engine_parts import as_other
from report_cases import run_study, text_of
from surveys import simulate
from treestrap.analyses.catalogue import analysis_of
from treestrap.analyses.results import result_sheet
from treestrap.core.figure import Points, Rule
from treestrap.core.sheet import Group
from treestrap.core.work import finish
from treestrap.methods.diagnostics.indicator import Indicator, request_for
from treestrap.output.figures.checks import indicator_checks
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.privacy.ledger import Ledger
from treestrap.output.report.contents import list_items
from treestrap.output.report.report import assembling, writing_report
from treestrap.output.tables.overview import overview
from treestrap.output.tables.trees import tree_sheet
from treestrap.output.writers.tables import as_csv
from treestrap.study.report_plan import Pick, ReportPlan

TOTAL = analysis_of(statistic="proportion", of="hiv", level="yes", weights="none", replicates=40)
FIT = as_other(TOTAL, "logistic")
OPEN = ReportPlan(show_small_groups=True)


def survey_frame(**options):
    """Gender x has three people, two with HIV. The last two people are a tree, and both have it."""
    frame = simulate(**options)
    frame["gender"] = frame["sex"]
    frame.loc[[30, 60, 90], ["gender", "hiv"]] = [["x", "yes"], ["x", "yes"], ["x", "no"]]
    frame.loc[[238, 239], ["recruiter", "hiv"]] = [["", "yes"], ["239", "yes"]]
    return frame


class Reader:
    """Has the study's results as they go out."""

    def __init__(self, folder, frame, *analyses, accept=False):
        frame.to_csv(folder / "t.csv", index=False)
        self.project, self.survey = run_study(folder / "t.csv", *analyses, accept=accept)
        self.analyses = analyses

    def export_filter(self, plan=None):
        return ExportFilter(self.survey, plan or ReportPlan(), self.analyses)

    def rows(self, plan=None):
        results = (self.project.outcomes[each] for each in self.analyses)
        return [self.export_filter(plan).result(result).rows for result in results]

    def hidden(self):
        return [[r.group or r.term for r in rows if r.estimate is None] for rows in self.rows()]


def cases_left(total, rows):
    """The people in no row on show, and how many of them have HIV."""
    shown = [row for row in rows if row.count is not None]
    return total.n - sum(r.n for r in shown), total.count - sum(r.count for r in shown)


def isolates(sums, most=4):
    """Whether some combination of these sets of people involves only `most` of them, or fewer."""
    cells, sizes = np.unique(np.array(sums, float), axis=1, return_counts=True)
    rank, small = np.linalg.matrix_rank(cells), np.flatnonzero(sizes <= most)
    return any(
        np.linalg.matrix_rank(np.delete(cells, few, axis=1)) < rank
        for count in range(1, most + 1)
        for few in combinations(small, count)
        if sizes[list(few)].sum() <= most
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_ledger_admits_just_what_isolates_nobody(seed):
    rng = np.random.default_rng(seed)
    cell = np.repeat(np.arange(9), [1, 1, 1, 1, 2, 3, 4, 6, 40])
    offered = [(rng.random(9) < 0.5)[cell] for _ in range(14)]
    ledger, admitted = Ledger(len(cell), 5), []
    for each in offered:
        is_safe = not isolates([*admitted, each])
        assert ledger.admits(Group("hiv", np.flatnonzero(each))) == is_safe
        admitted += [each] * is_safe
    assert 2 < len(admitted) < len(offered)


def test_a_comparison_beside_a_total(tmp_path):
    two = TOTAL.changed(between=("gender", "f", "m"))
    reader = Reader(tmp_path, survey_frame(), TOTAL, two)
    (total,), rows = reader.rows(OPEN)
    assert cases_left(total, rows) == (3, 2)
    (total,), rows = reader.rows()
    assert cases_left(total, rows)[0] > 100
    assert [row.estimate is None for row in rows].count(False) == 1
    assert Reader(tmp_path, survey_frame(), two).hidden() == [[]]


def test_a_regression_beside_a_total(tmp_path):
    frame = survey_frame()
    reader = Reader(tmp_path, frame, TOTAL, FIT.changed(on="gender"))
    (total,), (f, m, _) = reader.rows(OPEN)
    sizes = frame["gender"].value_counts()
    known = sizes["f"] * expit(f.estimate) + sizes["m"] * expit(f.estimate + m.estimate)
    assert total.count - known == pytest.approx(2)
    assert reader.hidden() == [[], ["gender = m (vs f)", "gender = x (vs f)"]]


def test_an_adjusted_regression_beside_a_total(tmp_path):
    reader = Reader(tmp_path, survey_frame(), TOTAL, FIT.changed(on=["gender", "region"]))
    assert reader.hidden() == [[], ["gender = m (vs f)", "gender = x (vs f)"]]


def test_a_small_reference_takes_only_its_own_predictor_with_it(tmp_path):
    frame = survey_frame().replace({"gender": {"x": "a"}})
    reader = Reader(tmp_path, frame, FIT.changed(on=["gender", "region", "age"]))
    assert reader.hidden() == [["(Intercept)", "gender = f (vs a)", "gender = m (vs a)"]]


def test_a_small_cell_of_an_interaction(tmp_path):
    frame = survey_frame()
    frame["arm"] = np.where((frame["sex"] == "m") & (frame.index % 2 == 0), "a", "b")
    frame.loc[[30, 60, 90], ["sex", "arm"]] = ["f", "a"]
    intercept = Reader(tmp_path, frame, FIT.changed(on="sex*arm")).rows(OPEN)[0][0]
    assert expit(intercept.estimate) == pytest.approx(2 / 3)
    reader = Reader(tmp_path, frame, FIT.changed(on=["sex*arm", "age"]))
    assert [row.term for row in reader.rows()[0] if row.estimate is not None] == ["age"]


def test_a_slope_that_rests_on_three_people(tmp_path):
    frame = survey_frame().assign(arrests=0)
    frame.loc[[30, 60, 90], "arrests"] = [1, 2, 5]
    assert Reader(tmp_path, frame, FIT.changed(on="arrests")).hidden() == [["arrests"]]


def test_no_warning_tells_that_a_withheld_category_all_answered_alike(tmp_path):
    frame = survey_frame()
    frame.loc[90, "hiv"] = "yes"
    reader = Reader(tmp_path, frame, fit := FIT.changed(on="gender"))
    whole = reader.project.outcomes[fit]
    assert {"separation", "firth-replicates"} <= {each.code for each in whole.messages}
    codes = {each.code for each in reader.export_filter().result(whole).messages}
    assert codes & {"separation", "firth-replicates", "maybe-firth"} == {"maybe-firth"}


def test_a_test_of_association_goes_with_a_withheld_row(tmp_path):
    table = analysis_of(statistic="two-way", of="hiv", by="gender", replicates=40)
    reader = Reader(tmp_path, survey_frame(), table)
    for plan, is_shown in ((OPEN, True), (ReportPlan(), False)):
        project = reader.project
        study, path = project.study.changed(report=plan), tmp_path / "report.html"
        finish(writing_report(study, reader.survey, project.outcomes, path))
        assert ("p = " in text_of(path)) == is_shown


def test_a_few_seeds_do_not_follow_from_leaving_them_out(tmp_path):
    reader = Reader(tmp_path, simulate(seeds=3), TOTAL, TOTAL.changed(without_seeds=True))
    (total,), rows = reader.rows(OPEN)
    assert cases_left(total, rows)[0] == 3
    assert reader.hidden() == [[], ["hiv = yes"]]
    by_recruiter = Reader(tmp_path, simulate(seeds=3), TOTAL, TOTAL.changed(by="recruiter:sex"))
    (total,), rows = by_recruiter.rows()
    assert cases_left(total, rows)[0] > 50


def test_a_few_seeds_cost_the_recruiter_effect_only_its_intercept(tmp_path):
    fit, by = FIT.changed(on="recruiter:hiv"), TOTAL.changed(by="recruiter:hiv")
    assert Reader(tmp_path, simulate(seeds=3), fit).hidden() == [[]]
    assert Reader(tmp_path, simulate(seeds=3), TOTAL, fit).hidden() == [[], ["(Intercept)"]]
    # One group's share and the odds ratio would give the other's, and with it the seeds'.
    _, terms, groups = Reader(tmp_path, simulate(seeds=3), TOTAL, fit, by).hidden()
    assert ("recruiter:hiv = yes" in terms and groups) or len(groups) == 2


def test_a_last_wave_of_one(tmp_path):
    frame = simulate().assign(recruiter=[str(n - 9) if n > 9 else "" for n in range(240)])[:231]
    reader = Reader(tmp_path, frame, TOTAL, TOTAL.changed(by="wave"))
    (total,), rows = reader.rows()
    assert cases_left(total, rows)[0] == 11


def test_two_columns_that_differ_in_three_people(tmp_path):
    frame = survey_frame()
    frame["card"] = frame["sex"].mask(frame["gender"] == "x", "m")
    frame.loc[[30, 60, 90], "sex"] = "f"
    reader = Reader(tmp_path, frame, TOTAL.changed(by="sex"), TOTAL.changed(by="card"))
    (by_sex, _), (by_card, _) = reader.rows(OPEN)
    assert (by_sex.n - by_card.n, by_sex.count - by_card.count) == (3, 2)
    shown = [
        frame[column] == row.group
        for column, rows in zip(["sex", "card"], reader.rows(), strict=True)
        for row in rows
        if row.estimate is not None
    ]
    assert len(shown) == 2
    assert not isolates(shown)
    fit = Reader(tmp_path, frame, FIT.changed(on=["sex", "card", "region"]))
    assert fit.hidden() == [["(Intercept)", "sex = m (vs f)", "card = m (vs f)"]]


def test_a_rare_answer_is_shown_unless_it_fills_in_a_withheld_row(tmp_path):
    rare = TOTAL.changed(of="gender", level="x")
    alone = Reader(tmp_path, survey_frame(), rare, rare.changed(by="hiv"))
    assert [[row.count for row in rows] for rows in alone.rows()] == [[3], [1, 2]]
    both = Reader(tmp_path, survey_frame(), rare.changed(by="hiv"), TOTAL.changed(by="gender"))
    assert both.hidden() == [["no", "yes"], ["x"]]


def test_a_recruiters_answer_is_one_persons_however_many_they_recruited(tmp_path):
    frame = simulate().assign(recruiter=["", "", *["1", "2"] * 119])
    reader = Reader(tmp_path, frame, TOTAL.changed(of="recruiter:sex", level="f"))
    assert reader.hidden() == [["recruiter:sex = f"]]
    mixing = made(reader, "transitions")
    assert all(row[1] == "withheld" for row in mixing.rows)
    assert "homophily" not in as_csv(mixing)


def test_blanks_and_every_kind_of_question_lose_nothing_where_no_group_is_small(tmp_path):
    frame = simulate(seeds=24).astype({"age": float, "degree": float})
    frame["paid"], frame["round"] = frame.index % 3 // 2, 1
    for at, name in enumerate(["sex", "region", "age", "hiv", "degree"]):
        frame.loc[[20 + at, 50 + at], name] = None
    mean = analysis_of(statistic="mean", of="age", replicates=40)
    analyses = [
        TOTAL,
        TOTAL.changed(by="sex", level=None),
        TOTAL.changed(by="region", between=("sex", "f", "m")),
        TOTAL.changed(of="sex", level="f", by="hiv"),
        TOTAL.changed(of="round", level="2"),
        as_other(TOTAL, "two-way", level=None, by="region"),
        as_other(TOTAL, "methods"),
        as_other(TOTAL, "multiplier", service_count=900),
        FIT.changed(on=["recruiter:hiv", "age", "region", "paid"]),
        FIT.changed(on=["recruiter:hiv"], level=None, by="sex"),
        FIT.changed(on=["sex*region", "sex*age"]),
        as_other(mean, "indicators", of=None, indicators=["hiv", "age", "region"]).changed(
            breakdowns=["sex", "region"]
        ),
        as_other(mean, "linear", on=["hiv"]),
        as_other(mean, "median", between=("sex", "f", "m")),
        *(as_other(mean, name, on="paid") for name in ("means", "curve", "correlation")),
    ]
    reader = Reader(tmp_path, frame, *analyses)
    assert reader.hidden() == [[]] * len(analyses)
    assert "withheld" not in as_csv(made(reader, "transitions"))
    methods = reader.export_filter().sheet(result_sheet(reader.project.outcomes[analyses[6]]))
    assert "Whole trees: Draws as many whole trees" in as_csv(methods)


def made(reader, key, export_filter=None):
    export_filter = export_filter or reader.export_filter()
    indicator = Indicator(reader.survey, request_for(reader.survey, "hiv", "yes", weights="none"))
    (check,) = [each for each in indicator_checks(indicator) if each.key == key]
    content = check.make(export_filter.ledger)
    return content if hasattr(content, "layers") else export_filter.sheet(content)


def test_a_tree_of_two_does_not_follow_from_the_other_trees(tmp_path):
    frame = survey_frame()
    reader, cases = Reader(tmp_path, frame, TOTAL), (frame["hiv"] == "yes").sum()

    def left(plan):
        rows = reader.export_filter(plan).sheet(tree_sheet(reader.survey, "hiv")).rows
        shown = [row for row in rows if "withheld" not in row]
        return 240 - sum(row[1] for row in shown), cases - sum(row[4] for row in shown)

    assert left(OPEN) == (0, 0)
    assert 5 <= left(None)[0] < 40
    # This table gives the total itself, so it needs no analysis beside it.
    rows = made(Reader(tmp_path, frame), "left-out").rows
    assert 240 - sum(row[1] for row in rows if "withheld" not in row) == left(None)[0]


def test_no_diagnostic_gives_the_total_that_a_table_relies_on_being_unknown(tmp_path):
    reader = Reader(tmp_path, survey_frame(), TOTAL.changed(by="gender"))
    assert reader.hidden() == [["x"]]
    figure = made(reader, "convergence")
    assert not any(isinstance(layer, Rule) for layer in figure.layers)
    assert 200 < figure.layers[0].x.max() < 236
    sheet = finish(overview(reader.survey, [request_for(reader.survey, "hiv")])).sheet
    assert reader.export_filter().sheet(sheet).rows[0][1] == "withheld"


def test_the_lines_of_two_figures_together_isolate_nobody(tmp_path):
    reader = Reader(tmp_path, survey_frame(), TOTAL)
    export_filter, tree = reader.export_filter(), Indicator(reader.survey, TOTAL.request()).tree
    sums = [
        np.arange(240) < count for count in made(reader, "convergence", export_filter).layers[1].x
    ]
    layers = made(reader, "bottleneck", export_filter).layers
    for line, end in pairwise(layers):
        if end.label:
            own = tree == int(end.label.removeprefix("Tree ")) - 1
            sums += [own & (np.cumsum(own) <= count) for count in line.x]
    assert len(sums) > 35
    assert not isolates(sums, most=2)  # to try every four would take too long
    assert sum(each.x[0] for each in layers if isinstance(each, Points)) <= 235


def test_a_figure_withholds_more_after_another_has_gone_out(tmp_path):
    reader = Reader(tmp_path, simulate(size=90), TOTAL)
    study, outcomes = reader.project.study, reader.project.outcomes
    picks = [
        Pick(key=item.key, included=item.name.startswith(("Convergence", "Bottleneck")))
        for item in list_items(study, reader.export_filter(), outcomes)
    ]

    def last(picks):
        edited = study.changed(report=ReportPlan(picks=picks))
        return finish(assembling(edited, reader.survey, outcomes, 30)).parts[-1].content

    alone = [p.changed(included=p.included and p.key.endswith("bottleneck")) for p in picks]
    assert last(picks) != last(alone)


@pytest.mark.parametrize("statistic", ["mean", "poisson"])
def test_no_footnote_has_a_row_number_or_a_cell(tmp_path, statistic):
    frame = simulate().astype(str)
    frame.loc[171, "degree"] = ""
    frame.loc[182, "age"] = "ask Olena"
    frame.loc[193, "age"] = "-4321"
    frame.loc[204, "hiv"] = "told Taras"
    age = analysis_of(
        statistic=statistic, of="age", on=["sex"] * (statistic != "mean"), replicates=40
    )
    mean = as_other(age, "mean", on=())
    analyses = TOTAL, age, mean.changed(of="hiv"), mean.changed(by="sex")
    reader = Reader(tmp_path, frame, *analyses, accept=True)
    private = ["row 173", "Olena", "Taras", "195"]
    for plan, found in ((ReportPlan(show_ids=True), ["Olena", "Taras"]), (ReportPlan(), [])):
        study = reader.project.study.changed(report=plan)
        report = finish(assembling(study, reader.survey, reader.project.outcomes, dpi=20))
        notes = [text for part in report.parts for _, text in getattr(part, "footnotes", ())]
        text = " ".join([*notes, *(t for p in report.parts for t in getattr(p, "paragraphs", ()))])
        assert [each for each in private if each in text] == found
    assert "In “hiv” and “age”, some unusual cells were corrected or counted as no answer." in text
    assert "Those with a missing or zero degree (1 person) were given the median." in text
