"""Pick an analysis's weights and compute them."""

from collections.abc import Callable
from dataclasses import replace
from weakref import WeakKeyDictionary

from treestrap.core.messages import InputError, note
from treestrap.data.survey import Survey
from treestrap.methods.catalogue import WEIGHTINGS
from treestrap.methods.catalogue.surveys import SEED_ADJUSTED
from treestrap.methods.request import Request
from treestrap.methods.weights.base import Weights
from treestrap.methods.weights.simple import from_column

_BY_DEGREE = ("rds2", "ss")
_BEARING = ("missing_degree", "without_seeds", "traits", "by", "between", "against")  # on those
_known: WeakKeyDictionary[Survey, dict[tuple[str, Request], Weights]] = WeakKeyDictionary()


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
    weights = _named(name, survey, request)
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


def _named(name: str, survey: Survey, request: Request) -> Weights:
    """Weights that depend on no answer are found once for all the indicators."""
    weigh: Callable[[Survey, Request], Weights] = WEIGHTINGS[name].load()
    if name not in _BY_DEGREE:
        return weigh(survey, request)
    plain = Request(**{field: getattr(request, field) for field in _BEARING})
    known = _known.setdefault(survey, {})
    if (name, plain) not in known:
        known[name, plain] = weigh(survey, plain)
    return known[name, plain]


def seed_adjusted(survey: Survey, request: Request) -> Weights:
    """The default weights. The correction needs the fitted model, so each row makes its own."""
    for option, usual in (("resample", "subtrees"), ("interval", "adjusted")):
        if (
            getattr(request, option) not in ("auto", usual)
            or request.sampling(survey.design).cluster
        ):
            raise InputError(
                "options-conflict",
                "Seed-adjusted estimates go only with the automatic resampling and interval, and "
                "without clusters.",
            )
    usual_weights = weights_for(survey, request.changed(weights=default_weights(survey, request)))
    return replace(usual_weights, name=SEED_ADJUSTED)
