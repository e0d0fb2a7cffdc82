"""Every kind of analysis with its default methods, from small inputs to the largest."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import treestrap
from benchmarks.speed_tools import everyday, fastest, linked, peak_megabytes, print_table, seconds

REPLICATES = 1000
FOUR = ["x0", "x1", "x2", "x3"]
UNLINKED: dict[str, dict[str, Any]] = {
    "Mean": {"statistic": "mean", "of": "y"},
    "Proportion": {"statistic": "proportion", "of": "yes"},
    "Median": {"statistic": "median", "of": "y"},
    "Difference of medians": {"statistic": "median", "of": "y", "between": ("arm", 1, 0)},
    "Mean in 200 categories": {"statistic": "mean", "of": "y", "by": "category"},
    "Proportions of 200 categories": {"statistic": "proportion", "of": "category"},
    "Standard deviation": {"statistic": "sd", "of": "y"},
    "Correlation": {"statistic": "correlation", "of": "y", "on": "x0"},
    "Rank correlation": {"statistic": "spearman", "of": "y", "on": "x0"},
    "Smooth curve": {"statistic": "curve", "of": "y", "on": "x0"},
    "Median by clusters": {"statistic": "median", "of": "y", "cluster": "cluster"},
    "Mean by stationary blocks": {"statistic": "mean", "of": "y", "resample": "stationary"},
    "Linear, 4 predictors": {"statistic": "linear", "of": "y", "on": FOUR},
    "Linear, 30 predictors": {"statistic": "linear", "of": "y", "on": [f"x{i}" for i in range(30)]},
    "Logistic, 4 predictors": {"statistic": "logistic", "of": "yes", "on": FOUR},
}
LINKED: dict[str, dict[str, Any]] = {
    "Proportion": {"statistic": "proportion", "of": "status", "level": 1},
    "Median": {"statistic": "median", "of": "y"},
    "Recruiter effect": {"statistic": "logistic", "of": "status", "on": "recruiter:status"},
    "Proportion by Baraff's method": {
        "statistic": "proportion",
        "of": "status",
        "resample": "baraff",
    },
}
SHAPES = {"survey": "12 trees", "tiny": "trees of three", "chain": "one chain"}


def cell(data: Any, options: dict[str, Any]) -> str:
    job = partial(treestrap.estimate, data, replicates=REPLICATES, **options)
    try:
        time, _ = fastest(job, budget=0.5)
    except treestrap.InputError as refusal:
        return f"refused ({refusal.message.code})"
    # Memory is the same for any number of replicates that fills a few batches.
    return f"{seconds(time)}, {peak_megabytes(partial(job, replicates=100)):,.0f} MB"


def unlinked_rows(sizes: list[int], only: str) -> Iterator[list[str]]:
    data = cache(partial(everyday, predictors=30))
    for name, options in UNLINKED.items():
        if only in name:
            options = options | {"no_design": "cluster" not in options}
            yield [name, *(cell(data(size), options) for size in sizes)]


def linked_rows(sizes: list[int], only: str) -> Iterator[list[str]]:
    data, links = cache(linked), {"id": "id", "recruiter": "recruiter", "degree": "degree"}
    for shape, words in SHAPES.items():
        for name, options in LINKED.items():
            if only in (label := f"{name}, {words}"):
                yield [label, *(cell(data(size, shape), options | links) for size in sizes)]


def main(only: str = "") -> None:
    for rows, sizes in (
        (unlinked_rows, [100, 5000, 100_000, 1_000_000]),
        (linked_rows, [100, 5000, 20_000, 200_000]),
    ):
        print_table(
            [f"{REPLICATES:,} replicates", *(f"{size:,} rows" for size in sizes)], rows(sizes, only)
        )
