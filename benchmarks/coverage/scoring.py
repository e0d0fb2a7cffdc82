"""Run analyses through the engine, and judge their intervals against the truth."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.coverage.populations import Rng
from treestrap import InputError
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.work import finish
from treestrap.data.design import Design
from treestrap.data.steps import DeclareReal
from treestrap.data.survey import Survey
from treestrap.scripting.opening import open_study

Options = dict[str, Any]
REPLICATES = 500
_MISS_PENALTY = 2 / 0.05


@dataclass(frozen=True)
class Case:
    """A question about data without links, and its true answer."""

    name: str
    draw: Callable[[Rng], dict[str, object]]
    options: Options
    truth: float

    def apart(self) -> tuple[Options, Options]:
        """The options that belong to the study, and those of the analysis."""
        design = {name: v for name, v in self.options.items() if name in Design.model_fields}
        return design, {name: v for name, v in self.options.items() if name not in design}


def of(statistic: str, column: str = "y", **more: object) -> Options:
    return {"statistic": statistic, "of": column, **more}


def prepare(data: pd.DataFrame, **design: Any) -> Survey:
    """Simulated data hold no codes, so a number that looks like one by chance is real."""
    study, table = open_study(data, design)
    survey = study.prepare(table)
    doubts = (doubt for doubt in survey.open_doubts if doubt.code == "missing-codes")
    real = [DeclareReal(columns=doubt.column, values=doubt.values) for doubt in doubts]
    return study.with_steps(*real).prepare(table) if real else survey


def last_row(survey: Survey, options: Options, seed: int) -> tuple[float, float, float]:
    """The estimate and 95% limits of the result's last row, or NaN where it has none."""
    analysis = analysis_of(**{"replicates": REPLICATES, "seed": seed} | options)
    try:
        row = finish(analysis.analysing(survey)).rows[-1]
    except InputError:
        return np.nan, np.nan, np.nan
    estimate = np.nan if row.estimate is None else row.estimate
    if row.low is None or row.high is None:
        return estimate, np.nan, np.nan
    return estimate, row.low, row.high


def limits(survey: Survey, options: Options, seed: int) -> tuple[float, float]:
    return last_row(survey, options, seed)[1:]


def judge(intervals: Iterable[tuple[float, float]], truth: float) -> dict[str, float]:
    """Coverage, width and interval score (Gneiting and Raftery 2007) of the intervals given."""
    low, high = np.array(list(intervals)).T
    given = ~np.isnan(low)
    counts = {"surveys": len(given), "given": given.mean()}
    if not given.any():
        return counts
    low, high = low[given], high[given]
    miss = np.maximum(low - truth, 0) + np.maximum(truth - high, 0)
    return counts | {
        "coverage": (miss == 0).mean(),
        "width": (high - low).mean(),
        "score": (high - low + _MISS_PENALTY * miss).mean(),
    }


def markdown(table: pd.DataFrame) -> str:
    head = [table.index.name or "", *table.columns]
    rows = [head, ["---"] * len(head), *table.fillna("").itertuples()]
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in rows)
