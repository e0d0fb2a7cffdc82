"""The parts that an analysis is made of."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from treestrap.analysis import Analysis
from treestrap.bootstrap.choices import check
from treestrap.bootstrap.part import Part
from treestrap.bootstrap.result import Result
from treestrap.catalog import QUESTIONS
from treestrap.messages import InputError, Message
from treestrap.survey import Survey


@dataclass(frozen=True)
class Plan:
    parts: list[Part]
    messages: tuple[Message, ...] = ()
    # A last word for questions that add something to the rows, such as a test.
    conclude: Callable[[Result], Result] = lambda result: result


def make_plan(survey: Survey, analysis: Analysis) -> Plan:
    check(survey, analysis)
    question = QUESTIONS[analysis.statistic]
    with np.errstate(all="ignore"):  # what cannot be estimated is NaN, and is reported as such
        plan: Plan = (
            question.load()(survey, analysis)
            if question.composite
            else Plan([Part(survey, analysis)])
        )
    if not any(np.isfinite(part.estimates).any() for part in plan.parts):
        raise InputError(
            "no-estimate",
            "“{term}” cannot be estimated from these data: it divides by zero, or too few people "
            "have a value.",
            term=plan.parts[0].statistic.terms[0].name,
        )
    return plan
