"""The risk-factor table: each factor's crude and adjusted ratio, with its counts."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.entries import Decimals, OfEntries, Steps, Texts
from treestrap.analyses.shared.indicator_lines import answer_label
from treestrap.analyses.shared.indicator_parts import usual_answer
from treestrap.analyses.shared.options import COUNTS_AS_YES, Category
from treestrap.analyses.shared.risk_predictors import Predictors, without_unbounded
from treestrap.analyses.shared.risk_table import ADJUSTED, CRUDE, RiskTable
from treestrap.analyses.shared.risk_words import effect_words, findings
from treestrap.analyses.shared.wording import Facts, share_or_mean
from treestrap.core.messages import InputError, note
from treestrap.core.options import Option
from treestrap.core.sheet import Sheet
from treestrap.core.spec import Level, Names
from treestrap.core.text import tr
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.p_values import p_value
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Estimates, Row
from treestrap.methods.bootstrap.summary import draws_for
from treestrap.methods.catalogue.references import Reference
from treestrap.methods.statistics.moments import Shares
from treestrap.methods.statistics.risks import Risks
from treestrap.methods.subject import Factor

_NAMES = {"prevalence-ratio": tr("Prevalence ratio"), "odds-ratio": tr("Odds ratio")}
_FACTORS = Option(
    tr("Factors"),
    "columns",
    help=tr(
        "What might go with the outcome. Each is judged alone, and with the others held fixed."
    ),
    first=2,
)
_MEASURE = Option(
    tr("Measure"),
    "choice",
    help=tr("For a common outcome, an odds ratio lies further from 1 than the prevalence ratio."),
    choices=tuple(_NAMES.items()),
)
_UNWEIGHTED = note("unweighted-model", "Percentages and ratios are not weighted by network size.")
_ZOU = Reference(
    "Zou 2004",
    "Zou G (2004). A modified Poisson regression approach to prospective studies with binary "
    "data. American Journal of Epidemiology 159(7), 702–706.",
)


class RiskFactors(OfEntries):
    statistic = "risk-factors"
    label = tr("Risk factors")
    question = tr("Which factors go with an outcome?")
    explanation = tr("A table of counts, and of crude and adjusted ratios with p-values.")
    topic = "tables"
    search_words = tr("associated, adjusted, multivariable, odds ratio, prevalence ratio, table 2")
    listing = "on"
    traits = ("smooth",)

    of: Category = None
    level: Annotated[Level | None, replace(COUNTS_AS_YES, optional=True)] = None
    on: Annotated[Names, _FACTORS] = ()
    measure: Annotated[Literal["prevalence-ratio", "odds-ratio"], _MEASURE] = "prevalence-ratio"
    references: Texts = ()
    per: Steps = ()
    headings: Texts = ()
    decimals: Decimals = ()

    def planned(self, survey: Survey) -> Plan:
        outcome = survey.column(str(self.of))
        if (level := self.level or usual_answer(outcome)) is None:
            raise InputError(
                "incomplete", "Choose which answer of “{column}” to count (level).", column=self.of
            )
        on = Predictors(survey, outcome, self.entries())
        request = self.request().changed(level=level)
        make = partial(Risks, as_odds=self.measure == "odds-ratio", steps=on.steps)
        models = [Estimator(on.survey, request.changed(on=name), make, CRUDE) for name in on.names]
        models.append(Estimator(on.survey, request.changed(on=on.names), make, ADJUSTED))
        on.check_references(subject for model in models for subject in model.subjects)
        # The shares take the models' weights, so that a crude ratio is the ratio of two of them.
        counting = request.changed(on=(), traits=("smooth", "share"), target=None)
        shares = [Estimator(on.survey, counting.changed(by=name), Shares) for name in on.references]
        is_unweighted = survey.design.degree and models[0].sample.weighting.name == "none"
        plan = Plan([*models, *shares], (_UNWEIGHTED,) if is_unweighted else ())
        return replace(plan, conclude=partial(self._tested, plan, models[-1]))

    def _tested(self, plan: Plan, adjusted: Estimator, found: Estimates) -> Estimates:
        rows, is_done = [], found.drawn.count == self.replicates
        for column, (row, (part, index)) in enumerate(zip(found.rows, plan.terms, strict=True)):
            p = None
            if is_done and row.about.role == "effect" and None not in (row.low, row.high):
                p = p_value(part, draws_for(part, index, column, *found.drawn.arrays()))
            rows.append(replace(row, adjusted=part is adjusted, p_value=p))
        return without_unbounded(replace(found, rows=tuple(rows)))

    @property
    def measure_words(self) -> str:
        return _NAMES[self.measure]

    def topic_words(self) -> str:
        if self.of and self.level:
            return answer_label(Factor(self.of, self.level))
        return super().topic_words()

    def noun(self, row: Row) -> str:
        return share_or_mean(row)

    def clause(self, facts: Facts) -> str:
        if facts.row.about.role != "effect":
            return super().clause(facts)
        return effect_words(facts, self.entries())

    def overview(self, result: Result) -> str:
        return findings(result, len(self.entries()) > 1)

    def sheet(self, result: Result) -> Sheet:
        return RiskTable(result, self.entries(), self.measure_words).sheet()

    def own_charts(self, result: Result, survey: Survey | None) -> dict[str, Chart]:
        table = RiskTable(result, self.entries(), self.measure_words)
        explanation = tr("Each factor's ratios as dots, with their intervals as lines.")
        return {"Ratios": Chart(tr("Ratios"), explanation, table.figure)}

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from super().methods_text(result)
        if self.measure == "odds-ratio":
            yield tr("Odds ratios come from logistic regression.")
        else:
            yield tr(
                "Prevalence ratios come from Poisson regression ({source}).", source=_ZOU.cited
            )
        yield tr("Each ratio's p-value is the level at which its interval would just reach 1.")
