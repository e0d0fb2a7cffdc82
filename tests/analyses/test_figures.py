"""A result's figures, and the lesson on how it was made."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path

import treestrap
from engine_parts import figures_for
from surveys import DESIGN, share, simulate, survey_of
from treestrap.analyses.catalogue import analysis_of
from treestrap.analyses.means import ellipse
from treestrap.analyses.results import result_sheet, sentence
from treestrap.analyses.shared.lesson import Lesson, PopulationLesson, first_steps, stepping
from treestrap.core.figure import Bars, Lines, Points, Ribbon, Rule
from treestrap.core.messages import InputError
from treestrap.core.work import finish
from treestrap.data.design import Design
from treestrap.data.preparation import build_survey
from treestrap.data.readers.read import from_frame
from treestrap.methods.bootstrap.histogram import bin_edges, tame
from treestrap.methods.diagnostics.indicator import Indicator, request_for
from treestrap.output.figures.diagnostics import bottleneck
from treestrap.output.figures.lesson import map_people, where_it_lands, who_was_drawn
from treestrap.output.tables.lesson import commentary, status_sheet, units_sheet
from treestrap.output.writers.journal import in_journal_style
from treestrap.output.writers.pictures import render
from treestrap_resources import EXAMPLES

RNG = np.random.default_rng(5)
X = RNG.normal(10, 2, 300)
PEOPLE = pd.DataFrame(
    {"x": X, "y": X + RNG.normal(0, 1, 300), "said": RNG.choice(["yes", "no"], 300)}
).assign(group=["a", "b", "c"] * 100)
PLAIN = build_survey(from_frame(PEOPLE), Design())
RECRUITS = pd.read_csv(EXAMPLES / "simulated_recruitment.csv")
LINKED = build_survey(from_frame(RECRUITS), Design(id="id", recruiter="recruiter"))


def run(survey=PLAIN, **options):
    return finish(analysis_of(**{"replicates": 1000, **options}).analysing(survey))


def layers(figure, kind):
    return [layer for layer in figure.layers if isinstance(layer, kind)]


def test_the_distribution_marks_the_estimate_median_limits_and_target():
    result = run(statistic="proportion", of="said", level="yes", interval="percentile", target=0.5)
    figure, values = figures_for(result)["Distribution"](), 100 * result.replicates[:, 0]
    low, high = np.percentile(values, [2.5, 97.5])
    share = 100 * (PEOPLE.said == "yes").mean()
    rules = [rule.at for rule in layers(figure, Rule)]
    assert rules == pytest.approx([low, high, share, 50], abs=0.34)  # one person is 0.33 points
    assert layers(figure, Points)[0].x == pytest.approx(np.median(values))
    everything, tails = layers(figure, Bars)
    assert everything.height.sum() == 1000
    assert 30 <= tails.height.sum() <= 50


def test_bins_hold_equal_numbers_of_a_lattices_points():
    lattice = np.arange(20, 150) / 300
    heights = np.histogram(lattice, bin_edges(lattice))[0]
    assert heights.sum() == len(lattice)
    assert len(set(heights[:-1])) == 1


@pytest.mark.parametrize("values", [[], [3.0] * 9, [1e15, 1e15 + 1], [0, 1e-300], X])
def test_every_value_falls_in_a_bin(values):
    values = np.sort(np.array(values, float))
    assert np.histogram(values, bin_edges(values))[0].sum() == len(values)


def test_wild_replicates_do_not_set_the_scale():
    np.testing.assert_array_equal(tame(np.sort(np.append(X, [1e9] * 15))), np.sort(X))


def test_a_forest_plot_of_odds_ratios_has_no_intercept_and_a_log_axis():
    result = run(statistic="logistic", of="said", level="yes", on=("x", "group"))
    name, make = next(iter(figures_for(result).items()))
    figure = make()
    assert name == "Forest plot"
    assert [text.split()[0] for _, text in figure.y.ticks] == ["x", "group", "group"]
    assert len(figure.x.ticks) > 2
    assert [np.exp(at) for at, _ in figure.x.ticks] == pytest.approx(
        [float(text) for _, text in figure.x.ticks]
    )


def test_a_curve_has_the_data_a_band_and_a_hundred_faint_curves():
    result = run(statistic="curve", of="y", on="x", shape="line")
    figure = figures_for(result, PLAIN)["Curve"]()
    faint, own = layers(figure, Lines)
    assert np.isnan(faint.x).sum() == 100
    np.testing.assert_allclose(own.y, np.polyval(np.polyfit(PEOPLE.x, PEOPLE.y, 1), own.x))
    (band,) = layers(figure, Ribbon)
    assert ((band.low < own.y) & (own.y < band.high)).all()
    np.testing.assert_allclose(np.sort(layers(figure, Points)[0].x), np.sort(X))
    assert not layers(figures_for(result)["Curve"](), Points)


def test_the_ellipse_holds_its_share_of_fresh_means():
    spread = [[4, 1.5], [1.5, 1]]
    cloud, fresh = np.random.default_rng(2).multivariate_normal([3, 7], spread, (2, 20_000))
    outline = ellipse(np.array([3, 7]), cloud, 0.9, np.zeros(2))
    assert Path(outline).contains_points(fresh).mean() == pytest.approx(0.9, abs=0.01)


def test_every_figure_can_be_put_on_paper():
    result = run(statistic="means", of="x", on="y", replicates=200)
    figures = {name: make() for name, make in figures_for(result, PLAIN).items()}
    assert list(figures) == ["Data and means", "Means close up", "Distribution", "Settling"]
    assert layers(figures["Settling"], Lines)[0].y[-1] == result.rows[0].high
    assert all(render(figure, "svg").startswith(b"<?xml") for figure in figures.values())


@pytest.mark.parametrize(
    ("survey", "options", "column"),
    [
        (PLAIN, {"statistic": "mean", "of": "x"}, PEOPLE.x),
        (PLAIN, {"statistic": "mean", "of": "x", "resample": "moving"}, PEOPLE.x),
        (PLAIN, {"statistic": "proportion", "of": "said", "level": "yes"}, PEOPLE.said == "yes"),
        (LINKED, {"statistic": "proportion", "of": "sex", "level": "male"}, RECRUITS.sex == "male"),
    ],
)
def test_a_steps_value_is_that_of_the_people_shown_as_drawn(survey, options, column):
    lesson = Lesson(survey, run(survey, **options), 0)
    steps = finish(stepping(finish(stepping(first_steps(lesson), 10)), 1))
    assert len(np.unique(steps.values)) > 5
    assert steps.values[-1, 0] == pytest.approx(np.average(column, weights=steps.times))
    assert status_sheet(steps).rows[-1] == ("Everyone", len(column), steps.times.sum())
    assert layers(where_it_lands(steps), Bars)[0].height.sum() == len(steps) == 11
    dots = layers(who_was_drawn(steps, map_people(lesson)), Points)
    assert (dots[0].label, len(dots[0].x)) == ("Left out", (steps.times == 0).sum())


def test_whole_trees_are_drawn_as_many_times_as_there_are_trees():
    result = run(LINKED, statistic="mean", of="age", resample="trees")
    steps = finish(stepping(first_steps(Lesson(LINKED, result, 0)), 1))
    trees, sizes, times = np.array(units_sheet(steps).rows).T
    assert trees.tolist() == list(range(1, 13))
    assert times.sum() == 12
    assert f"holds {sizes @ times:,} people" in commentary(steps)


def test_fresh_samples_centre_on_the_truth_and_resamples_on_the_sample():
    lesson = PopulationLesson(PLAIN, run(statistic="mean", of="x"), 0, 50, 0)
    fresh, again = finish(stepping(first_steps(lesson), 4000)).values.T
    assert fresh.mean() == pytest.approx(X.mean(), abs=0.02)
    assert fresh.std() == pytest.approx(X.std() / 50**0.5, rel=0.05)
    assert again.mean() == pytest.approx(lesson.first_value, abs=0.02)
    assert abs(lesson.first_value - X.mean()) > 0.04


def test_a_time_series_is_no_population_of_independent_rows():
    with pytest.raises(InputError, match="Moving blocks"):
        PopulationLesson(PLAIN, run(statistic="mean", of="x", resample="moving"), 0, None, 0)


def test_long_names_still_tell_rows_apart():
    question = "Результат швидкого тесту на ВІЛ-інфекцію під час дослідження"
    groups = PEOPLE.group.map("Внутрішньо переміщена особа, яка живе в області {}".format)
    survey = build_survey(from_frame(pd.DataFrame({question: PEOPLE.said, "g": groups})), Design())
    figure = figures_for(run(survey, statistic="proportion", of=question, by="g"))["Forest plot"]()
    assert len({layer.label for layer in figure.layers if layer.label}) == 3
    assert [text for _, text in figure.y.ticks] == ["no", "yes"]


def test_a_comparison_of_codes_names_its_column():
    frame = simulate().replace({"sex": {"f": "1", "m": "2"}})
    result = share(frame, between=("sex", "1", "2"))
    assert result.analysis.title().endswith("sex = 1 against sex = 2")
    ((_, label),) = figures_for(result)["Forest plot"]().y.ticks
    assert "sex = 1 − 2" in label


def test_bottleneck_lines_differ_in_more_than_colour():
    survey = survey_of(simulate(), **DESIGN)
    layers = bottleneck(Indicator(survey, request_for(survey, "hiv"))).layers
    shapes = [layer.shape for layer in layers if layer.label]
    assert len(set(shapes)) == len(shapes) > 1


def test_an_interval_that_is_open_below_runs_to_the_edge():
    result = share(simulate(), by="sex")
    result = replace(result, rows=(replace(result.rows[0], low=None), result.rows[1]))
    figure = figures_for(result)["Forest plot"]()
    assert figure.layers[0].x[0] == figure.x.limits[0]
    assert figure.y.beside[0][1].endswith("% or less)")
    assert "% or less). This counts" in sentence(result, 0)


def test_an_open_limit_keeps_its_place_in_the_table_and_the_other_is_drawn():
    result = treestrap.estimate(pd.DataFrame({"x": range(20)}), "quantile", of="x", q=0.95)
    sheet, (row,) = in_journal_style(result_sheet(result)), result.rows
    assert sheet.rows[0][sheet.header.index("95% interval")].endswith(" to ∞")
    layers = figures_for(result)["Distribution"]().layers
    assert [each.at for each in layers if isinstance(each, Rule)] == [row.low, row.estimate]
