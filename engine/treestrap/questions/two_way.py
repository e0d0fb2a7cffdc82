"""A two-way table, with a test of association that takes its variances from the resamples."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.special import fdtrc

from treestrap.analysis import Analysis
from treestrap.arrays import Floats, Ints
from treestrap.bootstrap.part import Part
from treestrap.bootstrap.plan import Plan
from treestrap.bootstrap.result import Result
from treestrap.bootstrap.reweighted import bind
from treestrap.messages import InputError, Message, note, warning
from treestrap.schemes.subtrees import Subtrees
from treestrap.statistics.base import Evaluator, Statistic, Term
from treestrap.statistics.moments import OfSums
from treestrap.statistics.sample import Sample
from treestrap.survey import Survey
from treestrap.weights.base import Units

_MOST_CELLS = 200
_MOST_REPLICATES = 4_000
_FEW_EXPECTED = 5
_NO_TEST = warning(
    "no-test", "There is no test: it needs two answers, and two groups that most resamples hold."
)


def two_way(survey: Survey, analysis: Analysis) -> Plan:
    if analysis.of == analysis.by:
        raise InputError("same-column", "Choose two different columns for a two-way table.")
    part = Part(survey, analysis.changed(statistic="proportion"))
    if (cells := len(part.estimates)) > _MOST_CELLS:
        text = (
            "The table would have {cells} cells, and at most {most} can be tested. Merge answers."
        )
        raise InputError("too-many-cells", text, cells=cells, most=_MOST_CELLS)
    return Plan([part], conclude=_RaoScott(part).conclude)


class _Association(Statistic):
    """How far each cell's share lies from the product of its margins."""

    def __init__(self, sample: Sample) -> None:
        assert sample.analysis.by
        self.sample = sample
        self.groups, by = self._centred(sample.survey.column(sample.analysis.by).codes)
        self.answers, of = self._centred(sample.outcome.codes)
        self.products = (by[:, :, None] * of[:, None]).reshape(len(sample), -1)
        self.terms = [Term(str(cell), sample) for cell in range(self.products.shape[1])]

    def _centred(self, codes: Ints) -> tuple[Floats, Floats]:
        own = codes[self.sample.people]
        members = own[:, None] == np.unique(own)
        shares = self.sample.weights @ members / self.sample.weights.sum()
        return shares, members - shares

    def bind(self, units: Units) -> Evaluator:
        values = np.insert(self.products, 0, 1, axis=1) * self.sample.weights[:, None]
        return OfSums(units.sums(self.sample.people, values), lambda t: t[:, 1:] / t[:, :1])


class _RaoScott:
    """Pearson's statistic against an F with the mean and variance that the resamples give it."""

    def __init__(self, part: Part) -> None:
        self.part, sample = part, part.sample
        association = _Association(sample)
        self.groups, self.answers = association.groups, association.answers
        self.present = np.array([len(term.sample) > 0 for term in part.statistic.terms])
        self.freedom = (len(self.groups) - 1) * (len(self.answers) - 1)
        scheme, self.factor = part.scheme, 1.0
        self.replicates: Floats | None = None
        if self.freedom and isinstance(scheme, Subtrees):
            # Blocks that suit the shares are too small where both columns follow the trees.
            scheme = Subtrees(sample, association)
            self.factor = float(scheme.cutting_factors.mean())
            rng, analysis = np.random.default_rng(sample.analysis.seed), sample.analysis
            counts = scheme.draw(rng, min(analysis.replicates, _MOST_REPLICATES))
            self.replicates = bind(sample, part.statistic, scheme.units)(counts).values
        blocks = scheme.blocks(sample)
        self.blocks = max(blocks[1] if blocks else len(sample), 2)

    def _residuals(self, shares: Floats) -> Floats:
        tables = shares[:, self.present].reshape(-1, len(self.groups), len(self.answers))
        gaps = tables - (self.groups @ tables)[:, None]
        scaled = gaps * np.sqrt(self.groups[:, None] / self.answers)
        return np.asarray(scaled.reshape(len(shares), self.present.sum()))

    def conclude(self, result: Result) -> Result:
        replicates = result.replicates if self.replicates is None else self.replicates
        drawn = self._residuals(replicates)
        drawn = drawn[np.isfinite(drawn).all(axis=1)]
        if not self.freedom or len(drawn) < max(len(replicates) / 2, 10):
            return replace(result, messages=(_NO_TEST, *result.messages))
        covariance = np.cov(drawn, rowvar=False) * self.blocks / (self.blocks - 1)
        pearson = (self._residuals(self.part.estimates[None]) ** 2).sum()
        # A few blocks can agree by chance, so the sample never counts as more than a simple one.
        simple = self.freedom / len(self.part.sample)
        statistic = pearson / max(self.factor * covariance.trace(), simple)
        top = np.nan_to_num(covariance.trace() ** 2 / (covariance**2).sum()).clip(1, self.freedom)
        bottom = top * (self.blocks - 1)
        p_value = float(fdtrc(top, bottom, statistic))
        rows = tuple(replace(row, p_value=p_value) for row in result.rows)
        said = self._messages(p_value, f=statistic, top=top, bottom=bottom)
        return replace(result, rows=rows, messages=(*said, *result.messages))

    def _messages(self, p_value: float, **numbers: float) -> Iterator[Message]:
        sample = self.part.sample
        yield note(
            "association",
            "Test of association between “{of}” and “{by}”: {p}. It is a Rao–Scott test with "
            "bootstrap variances: F = {f} on {top} and {bottom} degrees of freedom.",
            of=sample.analysis.of,
            by=sample.analysis.by,
            p="p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}",
            **{name: f"{value:.2f}" for name, value in numbers.items()},
        )
        if len(sample) * self.groups.min() * self.answers.min() < _FEW_EXPECTED:
            text = "Some cells expect fewer than {few} people, so the test is rough. Merge answers."
            yield warning("sparse-table", text, few=_FEW_EXPECTED)
