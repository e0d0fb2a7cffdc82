import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax

import treestrap
from treestrap.data.links.forest import graph_of, grow
from treestrap.methods.resampling.dependence import KEPT, SHARED, Waves, design_effect
from treestrap.methods.resampling.subtrees import cut

LINKS = {"id": "id", "recruiter": "recruiter", "replicates": 400}


def recruiters(size, seeds, seed=0):
    rng, people = np.random.default_rng(seed), np.arange(size)
    return np.where(people < seeds, -1, (people * rng.uniform(0.5, 1, size)).astype(int))


def forest_of(recruiter):
    return grow(np.arange(len(recruiter)).astype(str).astype(object), recruiter)


def survey(recruiter, copying=0.0, seed=0):
    """A recruit has their recruiter's answer with the chance `copying`, and otherwise their own."""
    rng, size = np.random.default_rng(seed), len(recruiter)
    y = rng.integers(0, 2, size)
    for person in np.flatnonzero((recruiter >= 0) & (rng.random(size) < copying)):
        y[person] = y[recruiter[person]]
    return pd.DataFrame(
        {
            "id": np.arange(size) + 1,
            "recruiter": np.where(recruiter < 0, np.nan, recruiter + 1),
            "y": y,
            "g": rng.integers(0, 2, size),
            "x": rng.lognormal(y / 2),
            "z": rng.lognormal(size=size),
            "degree": rng.integers(2, 20, size),
        }
    )


def share(data, **options):
    return treestrap.estimate(data, "proportion", of="y", level=1, **LINKS | options)


def codes(result):
    return {message.code for message in result.messages}


def distances(recruiter):
    return nx.floyd_warshall_numpy(graph_of(recruiter).to_undirected())


def test_a_subtree_is_cut_off_once_it_is_large_enough():
    # 0 recruits 1 and 2; 1 recruits 3 and 4; 4 recruits 5; 2 recruits 6; 7 is a lone seed.
    forest = forest_of(np.array([-1, 0, 0, 1, 1, 4, 2, -1]))
    for size, blocks in {
        2: [{0}, {1, 3}, {2, 6}, {4, 5}, {7}],
        4: [{0, 2, 6}, {1, 3, 4, 5}, {7}],
        8: [{0, 1, 2, 3, 4, 5, 6}, {7}],
    }.items():
        block = cut(forest.recruiter, forest.order, forest.tree, size)
        assert sorted((set(np.flatnonzero(block == b)) for b in set(block)), key=min) == blocks


def test_design_effects_agree_with_the_full_correlation_matrix():
    recruiter = recruiters(60, 3)
    forest, apart = forest_of(recruiter), distances(recruiter)
    support = np.zeros((len(SHARED), len(KEPT)))
    support[5, 6] = 1
    correlation = SHARED[5] * KEPT[6] ** apart + (1 - SHARED[5]) * np.eye(60)
    for block in forest.tree, cut(recruiter, forest.order, forest.tree, 8):
        found = design_effect(support, Waves(forest).closeness(block), block, np.ones(60))
        assert found == pytest.approx(correlation[block[:, None] == block].sum() / 60)


def test_the_filter_agrees_with_the_restricted_likelihood_written_out():
    recruiter = recruiters(80, 4)
    y, known = survey(recruiter, copying=0.4).y.to_numpy(), np.arange(80) % 7 != 2
    apart, own, ones = distances(recruiter)[known][:, known], y[known], np.ones(known.sum())

    def log_likelihood(shared, kept):
        correlation = shared * kept**apart + (1 - shared) * np.eye(len(own))
        inverse = np.linalg.inv(correlation)
        left = own - ones @ inverse @ own / inverse.sum()
        spread = (len(own) - 1) * np.log(left @ inverse @ left)
        return -(np.linalg.slogdet(correlation)[1] + np.log(inverse.sum()) + spread) / 2

    fits = [log_likelihood(a, b) + np.log(0.75 / 80) for a in SHARED for b in KEPT]
    expected = softmax([*fits, log_likelihood(0, 0) + np.log(0.25)])[:-1]
    found = Waves(forest_of(recruiter)).support((y * known)[:, None].astype(float), known)
    assert found.ravel() == pytest.approx(expected)


def test_blocks_and_intervals_grow_with_dependence():
    recruiter = recruiters(600, 12)
    alone, alike = (
        pd.concat(share(survey(recruiter, copying, seed)).table for seed in range(15))
        .eval("width = high - low")[["blocks", "design_effect", "width"]]
        .median()
        for copying in (0, 0.85)
    )
    assert alone.blocks > 2 * alike.blocks
    assert alike.design_effect > 4 * alone.design_effect
    assert alike.width > 2 * alone.width


