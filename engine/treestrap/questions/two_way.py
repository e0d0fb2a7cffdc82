"""A two-way table, with a test of association that takes its variances from the resamples."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import fdtrc

from treestrap.analysis import Analysis
from treestrap.arrays import Floats
from treestrap.bootstrap.part import Part
from treestrap.bootstrap.plan import Plan
from treestrap.bootstrap.result import Result
from treestrap.messages import InputError, Message, note, warning
from treestrap.survey import Survey
from treestrap.weights.chains import by_row

_FEW_EXPECTED = 5


def two_way(survey: Survey, analysis: Analysis) -> Plan:
    if analysis.of == analysis.by:
        raise InputError("same-column", "Choose two different columns for a two-way table.")
    part = Part(survey, analysis.changed(statistic="proportion"))
    return Plan([part], conclude=partial(_with_test, part))


def _with_test(part: Part, result: Result) -> Result:
    p_value, said = _rao_scott(part, result.replicates)
    rows = tuple(replace(row, p_value=p_value) for row in result.rows)
    return replace(result, rows=rows, messages=(*said, *result.messages))


def _rao_scott(part: Part, replicates: Floats) -> tuple[float | None, list[Message]]:
    """Pearson's statistic against an F with the mean and variance that the resamples give it."""
    sample, terms = part.sample, part.statistic.terms
    answers = len(sample.levels(sample.outcome))
    groups = [term.sample for term in terms[::answers]]
    present = np.array([len(group) > 0 for group in groups])
    shares = part.estimates.reshape(-1, answers)[present]
    drawn = replicates.reshape(len(replicates), len(groups), answers)[:, present]
    drawn = drawn[np.isfinite(drawn).all(axis=(1, 2))]
    if min(shares.shape) < 2 or len(drawn) < max(len(replicates) / 2, 10):
        text = "There is no test: it needs two answers and two groups that most resamples contain."
        return None, [warning("no-test", text)]

    sizes = by_row(np.array([sample.weighting.values[g.people].sum() for g in groups])[present])
    overall = sizes @ shares

    def residuals(table: Floats) -> Floats:
        gaps = (table - (sizes @ table)[:, None]) * np.sqrt(sizes[:, None] / overall)
        return np.asarray(gaps.reshape(len(table), -1))

    covariance = np.cov(residuals(drawn), rowvar=False)
    freedom = (len(sizes) - 1) * (answers - 1)
    counted = part.scheme.blocks(sample)
    blocks = max(counted[1] if counted else len(sample), 2)
    # A few blocks can agree by chance, so the sample never counts as more than a simple one.
    expected = max(np.trace(covariance) * blocks / (blocks - 1), freedom / len(sample))
    statistic = float((residuals(shares[None]) ** 2).sum() / expected)
    top = float(
        np.clip(np.nan_to_num(np.trace(covariance) ** 2 / (covariance**2).sum()), 1, freedom)
    )
    bottom = top * (blocks - 1)
    p_value = float(fdtrc(top, bottom, statistic))
    said = [
        note(
            "association",
            "Test of association between “{of}” and “{by}”: {p}. It is Rao and Scott's test with "
            "bootstrap variances: F = {f} on {top} and {bottom} degrees of freedom.",
            of=sample.analysis.of,
            by=sample.analysis.by,
            p="p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}",
            f=f"{statistic:.2f}",
            top=f"{top:.1f}",
            bottom=f"{bottom:.1f}",
        )
    ]
    if len(sample) * sizes.min() * overall.min() < _FEW_EXPECTED:
        text = (
            "Some cells expect fewer than {few} people, so the test is rough. Merge rare answers."
        )
        said.append(warning("sparse-table", text, few=_FEW_EXPECTED))
    return p_value, said
