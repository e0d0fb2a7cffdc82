"""The six public surveys against the values of R's RDS, RDStreeboot and Neighboot."""

from types import SimpleNamespace

import numpy as np
import pytest

import treestrap
from surveys import PUBLIC, public, survey_of
from treestrap.analyses.catalogue import analysis_of
from treestrap.methods.diagnostics.indicator import Indicator, request_for
from treestrap.methods.published.limits import weighted_percentile
from treestrap.methods.weights.choose import weights_for

pytestmark = pytest.mark.parametrize("name", PUBLIC)


def shares(frame, design, **options):
    chosen = {"missing_degree": "largest", "replicates": 20, "resample": "iid"} | design | options
    return treestrap.estimate(frame, "proportion", **chosen)


def test_estimators(reference, name):
    frame, design, values = public(reference, name)
    for column, expected in values["estimates"].items():
        for weights in ("rds1", "rds2", "ss", "hcg"):
            rows = frame
            if (name, column, weights) == ("faux", "Y", "hcg"):
                # R took the order within waves from the rows, so here the IDs say what it was.
                place = {old: str(new + 1) for new, old in enumerate(frame["id"])} | {"": ""}
                rows = frame.assign(
                    id=frame["id"].map(place), recruiter=frame["recruiter"].map(place)
                )
            theirs, tolerance = expected[weights], 1e-9
            if "mean" in theirs:
                noise = 4 * max(theirs["sd_between_runs"].values()) * (weights == "hcg")
                theirs, tolerance = theirs["mean"], max(0.001, noise)
            ours = shares(rows, design, of=column, weights=weights).table["estimate"]
            assert list(ours) == pytest.approx(list(theirs.values()), abs=tolerance), (
                column,
                weights,
            )


def test_weights_and_population_sizes(reference, name):
    frame, design, values = public(reference, name)
    setup, survey = values["setup"], survey_of(frame, **design)
    for weights, tolerance in (("rds2", 1e-9), ("ss", 0.015)):
        analysis = analysis_of(statistic="mean", weights=weights, missing_degree="largest")
        ours = weights_for(survey, analysis.request()).values
        assert ours == pytest.approx(values["weights"][weights], rel=tolerance)
    outcome = {"of": setup["outcome"], "level": setup["positive_level"]}
    for size, theirs in values["ss_by_N"].items():
        if size.isdigit():
            (row,) = shares(frame, design, population=int(size), **outcome).rows
            assert row.estimate == pytest.approx(theirs["mean"], abs=0.001)


@pytest.mark.parametrize(
    ("scheme", "key", "weights"),
    [
        ("baraff", "baraff", "rds2"),
        ("neighbourhood", "neighbourhood", "rds2"),
        ("gile", "gile_ss", "ss"),
        ("hcg", "hcg", "hcg"),
    ],
)
def test_bootstraps(reference, name, scheme, key, weights):
    frame, design, values = public(reference, name)
    if not (theirs := values["bootstrap"].get(key)):
        pytest.skip("R has no value")
    replicates, setup = 400 if scheme == "hcg" else 4000, values["setup"]
    options = {"of": setup["outcome"], "level": setup["positive_level"], "weights": weights}
    (row,) = shares(frame, design, resample=scheme, replicates=replicates, **options).rows
    allowed = 4 * (1 + theirs["B"] / replicates) ** 0.5
    assert row.se == pytest.approx(theirs["se"], abs=allowed * theirs["se_mc_sd"])
    if scheme in ("baraff", "neighbourhood"):
        kind = "weighted_quantiles" if scheme == "baraff" else "percentile95"
        limits, noise = theirs.get(kind) or theirs[f"{kind}_type7"], theirs[f"{kind}_mc_sd"]
        assert row.low == pytest.approx(limits[0], abs=allowed * noise[0])
        assert row.high == pytest.approx(limits[-1], abs=allowed * noise[-1])


def test_baraffs_quantiles_of_rs_own_replicates(reference, name):
    replay = reference(name)[1]["bootstrap"]["baraff"]["replay_B200"]
    weight = {"weight": np.array([replay["replicate_weights"]])}
    draws = SimpleNamespace(replicates=np.array([replay["replicates"]]), extras=weight)
    outer, inner = (weighted_percentile(draws, level) for level in (0.95, 0.8))
    ours = np.concatenate([outer.low, inner.low, inner.high, outer.high])
    assert ours == pytest.approx(replay["weighted_quantiles"], abs=1e-9)


def test_diagnostics(reference, name):
    frame, design, values = public(reference, name)
    survey, options = survey_of(frame, **design), {"weights": "rds2", "missing_degree": "largest"}
    for column, theirs in values["estimates"].items():
        ours = Indicator(survey, request_for(survey, column, **options))
        assert ours.chains.transitions.tolist() == theirs["transition_counts_recruiter_rows"]
        found, expected = ours.recruitment_homophily, theirs["recruitment_homophily"]
        assert (found.ratio, found.chi_square, found.freedom, found.p_value) == pytest.approx(
            tuple(expected.values()), rel=1e-9
        )
        for group, value in enumerate(theirs["population_homophily_rds2"].values()):
            assert ours.population_homophily(group) == pytest.approx(value, rel=1e-9)
        group = np.argsort(list(theirs["counts"].values()))[-2:].max()
        activity = theirs["differential_activity_rds2"]["value"]
        assert ours.differential_activity(group) == pytest.approx(activity, rel=1e-9)

    setup, theirs = values["setup"], values["convergence"]
    ours = Indicator(
        survey, request_for(survey, setup["outcome"], setup["positive_level"], **options)
    )
    seeds = survey.forest.ids[survey.forest.first_of_tree[ours.trees]]
    by_tree = {seed: value for seed, value in theirs["by_tree_rds2"].items() if value is not None}
    assert dict(zip(seeds, ours.within_trees, strict=True)) == pytest.approx(by_tree)
    # Within a wave or a day R follows the rows, and only two files have theirs in the IDs' order.
    steps = theirs["cumulative_estimate" if name.startswith("faux") else "first_k"]
    people = np.array(steps.get("k") or steps["n"])
    assert ours.running()[people - 1] == pytest.approx(steps["value"])


def test_weighted_means_quartiles_and_regressions(reference, name):
    frame, design, values = public(reference, name)
    options = design | {"missing_degree": "largest", "replicates": 20, "weights": "rds2"}

    def estimates(statistic, **own):
        return list(treestrap.estimate(frame, statistic, **options, **own).table["estimate"])

    theirs = values["continuous"]
    of = theirs["variable"]
    assert estimates("mean", of=of) == pytest.approx([theirs["rds2_mean"]["value"]], abs=1e-9)
    quartiles = [estimates("quantile", of=of, q=q)[0] for q in (0.25, 0.5, 0.75)]
    assert quartiles == theirs["rds2_quartiles_inverse_cdf"]["value"]
    setup, theirs = values["setup"], values["logistic"]
    on = [f"recruiter:{setup['outcome']}", theirs["covariate"]]
    ours = estimates("logistic", of=setup["outcome"], level=setup["positive_level"], on=on)
    assert ours == pytest.approx(theirs["y~recruiter_y+cov rds2"]["coef"], abs=1e-6)
