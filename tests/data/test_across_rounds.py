"""Analyses that take several rounds together."""

import numpy as np
import pandas as pd
import pytest

import treestrap
from one_column import estimate


@pytest.mark.parametrize(("yes", "no"), [("yes", None), ("positive", "negative")])
@pytest.mark.parametrize("statistic", ["change", "trend"])
def test_rounds_that_write_an_answer_differently(yes, no, statistic):
    cells = [yes] * 6 + [no] * 14 + ["yes"] * 9 + ["no"] * 21 + [None] * 10
    frame = pd.DataFrame({"year": ["2021"] * 20 + ["2024"] * 40, "x": cells})
    options = {"of": "x", "level": "yes", "round": "year", "replicates": 20}
    if statistic == "change":
        options["between"] = ["year", "2024", "2021"]
    with pytest.raises(treestrap.InputError, match="Settle it"):
        treestrap.estimate(frame, statistic, **options)
    found = treestrap.estimate(frame, statistic, **options, accept=True)
    assert found.table.estimate[:2].tolist() == pytest.approx([0.3, 0.3])


def test_people_who_are_followed_through_the_rounds():
    rng = np.random.default_rng(1)
    values = rng.normal(0, 5, 300) + rng.normal(size=(2, 300))
    frame = pd.DataFrame({"pid": [*range(300)] * 2, "year": np.repeat([2021, 2024], 300)})
    design = {"of": "y", "cluster": "pid", "round": "year", "replicates": 4000}
    frame["y"] = values.ravel()
    pooled = treestrap.estimate(frame, "mean", in_round="all", **design).rows[0]
    assert pooled.se == pytest.approx(values.mean(axis=0).std(ddof=1) / 300**0.5, rel=0.05)
    change = treestrap.estimate(frame, "mean", between=["year", "2024", "2021"], **design).rows[2]
    assert change.se == pytest.approx((values[1] - values[0]).std(ddof=1) / 300**0.5, rel=0.05)


def test_a_weighted_total_is_of_one_round():
    cells = {"x": [1, 2, 3, 4] * 10, "year": [2021] * 20 + [2024] * 20, "w": [10, 20] * 20}
    design = {"round": "year", "weight_column": "w"}
    assert estimate(cells, "total", in_round="2024", **design) == 800
    with pytest.raises(treestrap.InputError, match="more than once"):
        estimate(cells, "total", in_round="all", **design)
