"""Every diagnostic table and figure, listed once for the window, the command line and reports."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from treestrap.core.figure import Figure
from treestrap.core.sheet import Sheet
from treestrap.core.text import tr
from treestrap.data.sites import sites_of
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.indicator import Indicator
from treestrap.output.figures.diagnostics import (
    bottleneck,
    convergence,
    degree_by_wave,
    drift,
    histogram,
)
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
            tr("Convergence"),
            tr("The estimate as people joined. It should have levelled off well before the end."),
            partial(convergence, indicator),
        ),
        Check(
            "bottleneck",
            tr("Bottlenecks"),
            tr("The estimate within each tree. Long trees should end near one another."),
            partial(bottleneck, indicator),
        ),
        Check(
            "drift",
            tr("Drift from the seeds"),
            tr(
                "The estimate in each wave. If it starts far off and settles slowly, the seeds "
                "pull."
            ),
            partial(drift, indicator),
        ),
        Check(
            "transitions",
            tr("Who recruits whom"),
            tr("Recruits' answers (columns) by their recruiter's. Similar rows mean good mixing."),
            lambda _: transitions_sheet(indicator),
        ),
        Check(
            "activity",
            tr("Homophily and activity"),
            tr("Above 1, people keep to their own answer, or know more people than the others do."),
            lambda _: activity_sheet(indicator),
        ),
        Check(
            "left-out",
            tr("Each tree left out"),
            tr("No one tree should move the estimate by much."),
            lambda _: left_out_sheet(indicator),
        ),
        Check(
            "degree",
            tr("Degree by wave and answer"),
            tr(
                "Network sizes that fall in later waves suggest that the population is being used "
                "up."
            ),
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
    where = tr(" ({site})", site=site) if site else ""
    return [
        Check(
            "waves",
            tr("Recruits by wave"),
            tr("Most people should be several waves away from the seeds, who are wave 0."),
            lambda _: histogram(
                tr("Recruits by wave{where}", where=where),
                forest.wave[people],
                tr("Wave"),
                tr("People"),
            ),
        ),
        Check(
            "seeds",
            tr("Recruits by seed"),
            tr("If one or two seeds gave most of the sample, intervals will be wide."),
            lambda _: histogram(
                tr("Recruits by seed{where}", where=where),
                trees,
                tr("Tree"),
                tr("Recruits"),
                first=1,
            ),
        ),
        Check(
            "recruits",
            tr("Recruits by person"),
            tr("Chains die out if few people recruit. The newest have had less time to do so."),
            lambda _: histogram(
                tr("Recruits by person{where}", where=where),
                forest.recruit_counts[people],
                tr("Recruits"),
                tr("People"),
            ),
        ),
    ]
