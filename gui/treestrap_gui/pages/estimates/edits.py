"""Start an analysis, and keep it consistent as the user changes it."""

from collections.abc import Mapping
from typing import Any

from treestrap.analyses.shared.profiles import ColumnProfiles
from treestrap.data.rounds import keeps_rounds_apart, lacks_round, rounds_in
from treestrap.data.survey import RECRUITER, Survey
from treestrap.methods.bootstrap.choices import clashes, facts, offered
from treestrap.methods.catalogue import INTERVALS, QUESTIONS, SCHEMES, WEIGHTINGS, Entry, Input
from treestrap.methods.request import Analysis

# In this order, as the scheme decides which intervals fit.
METHODS: dict[str, Mapping[str, Entry]] = {
    "resample": SCHEMES,
    "weights": WEIGHTINGS,
    "interval": INTERVALS,
}
_FIRST_NUMBERS = {"q": 0.9}
_MOST_FIRST_INDICATORS = 3


def default(field: str) -> Any:
    return Analysis.model_fields[field].default


def fitting_methods(survey: Survey, analysis: Analysis, field: str) -> list[Entry]:
    allowed = QUESTIONS[analysis.statistic].only.get(field, METHODS[field])

    def suits_the_design(entry: Entry) -> bool:
        chosen = analysis.changed(**{field: entry.name})
        sampling = survey.design.sampling_for(analysis)
        return field not in clashes(chosen, sampling, facts(survey, chosen)).values()

    entries = offered(METHODS[field], survey, analysis)
    return [entry for entry in entries if entry.name in allowed and suits_the_design(entry)]


def _with_fit_round(survey: Survey, before: Analysis, analysis: Analysis) -> Analysis:
    """The latest round, unless the analysis sets the rounds side by side."""
    if keeps_rounds_apart(survey, analysis) and not keeps_rounds_apart(survey, before):
        return analysis.changed(in_round=None)
    if lacks_round(survey, analysis):
        return analysis.changed(in_round=rounds_in(survey)[-1])
    return analysis


def first_analysis(columns: ColumnProfiles, statistic: str) -> Analysis:
    blank = Analysis(statistic=statistic)
    return _with_fit_round(columns.survey, blank, _completed(columns, blank))


def recruiter_analysis(columns: ColumnProfiles) -> Analysis:
    """The regression of a status on the recruiter's."""
    analysis = first_analysis(columns, "logistic")
    return analysis.changed(on=[RECRUITER + analysis.of] if analysis.of else [])


def target_meaning(analysis: Analysis) -> tuple[object, ...]:
    """A target keeps its meaning only while these stay the same."""
    compared = analysis.between and analysis.compare
    return analysis.statistic, analysis.of, analysis.minus, analysis.over, compared


def edited(columns: ColumnProfiles, before: Analysis, changes: dict[str, Any]) -> Analysis:
    """Raises InputError if a value is not allowed."""
    analysis = before.changed(**changes)
    if analysis.statistic != before.statistic:
        analysis = _completed(columns, _carried_over(columns, before, analysis))
    elif analysis.of != before.of:
        analysis = _with_new_outcome(columns, before, analysis)
    if not analysis.between:
        analysis = analysis.changed(compare=default("compare"))
    if "in_round" not in changes:
        analysis = _with_fit_round(columns.survey, before, analysis)
    if target_meaning(analysis) != target_meaning(before):
        analysis = analysis.changed(target=None)
    return _with_fit_methods(columns, before, analysis)


def _inputs(analysis: Analysis) -> dict[str, Input]:
    return {given.field: given for given in QUESTIONS[analysis.statistic].inputs}


def _first_level(columns: ColumnProfiles, analysis: Analysis) -> str | None:
    """With many answers, a question that can give a row for each does so."""
    if "level" not in _inputs(analysis):
        return None
    is_many = gives_each_level(analysis) and len(columns.levels(analysis.of)) > 2
    is_many |= gives_each_level(analysis) and columns.is_multiple(analysis.of)
    return None if is_many else columns.yes(analysis.of)


