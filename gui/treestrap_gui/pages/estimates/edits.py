"""Start an analysis, and keep it consistent as the user changes it."""

from dataclasses import replace
from typing import Any

from treestrap.analyses.base import Analysis, Preset
from treestrap.analyses.catalogue import ANALYSES, analysis_of
from treestrap.analyses.share_or_mean import OfShareOrMean
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.entries import OfEntries
from treestrap.analyses.shared.indicator_parts import usual_answer
from treestrap.analyses.shared.profiles import ColumnProfiles
from treestrap.analyses.shared.scope import keeps_rounds_apart, lacks_round
from treestrap.core.options import Option
from treestrap.data.formulas.writing import call
from treestrap.data.rounds import rounds_in
from treestrap.data.survey import RECRUITER, Survey
from treestrap.methods.bootstrap.choices import METHODS, clashes, facts, offered
from treestrap.methods.catalogue.entries import Entry


def default(analysis: Analysis, field: str) -> Any:
    return type(analysis).model_fields[field].default


def fitting_methods(survey: Survey, analysis: Bootstrapped, field: str) -> list[Entry]:
    allowed, request = analysis.only.get(field, METHODS[field]), analysis.request()

    def suits_the_design(entry: Entry) -> bool:
        chosen = request.changed(**{field: entry.name})
        conflicts = clashes(chosen, request.sampling(survey.design), facts(survey, chosen))
        return field not in conflicts.values()

    entries = offered(METHODS[field], survey, request)
    return [entry for entry in entries if entry.name in allowed and suits_the_design(entry)]


def offered_analyses(survey: Survey) -> list[type[Analysis]]:
    known = facts(survey)
    return [kind for kind in ANALYSES.values() if known.issuperset(kind.needs)]


def _with_fit_round(survey: Survey, before: Analysis, analysis: Analysis) -> Analysis:
    """The latest round, unless the analysis sets the rounds side by side."""
    if keeps_rounds_apart(survey, analysis) and not keeps_rounds_apart(survey, before):
        return analysis.changed(in_round=None)
    if lacks_round(survey, analysis):
        return analysis.changed(in_round=rounds_in(survey)[-1])
    return analysis


def first_analysis(
    columns: ColumnProfiles, statistic: str, preset: Preset | None = None
) -> Analysis:
    blank = analysis_of(statistic)
    first = _with_fit_round(columns.survey, blank, _completed(columns, blank))
    return preset.change(first) if preset else first


def is_comparing(analysis: Analysis) -> bool:
    """An analysis that cannot name two groups, and yet has a way to compare, always does so."""
    can_choose = {"between", "against"} & analysis.inputs().keys()
    return not can_choose or any(map(analysis.get, can_choose))


def target_meaning(analysis: Analysis) -> tuple[object, ...]:
    """A target keeps its meaning only while these stay the same."""
    compared = is_comparing(analysis) and (analysis.get("compare") or "difference")
    return analysis.statistic, *map(analysis.get, ("of", "minus", "over", "formula")), compared


def edited(columns: ColumnProfiles, before: Analysis, changes: dict[str, Any]) -> Analysis:
    """Raises InputError if a value is not allowed."""
    changes = dict(changes)
    statistic = changes.pop("statistic", before.statistic)
    for chosen, other in (("between", "against"), ("against", "between")):
        if changes.get(chosen) and before.get(other):
            changes[other] = None
    analysis = before.changed(**changes)
    if statistic != before.statistic:
        analysis = _completed(columns, _carried_over(columns, analysis, ANALYSES[statistic]))
    elif analysis.get("of") != before.get("of"):
        analysis = _with_new_outcome(columns, before, analysis)
    elif "on" in changes and analysis.get("positive"):
        analysis = _completed(columns, analysis.changed(positive=None))
    if analysis.get("compare") and not is_comparing(analysis):
        analysis = analysis.changed(compare=default(analysis, "compare"))
    if isinstance(analysis, OfEntries):  # what was chosen for a column goes with it
        analysis = analysis.changed(**analysis.pairs_for(analysis.entries()))
    if "in_round" not in changes:
        analysis = _with_fit_round(columns.survey, before, analysis)
    if target_meaning(analysis) != target_meaning(before):
        analysis = analysis.changed(target=None)
    if isinstance(analysis, Bootstrapped):
        return _with_fit_methods(columns, before, analysis)
    return analysis


def column_of_level(analysis: Analysis, given: Option) -> str | None:
    return next(iter(analysis.names_in(analysis.inputs()[given.level_of])), None)


def _first_level(columns: ColumnProfiles, analysis: Analysis, given: Option) -> str | None:
    """With many answers, a question that can give a row for each does so."""
    outcome = column_of_level(analysis, given)
    has_many = len(columns.levels(outcome)) > 2 or columns.is_multiple(outcome)
    if (has_many and gives_each_level(analysis)) or takes_numbers(columns, analysis):
        return None
    return columns.yes(outcome)


def takes_numbers(columns: ColumnProfiles, analysis: Analysis) -> bool:
    """Whether it averages or adds up its outcome, unless one answer is chosen."""
    if analysis.get("of") not in columns.profiles:
        return False
    outcome = columns.survey.column(analysis.get("of"))
    if isinstance(analysis, OfShareOrMean):
        return analysis.averages(outcome)
    return analysis.statistic == "total" and outcome.kind == "number"


