"""Charts of estimates: what stands where, what is never drawn, and the user's changes."""

import io

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread

import treestrap
from treestrap.analyses.catalogue import analysis_of
from treestrap.analyses.results import charts_of
from treestrap.analyses.shared.series import Mark
from treestrap.analyses.shared.upright import cascade_figure, trend_figure
from treestrap.core.figure import Axis, Bars, Figure, Lines, Points, Rule, Texts, worded_figure
from treestrap.core.text import Labels, Style
from treestrap.core.wrapping import fitted, letters_wide, wrapped
from treestrap.data.readers.source import Source
from treestrap.output.privacy.discretion import without_rows
from treestrap.output.writers.pictures import as_picture, render
from treestrap.study.display import AxisLook, Display, Entry
from treestrap.study.study import Study

RNG = np.random.default_rng(3)
SCALE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
SITES = ["east", "north", "west"]
PEOPLE = pd.DataFrame(
    {
        "site": SITES * 100,
        "year": np.repeat(["2014", "2016", "2024"], 100),
        "tested": np.where(RNG.random(300) < [0.5, 0.2, 0.8] * 100, "yes", "no"),
        "safe": RNG.choice(["yes", "no"], 300),
        "trust": RNG.choice(SCALE, 300),
        "age": RNG.integers(18, 60, 300),
    }
)
TESTED = 100 * (PEOPLE.tested == "yes").groupby(PEOPLE.site).mean()


def estimate(statistic, **options):
    return treestrap.estimate(PEOPLE, statistic, replicates=200, **options)


def first(result):
    return next(iter(charts_of(result).values())).make()


def layers(figure, kind):
    return [layer for layer in figure.layers if isinstance(layer, kind)]


def bars_by_name(figure):
    (bars,), names = layers(figure, Bars), dict(figure.y.ticks)
    middles = np.rint(bars.bottom + bars.height / 2)
    return {names[at]: length for at, length in zip(middles, bars.right, strict=True)}


@pytest.fixture(scope="module")
def by_site():
    return estimate("proportion", of="tested", level="yes", by="site")


def edited(figure, **changes):
    return Display().look_of("Bars", figure).changed(**changes).applied(figure, Style())


def test_shares_by_group_open_as_bars_from_zero_with_their_intervals(by_site):
    figure = first(by_site)
    assert bars_by_name(figure) == pytest.approx(TESTED.to_dict())
    assert figure.x.limits[0] == 0
    assert not layers(figure, Bars)[0].left.any()
    ends = layers(figure, Lines)[0].x.reshape(3, 3)[:, :2]
    np.testing.assert_allclose(ends, 100 * by_site.table[["low", "high"]])


def test_series_differ_in_shape_as_well_as_colour():
    figure = first(estimate("indicators", indicators=["tested", "safe"], breakdowns=["site"]))
    series = {each.label: each for each in layers(figure, Points)}
    assert list(series) == ["All", *SITES]
    assert len({each.shape for each in series.values()}) == 4
    assert [series[site].x[0] for site in SITES] == pytest.approx(TESTED.tolist())


def test_a_comparison_opens_on_its_groups():
    result = estimate("proportion", of="tested", level="yes", between=("site", "west", "north"))
    assert bars_by_name(first(result)) == pytest.approx(TESTED[["west", "north"]].to_dict())


def test_a_lone_effect_is_named_with_its_reference():
    figure = first(estimate("linear", of="age", on=["safe"]))
    assert [name for _, name in figure.y.ticks] == ["safe = yes (vs no)"]


def test_a_large_table_has_an_overview_and_a_chart_of_each_line():
    wide = PEOPLE.assign(**{f"q{at}": np.roll(PEOPLE.safe, at) for at in range(25)})
    names = [*(f"q{at}" for at in range(25)), "tested"]
    result = treestrap.estimate(
        wide, "indicators", indicators=names, breakdowns=["site"], replicates=20
    )
    charts = charts_of(result, None, len(result.rows) - 1)
    assert list(bars_by_name(charts["Bars"].make())) == names[20:]
    assert "21 to 26 of 26" in charts["Bars"].make().title
    assert bars_by_name(charts["By group"].make()) == pytest.approx(
        {"All": TESTED.mean(), **TESTED}
    )


def test_an_agreement_scale_is_stacked_in_the_order_of_its_meaning():
    figure = first(estimate("proportion", of="trust", by="site"))
    assert [each.label for each in figure.layers if each.label] == SCALE
    expected = 100 * pd.crosstab(PEOPLE.site, PEOPLE.trust, normalize="index")[SCALE]
    rights = np.transpose([each.right for each in layers(figure, Bars)])
    np.testing.assert_allclose(rights, expected.cumsum(axis=1))


def test_no_part_of_a_stack_is_drawn_if_one_is_withheld():
    result = estimate("proportion", of="trust", by="site")
    figure = first(without_rows(result, [at == 7 for at in range(15)]))
    assert {len(each.left) for each in layers(figure, Bars)} == {2}
    assert figure.y.beside[1][1] == "not shown"


