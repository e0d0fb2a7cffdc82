"""The serious signs, said beside the estimates that they concern."""

from dataclasses import replace
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from treestrap.core.text import joined
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Estimates
from treestrap.methods.diagnostics.answers import Answers, turns_and_sites
from treestrap.methods.diagnostics.signs import Sign, dependence_signs
from treestrap.methods.statistics.base import Term
from treestrap.methods.subject import Subject

E = TypeVar("E", bound=Estimates)
_LIKE_SEED_PULL = ("seed-bias", "not-converged")
# So that a change of one indicator does not check all the others again.
_remembered: WeakKeyDictionary[Term, list[Sign]] = WeakKeyDictionary()


def with_serious_signs(found: E, plan: Plan) -> E:
    """The worst sign of each column, overall and in each site; in other groups only if alone."""
    survey = plan.parts[0].sample.survey
    if not survey.forest:
        return found
    places = {row.about: at for at, row in enumerate(found.rows)}
    pulled = {at for said in found.messages if said.code == "seed-pull" for at in said.about}
    terms = [(part, index) for part, index in plan.terms if part.subjects[index] in places]
    sites = (survey.design.site, survey.design.round)
    of_sites = [
        (part, index)
        for part, index in terms
        if all(group.column in sites for group in part.subjects[index].groups)
    ]
    worst: dict[Subject, tuple[Sign, int]] = {}
    for part, index in of_sites or terms:
        at = places[part.subjects[index]]
        row = found.rows[at]
        key = Subject(name=str(row.of), groups=row.about.groups, among=row.about.among)
        for sign in _signs_of(part.statistic.terms[index], part.estimates[index]):
            if not sign.is_serious or (at in pulled and sign.message.code in _LIKE_SEED_PULL):
                continue
            if key not in worst or _worse(sign, worst[key][0]):
                worst[key] = sign, at
    said = []
    for sign, at in worst.values():
        name = joined(", ", [found.rows[at].term, found.rows[at].group])
        said.append(replace(sign.message.at(name), about=(at,)))
    return replace(found, messages=(*found.messages, *said))


def _signs_of(term: Term, estimate: float) -> list[Sign]:
    if term not in _remembered:
        answers, signs = _answers(term), []
        # Any statistic that is not the weighted mean of these answers is left alone.
        if answers and np.isclose(answers.estimate, estimate):
            signs = dependence_signs(answers)
        _remembered[term] = signs
    return _remembered[term]


def _worse(sign: Sign, other: Sign) -> bool:
    """The two answers of a yes-or-no column tie, and the first then stays."""
    return sign.size > other.size and not np.isclose(sign.size, other.size)


def _answers(term: Term) -> Answers | None:
    sample, outcome = term.sample, term.subject.outcome
    if not (outcome and len(sample)) or term.subject.role != "estimate":
        return None
    column = sample.survey.column(outcome.column)
    if outcome.level in column.levels:
        values = 1.0 * (column.codes == column.levels.index(outcome.level))
    elif "mean" in sample.request.traits:
        values = column.numbers
    else:
        return None
    order = np.argsort(turns_and_sites(sample.survey)[0][sample.people])
    people = sample.people[order]
    return Answers(
        sample.survey,
        people,
        values[people],
        sample.weights[order],
        is_share=outcome.level is not None,
        sites_keep_shares=sample.weighting.name != "none",
    )
