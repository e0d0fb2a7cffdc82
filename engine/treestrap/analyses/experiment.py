"""Every arm of an experiment against its control."""

from dataclasses import replace
from typing import Annotated

from treestrap.analyses.share_or_mean import OfShareOrMean
from treestrap.analyses.shared.options import AGAINST, By, Compare, Control, Counting, Outcome
from treestrap.core.text import tr


class Experiment(OfShareOrMean):
    statistic = "experiment"
    label = tr("Arms against a control")
    question = tr("Which arm does better than the control?")
    explanation = tr("A share or mean in each arm, with its difference and its lift in percent.")
    topic = "compare"
    search_words = tr(
        "experiment, A/B test, trial, lift, uplift, treatment, control, arms, Dunnett, "
        "conversion, ANOVA"
    )

    of: Outcome = None
    level: Counting = None
    against: Annotated[Control, replace(AGAINST, optional=False)] = None
    compare: Compare = "difference"
    by: By = None
