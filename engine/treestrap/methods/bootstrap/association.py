"""Rao and Scott's test of association, with its variances from the resamples."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.special import fdtrc

from treestrap.core.arrays import Floats, Ints
from treestrap.core.messages import Message, note, warning
from treestrap.core.text import column_words, numeral, p_text
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.reweighted import bind
from treestrap.methods.bootstrap.row import Estimates
from treestrap.methods.resampling.independent import Independent
from treestrap.methods.resampling.subtrees import Subtrees
from treestrap.methods.statistics.base import Evaluator, Statistic, Term
from treestrap.methods.statistics.moments import OfSums
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import Subject
from treestrap.methods.weights.base import Units

_MOST_REPLICATES = 4_000
_FEW_EXPECTED = 5
_NO_TEST = warning(
    "no-test", "There is no test: it needs two answers, and two groups that most resamples hold."
)


class _Association(Statistic):
    """How far each cell's share lies from the product of its margins."""

    def __init__(self, sample: Sample) -> None:
        assert sample.request.by
        self.sample = sample
        self.groups, by = self._centred(sample.survey.column(sample.request.by).codes)
        self.answers, of = self._centred(sample.outcome.codes)
        self.products = (by[:, :, None] * of[:, None]).reshape(len(sample), -1)
        members = (by + self.groups)[:, :, None] * (of + self.answers)[:, None]
        self.cells = members.reshape(len(sample), -1).round()
        self.terms = [
            Term(Subject(name=str(cell)), sample) for cell in range(self.products.shape[1])
        ]

    def _centred(self, codes: Ints) -> tuple[Floats, Floats]:
        own = codes[self.sample.people]
        members = own[:, None] == np.unique(own)
        shares = self.sample.weights @ members / self.sample.weights.sum()
        return shares, members - shares

    def bind(self, units: Units) -> Evaluator:
        values = np.insert(self.products, 0, 1, axis=1) * self.sample.weights[:, None]
        return OfSums(units.sums(self.sample.people, values), lambda t: t[:, 1:] / t[:, :1])


def _design_effects(association: _Association, scheme: Independent) -> Floats | None:
    """Rao and Scott's matrix: the interaction's variance under the design, over that in a simple
    random sample. None if a cell is empty, where it has no meaning.
    """
    sample = association.sample
    cells = association.cells * sample.weights[:, None] / sample.weights.sum()
    shares = cells.sum(axis=0)
    if not shares.all():
        return None
    groups, answers = (
        np.eye(size)[:, 1:] - np.eye(size)[:, :1]
        for size in (len(association.groups), len(association.answers))
    )
    contrasts = np.kron(groups, answers)
    # The contrasts of the log shares, linearised. This is what rescaled resamples estimate.
    totals = scheme.units.sums(sample.people, cells / shares @ contrasts)
    design = np.zeros((contrasts.shape[1],) * 2)
    for stratum in np.unique(scheme.strata):
        own, times = (
            totals[scheme.strata == stratum],
            scheme.units.observed[scheme.strata == stratum],
        )
        if times.sum() > 1:
            design += times.sum() * np.cov(own, rowvar=False, fweights=times.round().astype(int))
    simple = contrasts.T / shares @ contrasts / len(sample)
    return np.asarray(np.linalg.solve(simple, design))


class RaoScott:
    """Pearson's statistic against an F with the mean and variance that the resamples give it."""

    def __init__(self, part: Estimator) -> None:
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
            rng = np.random.default_rng(sample.request.seed)
            counts = scheme.draw(rng, min(sample.request.replicates, _MOST_REPLICATES))
            self.replicates = bind(sample, part.statistic, scheme.units)(counts).values
        blocks = scheme.blocks(sample)
        self.design_freedom = max(blocks[1] if blocks else len(sample), 2) - 1
        self.least = self.freedom / len(sample)  # a few blocks can agree by chance
        self.effects: Floats | None = None
        if isinstance(scheme, Independent) and scheme.is_rescaled:
            self.design_freedom, self.least = scheme.freedom(sample), 1e-12
            self.effects = _design_effects(association, scheme) if self.freedom else None
        else:
            self.factor *= 1 + 1 / self.design_freedom

    def _residuals(self, shares: Floats) -> Floats:
        tables = shares[:, self.present].reshape(-1, len(self.groups), len(self.answers))
        gaps = tables - (self.groups @ tables)[:, None]
        scaled = gaps * np.sqrt(self.groups[:, None] / self.answers)
        return np.asarray(scaled.reshape(len(shares), self.present.sum()))

    def conclude(self, result: Estimates) -> Estimates:
        replicates = result.replicates if self.replicates is None else self.replicates
        drawn = self._residuals(replicates)
        drawn = drawn[np.isfinite(drawn).all(axis=1)]
        if not self.freedom or len(drawn) < max(len(replicates) / 2, 10):
            return replace(result, messages=(_NO_TEST, *result.messages))
        covariance = np.cov(drawn, rowvar=False)
        if self.effects is not None:
            covariance = self.effects / len(self.part.sample)
        pearson = (self._residuals(self.part.estimates[None]) ** 2).sum()
        statistic = pearson / max(self.factor * covariance.trace(), self.least)
        top = np.nan_to_num(covariance.trace() ** 2 / (covariance @ covariance).trace()).clip(
            1, self.freedom
        )
        bottom = top * self.design_freedom
        p_value = float(fdtrc(top, bottom, statistic))
        rows = tuple(replace(row, p_value=p_value) for row in result.rows)
        said = self._messages(p_value, f=statistic, top=top, bottom=bottom)
        return replace(result, rows=rows, messages=(*said, *result.messages))

    def _messages(self, p_value: float, **numbers: float) -> Iterator[Message]:
        sample = self.part.sample
        yield note(
            "association",
            "Test of association between “{of}” and “{by}”: {p}. It is a Rao–Scott test that "
            "allows for the design: F = {f} on {top} and {bottom} degrees of freedom.",
            of=column_words(sample.outcome.name),
            by=column_words(str(sample.request.by)),
            p=p_text(p_value),
            **{name: numeral(value, ".2f") for name, value in numbers.items()},
        )
        if len(sample) * self.groups.min() * self.answers.min() < _FEW_EXPECTED:
            yield warning(
                "sparse-table",
                "Some cells expect fewer than {few} people, so the test is rough. Merge answers.",
                few=_FEW_EXPECTED,
            )
