"""How much of an effect passes through a mediator, from two linear regressions."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.models import held_fixed, require_apart
from treestrap.analyses.shared.options import Adjust, Between, By, Measurement
from treestrap.analyses.shared.wording import Facts, plain
from treestrap.core.messages import InputError, note
from treestrap.core.options import Option
from treestrap.core.spec import Names
from treestrap.core.text import joined, tr
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue.references import Reference
from treestrap.methods.request import Request
from treestrap.methods.statistics.base import Statistic, Term
from treestrap.methods.statistics.combined import Combined
from treestrap.methods.statistics.moments import Totals, second_column
from treestrap.methods.statistics.regression import LeastSquares
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import Footing

_CAUSE = Option(tr("Cause"), "column", help=tr("A treatment, a group or a measurement."))
_THROUGH = Option(
    tr("Through"), "column", "number", tr("The mediator: a measurement that the cause may change.")
)
_PREACHER_HAYES = Reference(
    "Preacher and Hayes 2004",
    "Preacher KJ, Hayes AF (2004). SPSS and SAS procedures for estimating indirect effects in "
    "simple mediation models. Behavior Research Methods, Instruments, & Computers 36(4), 717–731.",
)
_NAMES = {
    "indirect": tr("Indirect effect"),
    "direct": tr("Direct effect"),
    "total": tr("Total effect"),
}
_ASSUMES = note(
    "mediation-assumes",
    "These are causes only if nothing left out of the model drives two of the cause, the mediator "
    "and the outcome. The model takes straight lines, and one slope of the mediator for everyone.",
)


class _Paths(Combined):
    def __init__(self, sample: Sample, through: str, adjust: Names) -> None:
        self.sample, cause = sample, second_column(sample)
        first = LeastSquares(sample.asking(of=through, on=(cause, *adjust)))
        second = LeastSquares(sample.asking(on=(cause, through, *adjust)))
        self.parts, self.width = [first, second], len(first.terms)
        paths = [t for t in first.terms[1:] if t.subject.predictors[0].column == cause]
        self.count = len(paths)
        if sample.survey.column(through).kind != "number":
            raise InputError("not-numbers", "“{column}” must hold numbers.", column=through)
        if second.fit.aliased[1 : 2 + self.count].all():
            raise InputError("aliased", "The cause and the mediator cannot be told apart.")
        self.messages = second.messages
        effects = second.terms[1 : 1 + self.count]
        self.terms = [self._effect(like, measure, adjust) for measure in _NAMES for like in effects]
        for path in (*paths, second.terms[1 + self.count]):
            assert path.subject.outcome
            outcome = path.subject.outcome.label
            name = tr("{cause} → {outcome}", cause=path.subject.term, outcome=outcome)
            subject = replace(path.subject, name=name, role="estimate")
            self.terms.append(replace(path, subject=subject, sample=sample, is_aside=True))

    def _effect(self, like: Term, measure: str, adjust: Names) -> Term:
        name: str = _NAMES[measure]
        if self.count > 1:
            name = tr("{place}: {said}", place=name, said=like.subject.term)
        # The total effect is the cause's in a model without the mediator.
        footing = Footing(predictors=(*self.sample.request.on, *adjust))
        subject = replace(like.subject, name=name, measure=measure, footing=footing)
        return replace(like, subject=subject, sample=self.sample)

    def formula(self, values: Totals) -> Totals:
        to_mediator, rest = values[:, 1 : 1 + self.count], values[:, self.width + 1 :]
        direct, onwards = rest[:, : self.count], rest[:, [self.count]]
        indirect = to_mediator * onwards
        return np.hstack([indirect, direct, indirect + direct, to_mediator, onwards])


class Mediation(Bootstrapped):
    statistic = "mediation"
    label = tr("Mediation")
    question = tr("Does an effect pass through something else?")
    explanation = tr("Splits an effect into the part that goes through a mediator, and the rest.")
    topic = "model"
    search_words = tr("mediator, indirect effect, path, Sobel")
    traits = ("smooth", "product")
    leads_with_first = True

    of: Measurement = None
    on: Annotated[Names, _CAUSE] = ()
    through: Annotated[str | None, _THROUGH] = None
    adjust: Adjust = ()
    by: By = None
    between: Between = None

    def request(self) -> Request:
        return super().request().changed(also=(*filter(None, [self.through]), *self.adjust))

    def make(self, sample: Sample) -> Statistic:
        return _Paths(sample, str(self.through), self.adjust)

    def planned(self, survey: Survey) -> Plan:
        require_apart(survey, [str(self.of), *self.on, str(self.through)], self.adjust)
        return Plan([self.estimator(survey)], (_ASSUMES,))

    def topic_words(self) -> str:
        names = (*self.on[:1], self.through, self.of)
        return held_fixed(joined(" → ", map(plain, filter(None, names))), self.adjust)

    def noun(self, row: Row) -> str:
        names = {
            "outcome": plain(str(self.of)),
            "mediator": plain(str(self.through)),
            "cause": row.about.predictors[0].label,
        }
        nouns = {
            "indirect": tr(
                "the indirect effect of {cause} on {outcome} through {mediator}", **names
            ),
            "direct": tr("the direct effect of {cause} on {outcome}", **names),
            "total": tr("the total effect of {cause} on {outcome}", **names),
        }
        return nouns.get(row.about.measure, tr("the slope of {path}", path=row.term))

    def clause(self, facts: Facts) -> str:
        """An indirect effect says little without the rest of the whole."""
        own = facts.row.about
        same = {
            each.row.about.measure: each
            for each in facts.everything
            if (each.row.about.predictors, each.row.about.groups) == (own.predictors, own.groups)
        }
        if own.measure != "indirect" or not same.keys() >= _NAMES.keys():
            return super().clause(facts)
        return tr(
            "{said}; with a direct effect of {direct} {of_direct}, the total effect is {total} "
            "{of_total}",
            said=super().clause(facts),
            direct=same["direct"].value,
            of_direct=same["direct"].interval,
            total=same["total"].value,
            of_total=same["total"].interval,
        )

    def decision(self, result: Result, index: int) -> str:
        said = super().decision(result, index)
        return said and tr("{place}: {said}", place=result.rows[index].term, said=said)

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from super().methods_text(result)
        yield tr(
            "The indirect effect is the product of two least-squares slopes, from the cause to the "
            "mediator and from the mediator to the outcome, refitted in each resample ({source}).",
            source=_PREACHER_HAYES.cited,
        )
