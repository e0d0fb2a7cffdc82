"""How a respondent-driven sample was recruited, site by site."""

import numpy as np

from treestrap.core.arrays import Ints
from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import Number, tr
from treestrap.data.links.coupons import coupons_given
from treestrap.data.sites import sites_of
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.indicator import forest_of
from treestrap.output.report.scope import site_words


def recruitment_sheet(survey: Survey) -> Sheet:
    """It holds nobody's answers, so nothing in it is withheld."""
    forest, design, sites = forest_of(survey), survey.design, sites_of(survey)
    groups = {site_words(site, survey): site.people for site in sites if len(sites) > 1}
    groups[tr("All")] = np.arange(len(survey))
    is_top = forest.recruiter < 0
    lost = np.zeros_like(is_top) if survey.unlinked is None else survey.unlinked
    issued = coupons_given(survey.table, design) if design.issued else None

    def cells(people: Ints) -> dict[str, Cell]:
        own: dict[str, Cell] = {
            tr("Enrolled"): len(people),
            tr("Seeds"): int((is_top & ~lost)[people].sum()),
            tr("Recruits"): int((~is_top)[people].sum()),
        }
        if lost.any():
            own[tr("Recruiter not found")] = int(lost[people].sum())
        if issued is not None:
            given = int(issued[people].sum())
            back = int(np.minimum(issued, forest.recruit_counts)[people].sum())
            own[tr("Coupons issued")] = given
            own[tr("Coupons returned")] = Number(back / given, 1, percent=True) if given else None
        own[tr("Last wave")] = int(forest.wave[people].max())
        own[tr("Largest tree")] = int(np.bincount(forest.tree[people]).max())
        return own

    rows = {name: cells(people) for name, people in groups.items()}
    header = [tr("Site"), *rows[tr("All")]]
    return Sheet(tr("Recruitment"), header, [[name, *own.values()] for name, own in rows.items()])
