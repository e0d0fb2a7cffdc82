"""Each predictor's odds ratio or prevalence ratio for a yes, per a chosen step."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.methods.statistics.base import Term
from treestrap.methods.statistics.newton import BINOMIAL, POISSON
from treestrap.methods.statistics.regression import Regression
from treestrap.methods.statistics.sample import Sample


class Risks(Regression):
    """A Poisson model of a yes or no gives prevalence ratios. The resamples mend its errors."""

    def __init__(
        self, sample: Sample, as_odds: bool, steps: Mapping[str, tuple[float, str]]
    ) -> None:
        """`steps` has the step in a measurement, and what its row is then called."""
        self.family = BINOMIAL if as_odds else POISSON
        self.scale = "log-odds" if as_odds else "log-rate"
        self.steps = steps
        super().__init__(sample)

    def read_outcome(self) -> tuple[Floats, int]:
        column = self.sample.outcome
        yes = column.code_of(str(self.sample.request.level))
        return (column.codes[self.sample.people] == yes).astype(float), yes

    def read_predictors(self, yes: int | None) -> tuple[list[Term], Floats, Floats]:
        (_, *effects), x, contrasts = super().read_predictors(yes)
        terms, sizes = [], []
        for term in effects:
            size, name = self.steps.get(term.subject.predictors[0].column, (1.0, ""))
            terms.append(replace(term, subject=replace(term.subject, name=name)))
            sizes.append(size)
        return terms, x, contrasts[1:] * np.array(sizes)[:, None]
