"""Pearson's correlation."""

from typing import ClassVar

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import Against, Between, By, Measurement, Second
from treestrap.analyses.shared.wording import Facts, plain
from treestrap.core.text import few, tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.request import Trait
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.correlation import Pearson
from treestrap.methods.statistics.sample import Sample


class Correlation(Bootstrapped):
    statistic = "correlation"
    label = tr("Correlation")
    question = tr("Do two measurements go together?")
    explanation = tr("Pearson's r: how close the points lie to a straight line, from −1 to 1.")
    topic = "relate"
    search_words = tr("Pearson, association")
    traits: ClassVar[tuple[Trait, ...]] = ("smooth", "describes")

    of: Measurement = None
    on: Second = ()
    by: By = None
    between: Between = None
    against: Against = None

    def make(self, sample: Sample) -> Statistic:
        return Pearson(sample)

    def topic_words(self) -> str:
        return few(map(plain, filter(None, [self.of, *self.on])))

    def noun(self, row: Row) -> str:
        first, second = plain(str(self.of)), plain(self.on[0])
        return tr("the correlation between {first} and {second}", first=first, second=second)

    def clause(self, facts: Facts) -> str:
        said = super().clause(facts)
        if not facts.limits:
            return said
        if (facts.row.low or 0) > 0:
            return tr("{said}: they tend to rise together", said=said)
        if (facts.row.high or 0) < 0:
            return tr("{said}: one tends to fall as the other rises", said=said)
        return tr("{said}: it is not clear that they move together", said=said)
