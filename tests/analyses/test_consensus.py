"""The consensus against the Triangulator and its definition, and as part of a study."""

import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import treestrap
from sizes import SURVEY, THREE_LISTS, agreed, from_r, lists_table, surveyed, two_sites
from surveys import codes, survey_of
from treestrap.analyses.catalogue import analysis_of
from treestrap.analyses.results import charts_of, sentence
from treestrap.analyses.size.consensus import in_step
from treestrap.cli import main
from treestrap.core.messages import InputError
from treestrap.core.work import finish

APART = ([1500, 4100, 9000], [1300, 3500, 7600], [1730, 4800, 10650], [1, 0.8, 0.8])
CLOSE = ([3000, 3600], [2000, 2400], [4500, 5400], [1, 0.5])


def numbers(row):
    return row.estimate, row.low, row.high


@pytest.mark.parametrize("name", ["agreeing", "conflicting"])
def test_it_matches_the_triangulator(shared, name):
    theirs = from_r(shared)["consensus"][name]
    given = (theirs[key] for key in ("estimate", "lower", "upper", "confidence"))
    prior = {"prior_median": 3000, "prior_upper_quartile": 4500, "at_least": 800, "at_most": 30000}
    row, runs = agreed(*given, **prior).rows[0], pd.DataFrame(theirs["runs"]).mean()
    assert row.estimate == pytest.approx(runs["median"], rel=0.01)
    assert (row.low, row.high) == pytest.approx((runs["q025"], runs["q975"]), rel=0.03)


@pytest.mark.parametrize("given", [APART, CLOSE])
def test_it_matches_a_plain_grid_over_both_parameters(given):
    y, lows, highs = np.log(given[:3])
    theta = np.linspace(np.log(2500), np.log(20_000), 1500)
    scale = 0.01 * np.sqrt(y.var(ddof=1) + 1e-6)
    tau = scale * np.geomspace(1e-4, 1e5, 200)[:, None]
    density = tau / (1 + (tau / scale) ** 2)
    density = density * np.exp(-(((theta - np.log(3000)) / (np.log(1.5) / 0.6745)) ** 2) / 2)
    for one, error in zip(y, (highs - lows) / 3.92 / given[3], strict=True):
        variance = tau**2 + error**2
        density *= np.exp(-((theta - one) ** 2) / variance / 2) / np.sqrt(variance)
    below = np.cumsum(density.sum(axis=0)) / density.sum()
    prior = {"prior_median": 3000, "prior_upper_quartile": 4500}
    result = agreed(*given, at_least=2500, at_most=20_000, **prior)
    expected = np.exp(np.interp([0.5, 0.025, 0.975], below, theta))
    assert numbers(result.rows[0]) == pytest.approx(expected, rel=0.003)
    assert ("estimates-disagree" in codes(result)) == (given is APART)


def test_without_a_prior_agreeing_estimates_are_weighed_by_precision_and_confidence():
    result = agreed(*CLOSE[:3], [100, 50], reference_population=200_000)
    size, share, *sources = result.rows
    assert size.estimate == pytest.approx(3000**0.8 * 3600**0.2, rel=0.002)
    assert numbers(share) == pytest.approx([each / 200_000 for each in numbers(size)])
    assert [(row.estimate, row.trust) for row in sources] == [(3000, 1), (3600, 0.5)]
    assert "1.56%" in sentence(result)
    assert all(chart.make().layers for chart in charts_of(result).values())


