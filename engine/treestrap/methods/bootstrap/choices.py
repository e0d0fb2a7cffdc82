"""Which methods make sense together. The window offers these, and the engine refuses others."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from treestrap.core.messages import InputError
from treestrap.core.text import tr
from treestrap.data.columns.doubts import Doubt, require_settled
from treestrap.data.design import Sampling
from treestrap.data.links.guess_sampling import guess_sampling
from treestrap.data.links.proposals import PROPOSALS
from treestrap.data.survey import Survey
from treestrap.methods.catalogue import (
    INTERVALS,
    SCHEMES,
    WEIGHTINGS,
    Entry,
    find,
)
from treestrap.methods.request import Request

E = TypeVar("E", bound=Entry)

# In this order, as the scheme decides which intervals fit.
METHODS: dict[str, Mapping[str, Entry]] = {
    "resample": SCHEMES,
    "weights": WEIGHTINGS,
    "interval": INTERVALS,
}
# Each fact that a catalogue entry can need, as it ends the sentence "… needs".
NEEDS = {
    "links": tr("recruitment links"),
    "no-links": tr("data without recruitment links"),
    "degree": tr("a degree column (each person's network size)"),
    "population": tr("a population size"),
    "round": tr("a column that says which survey round each row is from"),
    "describes": tr("a statistic that describes one column, such as a proportion or a mean"),
    "share": tr("a proportion"),
    "average": tr("a proportion or a mean"),
    "quantile": tr("a median or another quantile"),
    "cluster": tr("a column that says which cluster each row is in (the option cluster)"),
    "smooth": tr("a statistic with a formula for its standard error, such as a mean"),
    "independent-units": tr("independent rows, clusters or trees to resample"),
    "plain-units": tr("rows, clusters, trees or blocks to resample"),
}


def facts(survey: Survey, request: Request | None = None) -> set[str]:
    design = survey.design
    known = {"links" if survey.forest else "no-links"}
    known |= {name for name, value in design if value}
    if request:
        known -= {"cluster", "strata", "weight_column"}
        known |= {name for name, value in request.sampling(design) if value}
        known |= set(request.traits)
        if known & {"share", "mean"}:
            known.add("average")
        if request.resample == "auto":
            known |= {"independent-units", "plain-units"}
        else:
            known |= set(find(SCHEMES, request.resample, "resample").gives)
    return known


def offered(entries: Mapping[str, E], survey: Survey, request: Request | None = None) -> list[E]:
    known = facts(survey, request)
    return [entry for entry in entries.values() if known.issuperset(entry.needs)]


def check(survey: Survey, request: Request) -> None:
    """Raise InputError unless the survey is settled and the methods fit it."""
    for message in survey.messages:
        if message.severity == "error":
            raise InputError(message)
    require_settled(doubt for doubt in survey.doubts if not _answers(survey, request, doubt))
    chosen: list[Entry] = []
    for option, entries in METHODS.items():
        if (name := getattr(request, option)) != "auto":
            chosen.append(find(entries, name, option))
    known = facts(survey, request)
    for entry in chosen:
        require(entry.needs, known, entry.label)
    _refuse_conflicts(request, request.sampling(survey.design), chosen, known)


def require(needs: Iterable[str], known: set[str], method: str) -> None:
    if unmet := [NEEDS[need] for need in needs if need not in known]:
        raise InputError("method-unfit", "“{method}” needs {need}.", method=method, need=unmet[0])


def _answers(survey: Survey, request: Request, doubt: Doubt) -> bool:
    """Whether the analysis's own choices leave no place for the doubt."""
    if doubt.code == "many-without-degree":
        is_unweighted = request.weights == "auto" and "describes" not in request.traits
        return is_unweighted or request.weights == "none" or request.missing_degree != "median"
    if doubt.code not in PROPOSALS:
        return False
    if request.own_sampling:
        return True
    if doubt.code not in ("looks-designed", "more-design"):
        return request.resample != "auto"
    guess = guess_sampling(survey.table)
    used = {request.of, request.by, request.compared_by, *request.on, *request.also}
    is_chosen = request.resample != "auto" and not (guess.weight_column or guess.counts)
    return is_chosen or used.issuperset(guess.sampling_columns)


def clashes(request: Request, sampling: Sampling, known: set[str]) -> dict[str, str]:
    """Each part of the design that the analysis's methods would pass over, and the method."""
    unheeded = {
        ("cluster", "resample"): request.resample not in ("auto", "cluster"),
        ("strata", "resample"): "independent-units" not in known,
        ("weight_column", "weights"): request.weights not in ("auto", "none"),
    }
    return {
        option: method
        for (option, method), conflicts in unheeded.items()
        if conflicts and getattr(sampling, option)
    }


def _refuse_conflicts(
    request: Request, sampling: Sampling, chosen: list[Entry], known: set[str]
) -> None:
    conflicts = clashes(request, sampling, known)
    asked = {given.field for entry in chosen for given in entry.inputs}
    if request.block_length and "block_length" not in asked:
        conflicts["block_length"] = "resample"
    for option, method in conflicts.items():
        raise InputError(
            "options-conflict",
            "The option {option} = {given} does not go with {method} = {choice}.",
            option=option,
            given=dict(sampling).get(option, request.block_length),
            method=method,
            choice=getattr(request, method),
        )
