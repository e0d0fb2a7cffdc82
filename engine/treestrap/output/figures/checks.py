"""Every diagnostic table and figure, listed once for the window, the command line and reports."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from treestrap.core.figure import Figure
from treestrap.core.sheet import Sheet
from treestrap.data.sites import sites_of
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.indicator import Indicator
from treestrap.output.figures.diagnostics import bottleneck, convergence, degree_by_wave, histogram
from treestrap.output.privacy.ledger import Ledger
from treestrap.output.tables.diagnostics import activity_sheet, left_out_sheet, transitions_sheet


@dataclass(frozen=True)
class Check:
    key: str
    title: str
    reading: str  # what to look for
    make: Callable[[Ledger | None], Sheet | Figure]  # the ledger is for a figure that goes out


def indicator_checks(indicator: Indicator) -> list[Check]:
    checks = [
        Check(
            "convergence",
            "Convergence",
            "The estimate as people joined. It should have levelled off well before the end.",
            partial(convergence, indicator),
        ),
        Check(
            "bottleneck",
            "Bottlenecks",
            "The estimate within each tree. Long trees should end near one another.",
            partial(bottleneck, indicator),
        ),
        Check(
            "transitions",
            "Who recruits whom",
            "Recruits' answers (columns) by their recruiter's. Similar rows mean good mixing.",
            lambda _: transitions_sheet(indicator),
        ),
        Check(
            "activity",
            "Homophily and activity",
            "Above 1, people keep to their own answer, or know more people than the others do.",
            lambda _: activity_sheet(indicator),
        ),
        Check(
            "left-out",
            "Each tree left out",
            "No one tree should move the estimate by much.",
            lambda _: left_out_sheet(indicator),
        ),
        Check(
            "degree",
            "Degree by wave and answer",
            "Network sizes that fall in later waves suggest that the population is being used up.",
            partial(degree_by_wave, indicator),
        ),
    ]
    has_degree = bool(indicator.survey.design.degree)
    return [check for check in checks if has_degree or check.key not in ("activity", "degree")]


def recruitment_checks(survey: Survey, site: str | None = None) -> list[Check]:
    """How recruitment is going, whatever the answers."""
    forest = survey.forest
    assert forest
    people = np.arange(len(survey))
    if site:
        (people,) = [each.people for each in sites_of(survey) if each.name == site]
    trees = forest.tree[people[forest.recruiter[people] >= 0]] + 1
    where = f" ({site})" if site else ""
    return [
        Check(
            "waves",
            "Recruits by wave",
            "Most people should be several waves away from the seeds, who are wave 0.",
            lambda _: histogram(f"Recruits by wave{where}", forest.wave[people], "Wave", "People"),
        ),
        Check(
            "seeds",
            "Recruits by seed",
            "If one or two seeds gave most of the sample, intervals will be wide.",
            lambda _: histogram(f"Recruits by seed{where}", trees, "Tree", "Recruits", first=1),
        ),
        Check(
            "recruits",
            "Recruits by person",
            "Chains die out if few people recruit. The newest have had less time to do so.",
            lambda _: histogram(
                f"Recruits by person{where}", forest.recruit_counts[people], "Recruits", "People"
            ),
        ),
    ]
