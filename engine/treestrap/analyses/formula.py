"""The user's own statistic: a formula of summaries."""

from dataclasses import replace
from functools import partial
from typing import Annotated

import numpy as np

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import Against, Between, By, Compare
from treestrap.core.messages import note
from treestrap.core.options import Option
from treestrap.core.text import tr
from treestrap.data.formulas.spelling import columns_in, functions_in
from treestrap.data.formulas.summaries import Summaries, Summary
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.request import Request, Trait
from treestrap.methods.statistics.base import Statistic, Term
from treestrap.methods.statistics.combined import Combined
from treestrap.methods.statistics.correlation import Pearson
from treestrap.methods.statistics.moments import Average, Spread, Totals
from treestrap.methods.statistics.quantile import Quantile
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.statistics.totals import Sum, check_totals
from treestrap.methods.subject import Factor, Footing, Subject

_FORMULA = Option(
    tr("Formula"),
    "formula",
    help=tr("Arithmetic on summaries of columns, such as mean(revenue) / mean(visits)."),
)
_TOTALS, _QUANTILES = {"sum", "count"}, {"median", "quantile"}
_STAYS_IN = note(
    "formula-withheld",
    "A summary in this formula could single out a few people, so reports that protect small "
    "groups withhold it. Make what it sums up a column of its own, or use “Among”.",
)


def _part(sample: Sample, summary: Summary) -> Statistic:
    own = sample.asking(of=summary.columns[0], on=summary.columns[1:])
    if summary.function in _QUANTILES:
        return Quantile(own, summary.share)
    if summary.function in _TOTALS:
        total = Sum(own)
        if summary.function == "count":
            total.values = np.ones(len(own))
        return total
    if summary.function == "cor":
        return Pearson(own)
    return Average(own) if summary.function == "mean" else Spread(own)


class _Own(Combined):
    def __init__(self, summaries: Summaries, subject: Subject, sample: Sample) -> None:
        self.sample, self.summaries = sample, summaries
        self.parts = [_part(sample, summary) for summary in summaries.each]
        self.messages = tuple(dict.fromkeys(m for part in self.parts for m in part.messages))
        self.powers = np.array([2 if each.function == "var" else 1 for each in summaries.each])
        self.terms = [Term(subject, sample, bounds=(-np.inf if summaries.is_signed else 0, np.inf))]

    def formula(self, values: Totals) -> Totals:
        found = self.summaries.value(values**self.powers)
        return np.where(np.isfinite(found), found, np.nan)[:, None]


def _is_a_total(summaries: Summaries) -> bool:
    """Whether the size of the weights matters, as to sum(a) but not to sum(a) / sum(b)."""
    values = np.random.default_rng(0).uniform(0.1, 1, (20, len(summaries.each)))
    doubled = values * [2 if each.function in _TOTALS else 1 for each in summaries.each]
    return not np.allclose(
        summaries.value(values), summaries.value(doubled), atol=0, equal_nan=True
    )


def _subject(survey: Survey, summaries: Summaries) -> Subject:
    read = tuple(dict.fromkeys(name for names in summaries.reads.values() for name in names))
    subject = Subject(Factor(read[0]), summaries.formula, footing=Footing(read, needs=read))
    # Such as if(sex = "x", age, 0) is a sum over a group that the row cannot declare.
    for name, (first, *others) in summaries.reads.items():
        if others or (survey.column(first).known != summaries.columns[name].known).any():
            return replace(subject, footing=None)
    return subject


class Formula(Bootstrapped):
    statistic = "formula"
    label = tr("Your own statistic")
    question = tr("What does my own formula give?")
    explanation = tr("Any formula of means, medians, quantiles, spreads and totals.")
    search_words = tr("formula, custom, expression, coefficient of variation")
    traits = ("describes",)

    formula: Annotated[str | None, _FORMULA] = None
    by: By = None
    between: Between = None
    against: Against = None
    compare: Compare = "difference"

    def columns(self, survey: Survey) -> list[str]:
        return [*columns_in(self.formula or ""), *super().columns(survey)]

    def conditions(self) -> list[str]:
        """Its formula, too, can pick people out."""
        return [*super().conditions(), *filter(None, [self.formula])]

    def request(self) -> Request:
        used = functions_in(self.formula or "")
        traits: list[Trait] = [*self.traits]
        if not used & _QUANTILES:
            traits += ["smooth", "spread"] if used & {"sd", "var"} else ["smooth"]
        if used & _TOTALS:
            traits.append("total")
        return super().request().changed(traits=traits)

    def planned(self, survey: Survey) -> Plan:
        summaries = Summaries(survey, self.formula or "")
        subject, (first, *others) = _subject(survey, summaries), summaries.columns
        request = self.request().changed(of=first, also=others)
        extended = survey.with_columns(*summaries.columns.values())
        part = Estimator(extended, request, partial(_Own, summaries, subject))
        messages = check_totals(part.sample) if _is_a_total(summaries) else ()
        if survey.forest and not subject.footing:
            messages += (_STAYS_IN,)
        return Plan([part], messages)

    def topic_words(self) -> str:
        return self.formula or ""

    def noun(self, row: Row) -> str:
        return tr("the value of {formula}", formula=row.term)
