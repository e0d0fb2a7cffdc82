"""The area under the ROC curve, against SciPy's Mann–Whitney statistic and DeLong's variance."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import treestrap
from treestrap.analyses.results import sentence


def patients(size=300, seed=0):
    rng = np.random.default_rng(seed)
    ill = rng.random(size) < 0.3
    score = (rng.normal(size=size) + 1.3 * ill).round(1)
    return pd.DataFrame({"hiv": np.where(ill, "pos", "neg"), "score": score})


def area(frame, **options):
    return treestrap.estimate(frame, "auc", of="hiv", level="pos", on="score", **options)


def test_the_area_and_its_error():
    frame = patients()
    cases, others = (frame["score"][frame["hiv"] == each].to_numpy() for each in ("pos", "neg"))
    wins = (cases[:, None] > others) + (cases[:, None] == others) / 2
    delong = np.sqrt(wins.mean(1).var(ddof=1) / len(cases) + wins.mean(0).var(ddof=1) / len(others))
    (row,) = area(frame).rows
    assert row.estimate == pytest.approx(stats.mannwhitneyu(cases, others).statistic / wins.size)
    assert row.se == pytest.approx(delong, rel=0.05)
    assert row.high - row.estimate < row.estimate - row.low


def test_a_weight_of_two_counts_as_two_people():
    frame = patients(80).assign(twice=[1, 2] * 40)
    doubled = frame.loc[frame.index.repeat(frame["twice"])].drop(columns="twice")
    weighted = area(frame, weight_column="twice", replicates=50)
    assert weighted.rows[0].estimate == pytest.approx(area(doubled, replicates=50).rows[0].estimate)


def test_a_perfect_score_is_not_called_certain():
    frame = pd.DataFrame({"hiv": ["neg"] * 20 + ["pos"] * 10, "score": np.arange(30) / 2})
    (row,) = area(frame).rows
    assert row.estimate == 1
    assert row.low is None or row.low < 0.99


def test_its_sentence():
    said = sentence(area(patients()))
    assert said.startswith("The area under the ROC curve of score is 0.8")
    assert "the chance that someone with “pos” for hiv scores higher than someone without." in said
