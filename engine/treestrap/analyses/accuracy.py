"""How often a yes-or-no test is right: sensitivity, specificity and what follows from them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.models import require_apart
from treestrap.analyses.shared.options import COUNTS_AS_YES, Against, Between, By, Truth
from treestrap.analyses.shared.overview import highest_and_lowest
from treestrap.analyses.shared.wording import Facts, denominator, in_its_setting, plain
from treestrap.core.arrays import Bools
from treestrap.core.messages import Message, note, warning
from treestrap.core.options import Option
from treestrap.core.spec import Level, Names
from treestrap.core.text import joined, quoted, tr
from treestrap.data.columns.column import Column
from treestrap.data.formulas.writing import rule
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue.references import CITED
from treestrap.methods.statistics.base import Evaluator, Statistic, Term, refuse_overlapping
from treestrap.methods.statistics.moments import OfSums, Totals, second_column
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.statistics.yes import cases_of, required_level
from treestrap.methods.subject import summing
from treestrap.methods.weights.base import Units

_TEST = Option(tr("Test result"), "column", "category", tr("The result of the test to be judged."))
_POSITIVE = Option(
    tr("Positive result"),
    "level",
    help=tr("This result counts as positive, and every other as negative."),
    optional=True,
    level_of="on",
)
# Each measure's name in a table, and in a sentence.
_MEASURES = {
    "sensitivity": (tr("Sensitivity"), tr("the sensitivity")),
    "specificity": (tr("Specificity"), tr("the specificity")),
    "ppv": (tr("Positive predictive value"), tr("the positive predictive value")),
    "npv": (tr("Negative predictive value"), tr("the negative predictive value")),
    "correct": (tr("Correct results"), tr("the share of correct results")),
    "lr+": (tr("Positive likelihood ratio"), tr("the positive likelihood ratio")),
    "lr-": (tr("Negative likelihood ratio"), tr("the negative likelihood ratio")),
}
_BY_PREVALENCE = note(
    "predictive-values",
    "Predictive values hold only where the condition is as common as among these people.",
)


class _Table(Statistic):
    def __init__(self, sample: Sample, positive: str) -> None:
        self.sample = sample
        truth, test = sample.outcome, sample.survey.column(second_column(sample))
        yes, ill = cases_of(sample)
        found = test.codes[sample.people] == test.code_of(positive)
        # True positive, false negative, false positive, true negative.
        self.cell = 2 * ~ill + ~found
        self.terms = [
            self._share("sensitivity", test, found, ill, rule(truth, "=", yes)),
            self._share("specificity", test, ~found, ~ill, rule(truth, "<>", yes)),
            self._share("ppv", truth, ill, found, rule(test, "=", positive)),
            self._share("npv", truth, ~ill, ~found, rule(test, "<>", positive)),
            self._share("correct", test, ill == found, ill | ~ill),
        ]
        fewest = int(min(ill.sum(), (~ill).sum()))
        for measure, opposed in (("lr+", 1), ("lr-", 0)):
            back = len(self.terms)
            subject = replace(
                self.terms[4].subject,
                name=_MEASURES[measure][0],
                measure=measure,
                compare="ratio",
                sides=(back, back - 1),
            )
            ratio = Term(subject, sample, "ratio", (0, np.inf), fewest=fewest)
            self.terms.append(replace(ratio, is_aside=True, opposed=opposed))

    def _share(self, measure: str, column: Column, right: Bools, among: Bools, *why: str) -> Term:
        subject = replace(
            summing(column.name, name=_MEASURES[measure][0]), measure=measure, among=why
        )
        return Term(subject, self.sample.subset(among), "share", (0, 1), int(right[among].sum()))

    def bind(self, units: Units) -> Evaluator:
        return OfSums(units.tally(self.sample.people, self.cell, 4, self.sample.weights), _measures)


def _measures(totals: Totals) -> Totals:
    hit, missed, alarmed, cleared = totals.T
    ill, well = hit + missed, alarmed + cleared
    predictive = hit / (hit + alarmed), cleared / (cleared + missed)
    ratios = hit * well / (ill * alarmed), missed * well / (ill * cleared)
    correct = (hit + cleared) / (ill + well)
    return np.column_stack([hit / ill, cleared / well, *predictive, correct, *ratios])


def _lumped(sample: Sample, column: Column, yes: str) -> Iterator[Message]:
    others = [column.levels[code] for code in sample.levels(column) if code != column.code_of(yes)]
    if len(others) > 1:
        yield warning(
            "counted-as-negative",
            "In “{column}”, all of {answers} count as negative. Mark any that is no result as "
            "missing.",
            column=column.name,
            answers=quoted(others),
        )


class Accuracy(Bootstrapped):
    statistic = "accuracy"
    label = tr("Accuracy of a test")
    question = tr("How often is a test right?")
    explanation = tr("Sensitivity, specificity, predictive values and likelihood ratios.")
    topic = "measure"
    search_words = tr("sensitivity, specificity, PPV, NPV, likelihood ratio, diagnostic, screening")
    traits = ("smooth", "describes")
    leads_with_first = True

    of: Truth = None
    level: Annotated[Level | None, replace(COUNTS_AS_YES, optional=True)] = None
    on: Annotated[Names, _TEST] = ()
    positive: Annotated[Level | None, _POSITIVE] = None
    by: By = None
    between: Between = None
    against: Against = None

    def planned(self, survey: Survey) -> Plan:
        truth, test = survey.column(str(self.of)), survey.column(self.on[0])
        require_apart(survey, [truth.name, test.name], ())
        refuse_overlapping(truth)
        refuse_overlapping(test)
        yes = required_level(truth, self.level)
        positive = test.levels[test.code_of(required_level(test, self.positive, "positive"))]
        request = self.request().changed(level=yes)
        part = Estimator(survey, request, lambda sample: _Table(sample, positive))
        lumped = *_lumped(part.sample, truth, yes), *_lumped(part.sample, test, positive)
        return Plan([part], (*lumped, _BY_PREVALENCE))

    def topic_words(self) -> str:
        test = joined(" = ", [*map(plain, self.on[:1]), self.positive])
        return tr("{score} for {truth}", score=test, truth=super().topic_words())

    def noun(self, row: Row) -> str:
        return _MEASURES[row.about.measure][1]

    def clause(self, facts: Facts) -> str:
        return tr(
            "{noun} is {estimate} {interval}",
            noun=self.noun(facts.row),
            estimate=facts.value,
            interval=facts.interval,
        )

    def sentence(self, result: Result, index: int) -> str:
        """Sensitivity says little without specificity."""
        if index != result.headline or result.rows[index].about.compared:
            return super().sentence(result, index)
        sensitivity, specificity, _, _, everyone = (Facts(result, r) for r in result.rows[:5])
        if not (sensitivity.value and specificity.value):
            return super().sentence(result, index)
        said = tr(
            "{first}, and {second}", first=self.clause(sensitivity), second=self.clause(specificity)
        )
        return joined(" ", [in_its_setting(everyone.row, said), denominator(everyone)])

    def overview(self, result: Result) -> str:
        both = (result.headline, result.headline + 1)
        if not self.by or self.between or self.against:
            return super().overview(result)
        return joined(" ", (highest_and_lowest(result, at, self.noun) for at in both))

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from super().methods_text(result)
        if any(row.interval in ("score", "adjusted") for row in result.rows):
            yield tr(
                "A likelihood ratio’s limits join those of sensitivity and specificity ({source}).",
                source=CITED["zou_donner"].cited,
            )
