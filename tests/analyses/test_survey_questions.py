import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency

import treestrap
from surveys import DESIGN, codes, rds2, share, simulate, two_sites
from treestrap import InputError

SITES = {"site": "site", "population": {"North": 1000, "South": 3000}}


def table(frame, **options):
    return treestrap.estimate(frame, "indicators", **DESIGN | {"replicates": 200} | options)


def test_an_indicator_table_holds_each_analysis_as_it_is_alone():
    frame = two_sites()
    result = table(frame, indicators=["region", "hiv", "age"], breakdowns=["site", "sex"], **SITES)
    assert len(result.rows) == (3 + 1 + 1) * 5
    rows = [row for row in result.rows if row.term == "hiv = yes"]
    assert [row.group for row in rows] == ["All", "site: North", "site: South", "sex: f", "sex: m"]
    alone = [row for by in (None, "site", "sex") for row in share(frame, by=by, **SITES).rows]
    for ours, theirs in zip(rows, alone, strict=True):
        assert ours.as_dict() == pytest.approx(theirs.as_dict() | {"group": ours.group})
    assert (rows[0].count, rows[0].n) == ((frame["hiv"] == "yes").sum(), 240)
    assert result.rows[-1].scale == "number"


def test_one_faulty_indicator_or_subgroup_does_not_stop_the_table():
    frame = simulate().assign(blank="")
    frame.loc[frame["region"] == "west", "hiv"] = ""
    result = table(frame, indicators=["blank", "hiv"], breakdowns=["region"])
    assert [row.estimate is None for row in result.rows] == [False, False, False, True]
    warnings = " ".join(m.text for m in result.messages if m.severity == "warning")
    assert "“blank”" in warnings
    assert "region = west" in warnings
    with pytest.raises(InputError, match="no column “hvi”"):
        table(frame, indicators=["hiv", "hvi"])


def test_the_two_way_test_is_pearsons_for_independent_rows():
    frame = simulate(size=1500, alike=0)
    result = treestrap.estimate(
        frame, "two-way", of="hiv", by="region", replicates=4000, no_links=True
    )
    expected = chi2_contingency(pd.crosstab(frame["hiv"], frame["region"])).pvalue
    assert result.rows[0].p_value == pytest.approx(expected, abs=0.03)


def test_the_two_way_test_is_not_fooled_by_trees():
    """Both columns are the same throughout each tree, so 240 rows are worth eight."""
    frame = simulate(seed=4, alike=1, share=0.5)
    frame["sex"] = simulate(seed=4, alike=1, share=0.75)["hiv"]
    assert chi2_contingency(pd.crosstab(frame["hiv"], frame["sex"])).pvalue < 1e-4
    assert share(frame, statistic="two-way", level=None, by="sex").rows[0].p_value > 0.01


def test_the_two_way_test_finds_a_real_association():
    frame = simulate(size=600)
    frame["sex"] = np.where((frame["hiv"] == "yes") ^ (frame["age"] > 62), "f", "m")
    assert share(frame, statistic="two-way", level=None, by="sex").rows[0].p_value < 0.001


def test_rounds_with_the_same_ids_are_weighted_and_resampled_apart():
    early, late = simulate(1, share=0.2), simulate(2, share=0.5)
    both = pd.concat([early.assign(year=2021), late.assign(year=2024)], ignore_index=True)
    options = {"round": "year", "population": 600, "resample": "trees", "replicates": 4000}
    result = share(both, statistic="change", between=["year", "2024", "2021"], **options)
    alone = [share(f, **options | {"round": None}).rows[0] for f in (late, early)]
    assert result.rows[2].estimate == pytest.approx(alone[0].estimate - alone[1].estimate)
    assert result.rows[2].se == pytest.approx(np.hypot(alone[0].se, alone[1].se), rel=0.06)
    assert "rounds-pooled" in codes(share(both, in_round="all", **options))
    assert "rounds-pooled" not in codes(result)


def test_a_column_that_changes_along_a_chain_is_not_a_round():
    with pytest.raises(InputError, match="cannot hold survey rounds"):
        share(simulate(), statistic="change", between=["sex", "f", "m"])


def test_a_site_with_one_tree_is_named_and_still_counts():
    frame = pd.concat([two_sites()[:150], simulate(2, 90, 1, first_id=1000).assign(site="South")])
    for scheme in ("auto", "trees", "baraff"):
        result = share(frame, resample=scheme, **SITES)
        assert any("South" in m.text and m.severity == "warning" for m in result.messages)
        assert result.rows[0].n == 240


def test_the_multiplier_turns_the_shares_interval_over():
    frame = simulate()
    size, own = share(frame, statistic="multiplier", service_count=500).rows
    (alone,) = share(frame).rows
    assert size.estimate == pytest.approx(500 / rds2(frame))
    assert (size.low, size.high) == pytest.approx((500 / alone.high, 500 / alone.low))
    assert size.se == pytest.approx(500 * alone.se / alone.estimate**2)
    assert (own.low, own.high) == pytest.approx((alone.low, alone.high))
    with pytest.raises(InputError, match=r"service count \(5\) is smaller"):
        share(frame, statistic="multiplier", service_count=5)


def test_compare_methods_gives_one_estimate_under_each():
    result = share(simulate(), statistic="methods", population=900)
    assert {"trees", "baraff", "neighbourhood", "salganik", "gile", "hcg"} < {
        *result.table["resample"]
    }
    assert np.ptp(result.table["estimate"]) < 1e-12
    assert codes(result).count("assumes") == len(result.rows)
    without = share(simulate(), statistic="methods")
    assert len(without.rows) == len(result.rows) - 2
    assert any("Gile" in m.text and "population size" in m.text for m in without.messages)


def test_sensitivity_traces_the_estimate_over_population_sizes():
    frame = simulate()
    rows = share(frame, statistic="sensitivity", population=600).rows
    assert [row.at for row in rows] == [300, 450, 600, 900, 1200, 1800, 2400]
    for row in rows[::3]:
        assert row.estimate == pytest.approx(share(frame, population=int(row.at)).rows[0].estimate)
    assert share(frame, statistic="sensitivity").rows[0].at == 300


@pytest.mark.parametrize(
    ("statistic", "option"),
    [
        ("methods", {"resample": "trees"}),
        ("sensitivity", {"weights": "rds2"}),
        ("sensitivity", {"weight_column": "age"}),
    ],
)
def test_a_method_that_the_question_varies_cannot_be_chosen(statistic, option):
    with pytest.raises(InputError, match="varies the option"):
        share(simulate(), statistic=statistic, **option)
