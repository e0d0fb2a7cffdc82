"""Two groups side by side, and how far apart they are."""

from dataclasses import replace
from typing import Annotated

from treestrap.analyses.share_or_mean import OfShareOrMean
from treestrap.analyses.shared.options import BETWEEN, By, Compare, Counting, Outcome, Pair
from treestrap.core.text import tr


class Difference(OfShareOrMean):
    statistic = "difference"
    label = tr("Comparison of two groups")
    question = tr("Do two groups differ?")
    explanation = tr("A share or mean in each of two groups, and how far apart they are.")
    topic = "compare"
    search_words = tr("compare, difference, gap, significant, t test, z test, relative risk")

    of: Outcome = None
    level: Counting = None
    between: Annotated[Pair, replace(BETWEEN, optional=False)] = None
    compare: Compare = "difference"
    by: By = None
