"""Shares and risk differences between groups, adjusted by a logistic model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from treestrap.analyses.base import Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.experiments import about_the_arms, clearest
from treestrap.analyses.shared.models import held_fixed, require_apart
from treestrap.analyses.shared.options import COUNTS_AS_YES, Adjust, By, Category, Compare
from treestrap.analyses.shared.tables import Columns
from treestrap.analyses.shared.wording import Facts, answer, denominator, in_its_setting, plain
from treestrap.core.options import Option
from treestrap.core.spec import Level, Names
from treestrap.core.text import joined, tr
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue.references import Reference
from treestrap.methods.statistics.base import refuse_overlapping
from treestrap.methods.statistics.margins import AdjustedShares
from treestrap.methods.statistics.yes import required_level

_GROUPS = Option(
    tr("Groups to compare"),
    "column",
    "category",
    tr("Each group is set against the first, or against one named as the control."),
)
_GRAUBARD_KORN = Reference(
    "Graubard and Korn 1999",
    "Graubard BI, Korn EL (1999). Predictive margins with survey data. Biometrics 55(2), 652–659.",
)


class Adjusted(Bootstrapped):
    statistic = "adjusted-shares"
    label = tr("Adjusted shares")
    question = tr("How far apart are groups, other things being equal?")
    explanation = tr("Each group's share and the risk difference, from a logistic model.")
    topic = "model"
    search_words = tr(
        "risk difference, adjusted prevalence, margins, standardisation, marginal effect"
    )
    traits = ("smooth", "describes")

    of: Category = None
    level: Annotated[Level | None, replace(COUNTS_AS_YES, optional=True)] = None
    on: Annotated[Names, _GROUPS] = ()
    adjust: Adjust = ()
    compare: Compare = "difference"
    by: By = None

    def planned(self, survey: Survey) -> Plan:
        require_apart(survey, [str(self.of), *self.on], self.adjust)
        refuse_overlapping(survey.column(self.on[0]))
        level = required_level(survey.column(str(self.of)), self.level)
        request = self.request().changed(level=level, also=self.adjust)
        return Plan([Estimator(survey, request, AdjustedShares)])

    def topic_words(self) -> str:
        groups = joined(", ", map(plain, self.on))
        return held_fixed(
            tr("{what} by {groups}", what=super().topic_words(), groups=groups), self.adjust
        )

    def headline(self, rows: Sequence[Row]) -> int:
        return clearest(rows, [at for at, row in enumerate(rows) if row.about.compared])

    def noun(self, row: Row) -> str:
        return tr("the adjusted share with {answer}", answer=answer(row))

    def clause(self, facts: Facts) -> str:
        return tr(
            "if everyone had {group}, an estimated {estimate} would have {answer} {interval}",
            group=facts.row.term,
            answer=answer(facts.row),
            estimate=facts.value,
            interval=facts.interval,
        )

    def sentence(self, result: Result, index: int) -> str:
        """A comparison rests on everyone in the model, and not just on its two groups."""
        facts = Facts(result, result.rows[index])
        if not (facts.row.about.compared and facts.value):
            return super().sentence(result, index)
        everyone = replace(facts.row, about=replace(facts.row.about, compared=None))
        said = in_its_setting(facts.row, self.comparison(facts, self.noun(facts.row)))
        picked = about_the_arms(result, index) if facts.is_headline else ()
        return joined(" ", [said, denominator(Facts(result, everyone)), *picked])

    def naming_columns(self, result: Result) -> Columns:
        subjects = [row.about for row in result.rows]
        return {
            tr("Group"): [replace(about, compared=None).group for about in subjects],
            tr("Term"): [about.comparison or about.term for about in subjects],
        }

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from super().methods_text(result)
        yield tr(
            "Adjusted shares are the mean predictions of a logistic regression, with everyone put "
            "in each group in turn ({source}). Their limits by Student’s t were found on the logit "
            "scale.",
            source=_GRAUBARD_KORN.cited,
        )