def test_a_withheld_row_is_never_drawn_and_sorts_last(by_site):
    result = without_rows(by_site, [False, False, True])
    marks = [Mark(row, row.group) for row in result.rows]
    sorted_bars = edited(first(result), order="largest")
    assert [name for _, name in sorted_bars.y.ticks] == ["east", "north", "west"]
    assert set(bars_by_name(sorted_bars)) == {"east", "north"}
    for figure in (cascade_figure("", marks), trend_figure("", marks)):
        for layer in layers(figure, Lines | Points | Texts):
            assert (layer.x[np.isfinite(layer.y)] < 1.5).all()
        assert all(len(layer.left) == 2 for layer in layers(figure, Bars))


def test_a_trends_years_stand_as_far_apart_as_they_are():
    rows = estimate("proportion", of="safe", level="yes", by="year").rows
    figure = trend_figure("", [Mark(row, row.group) for row in rows])
    assert layers(figure, Points)[0].x / 2 == pytest.approx([0, 0.2, 1])


@pytest.mark.parametrize(
    ("changes", "names"),
    [
        ({"order": "largest"}, ["west", "east", "north"]),
        ({"order": "smallest"}, ["north", "east", "west"]),
        (
            {"order": "own", "own_order": [("north", "site"), ("west", "site")]},
            ["north", "west", "east"],
        ),
    ],
)
def test_bars_intervals_and_numbers_move_with_their_names(by_site, changes, names):
    figure = edited(first(by_site), **changes)
    assert [name for _, name in figure.y.ticks] == names
    assert bars_by_name(figure) == pytest.approx(TESTED.to_dict())
    said = [float(text.partition("%")[0]) for _, text in sorted(figure.y.beside)]
    assert said == pytest.approx(TESTED[names].tolist(), abs=0.51)
    (lines,) = layers(figure, Lines)
    for (low, high, _), at in zip(lines.x.reshape(3, 3), lines.y[::3], strict=True):
        assert low < TESTED[names[round(at)]] < high


def test_bars_keep_their_zero_and_a_ratios_range_is_typed_as_ratios(by_site):
    assert edited(first(by_site), x=AxisLook(low=10, high=90)).x.limits == (0, 90)
    ratios = first(estimate("logistic", of="tested", level="yes", on=["site"]))
    axis = edited(ratios, x=AxisLook(low=0.1, high=10)).x
    assert np.exp(axis.limits) == pytest.approx([0.1, 10])
    assert "0.2" in [text for _, text in axis.ticks]


def test_a_title_follows_a_renamed_column_and_stands_over_no_other():
    def title(frame, entry):
        options = entry.analysis.model_dump(exclude_defaults=True)
        result = treestrap.estimate(frame, "proportion", **options)
        return entry.display.charts(result, None, Style())["Bars"].make().title

    asked = {"of": "tested", "level": "yes", "by": "site", "among": "age >= 25"}
    figure = first(estimate("proportion", **asked))
    display = Display().with_look(Display().look_of("Bars", figure).changed(title="Testing"))
    analysis = analysis_of("proportion", replicates=20, **asked)
    study = Study(source=Source(path="people.csv")).with_entries([Entry(analysis, display)])
    study = Study.model_validate_json(study.model_dump_json())
    names = {"tested": "had a test", "age": "years"}
    (entry,) = study.renamed("tested", "had a test").renamed("age", "years").entries
    assert title(PEOPLE.rename(columns=names), entry) == "Testing"
    assert "safe" in title(PEOPLE, Entry(analysis.changed(of="safe"), display))
    assert not study.as_template().entries[0].display.looks


def test_labels_replace_names_in_every_part(by_site):
    style = Style(",", labels=Labels({"tested": "Ever tested"}, {("site", "east"): "East Side"}))
    figure = worded_figure(first(by_site), style)
    assert "Ever tested" in figure.title
    assert figure.y.ticks[0][1] == "East Side"
    assert not any("." in text for _, text in figure.y.beside)


def test_a_chosen_size_is_the_size_on_the_page(by_site):
    picture = as_picture(edited(first(by_site), width=12.7, height=7.62), ".", 50)
    assert (picture.width, picture.height) == pytest.approx((5, 3))


def test_long_names_that_differ_in_their_middles_stay_apart():
    names = [f"{'How often ' * 8}{word} {'in the last year ' * 4}" for word in ("tea", "beer")]
    assert len(set(fitted(names, 20, 1))) == 2
    assert fitted(names[:1], 20, 1)[0].count("\n") == 3


def test_scripts_without_spaces_break_between_whole_letters():
    thai, chinese = "น้ำที่ใหญ่" * 6, "北京市朝阳区" * 3
    assert "".join(wrapped(thai, 7)) == thai
    assert not any(line[0] in "้ี่" for line in wrapped(thai, 7))
    assert [letters_wide(line) for line in wrapped(chinese, 12)] == [12] * 3


def test_arabic_is_joined_and_runs_from_the_right_in_a_picture():
    def ink(text):
        figure = Figure(text, [Rule(0)], Axis(), Axis(), width=8, height=4)
        return imread(io.BytesIO(render(figure, "png", dpi=100)))[:22, :60, 0]

    # Unicode's ready-shaped initial beh and final alef, forced from left to right as they are seen.
    seen = "\N{LEFT-TO-RIGHT OVERRIDE}\ufe8e\ufe91\N{POP DIRECTIONAL FORMATTING}"
    assert ink("با").min() < 0.5
    np.testing.assert_allclose(ink("با"), ink(seen), atol=0.1)
    assert not np.allclose(ink("اب"), ink(seen), atol=0.1)
