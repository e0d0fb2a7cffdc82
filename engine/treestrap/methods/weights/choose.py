"""Pick an analysis's weights and compute them."""

from dataclasses import replace

from treestrap.core.messages import note
from treestrap.data.survey import Survey
from treestrap.methods.catalogue import WEIGHTINGS
from treestrap.methods.request import Request
from treestrap.methods.weights.base import Weights
from treestrap.methods.weights.simple import from_column


def default_weights(survey: Survey, request: Request) -> str:
    design = survey.design
    if "describes" not in request.traits or not design.degree:
        return "none"
    if not design.population:
        return "rds2"
    # The HCG bootstrap was published for the HCG estimate alone.
    return "hcg" if request.resample == "hcg" else "ss"


def weights_for(survey: Survey, request: Request) -> Weights:
    column = request.sampling(survey.design).weight_column
    if column and request.weights == "auto":
        return from_column(survey, column)
    name = default_weights(survey, request) if request.weights == "auto" else request.weights
    weights: Weights = WEIGHTINGS[name].load()(survey, request)
    is_survey = survey.forest or survey.design.population or column
    if name == "none" and is_survey and "describes" in request.traits:
        said = note("unweighted", "This figure is unweighted, so it describes the sample only.")
        if not survey.design.degree and not column:
            said = note(
                "unweighted",
                "This figure is unweighted, so it describes the sample only. To estimate for the "
                "population, say which column holds each person's degree (network size).",
            )
        return replace(weights, messages=(said,))
    return weights
