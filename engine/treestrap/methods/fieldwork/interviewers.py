"""Interviewers who stand apart from the others of their site, by more than chance."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.core.text import private, tr
from treestrap.data.columns.meaning import BLANKS
from treestrap.data.formulas.evaluating import computed
from treestrap.data.formulas.spelling import written_name
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.chance import chance_of, ranks, standard_scores
from treestrap.methods.fieldwork.settings import FieldSettings
from treestrap.methods.fieldwork.undisputed import undisputed

Measure = Literal["minutes", "refusals", "degree"]
FEWEST_INTERVIEWS = 5
_UNLIKELY = 0.03  # that anyone in a site stands apart in anything, if all work alike
_RATIOS: dict[Measure, float] = {"minutes": 1.15, "refusals": 1.5, "degree": 1.25}
_LONGEST = 12 * 60  # minutes
_NO_ANSWER = ("no-answer", "missing-codes")


@dataclass(frozen=True, eq=False)
class Interviewer:
    name: str
    count: int
    usual: dict[Measure, float]  # medians, or for refusals the mean; NaN if unknown
    apart: dict[Measure, float]  # where they stand apart: what is usual for the others


def measures_of(survey: Survey, settings: FieldSettings, degree: Floats) -> dict[Measure, Floats]:
    """Each interview's value, in what the file can tell."""
    assert survey.forest
    measures: dict[Measure, Floats] = {
        "minutes": _minutes(survey, settings),
        "refusals": _refusals(survey),
        # Seeds are chosen for their large networks.
        "degree": np.where(survey.forest.recruiter < 0, np.nan, degree),
    }
    return {name: values for name, values in measures.items() if (values > 0).any()}


def _minutes(survey: Survey, settings: FieldSettings) -> Floats:
    if not (settings.start and settings.end):
        return np.full(len(survey), np.nan)
    start, end = survey.column(settings.start), survey.column(settings.end)
    formula = f"minutes({written_name(start.name)}, {written_name(end.name)})"
    minutes = computed(survey, formula, formula).numbers
    # A form that was closed on another day does not tell how long the interview took.
    usable = undisputed(start) & undisputed(end) & (minutes > 0) & (minutes < _LONGEST)
    return np.where(usable, minutes, np.nan)


def _refusals(survey: Survey) -> Floats:
    """The share of a person's answers that are a refusal or "don't know", settled or not."""
    refused, asked = np.zeros((2, len(survey)))
    for column in survey.table.columns.values():
        is_question = column.kind in ("number", "category", "multiple") and not column.is_derived
        if not is_question or column.name in survey.design.identifiers:
            continue
        cells = column.written
        filled = ~np.isin(cells.keys, list(BLANKS))[cells.index] & ~column.not_asked
        codes = [v for doubt in column.doubts if doubt.code in _NO_ANSWER for v in doubt.values]
        refused += filled & (~column.known | column.holding(codes))
        asked += filled
    return refused / np.where(asked > 0, asked, np.nan)


def interviewers_of(
    survey: Survey, name: str, people: Ints, measures: dict[Measure, Floats]
) -> list[Interviewer]:
    column = survey.column(name)
    staff = column.codes[people]
    codes = np.unique(staff[staff >= 0]).tolist()
    own = {measure: values[people] for measure, values in measures.items()}
    apart: dict[int, dict[Measure, float]] = {code: {} for code in codes}
    for measure, values in own.items():
        for code, others in _outliers(measure, values, staff, _UNLIKELY / len(own)):
            apart[code][measure] = others

    is_private = survey.identifies(column.name)

    def called(code: int) -> str:
        if not is_private:
            return column.levels[code]
        return private("ids", column.levels[code], tr("no. {number}", number=code + 1))

    return [
        Interviewer(
            called(code),
            int((staff == code).sum()),
            {measure: _usual(measure, values[staff == code]) for measure, values in own.items()},
            apart[code],
        )
        for code in codes
    ]


def _usual(measure: Measure, values: Floats) -> float:
    known = values[np.isfinite(values)]
    if len(known) < FEWEST_INTERVIEWS:
        return np.nan
    return float(known.mean() if measure == "refusals" else np.median(known))


def _outliers(
    measure: Measure, values: Floats, staff: Ints, unlikely: float
) -> Iterator[tuple[int, float]]:
    """The furthest is set aside before the next is judged, or it would make the rest look odd."""
    left = np.isfinite(values) & (staff >= 0)
    while True:
        own, who = values[left], staff[left]
        counts = np.bincount(who)
        tested = np.flatnonzero(np.minimum(counts, len(own) - counts) >= FEWEST_INTERVIEWS).tolist()
        if not tested:
            return
        site = np.zeros(len(own), np.intp)
        scores = standard_scores(ranks(own), site)
        if np.count_nonzero(counts) == 2:  # either could be the odd one, so take the worse way
            worse = max if measure == "refusals" else min
            tested = [worse(tested, key=lambda code: scores[who == code].mean())]
        chance, code = min((chance_of(scores, 1.0 * (who == code), site), code) for code in tested)
        theirs, others = _usual(measure, own[who == code]), _usual(measure, own[who != code])
        is_large = max(theirs, others) > _RATIOS[measure] * min(theirs, others)
        if chance * len(tested) >= unlikely or not is_large:
            return
        yield code, others
        left &= staff != code
