"""How far an estimate depends on the population size that is assumed."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

import numpy as np

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.share_or_mean import OfShareOrMean
from treestrap.analyses.shared.curves import LONGEST_UPRIGHT, band, curve_chart
from treestrap.analyses.shared.options import Counting, Outcome
from treestrap.analyses.shared.question import OfSeveralRows
from treestrap.analyses.shared.scales import short, value_axis
from treestrap.analyses.shared.tables import FRACTION, estimates_sheet
from treestrap.analyses.shared.wording import Facts
from treestrap.core.figure import INK, Axis, Figure, Points, span_of
from treestrap.core.sheet import Sheet
from treestrap.core.text import joined, tr
from treestrap.data.sites import sites_of
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Estimates

_TIMES_GIVEN = (0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4)
_TIMES_SAMPLE = (1.25, 1.5, 2, 3, 5, 10, 15, 20)


class Sensitivity(OfSeveralRows, OfShareOrMean):
    statistic = "sensitivity"
    label = tr("Population sensitivity")
    question = tr("Does the population size matter?")
    explanation = tr("How an estimate moves with the population size that is assumed.")
    topic = "check"
    search_words = tr("successive sampling, assumed size")
    needs = ("degree",)
    only: ClassVar = {"weights": ("ss", "hcg")}

    of: Outcome = None
    level: Counting = None

    def planned(self, survey: Survey) -> Plan:
        own, given = self.one_estimate(survey), survey.design.population
        sized = [site for site in sites_of(survey) if site.population]
        for site in sized:
            site.check_population()
        least = max((len(site.people) / (site.population or 1) for site in sized), default=1)
        factors = [
            factor for factor in (_TIMES_GIVEN if given else _TIMES_SAMPLE) if factor >= least
        ]

        parts, totals = [], []
        for factor in factors:
            sizes: int | dict[str, int]
            if isinstance(given, tuple):
                sizes = {site: round(size * factor) for site, size in given}
                total = sum(sizes.values())
            else:
                sizes = total = round((given or len(survey)) * factor)
            assumed = replace(survey, design=survey.design.changed(population=sizes))
            label = tr("Population {size}", size=total)
            if factor == 1:
                label = tr("Population {size} (as given)", size=total)
            parts.append(own.estimator(assumed, label))
            totals.append(total)

        def conclude(result: Estimates) -> Estimates:
            rows = zip(result.rows, totals, strict=True)
            return replace(result, rows=tuple(replace(row, at=float(total)) for row, total in rows))

        return Plan(parts, conclude=conclude)

    def clause(self, facts: Facts) -> str:
        if not facts.is_headline:
            return self.under(facts)
        first, last = facts.everything[0], facts.everything[-1]
        return tr(
            "as the assumed population goes from {start} to {end}, {noun} goes from {first} to "
            "{last}",
            start=round(first.row.at or 0),
            end=round(last.row.at or 0),
            noun=self.noun(facts.row),
            first=joined(" ", [first.value, first.interval]),
            last=joined(" ", [last.value, last.interval]),
        )

    def sheet(self, result: Result) -> Sheet:
        # Every row has the same people, so their number is enough.
        return estimates_sheet(result, {tr("Assumed"): [r.group for r in result.rows]}, [FRACTION])

    def own_charts(self, result: Result, survey: Survey | None) -> dict[str, Chart]:
        return curve_chart(partial(_figure, result))


def _figure(result: Result) -> Figure:
    first, (limits, own) = result.rows[0], band(result)
    heights = np.concatenate([own.y, limits.low, limits.high])
    span = span_of(heights[np.isfinite(heights)], margin=0.2)
    return Figure(
        tr("The estimate against the assumed population size"),
        [limits, own, Points(own.x, own.y, colour=INK)],
        Axis(tr("Assumed population size")),
        value_axis(short(first.term, LONGEST_UPRIGHT), first.scale, span),
    )
