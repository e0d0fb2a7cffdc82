"""Which indicators the diagnostics open on."""

from treestrap.analyses.base import Analysis
from treestrap.analyses.cascade import Cascade
from treestrap.analyses.shared.profiles import is_no_outcome
from treestrap.data.survey import Survey
from treestrap.methods.catalogue.surveys import SEED_ADJUSTED
from treestrap.methods.diagnostics.indicator import question_names, request_for
from treestrap.methods.request import Request
from treestrap.study.drafting import all_of
from treestrap.study.study import Study

_WEIGHTING = ("weights", "own_sampling", "missing_degree", "without_seeds")


def _outcomes(analysis: Analysis) -> list[str]:
    several = (*(analysis.get("indicators") or ()), *(analysis.get("steps") or ()))
    return list(filter(None, [analysis.get("of"), *several]))


def outcome_names(survey: Survey) -> list[str]:
    """Every column that can be checked, in the file's order."""
    design = survey.design
    questions, links = set(question_names(survey)), set(design.sampling_columns)
    return [
        name
        for name, column in survey.table.columns.items()
        if (name in questions or (column.kind in ("number", "multiple") and name not in links))
        and not is_no_outcome(name)
        and column.known.any()
        and not survey.identifies(name)
    ]


def key_names(study: Study, survey: Survey) -> list[str]:
    """The user's key indicators, or else the outcomes of their analyses."""
    names = study.key_indicators or [name for each in study.analyses for name in _outcomes(each)]
    columns = (
        survey.column(name) for name in names if survey.has(name) and not survey.identifies(name)
    )
    return list(dict.fromkeys(c.name for c in columns if c.kind not in ("text", "date")))


def request_like(analysis: Analysis, survey: Survey, name: str, level: str | None) -> Request:
    """With the analysis's weights and denominator, so that both give the same estimate."""
    options = {field: value for field, value in analysis if field in _WEIGHTING}
    if options.get("weights") == SEED_ADJUSTED:
        del options["weights"]
    if isinstance(analysis, Cascade):
        conditions, passing = analysis.way_to(survey, name)
        options |= {"among": all_of(conditions) or None, "is_step": level in (None, passing)}
        return request_for(survey, name, level or passing, **options)
    own = dict(reversed(analysis.get("denominators") or ()))
    return request_for(survey, name, level, among=own.get(name, analysis.among), **options)


def request_in(study: Study, survey: Survey, name: str, level: str | None = None) -> Request:
    """As the first analysis of the column has it, if there is one."""
    for analysis in study.analyses:
        if name in _outcomes(analysis):
            counted = analysis.get("level") if name == analysis.get("of") else None
            return request_like(analysis, survey, name, level or counted)
    return request_for(survey, name, level)
