"""Linear, logistic and Poisson regression."""

from itertools import compress

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError, few, note, warning
from treestrap.data.columns.answer_words import is_yes
from treestrap.methods.statistics.base import Evaluator, Scale, Statistic, Term
from treestrap.methods.statistics.fits import Fit, Refits
from treestrap.methods.statistics.newton import BINOMIAL, GAUSSIAN, POISSON, Family
from treestrap.methods.statistics.predictors import model_effects, smallest_groups
from treestrap.methods.statistics.sample import Sample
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
                "“{column}” counts the same for all {count} people in the regression (rows "
                "{lines}), so there is nothing to explain.",
                rows=sample.survey.lines(sample.people),
                column=sample.outcome.name,
                count=len(sample),
                lines=few(sample.survey.lines(sample.people)),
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
                    terms=few(f"“{term.name}”" for term in compress(self.terms, self.fit.aliased)),
                ),
            )

    def read_outcome(self) -> tuple[Floats, int | None]:
        """The outcome's values, and the code of the level that counts as yes."""
        return self.sample.numbers(self.sample.outcome.name), None

    def read_predictors(self, yes: int | None) -> tuple[list[Term], Floats, Floats]:
        """The terms, the model matrix, and each term as a sum of coefficients."""
        effects = model_effects(self.sample, yes)
        columns, fewest = [item for e in effects for item in e.items()], smallest_groups(effects)
        terms = [
            Term(name, self.sample, self.scale, fewest=fewest.get(name)) for name, _ in columns
        ]
        return terms, np.array([values for _, values in columns]).T, np.eye(len(columns))

    def series(self) -> Floats:
        return self.fit.residuals

    def bind(self, units: Units) -> Evaluator:
        return Refits(self.fit, units, self.sample.people)


class Linear(Regression):
    family, scale = GAUSSIAN, "number"


class Logistic(Regression):
    family, scale = BINOMIAL, "log-odds"

    def read_outcome(self) -> tuple[Floats, int]:
        sample, column = self.sample, self.sample.outcome
        if sample.analysis.level is not None:
            yes = column.code_of(sample.analysis.level)
        else:
            present = sample.levels(column)
            if len(present) > 2:
                raise InputError(
                    "needs-level",
                    "“{column}” has the values {levels}. Choose the level that counts as yes.",
                    column=column.name,
                    levels=few(column.levels[code] for code in present),
                )
            yes = max(present, key=lambda c: (is_yes(column.levels[c]), c))
            self.messages += (
                note(
                    "level-chosen",
                    "“{column}” = “{level}” counts as yes.",
                    column=column.name,
                    level=column.levels[yes],
                ),
            )
        return (column.codes[sample.people] == yes).astype(float), int(yes)


class Poisson(Regression):
    family, scale = POISSON, "log-rate"

    def read_outcome(self) -> tuple[Floats, None]:
        sample = self.sample
        counts = sample.numbers(sample.outcome.name)
        if (counts < 0).any():
            lines = sample.survey.lines(sample.people[counts < 0])
            raise InputError(
                "negative-count",
                "“{column}” is negative in rows {lines}, and a count cannot be.",
                rows=lines,
                column=sample.outcome.name,
                lines=few(lines),
            )
        return counts, None
