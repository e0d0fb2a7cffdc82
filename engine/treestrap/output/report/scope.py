"""Which round of a survey a report is mainly about."""

from collections import Counter
from collections.abc import Iterable

from treestrap.analyses.base import Analysis
from treestrap.core.text import answer_words, joined
from treestrap.data.rounds import rounds_in
from treestrap.data.sites import Site, sites_of
from treestrap.data.survey import Survey


def site_words(site: Site, survey: Survey, with_round: bool = True) -> str:
    """Its round is named only where the survey has several, or it has no other name."""
    rounds = survey.design.round
    is_telling = with_round and len({each.labels.get(str(rounds)) for each in sites_of(survey)}) > 1
    names = [name for name in site.labels if name != rounds or is_telling] or list(site.labels)
    return joined(", ", [answer_words(name, site.labels[name]) for name in names])


def main_round(survey: Survey, analyses: Iterable[Analysis]) -> tuple[Survey, str | None]:
    """The round that most analyses name, as a survey of its own. If none does, the whole."""
    rounds = rounds_in(survey)
    named = Counter(each.in_round for each in analyses if each.in_round in rounds)
    if len(rounds) < 2 or not named:
        return survey, None
    name = str(named.most_common(1)[0][0])
    return survey.one_round(survey.column(str(survey.design.round)).code_of(name)), name
