"""Capture–recapture against Rcapture and LCMCR, closed formulas and statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.optimize import minimize_scalar
from scipy.special import gammaln

import treestrap
from sizes import THREE_LISTS, from_r, lists_table, recaptured, size_of, surveyed
from surveys import codes
from treestrap.core.messages import InputError
from treestrap.core.work import finish
from treestrap.methods.population import latent
from treestrap.methods.population.lists import histories
from treestrap.methods.population.models import dependent_models


def by_model(result):
    return {row.model: row for row in result.rows}


def typed(counts, **options):
    return treestrap.estimate(pd.DataFrame({"a": [1]}), "recapture", typed=counts, **options)


@pytest.fixture(scope="module")
def three():
    return recaptured(THREE_LISTS)


@pytest.mark.parametrize("name", ["hepatitis_a", "hiv_rome", "lesbian_allegheny"])
def test_it_matches_rcapture_and_lcmcr(shared, name):
    theirs = from_r(shared)["capture_recapture"][name]
    counts = {int(history[::-1], 2): count for history, count in theirs["counts"].items()}
    rows = by_model(recaptured([counts[history] for history in sorted(counts)]))
    for code, model in theirs["models"].items():
        row = rows[code]
        ours = (row.estimate, row.se, row.low, row.aic, row.bic, row.df)
        expected = [model[key] for key in ("N", "se", "lower", "AIC", "BIC", "df")]
        assert ours == pytest.approx(expected, rel=0.001)
        if isinstance(model["upper"], str):
            assert row.high > float(model["upper"][1:])
        else:
            assert row.high == pytest.approx(model["upper"], rel=0.001)
    for pair, model in theirs["chapman"].items():
        row = rows[f"Chapman {pair}"]
        assert (row.estimate, row.low, row.high) == pytest.approx(
            [model[key] for key in ("est", "lower", "upper")]
        )
    best = min((row for row in rows.values() if "+" in row.model), key=lambda row: row.aic)
    assert best.estimate == pytest.approx(theirs["hierarchical"]["best_by_AIC"][0]["N"], 0.001)
    runs = pd.DataFrame(theirs["latent_class"]).mean()
    assert rows["latent"].estimate == pytest.approx(runs["median"], rel=0.02)
    limits = (rows["latent"].low, rows["latent"].high)
    assert limits == pytest.approx((runs["q025"], runs["q975"]), rel=0.05)


def test_two_lists_give_chapmans_estimate_first():
    result = typed((99, 149, 29), are_totals=True)
    first = result.rows[0]
    assert (first.term, first.estimate) == ("Chapman", 100 * 150 / 30 - 1)
    assert first.se == pytest.approx(np.sqrt(100 * 150 * 70 * 120 / (30**2 * 31)))
    assert 219 < first.low < 499 < first.high
    assert by_model(result)["Mt"].estimate == pytest.approx(99 * 149 / 29)
    assert {"two-lists", "recapture-assumes"} <= set(codes(result))


def test_models_with_a_closed_form_have_it(three):
    a, b, ab, c, ac, bc, abc = THREE_LISTS
    rows, seen = by_model(three), sum(THREE_LISTS)
    assert list(rows)[:2] == ["Mth Darroch", "latent"]
    assert len(rows) == 1 + 10 + 7 + 3
    assert rows["Mt + 12 + 13 + 23"].estimate - seen == pytest.approx(
        abc * a * b * c / ab / ac / bc
    )
    assert rows["Mt + 12 + 23"].estimate - seen == pytest.approx(a * c / ac)
    assert rows["Mt + 12"].estimate - seen == pytest.approx(c * (a + b + ab) / (ac + bc + abc))
    assert rows["Mh Chao"].estimate - seen == pytest.approx((a + b + c) ** 2 / (ab + ac + bc) / 3)


def test_profile_limits_are_where_the_likelihood_has_fallen(three):
    on, seen = histories(3), sum(THREE_LISTS)
    columns = np.column_stack([np.ones(8), on, on.sum(axis=1) ** 2 / 2])

    def height(size):
        counts = np.array([size - seen, *THREE_LISTS])
        means = sm.GLM(counts, columns, sm.families.Poisson()).fit().mu
        return gammaln(size + 1) - gammaln(size - seen + 1) + counts @ np.log(means / size)

    row = by_model(three)["Mth Darroch"]
    top = -minimize_scalar(lambda size: -height(size), bounds=(row.low, row.high)).fun
    assert (top - height(row.low), top - height(row.high)) == pytest.approx([1.920729] * 2, 1e-3)
    fit = sm.GLM(np.array(THREE_LISTS), columns[1:], sm.families.Poisson()).fit()
    assert (row.aic, row.deviance) == pytest.approx((fit.aic, fit.deviance))


def test_latent_classes_match_sampling_from_their_prior():
    """With few people, draws from the prior can simply be weighed by the likelihood."""
    rng, counts, draws = np.random.default_rng(1), np.array([0, 5, 4, 1, 3, 1, 1, 2]), 150_000
    taken = rng.beta(1, rng.gamma(0.25, 4, (draws, 1)).clip(1e-9), (draws, 10))
    taken[:, -1] = 1
    shares = taken * np.cumprod(np.column_stack([np.ones(draws), 1 - taken[:, :-1]]), axis=1)
    chance, on = rng.random((draws, 10, 3)), histories(3)
    within = np.exp(np.log(chance) @ on.T + np.log1p(-chance) @ (1 - on.T))
    cells = np.einsum("dk,dkh->dh", shares, within)
    weights = np.exp(np.log(cells[:, 1:] / (1 - cells[:, :1])) @ counts[1:])
    sizes = 17 + rng.negative_binomial(17, 1 - cells[:, 0])
    ours = finish(latent.sampling(counts, 1)).draws
    for size in (20, 25, 35):
        assert (ours <= size).mean() == pytest.approx(
            np.average(sizes <= size, weights=weights), abs=0.03
        )


def test_rows_of_people_counts_and_totals_all_give_the_same(three):
    table = lists_table(THREE_LISTS)
    people = table.loc[table.index.repeat(table.pop("people"))].replace({1: "yes", 0: "no"})
    people["list3"] = people["list3"].replace("no", "")  # only those on it are marked
    totals = typed((323, 268, 73, 223, 58, 53, 18), are_totals=True, chosen="Mt")
    assert totals.rows[0].model == "Mt"
    expected = {row.model: (row.estimate, row.low) for row in three.rows}
    for result in (treestrap.estimate(people, "recapture", on=list(table)), totals):
        assert {row.model: (row.estimate, row.low) for row in result.rows} == expected


def test_models_that_empty_overlaps_leave_unbounded_are_left_out():
    result = typed((60, 50, 0, 40, 3, 2, 0))
    assert result.rows[0].model == "latent"
    assert "Mt" in by_model(result)
    assert not {"Mt + 13 + 23", "Mt + 12 + 13 + 23"} & set(by_model(result))
    assert {"models-left-out", "few-recaptures"} <= set(codes(result))
    assert all(row.low <= row.estimate < 1e6 for row in result.rows)


def test_the_first_interval_holds_the_size_where_people_differ():
    """The expected counts of 5,000 people, of whom 30% have five times the others' odds."""
    on, odds = histories(3)[1:], np.outer([3, 0.6], [0.15, 0.12, 0.1])
    chances = (odds[:, None] ** on / (1 + odds[:, None])).prod(axis=2)
    result = typed(np.rint([1500, 3500] @ chances).astype(int).tolist())
    assert result.rows[0].low < 5000 < result.rows[0].high


