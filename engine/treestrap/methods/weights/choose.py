"""Pick an analysis's weights and compute them."""

from dataclasses import replace

from treestrap.core.messages import note
from treestrap.data.survey import Survey
from treestrap.methods.catalogue import QUESTIONS, WEIGHTINGS
from treestrap.methods.request import Analysis
from treestrap.methods.weights.base import Weights
from treestrap.methods.weights.simple import from_column


def default_weights(survey: Survey, analysis: Analysis) -> str:
    design = survey.design
    if "describes" not in QUESTIONS[analysis.statistic].gives or not design.degree:
        return "none"
    if not design.population:
        return "rds2"
    # The HCG bootstrap was published for the HCG estimate alone.
    return "hcg" if analysis.resample == "hcg" else "ss"


def weights_for(survey: Survey, analysis: Analysis) -> Weights:
    column = survey.design.sampling_for(analysis).weight_column
    if column and analysis.weights == "auto":
        return from_column(survey, column)
    name = default_weights(survey, analysis) if analysis.weights == "auto" else analysis.weights
    weights: Weights = WEIGHTINGS[name].load()(survey, analysis)
    is_survey = survey.forest or survey.design.population or column
    if name == "none" and is_survey and "describes" in QUESTIONS[analysis.statistic].gives:
        said = note(
            "unweighted",
            "This figure is unweighted, so it describes the sample only."
            if survey.design.degree or column
            else "This figure is unweighted, so it describes the sample only. To estimate for the "
            "population, say which column holds each person's degree (network size).",
        )
        return replace(weights, messages=(said,))
    return weights
