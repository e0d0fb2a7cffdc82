"""The signs of trouble of many indicators, the worst first."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from treestrap.core.messages import InputError, Message
from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import column_words, joined, tr
from treestrap.core.work import Progress, Work
from treestrap.data.columns.doubts import Unsettled, require_settled
from treestrap.data.sites import sites_of
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.flags import FEWEST_TO_JUDGE, NAMES, signs_of
from treestrap.methods.diagnostics.indicator import Indicator, forest_of
from treestrap.methods.diagnostics.signs import Sign
from treestrap.methods.request import Request
from treestrap.methods.weights.degrees import degree_doubts
from treestrap.output.tables.diagnostics import answers, estimate_cell, finite


@dataclass(frozen=True, eq=False)
class Verdict:
    """Of one indicator in one site."""

    request: Request
    site: str | None
    indicator: Indicator | None = None
    signs: tuple[Sign, ...] = ()  # the worst first
    problem: InputError | None = None  # why there is no indicator

    @property
    def name(self) -> str:
        return self.indicator.name if self.indicator else column_words(str(self.request.of))

    @property
    def count(self) -> int:
        return int(self.indicator.known.sum()) if self.indicator else 0

    @property
    def messages(self) -> list[Message]:
        if self.problem:
            return [replace(self.problem.message, severity="warning")]
        return [sign.message for sign in self.signs]

    def cells(self) -> list[Cell]:
        if not self.indicator:
            waits = isinstance(self.problem, Unsettled)
            return [None, None, None, tr("to settle first") if waits else tr("cannot be checked")]
        said: str = joined("; ", (NAMES[sign.message.code] for sign in self.signs))
        if not self.signs:
            said = tr("too few to judge") if self.count < FEWEST_TO_JUDGE else tr("no signs")
        elif self.signs[0].is_serious:
            said = tr("Serious: {signs}", signs=said)
        homophily = self.indicator.recruitment_homophily
        estimate = estimate_cell(self.indicator, self.indicator.estimate)
        return [self.count, estimate, finite(homophily.ratio, 2) if homophily else None, said]

    def as_json(self) -> dict[str, Any]:
        """`signs` is None where nothing could be checked."""
        indicator = self.indicator
        estimate = indicator and finite(indicator.estimate, 0)
        return {
            "indicator": self.request.of,
            "level": self.request.level,
            "site": self.site,
            "n": self.count,
            "estimate": estimate.value if estimate else None,
            "signs": [sign.message.code for sign in self.signs] if indicator else None,
            "serious": any(sign.is_serious for sign in self.signs),
            "too_few": self.count < FEWEST_TO_JUDGE,
            "messages": [message.as_json() for message in self.messages],
        }


@dataclass(frozen=True)
class Overview:
    sheet: Sheet  # its notes spell out each row's signs of trouble
    verdicts: list[Verdict]  # one for each row


def overview(survey: Survey, requests: Iterable[Request]) -> Work[Overview]:
    """A row for each indicator in each site, as recruitment can go wrong in one site alone."""
    require_settled(survey.doubts)
    forest_of(survey)
    if survey.design.degree:
        require_settled(degree_doubts(survey), "amounts")
    subjects = [(request, site.words or None) for request in requests for site in sites_of(survey)]
    verdicts: list[Verdict] = []
    for request, site in subjects:
        yield Progress(len(verdicts), len(subjects))
        try:
            indicator = Indicator(survey, request, site)
            verdicts.append(Verdict(request, site, indicator, tuple(signs_of(indicator))))
        except InputError as problem:
            verdicts.append(Verdict(request, site, problem=problem))
    verdicts.sort(key=_gravity, reverse=True)
    return Overview(_sheet(verdicts), verdicts)


def _gravity(verdict: Verdict) -> tuple[bool, int, float, int]:
    signs = verdict.signs
    warnings = sum(sign.message.severity == "warning" for sign in signs)
    size = max((sign.size for sign in signs), default=0.0)
    return any(sign.is_serious for sign in signs), warnings, size, len(signs)


def _sheet(verdicts: list[Verdict]) -> Sheet:
    naming = [tr("Indicator")]
    if any(each.site for each in verdicts):
        naming.append(tr("Site"))
    header = [*naming, tr("n"), tr("Estimate"), tr("Recruitment homophily"), tr("Signs of trouble")]
    rows = [[each.name, *filter(None, [each.site]), *each.cells()] for each in verdicts]
    notes = [
        replace(message.at(joined(": ", [each.site, each.name])), about=(at,))
        for at, each in enumerate(verdicts)
        for message in each.messages
        if not isinstance(each.problem, Unsettled)
    ]
    # A point to settle is the same in every site.
    waiting = (each.messages[0] for each in verdicts if isinstance(each.problem, Unsettled))
    return Sheet(
        tr("Diagnostics of the indicators"),
        header,
        rows,
        [*notes, *dict.fromkeys(waiting)],
        [each.count for each in verdicts],
        len(naming),
        groups=[[answers(each.indicator)] if each.indicator else [] for each in verdicts],
    )
