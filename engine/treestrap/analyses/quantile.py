"""Any quantile."""

from typing import Annotated

from pydantic import Field

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.numbers import level
from treestrap.analyses.shared.options import Against, Between, By, Compare, Measurement, Minus
from treestrap.analyses.shared.wording import Facts, plain
from treestrap.core.options import Option
from treestrap.core.text import tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.quantile import Quantile
from treestrap.methods.statistics.sample import Sample

_SHARE = Option(
    tr("Share at or below"),
    "number",
    help=tr("From 0 to 1: nine in ten people lie at or below the quantile 0.9."),
    first=0.9,
)


class AnyQuantile(Bootstrapped):
    statistic = "quantile"
    label = tr("Quantile")
    question = tr("What value do most stay below?")
    explanation = tr("The value that a chosen share of people do not exceed, such as 0.9 for 90%.")
    topic = "spread"
    search_words = tr("percentile, quartile, decile")
    traits = ("describes", "quantile")

    of: Measurement = None
    q: Annotated[float | None, _SHARE] = Field(default=None, ge=0, le=1)
    minus: Minus = None
    by: By = None
    between: Between = None
    against: Against = None
    compare: Compare = "difference"

    def make(self, sample: Sample) -> Statistic:
        assert self.q is not None
        return Quantile(sample, self.q)

    def heading(self) -> str:
        return self.label if self.q is None else tr("{share} quantile", share=level(self.q))

    def noun(self, row: Row) -> str:
        return tr(
            "the {share} quantile of {column}", share=level(self.q or 0), column=plain(row.term)
        )

    def clause(self, facts: Facts) -> str:
        return tr(
            "for {share} of people, {column} is at most {estimate} {interval}",
            share=level(self.q or 0),
            column=plain(facts.row.term),
            estimate=facts.value,
            interval=facts.interval,
        )
