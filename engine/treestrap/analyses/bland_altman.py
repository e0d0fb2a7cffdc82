"""Limits of agreement between two ways to measure the same thing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.curves import LONGEST_UPRIGHT, scatter
from treestrap.analyses.shared.numbers import level
from treestrap.analyses.shared.options import Against, Between, By, Measurement, Second
from treestrap.analyses.shared.scales import short
from treestrap.analyses.shared.wording import Facts, plain
from treestrap.core.figure import BLUE, VERMILLION, Axis, Figure, Layer, Ribbon, Rule, span_of
from treestrap.core.text import column_words, joined, tr
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue.references import Reference
from treestrap.methods.statistics.base import Shortcut, Statistic, Term
from treestrap.methods.statistics.combined import Combined
from treestrap.methods.statistics.moments import Average, Spread, Totals, second_column
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.statistics.shortcuts import spread_shortcut

_BLAND_ALTMAN = Reference(
    "Bland and Altman 1986",
    "Bland JM, Altman DG (1986). Statistical methods for assessing agreement between two methods "
    "of clinical measurement. Lancet 327(8476), 307–310.",
)
_REACH = 1.96  # standard deviations
# Each measure's name in a table, and in a sentence.
_MEASURES = {
    "mean": (tr("Mean difference"), tr("the mean difference")),
    "lower": (tr("Lower limit of agreement"), tr("the lower limit of agreement")),
    "upper": (tr("Upper limit of agreement"), tr("the upper limit of agreement")),
}


class _Limits(Combined):
    def __init__(self, sample: Sample) -> None:
        self.sample, differences = sample, sample.asking(minus=second_column(sample))
        mean = Average(differences)
        self.parts, self.differences = [mean, Spread(differences)], mean.values
        subject = self.parts[0].terms[0].subject
        self.terms = [
            Term(replace(subject, name=name, measure=measure), sample)
            for measure, (name, _) in _MEASURES.items()
        ]

    def shortcut_of_parts(self) -> Shortcut | None:
        return None if self.sample.is_weighted else spread_shortcut(self.differences)

    def formula(self, values: Totals) -> Totals:
        return np.asarray(values[:, :1] + values[:, 1:] * [0, -_REACH, _REACH])


class BlandAltman(Bootstrapped):
    statistic = "bland-altman"
    label = tr("Limits of agreement")
    question = tr("Do two ways of measuring agree?")
    explanation = tr("Bland and Altman's limits, between which 95% of the differences lie.")
    topic = "measure"
    search_words = tr("Bland–Altman, Bland Altman, method comparison, agreement")
    traits = ("smooth", "describes")
    leads_with_first = True

    of: Measurement = None
    on: Second = ()
    by: By = None
    between: Between = None
    against: Against = None

    def make(self, sample: Sample) -> Statistic:
        return _Limits(sample)

    def topic_words(self) -> str:
        return joined(" − ", map(plain, filter(None, [self.of, *self.on])))

    def noun(self, row: Row) -> str:
        return _MEASURES[row.about.measure][1]

    def clause(self, facts: Facts) -> str:
        limits = [
            each for each in facts.everything if each.row.about.groups == facts.row.about.groups
        ]
        if not facts.is_headline or len(limits) != len(_MEASURES):
            return super().clause(facts)
        return tr(
            "the mean of {difference} is {mean} {interval}, and about 95% of the differences lie "
            "between {lower} and {upper}",
            difference=self.topic_words(),
            mean=facts.value,
            interval=facts.interval,
            lower=limits[1].value,
            upper=limits[2].value,
        )

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from super().methods_text(result)
        yield tr(
            "Limits of agreement are the mean difference ± {reach} standard deviations ({source}).",
            reach=_REACH,
            source=_BLAND_ALTMAN.cited,
        )

    def own_charts(self, result: Result, survey: Survey | None) -> dict[str, Chart]:
        if survey is None or len(result.rows) != len(_MEASURES):  # one plot has one set of limits
            return {}
        explanation = tr("Each person's difference against their mean, with the limits.")
        return {
            "Agreement": Chart(
                tr("Bland–Altman plot"), explanation, partial(self.figure, result, survey)
            )
        }

    def figure(self, result: Result, survey: Survey) -> Figure:
        first, second = column_words(str(self.of)), column_words(self.on[0])
        (own,) = scatter(survey, self, str(self.of), self.on[0])
        dots = replace(own, x=(own.x + own.y) / 2, y=own.x - own.y)
        across, heights = span_of(dots.x), list(dots.y)
        bands: list[Layer] = []
        rules: list[Layer] = []
        for facts in Facts(result, result.rows[0]).everything:
            row, is_limit = facts.row, facts.row.about.measure != "mean"
            colour = VERMILLION if is_limit else BLUE
            words = tr("{name}:  {estimate}", name=row.term, estimate=facts.value)
            rules.append(Rule(row.estimate or 0, words, False, is_limit, 0.98, colour=colour))
            heights.append(row.estimate or 0)
            if row.low is not None and row.high is not None:
                low, high = np.full(2, row.low), np.full(2, row.high)
                bands.append(Ribbon(np.array(across), low, high, colour=colour, opacity=0.13))
                heights += [row.low, row.high]
        return Figure(
            tr("Bland–Altman plot, with {level} intervals", level=level(self.confidence)),
            [*bands, dots, *rules],
            Axis(
                short(tr("Mean of {first} and {second}", first=first, second=second)), limits=across
            ),
            Axis(
                short(joined(" − ", [first, second]), LONGEST_UPRIGHT), limits=span_of(heights, 0.1)
            ),
        )
