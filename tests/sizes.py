"""Populations of a known size, as surveys and lists find them."""

import json

import numpy as np
import pandas as pd

import treestrap

SURVEY = {"id": "id", "recruiter": "recruiter", "degree": "degree", "date": "date"}
# Invented, in the order of the histories: 1, 2, 1+2, 3, 1+3, 2+3, 1+2+3.
THREE_LISTS = (210, 160, 55, 130, 40, 35, 18)


def surveyed(size=600, sample=400, seed=0, first_id=1, a_day=8):
    """Successive sampling. The clinic has about a third of the people, and counts them."""
    rng = np.random.default_rng(seed)
    degree = 1 + rng.negative_binomial(4, 0.4, size)
    clinic = rng.random(size) < np.where(degree > 7, 0.5, 0.2)
    found = np.argsort(rng.exponential(size=size) / degree)[:sample]
    turns = np.arange(sample)
    frame = pd.DataFrame(
        {
            "id": turns + first_id,
            "recruiter": ["" if at < 8 else str((at - 8) // 2 + first_id) for at in turns],
            "degree": degree[found],
            "date": (pd.Timestamp("2026-03-01") + pd.to_timedelta(turns // a_day, "D")).date,
            "clinic": np.where(clinic[found], "yes", "no"),
            "keyring": np.where(rng.random(sample) < 0.25, "yes", "no"),
        }
    )
    return frame, int(clinic.sum())


def two_sites():
    north, south = surveyed(600, 300, 1)[0], surveyed(900, 200, 2, first_id=1000)[0]
    return pd.concat([north.assign(site="North"), south.assign(site="South")], ignore_index=True)


def size_of(frame, statistic, **options):
    return treestrap.estimate(frame, statistic, **SURVEY | options)


def lists_table(counts):
    """A row for each history, with its count."""
    lists = len(counts).bit_length()
    on = {f"list{at + 1}": [h >> at & 1 for h in range(1, 2**lists)] for at in range(lists)}
    return pd.DataFrame(on | {"people": counts})


def recaptured(counts, **options):
    table = lists_table(counts)
    return treestrap.estimate(
        table, "recapture", on=list(table.columns[:-1]), counts="people", **options
    )


def agreed(estimates, lows, highs, trusts, **options):
    table = pd.DataFrame({"estimate": estimates, "low": lows, "high": highs, "confidence": trusts})
    return treestrap.estimate(table, "consensus", **options)


def from_r(shared):
    return json.loads((shared / "reference" / "expected" / "population.json").read_text())
