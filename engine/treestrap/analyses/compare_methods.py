"""How far one estimate's interval depends on the bootstrap."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from treestrap.analyses.base import Result
from treestrap.analyses.share_or_mean import OfShareOrMean
from treestrap.analyses.shared.numbers import level
from treestrap.analyses.shared.options import Counting, Outcome
from treestrap.analyses.shared.question import OfSeveralRows
from treestrap.analyses.shared.tables import FRACTION, estimates_sheet
from treestrap.analyses.shared.wording import Facts
from treestrap.core.messages import note
from treestrap.core.sheet import Sheet
from treestrap.core.text import tr
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.plan import Plan, those_that_work
from treestrap.methods.catalogue import SCHEMES
from treestrap.methods.weights.choose import default_weights

_COMPARED = ("subtrees", "trees", "baraff", "neighbourhood", "salganik", "gile", "hcg", "iid")


class CompareMethods(OfSeveralRows, OfShareOrMean):
    statistic = "methods"
    label = tr("Compare methods")
    question = tr("Do the bootstraps agree?")
    explanation = tr("One estimate with the interval of every bootstrap, and what each assumes.")
    topic = "check"
    search_words = tr("Gile, Salganik, tree bootstrap, RDS Analyst")
    traits = ("describes",)
    needs = ("links",)
    only: ClassVar = {"resample": ()}

    of: Outcome = None
    level: Counting = None

    def planned(self, survey: Survey) -> Plan:
        own, sampling = self.one_estimate(survey), self.sampling(survey.design)
        if own.weights == "auto" and not sampling.weight_column:  # the same under every method
            own = own.changed(weights=default_weights(survey, own.request()))
        own = own.changed(own_sampling=sampling.changed(cluster=None))
        plan = those_that_work(
            (entry.label, partial(own.changed(resample=entry.name).estimator, survey, entry.label))
            for entry in map(SCHEMES.__getitem__, _COMPARED)
        )
        lines = (
            note("assumes", "{said}", said=SCHEMES[part.resample].explanation).at(part.label)
            for part in plan.parts
        )
        return replace(plan, messages=(*lines, *plan.messages))

    def clause(self, facts: Facts) -> str:
        known = [each for each in facts.everything if None not in (each.row.low, each.row.high)]
        if len(known) < 2 or not facts.is_headline:
            return self.under(facts)
        narrow, *_, wide = sorted(
            known, key=lambda each: (each.row.high or 0) - (each.row.low or 0)
        )
        return tr(
            "{noun} is {estimate}. Its {level} interval is narrowest under “{narrow}” "
            "({narrow_limits}) and widest under “{wide}” ({wide_limits})",
            noun=self.noun(facts.row),
            estimate=facts.value,
            level=level(self.confidence),
            narrow=narrow.row.group,
            narrow_limits=narrow.limits,
            wide=wide.row.group,
            wide_limits=wide.limits,
        )

    def sheet(self, result: Result) -> Sheet:
        # Every row has the same people, so their number is enough.
        return estimates_sheet(result, {tr("Method"): [r.group for r in result.rows]}, [FRACTION])
