"""Estimates of one column of typed cells, and what is asked about it."""

import pandas as pd

import treestrap
from data_parts import survey_of


def estimate(cells, statistic="mean", of="x", **options):
    frame = pd.DataFrame(cells if isinstance(cells, dict) else {"x": cells})
    return treestrap.estimate(frame, statistic, of=of, replicates=20, **options).table.estimate[0]


def share(cells, level, **options):
    return estimate(cells, "proportion", level=level, **options)


def asked(cells, of="x"):
    frame = pd.DataFrame(cells if isinstance(cells, dict) else {"x": cells})
    return [(d.code, d.answers[0]) for d in survey_of(frame).table[of].doubts if d.use == "any"]