def gives_each_level(analysis: Analysis) -> bool:
    is_share = isinstance(analysis, Bootstrapped) and "share" in analysis.traits
    return is_share and analysis.inputs()["level"].optional


def _completed(columns: ColumnProfiles, analysis: Analysis) -> Analysis:
    """Fill in what the question needs with the likeliest columns."""
    for field, given in analysis.inputs().items():
        has = getattr(analysis, field)
        lacking = int(given.first or 1) - len(has or ()) if given.kind == "columns" else 0
        if has not in (None, ()) and lacking <= 0:
            continue
        taken = analysis.columns(columns.survey)
        free = [name for name in columns.suggested(given) if name not in taken]
        value: Any = None
        if given.kind == "level":
            value = _first_level(columns, analysis, given)
        elif given.optional:
            continue
        elif given.kind == "number":
            value = given.first
        elif given.kind == "columns":
            if field == "steps":  # a step needs an answer that plainly passes it
                free.sort(key=lambda name: not _has_usual_answer(columns, name))
            value = [*(has or ()), *free[:lacking]]
        elif given.kind == "column":
            value = _first_column(columns, analysis, field, free)
        elif given.kind == "between" and analysis.statistic != "change":
            value = first_pair(columns, free[0]) if free else None
        elif given.kind == "between" and (rounds := columns.survey.design.round) in free:
            value = first_pair(columns, str(rounds))
        elif given.kind == "formula":
            numbers = columns.suggested(replace(given, fits="number"))
            value = call("mean", numbers[0]) if numbers else None
        elif given.kind == "against" and free:
            named = (name for name in free if columns.control(name))
            value = first_control(columns, next(named, free[0]))
        if value is not None:
            analysis = analysis.changed(**{field: value})
    return analysis


def _first_column(
    columns: ColumnProfiles, analysis: Analysis, field: str, free: list[str]
) -> str | None:
    def unlikeliness(name: str) -> bool:
        if field == "of":  # the arm of an experiment is no outcome
            return bool(columns.control(name))
        if analysis.topic == "measure":  # a second rating has the categories of the first
            return columns.levels(name) != columns.levels(analysis.get("of"))
        return field == "on" and analysis.topic == "model" and not columns.control(name)

    return min(free, key=unlikeliness, default=None)


def _has_usual_answer(columns: ColumnProfiles, name: str) -> bool:
    return bool(columns.levels(name) and usual_answer(columns.survey.column(name)))


def first_control(columns: ColumnProfiles, name: str) -> tuple[str, str]:
    return name, columns.control(name) or columns.levels(name)[0]


def first_pair(columns: ColumnProfiles, name: str) -> tuple[str, str, str]:
    levels = columns.levels(name)
    if name == columns.survey.design.round:  # the latest against the one before
        return name, levels[-1], levels[-2:][0]
    if (control := columns.control(name)) and len(levels) > 1:
        return name, next(level for level in levels if level != control), control
    first = (columns.yes(name) or levels[0]) if len(levels) == 2 else levels[0]
    return name, first, next((level for level in levels if level != first), first)


def _carried_over(columns: ColumnProfiles, before: Analysis, kind: type[Analysis]) -> Analysis:
    """Keep the choices that the new question can use."""
    fields = {field: value for field, value in before if field in kind.model_fields}
    for field, given in kind.inputs().items():
        value = fields.pop(field, None)
        if given.kind == "column" and value:
            names = [value] if isinstance(value, str) else value
            value = next((name for name in names if name in columns.fitting(given)), None)
        if value and (not given.choices or value in dict(given.choices)):
            fields[field] = value
    if fields.get("of") != before.get("of"):
        fields.pop("level", None)
    return kind.parse(**fields)


def _with_new_outcome(columns: ColumnProfiles, before: Analysis, analysis: Analysis) -> Analysis:
    """The recruiter's value follows the outcome, which cannot also be a predictor or a group."""
    outcome, fields = analysis.get("of"), {}
    follows = {f"{RECRUITER}{before.get('of')}": f"{RECRUITER}{outcome}"}
    for field, given in analysis.inputs().items():
        names = analysis.names_in(given)
        if given.kind == "level" and given.level_of == "of":
            fields[field] = default(analysis, field)
        elif field == "on":
            parts = ([follows.get(p, p) for p in columns.survey.predictor_parts(n)] for n in names)
            fields[field] = list(dict.fromkeys("*".join(p) for p in parts if outcome not in p))
        elif field != "of" and outcome in names:
            fields[field] = default(analysis, field)
    return _completed(columns, analysis.changed(**fields))


def _with_fit_methods(
    columns: ColumnProfiles, before: Analysis, analysis: Bootstrapped
) -> Analysis:
    for field, entries in METHODS.items():
        fitting = {entry.name for entry in fitting_methods(columns.survey, analysis, field)}
        if getattr(analysis, field) not in fitting:
            analysis = analysis.changed(**{field: "auto"})
        if (name := getattr(analysis, field)) != before.get(field):
            # What only other methods ask for, such as a block length, goes with them.
            asked = {given.field for entry in entries.values() for given in entry.inputs}
            kept = {given.field for given in entries[name].inputs} if name in entries else set()
            analysis = analysis.changed(**{each: default(analysis, each) for each in asked - kept})
    return analysis