def test_five_lists_of_independent_people_find_their_size():
    assert [len(list(dependent_models(lists))) for lists in (3, 4, 5)] == [7, 112, 1023]
    on = np.random.default_rng(2).random((2000, 5)) < [0.2, 0.3, 0.25, 0.15, 0.3]
    result = typed(np.bincount(on @ 2 ** np.arange(5), minlength=32)[1:].tolist())
    for model in ("latent", "Mt"):
        assert by_model(result)[model].low < 2000 < by_model(result)[model].high
    assert "models-many" in codes(result)


def test_a_surveys_own_columns_are_not_taken_for_whole_lists():
    frame, lists = surveyed()[0], {"on": ["clinic", "keyring"]}
    with pytest.raises(InputError, match="no rows for the people who are only on other lists"):
        size_of(frame, "recapture", **lists)
    assert "on-no-list" in codes(treestrap.estimate(frame[lists["on"]], "recapture", **lists))


def test_one_list_within_the_other_has_no_interval():
    result = typed((40, 100, 40), are_totals=True)
    assert (result.rows[0].estimate, result.rows[0].low) == (100, None)
    assert "list-within-list" in codes(result)


@pytest.mark.parametrize(
    ("counts", "said"),
    [
        ((100, 40, 50), "more recaptures than captures. “On list 2” counts 40 people"),
        ((100, 80, 30, 60, 20, 10, 15), "“On lists 2 and 3” counts 10 people"),
        ((100, 40, 0), "Nobody is on more than one list"),
        ((100, 0, 0), "Nobody is on list 2"),
        ((100, None, 5), "Type every count"),
        ((100, 40), "from two to five lists"),
        ((100, -4, 5), "at least 0"),
    ],
)
def test_impossible_counts_are_refused(counts, said):
    with pytest.raises(InputError, match=said):
        typed(counts, are_totals=True)


@pytest.mark.parametrize(
    ("second", "on", "said"),
    [
        ([1, 2, 1, 2], "ab", "with 1 and 0, or yes and no"),
        ([1, 0, None, 1], "ab", r"does not say whether some people \(1\)"),
        ([1, 0, 0, 1], "aa", "a column of its own"),
        ([1, 0, 0, 1], "a", "from two to five lists"),
    ],
)
def test_columns_that_are_no_lists_are_refused(second, on, said):
    with pytest.raises(InputError, match=said):
        treestrap.estimate(pd.DataFrame({"a": [1, 1, 0, 0], "b": second}), "recapture", on=list(on))
