"""A new method needs its code and one catalog entry, and nothing else."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import treestrap
from treestrap.analyses.catalogue import ANALYSES
from treestrap.analyses.results import result_sheet, sentence
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import By, Measurement
from treestrap.core.text import tr
from treestrap.methods.catalogue import INTERVALS, SCHEMES, Entry
from treestrap.methods.intervals.base import Limits
from treestrap.methods.resampling.independent import Independent
from treestrap.methods.statistics.base import Statistic, Term
from treestrap.methods.statistics.moments import OfSums, weighted_sums
from treestrap.methods.subject import summing

FRAME = pd.DataFrame({"y": np.random.default_rng(0).lognormal(size=60), "g": ["a", "b"] * 30})


class GeometricMean(Statistic):
    def __init__(self, sample):
        self.sample, self.terms = sample, [Term(summing(sample.outcome.name), sample)]

    def bind(self, units):
        logs = np.log(self.sample.numbers(self.sample.outcome.name))
        sums = weighted_sums(self.sample, units, logs)
        return OfSums(sums, lambda totals: np.exp(totals[:, 1:] / totals[:, :1]))


class Geometric(Bootstrapped):
    statistic, label, question, explanation = "geometric", "Geometric mean", "", ""
    traits = ("smooth", "describes")

    of: Measurement = None
    by: By = None

    def make(self, sample):
        return GeometricMean(sample)

    def noun(self, row):
        return tr("the geometric mean of {column}", column=row.term)


class Pairs(Independent):
    unit_name = "pairs"

    def __init__(self, sample, statistic):
        self.arrange(sample, sample.people, sample.people // 2)


def extremes(draws, confidence):
    return Limits(draws.ordered[:, 0], draws.ordered[:, -1])


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    def register(entries, kind, name, code, **more):
        monkeypatch.setattr(treestrap, "added_" + name, code, raising=False)
        words = {"label": name.capitalize(), "explanation": "", "code": "added_" + name}
        monkeypatch.setitem(entries, name, kind(name=name, **words, **more))

    monkeypatch.setitem(ANALYSES, "geometric", Geometric)
    register(SCHEMES, Entry, "pairs", Pairs)
    register(INTERVALS, Entry, "extremes", extremes)


@pytest.mark.parametrize("interval", ["auto", "bca", "studentized"])
def test_a_new_statistic_works_in_groups_and_has_words(interval):
    result = treestrap.estimate(FRAME, "geometric", of="y", by="g", interval=interval)
    for row, (_, y) in zip(result.rows, FRAME.groupby("g").y, strict=True):
        assert row.estimate == pytest.approx(stats.gmean(y))
        t = stats.ttest_1samp(np.log(y), 0).confidence_interval()
        assert [row.low, row.high] == pytest.approx(list(np.exp(t)), rel=0.1)
    assert "geometric" in sentence(result)
    assert len(result_sheet(result).rows) == 2


def test_a_new_scheme_and_interval_work_with_an_old_statistic():
    result = treestrap.estimate(FRAME, "median", of="y", resample="pairs", interval="extremes")
    (row,) = result.rows
    assert (row.blocks, row.low, row.high) == (30, result.replicates.min(), result.replicates.max())