def gives_each_level(analysis: Analysis) -> bool:
    return "share" in QUESTIONS[analysis.statistic].gives and _inputs(analysis)["level"].optional


def _completed(columns: ColumnProfiles, analysis: Analysis) -> Analysis:
    """Fill in what the question needs with the likeliest columns."""
    for field, given in _inputs(analysis).items():
        if getattr(analysis, field) not in (None, ()):
            continue
        taken = {analysis.of, analysis.over, analysis.by, *analysis.on}
        free = [name for name in columns.suggested(given) if name not in taken]
        value: Any = None
        if given.kind == "level":
            value = _first_level(columns, analysis)
        elif given.optional:
            continue
        elif given.kind == "number":
            value = _FIRST_NUMBERS.get(field)
        elif given.kind == "columns":
            value = free[: _MOST_FIRST_INDICATORS if field == "indicators" else 1]
        elif given.kind == "column":
            value = next(iter(free), None)
        elif given.kind == "between" and (rounds := columns.survey.design.round) in free:
            value = first_pair(columns, str(rounds))
        if value is not None:
            analysis = analysis.changed(**{field: value})
    return analysis


def first_pair(columns: ColumnProfiles, name: str) -> tuple[str, str, str]:
    levels = columns.levels(name)
    if name == columns.survey.design.round:  # the latest against the one before
        return name, levels[-1], levels[-2:][0]
    first = (columns.yes(name) or levels[0]) if len(levels) == 2 else levels[0]
    return name, first, next((level for level in levels if level != first), first)


def _carried_over(columns: ColumnProfiles, before: Analysis, analysis: Analysis) -> Analysis:
    """Keep the choices that the new question can use."""
    asked, fields = _inputs(analysis), {}
    for field in _inputs(before):
        value, given = getattr(before, field), asked.get(field)
        if not given or (given.choices and value not in dict(given.choices)):
            fields[field] = default(field)
        elif given.kind == "column" and value:
            names = [value] if isinstance(value, str) else value
            fitting = [name for name in names if name in columns.fitting(given)]
            fields[field] = fitting[0] if fitting else default(field)
    analysis = analysis.changed(**fields)
    return analysis if analysis.of == before.of else analysis.changed(level=None)


def _with_new_outcome(columns: ColumnProfiles, before: Analysis, analysis: Analysis) -> Analysis:
    """The recruiter's value follows the outcome, which cannot also be a predictor or a group."""
    follows = {f"{RECRUITER}{before.of}": f"{RECRUITER}{analysis.of}"}
    predictors = [[follows.get(part, part) for part in name.split("*")] for name in analysis.on]
    fields: dict[str, Any] = {
        "level": _first_level(columns, analysis),
        "on": list(dict.fromkeys("*".join(each) for each in predictors if analysis.of not in each)),
    }
    fields |= {f: None for f in ("by", "minus", "over") if getattr(analysis, f) == analysis.of}
    if analysis.between and analysis.between[0] == analysis.of:
        fields["between"] = None
    return _completed(columns, analysis.changed(**fields))


def _with_fit_methods(columns: ColumnProfiles, before: Analysis, analysis: Analysis) -> Analysis:
    for field, entries in METHODS.items():
        fitting = {entry.name for entry in fitting_methods(columns.survey, analysis, field)}
        if getattr(analysis, field) not in fitting:
            analysis = analysis.changed(**{field: "auto"})
        if (name := getattr(analysis, field)) != getattr(before, field):
            # What only other methods ask for, such as a block length, goes with them.
            asked = {given.field for entry in entries.values() for given in entry.inputs}
            kept = {given.field for given in entries[name].inputs} if name in entries else set()
            analysis = analysis.changed(**{each: default(each) for each in asked - kept})
    return analysis
