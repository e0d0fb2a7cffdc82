"""Tables with a row for each group, and its counts of an outcome."""

import numpy as np
import pandas as pd
import pytest

import treestrap
from data_parts import refusal
from one_column import estimate

TRIALS = pd.DataFrame({"variant": ["A", "B"], "converted": [120, 150], "total": [2400, 2500]})


def test_successes_and_trials_are_not_two_people():
    assert "--counts total --successes converted" in refusal(TRIALS, "mean", of="converted").text
    table = treestrap.estimate(
        TRIALS, "proportion", of="converted", level="yes", between=["variant", "B", "A"],
        accept=True,
    ).table  # fmt: skip
    assert (table.estimate.tolist(), table.n[2]) == (pytest.approx([0.06, 0.05, 0.01]), 4900)
    error = np.sqrt(0.06 * 0.94 / 2500 + 0.05 * 0.95 / 2400)
    assert table.se[2] == pytest.approx(error, rel=0.03)


def test_successes_over_trials_is_still_their_share():
    declared = {"counts": "total", "successes": "converted"}
    ratio = estimate(dict(TRIALS), "ratio", of="converted", over="total", **declared)
    assert ratio == pytest.approx(270 / 4900)
    too_many = TRIALS.assign(converted=[120, 2501])
    assert refusal(too_many, "mean", of="converted", **declared).rows == (3,)


@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), ("converted", "not_converted")])
def test_a_column_of_counts_for_each_answer(yes, no):
    table = pd.DataFrame({"arm": ["new", "old"], yes: [120, 100], no: [880, 1900]})
    assert f"--successes {yes} --failures {no}" in refusal(table, "mean", of=yes).text
    found = treestrap.estimate(
        table, "proportion", of=yes, level="yes", between=["arm", "new", "old"], accept=True
    ).table
    assert found.estimate.tolist() == pytest.approx([0.12, 0.05, 0.07])
    assert found.n.tolist() == [1000, 2000, 3000]


def test_a_column_called_no_may_number_the_rows():
    assert estimate({"No": [1, 2, 3], "cases": [40, 50, 90]}, of="cases") == 60


def test_successes_are_paired_with_their_own_failures():
    table = pd.DataFrame({"arm": ["a", "b"], "cases": [50, 60], "died": [5, 9]})
    table["survived"] = table.cases - table.died
    assert "--successes died --failures survived" in refusal(table, "mean", of="died").text
