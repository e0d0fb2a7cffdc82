"""Linear, logistic and Poisson regression."""

from itertools import compress

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError, warning
from treestrap.core.text import in_rows, quoted
from treestrap.methods.statistics.base import Evaluator, Scale, Statistic, Term
from treestrap.methods.statistics.fits import Fit, Refits
from treestrap.methods.statistics.newton import GAUSSIAN, Family
from treestrap.methods.statistics.predictors import model_effects, smallest_groups
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import Factor, Footing, Role, Subject
from treestrap.methods.weights.base import Units


class Regression(Statistic):
    family: Family
    scale: Scale

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.outcome, yes = self.read_outcome()
        if not np.ptp(self.outcome):
            raise InputError(
                "constant-outcome",
                "“{column}” counts the same for all {count} people in the regression ("
                "{lines}), so there is nothing to explain.",
                rows=sample.survey.lines(sample.people),
                column=sample.outcome.name,
                count=len(sample),
                lines=in_rows(sample.survey.lines(sample.people)),
            )
        self.terms, x, contrasts = self.read_predictors(yes)
        self.fit = Fit(x, self.outcome, sample.weights, self.family, contrasts)
        if self.fit.separated:
            self.messages += (
                warning(
                    "separation",
                    "The predictors tell some outcomes perfectly (separation), so the ordinary "
                    "estimate would be infinite. These are Firth's corrected estimates: trust "
                    "their direction more than their size.",
                ),
            )
        if self.fit.aliased.any():
            self.messages += (
                warning(
                    "aliased",
                    "{terms} cannot be estimated: no row has it, or it cannot be told apart from "
                    "the other predictors. Remove a predictor or merge categories.",
                    terms=quoted(t.subject.term for t in compress(self.terms, self.fit.aliased)),
                ),
            )

    def read_outcome(self) -> tuple[Floats, int | None]:
        """The outcome's values, and the code of the level that counts as yes."""
        return self.sample.numbers(self.sample.outcome.name), None

    def read_predictors(self, yes: int | None) -> tuple[list[Term], Floats, Floats]:
        """The terms, the model matrix, and each term as a sum of coefficients."""
        effects = model_effects(self.sample, yes)
        columns, fewest = [item for e in effects for item in e.items()], smallest_groups(effects)
        column, footing = self.sample.outcome, Footing(predictors=self.sample.request.on)
        outcome = Factor(column.name, None if yes is None else column.levels[yes])
        terms = []
        for factors, _ in columns:
            role: Role = "effect" if factors else "intercept"
            subject = Subject(outcome, role=role, predictors=factors, footing=footing)
            terms.append(Term(subject, self.sample, self.scale, fewest=fewest.get(factors)))
        return terms, np.array([values for _, values in columns]).T, np.eye(len(columns))

    def series(self) -> Floats:
        return self.fit.residuals

    def bind(self, units: Units) -> Evaluator:
        return Refits(self.fit, units, self.sample.people)


class LeastSquares(Regression):
    family, scale = GAUSSIAN, "number"
