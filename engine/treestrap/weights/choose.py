"""Pick an analysis's weights and compute them."""

from treestrap.analysis import Analysis
from treestrap.catalog import QUESTIONS, WEIGHTINGS
from treestrap.survey import Survey
from treestrap.weights.base import Weights
from treestrap.weights.simple import from_column


def weights_for(survey: Survey, analysis: Analysis) -> Weights:
    if analysis.weight_column:
        return from_column(survey, analysis.weight_column)
    name = analysis.weights
    if name == "auto":
        describes = "describes" in QUESTIONS[analysis.statistic].gives
        name = "rds2" if describes and survey.design.degree else "none"
    weights: Weights = WEIGHTINGS[name].load()(survey, analysis)
    return weights