def test_it_draws_on_the_estimates_of_its_own_site_as_they_stand():
    survey = survey_of(two_sites(), site="site", **SURVEY)
    north = {"in_site": "North"}
    used = {"of": "clinic", "level": "yes", "replicates": 200}
    *methods, _, consensus = in_step(
        [
            analysis_of("ss-pse", prior_median=900, trust=0.5, **north),
            analysis_of("multiplier", service_count=190, **used, **north),
            analysis_of("recapture", typed=(150, 140, 35), are_totals=True, **north),
            analysis_of("recapture", typed=(150, 140, 0), are_totals=True, **north),
            analysis_of("recapture", typed=(9000, 9000, 9), trust=0, **north),
            analysis_of("ss-pse", prior_median=9000, in_site="South"),
            analysis_of(
                "consensus", elsewhere=[{"estimate": 800, "low": 500, "high": 1100}], **north
            ),
        ]
    )
    result = finish(consensus.analysing(survey))
    own = [numbers(finish(method.analysing(survey)).rows[0]) for method in methods[:3]]
    assert [numbers(row) for row in result.rows[1:]] == [*own, (800, 500, 1100)]
    typed = agreed(*zip(*own, (800, 500, 1100), strict=True), [0.5, 1, 1, 1], at_least=300)
    assert numbers(result.rows[0]) == pytest.approx(numbers(typed.rows[0]))
    (lost,) = [message for message in result.messages if message.code == "source-lost"]
    assert "Nobody is on more than one list" in lost.text


def test_doubts_about_an_estimate_reach_its_consensus():
    few = analysis_of("recapture", typed=(150, 140, 3), are_totals=True)
    result = finish(analysis_of("consensus", drawn_from=(few,)).analysing(survey_of(surveyed()[0])))
    said = {message.code: message.text for message in result.messages}
    assert said["few-recaptures"].startswith("Capture–recapture, Chapman: Fewer than seven")


def test_a_file_of_several_sites_is_never_mixed():
    table = pd.DataFrame(dict(zip(("estimate", "low", "high", "confidence"), APART, strict=True)))
    table["site"] = ["A", "B", "B"]
    with pytest.raises(InputError, match="several sites"):
        treestrap.estimate(table, "consensus")
    assert len(treestrap.estimate(table, "consensus", in_site="B").rows) == 3


@pytest.mark.parametrize(
    ("given", "options", "said"),
    [
        (([900], [1000], [1200], [1]), {}, "“Estimate 1” must count people"),
        (([900], [0], [1200], [1]), {}, "low limit of at least 1"),
        (([900, 800], [700, None], [1200, 900], [1, 1]), {}, "“low” has no number in row 3"),
        ((*CLOSE[:3], [0.5, 80]), {}, "from 0 to 1, or else each a percentage"),
        ((*CLOSE[:3], [0, 0]), {}, "at least one estimate"),
        (CLOSE, {"prior_median": 3000}, "a high guess above it"),
        (CLOSE, {"prior_median": 3000, "prior_upper_quartile": 2000}, "a high guess above it"),
        (CLOSE, {"at_least": 3000, "at_most": 2000}, "must be larger"),
        (CLOSE, {"at_least": 6000}, "No estimate's interval reaches"),
        (CLOSE, {"reference_population": 1000}, "smaller than the consensus"),
    ],
)
def test_impossible_input_is_refused(given, options, said):
    with pytest.raises(InputError, match=said):
        agreed(*given, **options)


@pytest.mark.parametrize(
    ("table", "command", "size"),
    [
        (surveyed()[0], "ss-pse --degree degree --date date --no-links --prior-median 900", 600),
        (lists_table(THREE_LISTS), "recapture --on list1,list2,list3 --counts people", 1300),
        (
            pd.DataFrame(dict(zip(("estimate", "low", "high", "confidence"), CLOSE, strict=True))),
            "consensus --prior-median 3000 --prior-upper-quartile 4500",
            3100,
        ),
    ],
)
def test_the_command_line_estimates_saves_and_reports(tmp_path, table, command, size):
    def run(*words):
        done = CliRunner().invoke(main, list(map(str, words)))
        assert done.exit_code == 0, done.output
        return done.stdout

    table.to_csv(file := tmp_path / "t.csv", index=False)
    project, page = tmp_path / "p.treestrap", tmp_path / "r.html"
    printed = run("estimate", file, *command.split(), "--format", "json", "--save", project)
    first = json.loads(printed)["rows"][0]
    assert first["low"] < size < first["high"]
    run("run", project, "--out", page)
    text = page.read_text()
    assert f"{first['estimate']:,.0f} people" in text
    assert "assumes that" in text
    assert "References" in text
