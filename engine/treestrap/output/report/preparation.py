"""An appendix on what was done to the data, as far as it bears on the report's results."""

from collections.abc import Sequence

from treestrap.analyses.base import Result
from treestrap.core.messages import InputError
from treestrap.core.text import column_words, few, in_quotes, quoted, tr, tr_count
from treestrap.data.columns.numerals import number_text
from treestrap.data.formulas.spelling import columns_in, in_words
from treestrap.data.formulas.syntax import parse
from treestrap.data.steps import (
    Band,
    BaseStep,
    Compute,
    Confirm,
    DeclareMissing,
    DeclareReal,
    Filter,
    LabelStep,
    Rename,
    Replace,
    SetMarks,
    SetType,
)
from treestrap.data.survey import RECRUITER
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.notes import labelled
from treestrap.output.writers.document import ListItem, Section
from treestrap.study.study import Study

# The first say how a file is read or shown, and the methods give filters. Excel lists them all.
_NOT_LISTED = (Rename, SetMarks, SetType, DeclareReal, Filter)
_MOST_NAMED = 4
_TESTS = ("=", "<>", "<", "<=", ">", ">=", "and", "or")


def steps_taken(study: Study, export_filter: ExportFilter) -> tuple[list[BaseStep], str]:
    """Steps that name respondents are only counted, unless the user asked for IDs."""
    steps: list[BaseStep] = [
        step for step in study.steps if not isinstance(step, Confirm | LabelStep)
    ]
    read = {name for step in steps for name in step.reads}
    private = [*study.design.identifiers, *filter(export_filter.identifies, read)]
    shown = [step for step in steps if export_filter.plan.show_ids or step.for_template(private)]
    hidden = len(steps) - len(shown)
    counted = tr("Corrections or exclusions of individual records: {count}.", count=hidden)
    return shown, counted if hidden else ""


def preparation_section(
    study: Study, export_filter: ExportFilter, results: Sequence[Result]
) -> Section:
    steps, _ = steps_taken(study, export_filter)
    used = set(study.design.columns)
    for analysis in (each.analysis for each in results):
        used |= {name.replace(RECRUITER, "") for name in analysis.columns(export_filter.survey)}
        used |= {name for condition in analysis.conditions() for name in columns_in(condition)}
    said: list[str] = []
    for step in reversed(steps):
        if not step.writes or used & set(step.writes):
            used |= set(step.reads) if step.makes or isinstance(step, Filter) else set()
            if not isinstance(step, _NOT_LISTED):
                said.insert(0, _in_the_past(step, used))
    return Section("", [ListItem(export_filter.text(each)) for each in said if each])


def _in_the_past(step: BaseStep, used: set[str]) -> str:
    """Values that may be names or IDs come only from a step's own summary, which hides them."""
    match step:
        case DeclareMissing(columns=columns, codes=codes, is_private=False):
            named = _named([name for name in columns if name in used])
            values = quoted(codes, len(codes))
            return tr("For {columns}, {codes} counted as no answer.", columns=named, codes=values)
        case Replace(columns=columns, pairs=pairs, is_private=False):
            taken = [tr("“{old}” counted as {new}", old=old, new=new) for old, new in pairs]
            return tr("For {columns}, {taken}.", columns=_named(columns), taken=few(taken))
        case Compute(name=name, formula=formula, is_private=False):
            return _definition(column_words(name), formula)
        case Band(name=name, column=column, cuts=cuts):
            return tr(
                "“{name}” groups “{column}”, with cuts at {cuts}.",
                name=column_words(name),
                column=column_words(column),
                cuts=few(map(number_text, cuts), len(cuts)),
            )
    return tr("One step was: {summary}.", summary=labelled(step.summary).text)


def _definition(column: str, formula: str) -> str:
    """What the builders write is put in words. Other formulas stand as they were typed."""
    try:
        tree = parse(formula)
    except InputError:  # the step has failed, and says so
        return ""
    parts = tree.parts
    if tree.word == "sum" and parts and all(part.kind == "column" for part in parts):
        items = few((in_quotes(column_words(part.word)) for part in parts), len(parts))
        return tr("“{column}” is the sum of {items}.", column=column, items=items)
    texts = [formula[part.start : part.end] for part in parts]
    if tree.word == "coalesce" and texts[1:] == ["no"]:
        return tr(
            "“{column}” is “yes” where {condition}, and “no” for all others, also those with no "
            "answer.",
            column=column,
            condition=in_words(texts[0]),
        )
    if tree.kind == "operator" and tree.word in _TESTS:
        said = in_words(formula)
        return tr("“{column}” is “yes” where {condition}.", column=column, condition=said)
    return tr("“{column}” is defined as: {formula}.", column=column, formula=in_words(formula))


def _named(columns: Sequence[str]) -> str:
    if len(columns) > _MOST_NAMED:
        return tr_count("{count} question", "{count} questions", len(columns))
    return few(in_quotes(column_words(name)) for name in columns)
