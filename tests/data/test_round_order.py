"""The order in time of rounds that have no dates."""

import numpy as np
import pandas as pd
import pytest

import treestrap


def trend(rounds, **options):
    frame = pd.DataFrame({"wave_of": np.repeat(rounds, 20), "x": [0, 1] * 30})
    result = treestrap.estimate(
        frame, "trend", of="x", level="1", round="wave_of", replicates=20, **options
    )
    return result.table.group.tolist()[:3]


@pytest.mark.parametrize(
    "rounds",
    [
        ["Baseline", "Midline", "Endline"],
        ["Jan 2024", "Apr 2024", "Aug 2024"],
        ["nov_2023", "février_2024", "avril_2024"],
        ["baseline", "6 months", "12 months"],
        ["6 weeks", "3 months", "1 year"],
        ["Q3 2023", "Q1 2024", "Q2 2024"],
        ["wave 2", "wave 9", "wave 10"],
        ["second", "third", "fourth"],
    ],
)
def test_rounds_are_put_in_order_by_their_names(rounds):
    assert trend(rounds[::-1]) == rounds


@pytest.mark.parametrize(
    "rounds",
    [
        ["Spring 2023", "Autumn 2023", "Spring 2024"],
        ["Q3 23", "Q1 24", "Q2 24"],
        ["Nov", "Jan", "Mar"],
    ],
)
def test_names_that_leave_the_order_open(rounds):
    with pytest.raises(treestrap.InputError, match="in what order"):
        trend(rounds)
    assert trend(rounds, order={"wave_of": rounds}) == rounds


def test_a_trend_asks_about_rounds_that_only_the_alphabet_orders():
    seasons = ["spring", "summer", "autumn"]
    with pytest.raises(treestrap.InputError, match="--order wave_of=autumn,spring,summer"):
        trend(seasons)
    assert trend(seasons, order={"wave_of": seasons}) == seasons
    assert trend(seasons, accept=True) == sorted(seasons)


def test_days_before_the_baseline_come_first():
    assert trend(["Day 7", "Day -14", "Day 0"]) == ["Day -14", "Day 0", "Day 7"]


def test_labelled_rounds_keep_the_order_of_their_codes(tmp_path):
    names = ["Baseline", "Follow-up", "Endline"]
    frame = pd.DataFrame({"r": pd.Categorical(np.repeat(names, 20), names), "x": [0, 1] * 30})
    frame.to_stata(tmp_path / "a.dta", write_index=False)
    found = treestrap.estimate(tmp_path / "a.dta", "trend", of="x", level="1", round="r")
    assert found.table.group.tolist()[:3] == names
