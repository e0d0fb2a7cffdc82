"""How a respondent-driven sample was recruited, site by site."""

from collections.abc import Iterator, Sequence

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.indicators import IndicatorTable
from treestrap.analyses.shared.grid import Line
from treestrap.core.arrays import Ints
from treestrap.core.sheet import Cell, Group, OutOf, Sheet
from treestrap.core.text import Number, tr
from treestrap.data.links.coupons import coupons_given
from treestrap.data.rounds import chosen_round
from treestrap.data.sites import sites_of
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.indicator import forest_of
from treestrap.methods.request import Method
from treestrap.methods.subject import Factor
from treestrap.methods.weights.pooling import counted_people
from treestrap.output.privacy.ledger import answers_of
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


def seeds_sheet(survey: Survey, results: Sequence[Result], names: Sequence[str]) -> Sheet:
    """The seeds beside their recruits, unweighted, in these columns of the results' tables."""
    recruited = counted_people(survey, Method(without_seeds=True))
    rows: list[list[Cell]] = []
    groups: list[list[Group]] = []
    for result, line, outcome in seeds_lines(results, names):
        asked = survey.included
        if (code := chosen_round(survey, result.analysis.in_round)) is not None:
            asked = asked & (survey.column(str(survey.design.round)).codes == code)
        sides = [np.flatnonzero(asked & side) for side in (~recruited, recruited)]
        own = [answers_of(survey, outcome.column, people) for people in sides]
        cells = (cell for each in own for cell in _summed(survey, line, outcome, each.people))
        rows.append([line.name, *cells])
        groups.append(own)
    return Sheet(
        tr("Seeds and recruits"),
        [tr("Indicator"), *[tr("n/N"), tr("Unweighted")] * 2],
        rows,
        people=[min(len(each.people) for each in own) for own in groups],
        groups=groups,
        spans=[("", 1), (tr("Seeds"), 2), (tr("Recruits"), 2)],
        numeric=range(1, 5),
    )


def seeds_lines(
    results: Sequence[Result], names: Sequence[str]
) -> Iterator[tuple[Result, Line, Factor]]:
    """Shares and means among everyone. Within a denominator, too few seeds are left."""
    seen = set()
    for result in results:
        analysis = result.analysis
        if not isinstance(analysis, IndicatorTable):
            continue
        medians = [entry.column for entry in analysis.entries() if entry.summary == "median"]
        for line in (each for each in analysis.lines(result) if () in each.rows):
            row = result.rows[line.rows[()]]
            outcome = row.about.outcome
            if not outcome or outcome in seen or row.about.among or row.estimate is None:
                continue
            if outcome.column in names and outcome.column not in medians:
                seen.add(outcome)
                yield result, line, outcome


def _summed(survey: Survey, line: Line, outcome: Factor, people: Ints) -> tuple[Cell, Cell]:
    column = survey.column(outcome.column)
    if not len(people):
        return 0, None
    if outcome.level is None:
        return len(people), Number(float(column.numbers[people].mean()), line.decimals)
    is_given = column.options or outcome.level in column.levels
    codes = column.codes_with(outcome.level) if is_given else []
    count = int(np.isin(column.codes[people], codes).sum())
    return OutOf(count, len(people)), Number(count / len(people), 1, percent=True)
