"""Adjusted shares: a logistic model's mean prediction, with everyone put in each group in turn."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError
from treestrap.methods.statistics.base import Batch, Evaluator, Term
from treestrap.methods.statistics.combined import Combined
from treestrap.methods.statistics.compared import COMPARISONS, compared_scale
from treestrap.methods.statistics.fits import Refits
from treestrap.methods.statistics.links import LOGIT
from treestrap.methods.statistics.moments import Totals, second_column
from treestrap.methods.statistics.newton import BINOMIAL
from treestrap.methods.statistics.predictors import model_effects
from treestrap.methods.statistics.regression import Regression
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.statistics.yes import cases_of
from treestrap.methods.subject import Factor, Footing, Subject
from treestrap.methods.weights.base import Units

_MOST_GROUPS = 20


class _Predicted(Regression):
    family, scale = BINOMIAL, "share"

    def __init__(self, sample: Sample) -> None:
        self.column = sample.survey.column(second_column(sample))
        self.codes = sample.levels(self.column)
        if not 1 < len(self.codes) <= _MOST_GROUPS:
            raise InputError(
                "arms",
                "“{column}” needs from 2 to {most} groups.",
                column=self.column.name,
                most=_MOST_GROUPS,
            )
        super().__init__(sample)
        self.messages = tuple(each for each in self.messages if each.code != "aliased")

    def read_outcome(self) -> tuple[Floats, int | None]:
        self.level, is_case = cases_of(self.sample)
        return is_case.astype(float), None

    def read_predictors(self, yes: int | None) -> tuple[list[Term], Floats, Floats]:
        """The model has a column for each group, in place of an intercept."""
        sample, column = self.sample, self.column
        belongs = column.codes[sample.people][:, None] == self.codes
        effects = model_effects(sample.asking(on=sample.request.also), None)[1:]
        x = np.column_stack([belongs * 1.0, *(own for e in effects for own in e.values())])
        reference, *levels = (column.levels[code] for code in self.codes)
        outcome, footing = (
            Factor(sample.outcome.name, self.level),
            Footing(predictors=(column.name,)),
        )
        terms = []
        for level, size in zip([reference, *levels], belongs.sum(axis=0).tolist(), strict=True):
            predictors = (Factor(column.name, level, reference),) if level != reference else ()
            name = Factor(column.name, level).label
            subject = Subject(outcome, name, predictors=predictors, footing=footing)
            terms.append(Term(subject, sample, "share", (0, 1), fewest=size, link=LOGIT))
        self.x = x
        return terms, x, np.eye(x.shape[1])

    def bind(self, units: Units) -> Evaluator:
        return _Margins(self, units)


class _Margins(Refits):
    def __init__(self, model: _Predicted, units: Units) -> None:
        super().__init__(model.fit, units, model.sample.people)
        self.count = len(model.codes)
        self.covariates = model.x[self.fit.examples, self.count :]
        self.cost += 2 * len(self.covariates)

    def _predictions(self, beta: Floats) -> Iterator[Floats]:
        """For each group: resamples × rows."""
        coefficients = beta @ self.fit.contrasts.T
        rest = coefficients[:, self.count :] @ self.covariates.T
        for own in coefficients.T[: self.count]:
            yield BINOMIAL.mean(rest + own[:, None])

    def _shares_of_rows(self, counts: Floats) -> tuple[Floats, Floats]:
        weights = self.weights(counts)
        total = weights.sum(axis=1, keepdims=True)
        return weights / total, total

    def __call__(self, counts: Floats) -> Batch:
        beta, null, corrected = self.solved(counts)
        weights, _ = self._shares_of_rows(counts)
        values = np.column_stack([np.vecdot(weights, own) for own in self._predictions(beta)])
        # A resample that lacks a group cannot tell its share; one that lacks a covariate can.
        if len(lacking := np.flatnonzero(null.any(axis=(1, 2)))):
            contrasts = self.fit.contrasts
            means = weights[lacking] @ self.covariates @ contrasts[self.count :]
            rows = contrasts[: self.count] + means[:, None]
            leaks = ((rows @ null[lacking]) * rows).sum(axis=2) > 1e-12 * (rows**2).sum(axis=2)
            values[lacking] = np.where(leaks, np.nan, values[lacking])
        return Batch(values, {"firth": corrected[:, None] * np.isfinite(values) * 1.0})

    def influence(self, counts: Floats) -> Floats:
        of_coefficients = super().influence(counts)
        weights, total = self._shares_of_rows(counts)
        found = []
        for group, own in enumerate(self._predictions(self.solved(counts)[0])):
            steepness = weights * BINOMIAL.variance(own)
            pulls = self.weights.to_units((own - np.vecdot(weights, own)[:, None]) / total)
            pulls += steepness.sum(axis=1, keepdims=True) * of_coefficients[:, group]
            slopes = steepness @ self.covariates
            found.append(pulls + np.einsum("rc,rcu->ru", slopes, of_coefficients[:, self.count :]))
        return np.stack(found, axis=1)


class AdjustedShares(Combined):
    """Each group's, and then each against the first."""

    def __init__(self, sample: Sample) -> None:
        self.sample, model, kind = sample, _Predicted(sample), sample.request.compare
        self.parts, self.messages, count = [model], model.messages, len(model.terms)
        _require_overlap(model)
        self.comparison, self.terms = COMPARISONS[kind], list(model.terms)
        for at, like in enumerate(model.terms[1:], start=1):
            subject = replace(
                like.subject,
                name="",
                role="comparison",
                predictors=(),
                compared=like.subject.predictors[0],
                compare=kind,
                sides=(count - 1, count - 1 + at),
            )
            fewest = min(like.fewest or 0, model.terms[0].fewest or 0)
            self.terms.append(
                Term(subject, sample, *compared_scale(like, kind, True), fewest=fewest)
            )

    def formula(self, values: Totals) -> Totals:
        return np.hstack([values, self.comparison.formula(values[:, 1:], values[:, :1])])


def _require_overlap(model: _Predicted) -> None:
    """Each group must have people, and the covariates must not tell who is in which."""
    count, x = len(model.terms), model.x
    spreads = x[:, count:].std(axis=0)
    covariates = (x[:, count:] - x[:, count:].mean(axis=0)) / np.where(spreads, spreads, 1)
    rank = np.linalg.matrix_rank(covariates) if covariates.size else 0
    if model.fit.beta.size < count + rank:
        raise InputError(
            "aliased",
            "The groups of “{column}” cannot be told apart from what is adjusted for, or one has "
            "nobody. Remove a column or merge groups.",
            column=model.column.name,
        )