@pytest.mark.parametrize(
    ("statistic", "options"),
    [
        ("proportion", {"of": "y", "by": "g"}),
        ("proportion", {"of": "y", "level": 1, "between": ("g", 0, 1), "compare": "odds-ratio"}),
        ("mean", {"of": "x", "between": ("g", 0, 1), "compare": "ratio"}),
        ("median", {"of": "x", "between": ("g", 0, 1)}),
        ("quantile", {"of": "x", "q": 0.8}),
        ("sd", {"of": "x"}),
        ("ratio", {"of": "x", "over": "z"}),
        ("correlation", {"of": "x", "on": "z"}),
        ("spearman", {"of": "x", "on": "z"}),
        ("linear", {"of": "x", "on": ["y", "z"], "by": "g"}),
        ("logistic", {"of": "y", "on": "recruiter:y"}),
        ("poisson", {"of": "degree", "on": "g"}),
    ],
)
def test_it_is_the_default_for_every_statistic_whatever_the_row_order(statistic, options):
    data = survey(recruiters(200, 6), copying=0.4)
    rows, backwards = (
        treestrap.estimate(own, statistic, degree="degree", **LINKS, **options).rows
        for own in (data, data[::-1])
    )
    for row, other in zip(rows, backwards, strict=True):
        assert (row.resample, row.interval) == ("subtrees", "adjusted")
        assert row.low < row.estimate < row.high
        assert 5 < row.effective_blocks <= row.blocks
        assert (row.low, row.high) == pytest.approx((other.low, other.high))


@pytest.mark.parametrize(
    "recruiter",
    [recruiters(300, 1), np.arange(700) - 1, np.minimum(np.arange(40) - 1, 0), np.arange(4) - 1],
    ids=["tree", "deep chain", "star", "four people"],
)
@pytest.mark.parametrize("copying", [0, 0.9, 1])
def test_one_seed_gets_blocks_an_interval_and_a_warning(recruiter, copying):
    data = survey(recruiter, copying)
    result = treestrap.estimate(data, "proportion", of="y", **LINKS)
    for row in result.rows:
        assert row.blocks >= 4
        assert row.high - row.low > 1 / len(data)
    assert codes(result) & {"one-tree", "dominant-tree"}


def test_it_says_when_one_tree_holds_nearly_everyone_and_the_trait_follows_the_trees():
    recruiter = np.append(recruiters(280, 1), [-1, 280, 280, 281, 281, -1, 285, 285, 286])
    data = survey(recruiter)
    assert not codes(share(data)) & {"dominant-tree", "one-tree", "strong-dependence"}
    result = share(data.assign(y=(data.index < 280).astype(int)))
    assert "dominant-tree" in codes(result)
    assert result.rows[0].low < 0.5


def test_other_intervals_on_dependent_blocks_get_a_warning():
    data = survey(recruiters(400, 4), copying=0.95, seed=1)
    assert "subtrees-unadjusted" in codes(share(data, interval="percentile"))
    assert "subtrees-unadjusted" not in codes(share(data))


def test_a_difference_between_sites_is_not_taken_for_dependence():
    first = recruiters(300, 5)
    data = survey(np.append(first, np.where(first < 0, -1, first + 300)))
    data["site"] = np.repeat(["North", "South"], 300)
    same, apart = (
        treestrap.estimate(own, "mean", of="z", site="site", **LINKS).rows[0]
        for own in (data, data.assign(z=data.z + 50 * (data.site == "South")))
    )
    assert apart.blocks == same.blocks


def test_a_site_with_one_tree_is_named():
    second = recruiters(30, 1)
    data = survey(np.append(recruiters(600, 8), np.where(second < 0, -1, second + 600)))
    result = share(data.assign(site=np.repeat(["North", "South"], [600, 30])), site="site")
    (message,) = (message for message in result.messages if message.code == "one-tree-stratum")
    assert "South" in message.text and "North" not in message.text
    assert "lone-unit" not in codes(result)


def test_an_indicator_does_not_depend_on_the_others():
    data = survey(recruiters(600, 12), copying=0.9)
    alone, together = (
        treestrap.estimate(data, "indicators", indicators=names, **LINKS).rows
        for names in (["g"], ["y", "g"])
    )
    assert together[0].blocks != together[-1].blocks
    assert alone[-1] == together[-1]


def test_strong_dependence_is_reported_unless_a_few_linked_cases_are_all_the_evidence():
    recruiter = recruiters(400, 8)
    data = survey(recruiter, copying=0.97, seed=1)
    assert "strong-dependence" in codes(share(data))
    chains = survey(np.where(np.arange(100) % 20, np.arange(100) - 1, -1))
    for cases in (5, 6):
        said = codes(share(chains.assign(y=(chains.index < cases) * 1)))
        assert ("strong-dependence" in said) == (cases == 6)
