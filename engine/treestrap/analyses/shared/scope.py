"""Which people an analysis is about."""

from treestrap.analyses.base import Analysis
from treestrap.core.messages import InputError
from treestrap.data.columns.doubts import Unsettled
from treestrap.data.counts import person_by_person
from treestrap.data.formulas.domain import among
from treestrap.data.rounds import chosen_round, rounds_in, which_round
from treestrap.data.survey import Survey


def keeps_rounds_apart(survey: Survey, analysis: Analysis) -> bool:
    """Whether the analysis groups by round, or has the round among its columns."""
    rounds = survey.table.columns.get(survey.design.round or "")
    named = filter(survey.has, analysis.columns(survey))
    return any(survey.column(name) is rounds for name in named)


def lacks_round(survey: Survey, analysis: Analysis) -> bool:
    has_several = len(rounds_in(survey)) > 1
    return has_several and not analysis.in_round and not keeps_rounds_apart(survey, analysis)


def survey_for(survey: Survey, analysis: Analysis) -> Survey:
    """One round of the survey or the whole, within the denominator, with a row for each person."""
    if not analysis.in_round:
        _require_sound(survey)
    if lacks_round(survey, analysis):
        raise Unsettled([which_round(survey)])
    code = chosen_round(survey, analysis.in_round)
    survey = survey if code is None else survey.one_round(code)
    _require_sound(survey)
    return person_by_person(among(survey, analysis.among))


def _require_sound(survey: Survey) -> None:
    for message in survey.messages:
        if message.severity == "error":
            raise InputError(message)
