"""The fieldwork's tables and figures, listed once for the window, scripts and the report."""

import numpy as np

from treestrap.core.text import tr
from treestrap.methods.fieldwork.progress import Fieldwork
from treestrap.output.fieldwork import tables
from treestrap.output.fieldwork.figures import enrolment, network_size
from treestrap.output.fieldwork.reached import reached_sheet
from treestrap.output.figures.checks import Check

# The rows that fit on two pages.
_MOST_SEEDS, _MOST_WEEKS = 9, 6
_MOST_INTERVIEWERS = {1: 5, 2: 9, 3: 9}  # by the number of sites


def fieldwork_checks(fieldwork: Fieldwork, is_brief: bool = False) -> list[Check]:
    """Those that the file can fill. A brief report of several sites lists no seeds."""
    seeds = weeks = staff = None
    is_alone = len(fieldwork.sites) == 1
    looks_ahead = any(site.forecast for site in fieldwork.sites)
    if is_brief:
        seeds, weeks = _MOST_SEEDS, _MOST_WEEKS
        staff = _MOST_INTERVIEWERS.get(len(fieldwork.sites), 3)
    checks = [
        Check("progress", tr("Progress"), "", lambda _: tables.progress_sheet(fieldwork)),
        Check("coupons", tr("Coupons"), "", lambda _: tables.coupons_sheet(fieldwork)),
        Check(
            "enrolment",
            tr("Enrolment"),
            tr("A dashed line is the forecast, and its band the 80% range.") if looks_ahead else "",
            lambda _: enrolment(fieldwork),
        ),
        Check(
            "seeds",
            tr("Seeds"),
            tr("Recruits are everyone in the seed's tree."),
            lambda _: tables.seeds_sheet(fieldwork, seeds),
        ),
        Check(
            "reached",
            tr("Who has been reached"),
            tr("Each week's respondents, unweighted. Is any group missing?"),
            lambda _: reached_sheet(fieldwork, weeks),
        ),
        Check(
            "network",
            tr("Network size by wave"),
            tr("Sizes that keep falling suggest that the population is being used up."),
            lambda _: network_size(fieldwork),
        ),
        Check(
            "interviewers",
            tr("Interviewers"),
            tr("Each is set against the others of the site, allowing for chance."),
            lambda _: tables.interviewers_sheet(fieldwork, staff),
        ),
    ]
    is_possible = {
        "enrolment": fieldwork.records.has_dates,
        "seeds": is_alone or not is_brief,
        "network": np.isfinite(fieldwork.degree[fieldwork.people]).any(),
        "interviewers": any(site.interviewers for site in fieldwork.sites),
    }
    return [check for check in checks if is_possible.get(check.key, True)]
