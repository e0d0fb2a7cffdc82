"""Logistic regression, and with it the question of who recruits whom."""

from dataclasses import replace
from typing import Annotated

from treestrap.analyses.base import Preset
from treestrap.analyses.shared.models import Modelled
from treestrap.analyses.shared.options import COUNTS_AS_YES, By, Category, Predictors
from treestrap.analyses.shared.wording import Facts, column_and_level
from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError, note
from treestrap.core.spec import Level
from treestrap.core.text import few, tr
from treestrap.data.columns.answer_words import is_yes
from treestrap.data.survey import RECRUITER
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.newton import BINOMIAL
from treestrap.methods.statistics.regression import Regression
from treestrap.methods.statistics.sample import Sample


class _Binomial(Regression):
    family, scale = BINOMIAL, "log-odds"

    def read_outcome(self) -> tuple[Floats, int]:
        sample, column = self.sample, self.sample.outcome
        if sample.request.level is not None:
            yes = column.code_of(sample.request.level)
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


class Logistic(Modelled):
    statistic = "logistic"
    label = tr("Logistic regression")
    question = tr("What makes a yes more likely?")
    explanation = tr("A binomial regression: how each predictor changes the odds of a yes.")
    search_words = tr("odds ratio, logit, homophily")
    presets = (
        Preset(
            tr("Does the recruiter's status matter?"),
            tr("Whether people recruit others like themselves."),
            ("links",),
            lambda first: first.changed(on=[RECRUITER + first.of] if first.of else []),
        ),
    )

    of: Category = None
    level: Annotated[Level | None, replace(COUNTS_AS_YES, optional=True)] = None
    on: Predictors = ()
    by: By = None

    def make(self, sample: Sample) -> Statistic:
        return _Binomial(sample)

    def at_baseline(self, facts: Facts) -> str:
        return tr(
            "with every predictor at 0 or at its reference, the odds that {column} is “{level}” "
            "are {odds} {interval}",
            **column_and_level(facts.row.about.outcome),
            odds=facts.value,
            interval=facts.interval,
        )

    def effect(self, facts: Facts, contrast: str) -> str:
        return tr(
            "the odds that {column} is “{level}” are {ratio} times as high {contrast} {interval}",
            **column_and_level(facts.row.about.outcome),
            ratio=facts.value,
            contrast=contrast,
            interval=facts.interval,
        )
