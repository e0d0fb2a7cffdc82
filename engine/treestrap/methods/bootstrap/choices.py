"""Which methods make sense together. The window offers these, and the engine refuses others."""

from collections.abc import Mapping
from typing import TypeVar

from treestrap.core.messages import InputError, few
from treestrap.data.columns.doubts import Doubt, require_settled
from treestrap.data.links.guess_sampling import guess_sampling
from treestrap.data.links.proposals import PROPOSALS
from treestrap.data.survey import Survey
from treestrap.methods.catalogue import (
    INTERVALS,
    QUESTIONS,
    SCHEMES,
    WEIGHTINGS,
    Entry,
    Question,
    find,
)
from treestrap.methods.request import Analysis, Sampling

E = TypeVar("E", bound=Entry)

# Each fact that a catalog entry can need, as it ends the sentence "… needs".
NEEDS = {
    "links": "recruitment links",
    "no-links": "data without recruitment links",
    "degree": "a degree column (each person's network size)",
    "population": "a population size",
    "round": "a column that says which survey round each row is from",
    "describes": "a statistic that describes one column, such as a proportion or a mean",
    "share": "a proportion",
    "quantile": "a median or another quantile",
    "cluster": "a column that says which cluster each row is in (the option cluster)",
    "smooth": "a statistic with a formula for its standard error, such as a mean",
    "independent-units": "independent rows, clusters or trees to resample",
    "plain-units": "rows, clusters, trees or blocks to resample",
}
# Fields that say what to estimate. Given to a question that has no use for them, they are errors.
_ASKED = {given.field for question in QUESTIONS.values() for given in question.inputs}


def facts(survey: Survey, analysis: Analysis | None = None) -> set[str]:
    design = survey.design
    known = {"links" if survey.forest else "no-links"}
    known |= {name for name, value in design if value}
    if analysis:
        known -= {"cluster", "strata", "weight_column"}
        known |= {name for name, value in design.sampling_for(analysis) if value}
        known |= set(find(QUESTIONS, analysis.statistic, "the statistic").gives)
        if analysis.resample == "auto":
            known |= {"independent-units", "plain-units"}
        else:
            known |= set(find(SCHEMES, analysis.resample, "resample").gives)
    return known


def offered(entries: Mapping[str, E], survey: Survey, analysis: Analysis | None = None) -> list[E]:
    known = facts(survey, analysis)
    return [entry for entry in entries.values() if known.issuperset(entry.needs)]


def check(survey: Survey, analysis: Analysis) -> None:
    """Raise InputError unless the analysis is complete and its methods fit the survey."""
    for message in survey.messages:
        if message.severity == "error":
            raise InputError(message)
    question = find(QUESTIONS, analysis.statistic, "the statistic")
    require_settled(doubt for doubt in survey.doubts if not _answers(survey, analysis, doubt))
    sampling = survey.design.sampling_for(analysis)
    _refuse_varied(analysis, sampling, question)
    chosen: list[Entry] = [question]
    families = {"weights": WEIGHTINGS, "resample": SCHEMES, "interval": INTERVALS}
    for option, entries in families.items():
        if (name := getattr(analysis, option)) != "auto":
            chosen.append(find(entries, name, option))
    known = facts(survey, analysis)
    for entry in chosen:
        if unmet := [NEEDS[need] for need in entry.needs if need not in known]:
            raise InputError(
                "method-unfit", "“{method}” needs {need}.", method=entry.label, need=unmet[0]
            )
        for given in entry.inputs:
            if not given.optional and getattr(analysis, given.field) in (None, ()):
                raise InputError(
                    "incomplete",
                    "“{method}” needs a choice for “{label}” (the option {option}).",
                    method=entry.label,
                    label=given.label,
                    option=given.field,
                )
    _refuse_unused(analysis, question)
    _refuse_conflicts(analysis, sampling, chosen, known)


def _answers(survey: Survey, analysis: Analysis, doubt: Doubt) -> bool:
    """Whether the analysis's own choices leave no place for a design that the file suggests."""
    if doubt.code not in PROPOSALS:
        return False
    if analysis.own_sampling:
        return True
    if doubt.code not in ("looks-designed", "more-design"):
        return analysis.resample != "auto"
    guess = guess_sampling(survey.table)
    used = {analysis.of, analysis.by, *(analysis.between or ())[:1], *analysis.on}
    is_chosen = analysis.resample != "auto" and not (guess.weight_column or guess.counts)
    return is_chosen or used.issuperset(guess.sampling_columns)


def _refuse_varied(analysis: Analysis, sampling: Sampling, question: Question) -> None:
    for option, allowed in question.only.items():
        is_column = option == "weights" and sampling.weight_column
        if is_column or getattr(analysis, option) not in ("auto", *allowed):
            raise InputError(
                "options-conflict",
                "“{method}” varies the option {option} itself, and takes only {choices} for it.",
                method=question.label,
                option=option,
                choices=few(["auto", *allowed]),
            )


def clashes(analysis: Analysis, sampling: Sampling, known: set[str]) -> dict[str, str]:
    """Each part of the design that the analysis's methods would pass over, and the method."""
    unheeded = {
        ("cluster", "resample"): analysis.resample not in ("auto", "cluster"),
        ("strata", "resample"): "independent-units" not in known,
        ("weight_column", "weights"): analysis.weights not in ("auto", "none"),
    }
    return {
        option: method
        for (option, method), conflicts in unheeded.items()
        if conflicts and getattr(sampling, option)
    }


def _refuse_conflicts(
    analysis: Analysis, sampling: Sampling, chosen: list[Entry], known: set[str]
) -> None:
    conflicts = clashes(analysis, sampling, known)
    asked = {given.field for entry in chosen for given in entry.inputs}
    if analysis.block_length and "block_length" not in asked:
        conflicts["block_length"] = "resample"
    for option, method in conflicts.items():
        raise InputError(
            "options-conflict",
            "The option {option} = {value} does not go with {method} = {choice}.",
            option=option,
            value=dict(sampling).get(option, analysis.block_length),
            method=method,
            choice=getattr(analysis, method),
        )


def _refuse_unused(analysis: Analysis, question: Entry) -> None:
    used = {given.field: given for given in question.inputs}
    for name in sorted(_ASKED):
        value = getattr(analysis, name)
        if value == Analysis.model_fields[name].default:
            continue
        given = used.get(name)
        if not given or (given.choices and value not in dict(given.choices)):
            raise InputError(
                "option-unused",
                "“{method}” has no use for the option {option} = {value}.",
                method=question.label,
                option=name,
                value=value,
            )
