"""Which round of a survey a report is mainly about."""

from collections import Counter
from collections.abc import Iterable

from treestrap.analyses.base import Analysis
from treestrap.data.rounds import rounds_in
from treestrap.data.survey import Survey


def main_round(survey: Survey, analyses: Iterable[Analysis]) -> tuple[Survey, str | None]:
    """The round that most analyses name, as a survey of its own. If none does, the whole."""
    rounds = rounds_in(survey)
    named = Counter(each.in_round for each in analyses if each.in_round in rounds)
    if len(rounds) < 2 or not named:
        return survey, None
    name = str(named.most_common(1)[0][0])
    return survey.one_round(survey.column(str(survey.design.round)).code_of(name)), name
