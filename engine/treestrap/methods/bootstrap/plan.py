"""The parts that an analysis is made of."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from treestrap.core.messages import InputError, Message
from treestrap.data.counts import person_by_person
from treestrap.data.rounds import of_round
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.choices import check
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.row import Result
from treestrap.methods.catalogue import QUESTIONS
from treestrap.methods.request import Analysis


@dataclass(frozen=True)
class Plan:
    parts: list[Estimator]
    messages: tuple[Message, ...] = ()
    # A last word for questions that add something to the rows, such as a test.
    conclude: Callable[[Result], Result] = lambda result: result


def each_choice(survey: Survey, analysis: Analysis) -> list[Analysis]:
    """The answers of multiple choice overlap, so each is a proportion of its own."""
    options = survey.column(analysis.of).options if analysis.of else {}
    if analysis.statistic != "proportion" or analysis.level is not None or analysis.between:
        return [analysis]
    return [analysis.changed(level=option) for option in options] or [analysis]


def survey_for(survey: Survey, analysis: Analysis) -> Survey:
    """The people whom the analysis is about, each in a row of their own."""
    for message in survey.messages:
        if message.severity == "error" and not analysis.in_round:
            raise InputError(message)
    return person_by_person(of_round(survey, analysis))


def make_plan(survey: Survey, analysis: Analysis) -> Plan:
    survey = survey_for(survey, analysis)
    check(survey, analysis)
    question = QUESTIONS[analysis.statistic]
    with np.errstate(all="ignore"):  # what cannot be estimated is NaN, and is reported as such
        plan: Plan = (
            question.load()(survey, analysis)
            if question.composite
            else Plan([Estimator(survey, each) for each in each_choice(survey, analysis)])
        )
    if not any(np.isfinite(part.estimates).any() for part in plan.parts):
        raise InputError(
            "no-estimate",
            "“{term}” cannot be estimated from these data: it divides by zero, or too few people "
            "have a value.",
            term=plan.parts[0].statistic.terms[0].name,
        )
    return plan
