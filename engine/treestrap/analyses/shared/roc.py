"""What the analyses of a test's scores share: their options, sources and ROC curves."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import Annotated

import numpy as np

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.numbers import level
from treestrap.analyses.shared.options import COUNTS_AS_YES, Truth
from treestrap.core.figure import COLOURS, GREY, Axis, Figure, Layer, Lines, Ribbon
from treestrap.core.spec import Level
from treestrap.core.text import column_words, joined, tr
from treestrap.core.work import finish
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Estimates
from treestrap.methods.bootstrap.run import drawing
from treestrap.methods.bootstrap.summary import summarise
from treestrap.methods.catalogue.references import Reference
from treestrap.methods.statistics.roc import Area, TruePositives
from treestrap.methods.statistics.yes import required_level

_HANLEY_MCNEIL = Reference(
    "Hanley and McNeil 1982",
    "Hanley JA, McNeil BJ (1982). The meaning and use of the area under a receiver operating "
    "characteristic (ROC) curve. Radiology 143(1), 29–36.",
)
_QIN_HOTILOVAC = Reference(
    "Qin and Hotilovac 2008",
    "Qin G, Hotilovac L (2008). Comparison of non-parametric confidence intervals for the area "
    "under the ROC curve of a continuous-scale diagnostic test. Statistical Methods in Medical "
    "Research 17(2), 207–221.",
)
_PLACES = (0.01, *(step / 40 for step in range(1, 40)), 0.99)
_BAND_REPLICATES = 500
_MOST_BANDS = 3  # more would hide each other


class OfScores(Bootstrapped):
    traits = ("smooth", "describes")

    of: Truth = None
    level: Annotated[Level | None, replace(COUNTS_AS_YES, optional=True)] = None

    def planned(self, survey: Survey) -> Plan:
        chosen = required_level(survey.column(str(self.of)), self.level)
        return Plan([Estimator(survey, self.request().changed(level=chosen), self.make)])

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from super().methods_text(result)
        yield tr(
            "The area under the ROC curve counts ties as half ({area}). Its limits by Student’s t "
            "were found on the logit scale ({limits}).",
            area=_HANLEY_MCNEIL.cited,
            limits=_QIN_HOTILOVAC.cited,
        )

    def own_charts(self, result: Result, survey: Survey | None) -> dict[str, Chart]:
        # Each step of the curve is one person, so it is drawn only with the survey at hand.
        if survey is None:
            return {}
        explanation = tr("How many true and false positives each cut-off of the score would give.")
        return {"ROC": Chart(tr("ROC curve"), explanation, partial(self.figure, survey))}

    def figure(self, survey: Survey) -> Figure:
        part, scores = self.plan(survey).parts[0], self.get("on")
        estimated = zip(part.statistic.terms, part.estimates, strict=True)
        samples = {
            term.subject.groups: term.sample
            for term, estimate in estimated
            if np.isfinite(estimate) and term.subject.role == "estimate"
        }
        ends, colours = np.array([0.0, 100.0]), cycle(COLOURS)
        bands: list[Layer] = []
        lines = [Lines(ends, ends, dashed=True, colour=GREY, label=tr("Chance"))]
        title = tr("ROC curve")
        if has_bands := len(samples) * len(scores) <= _MOST_BANDS:
            title = tr(
                "ROC curve, with {level} intervals at each point", level=level(self.confidence)
            )
        for score in scores:
            rows = self._points(part, score).rows if has_bands else ()
            for groups, sample in samples.items():
                names = [column_words(score) if len(scores) > 1 or not groups else None]
                name, colour = joined(": ", names + [g.answer for g in groups]), next(colours)
                false, true = Area(sample.asking(on=score)).curve()
                lines.append(Lines(100 * false, 100 * true, 2, colour=colour, label=name))
                own = [(r.at, r.low, r.high) for r in rows if r.about.groups == groups]
                if points := [each for each in own if None not in each]:
                    x, low, high = 100 * np.array(points, float).T
                    # A curve never falls, so its band is made not to, by widening alone.
                    low, high = np.minimum.accumulate(low[::-1])[::-1], np.maximum.accumulate(high)
                    bands.append(Ribbon(x, low, high, colour=colour, opacity=0.18))
        return Figure(
            title,
            [*bands, *lines],
            Axis(tr("False positives (%)"), limits=(-2, 102)),
            Axis(tr("True positives (%)"), limits=(-2, 102)),
        )

    def _points(self, part: Estimator, score: str) -> Estimates:
        """The same people under the same design, with a row for each point of each curve."""
        request = part.sample.request.changed(
            on=score,
            also=self.get("on"),
            interval="auto",
            target=None,
            replicates=min(self.replicates, _BAND_REPLICATES),
        )
        points = partial(TruePositives, places=_PLACES)
        plan = Plan([Estimator(part.sample.survey, request, points)])
        return finish(drawing(plan, partial(summarise, plan)))
