"""Spearman's correlation."""

from treestrap.analyses.correlation import Correlation
from treestrap.analyses.shared.wording import plain
from treestrap.core.text import tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.correlation import Spearman
from treestrap.methods.statistics.sample import Sample


class RankCorrelation(Correlation):
    statistic = "spearman"
    label = tr("Rank correlation")
    question = tr("Do two rankings go together?")
    explanation = tr("Spearman's correlation: Pearson's r of the ranks, which outliers sway less.")
    search_words = tr("Spearman, rho, ordinal")
    traits = ("describes",)

    def make(self, sample: Sample) -> Statistic:
        return Spearman(sample)

    def noun(self, row: Row) -> str:
        first, second = plain(str(self.of)), plain(self.on[0])
        return tr("the rank correlation between {first} and {second}", first=first, second=second)
