"""An appendix on what was done to the data, as far as it bears on the report's results."""

from collections.abc import Sequence

from treestrap.analyses.base import Result
from treestrap.core.messages import InputError
from treestrap.core.text import (
    answer_words,
    column_words,
    few,
    in_quotes,
    joined,
    quoted,
    tr,
    tr_count,
)
from treestrap.data.columns.answer_words import is_no_answer
from treestrap.data.columns.numerals import number_text
from treestrap.data.formulas.spelling import columns_in, in_words
from treestrap.data.formulas.syntax import parse
from treestrap.data.steps import (
    Band,
    BaseStep,
    Compute,
    Confirm,
    CountEmpty,
    CountNegativeTime,
    DeclareMissing,
    DeclareReal,
    Filter,
    LabelStep,
    ReadingStep,
    Rename,
    Replace,
    SetMarks,
    SetType,
    TakeAsItStands,
)
from treestrap.data.survey import RECRUITER, Survey
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.notes import labelled
from treestrap.output.writers.document import ListItem, Section
from treestrap.study.study import Study

# The first say how a file is read or shown, and the methods give filters. Excel lists them all.
_NOT_LISTED = (Rename, SetMarks, SetType, DeclareReal, TakeAsItStands, Filter)
_MOST_NAMED = 4
_FEWEST_ALIKE = 5  # cells with the same words, for those to be an answer
_MOST_WORDS = 3  # in a value that is still taken for a code
_TESTS = ("=", "<>", "<", "<=", ">", ">=", "and", "or")


def steps_taken(study: Study, export_filter: ExportFilter) -> tuple[list[BaseStep], str]:
    """Steps that name respondents are only counted, unless the user asked for IDs."""
    steps = [
        _guarded(step, export_filter.survey)
        for step in study.steps
        if not isinstance(step, Confirm | LabelStep)
    ]
    read = {name for step in steps for name in step.reads}
    private = [*study.design.identifiers, *filter(export_filter.identifies, read)]
    shown = [step for step in steps if export_filter.plan.show_ids or step.for_template(private)]
    hidden = sum(step not in shown and not isinstance(step, ReadingStep) for step in steps)
    said = []
    if hidden:
        said.append(tr("Corrections or exclusions of individual records: {count}.", count=hidden))
    unusual = [s for s in steps if s not in shown and isinstance(s, DeclareMissing | Replace)]
    if columns := list(dict.fromkeys(name for step in unusual for name in step.columns)):
        said.append(
            tr(
                "In {columns}, some unusual cells were corrected or counted as no answer.",
                columns=_named(columns),
            )
        )
    return shown, joined(" ", said)


def _guarded(step: BaseStep, survey: Survey) -> BaseStep:
    """A remark that stood among the answers may name someone, even if the user typed it out."""
    match step:
        case DeclareMissing(codes=texts) | DeclareReal(values=texts):
            pass
        case Replace(pairs=pairs):
            texts = tuple(old for old, _ in pairs)
        case _:
            return step
    columns = [survey.table[name] for name in step.reads if name in survey.table.columns]
    are_remarks = any(
        sum(column.holds(text).sum() for column in columns) < _FEWEST_ALIKE
        for text in texts
        if len(text.split()) > _MOST_WORDS and not is_no_answer(text)
    )
    return step.changed(is_private=True) if are_remarks else step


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
            values = quoted((answer_words(columns[0], code) for code in codes), len(codes))
            return tr("For {columns}, {codes} counted as no answer.", columns=named, codes=values)
        case Replace(columns=columns, pairs=pairs, is_private=False):
            taken = [tr("“{old}” counted as {new}", old=old, new=new) for old, new in pairs]
            return tr("For {columns}, {taken}.", columns=_named(columns), taken=few(taken))
        case CountEmpty(columns=columns, empty="no"):
            return tr("For {columns}, an empty cell counted as no.", columns=_named(columns))
        case CountNegativeTime(columns=columns, negative_time="missing"):
            return tr(
                "A negative time up to {columns} counted as no answer.", columns=_named(columns)
            )
        case CountEmpty() | CountNegativeTime():
            return ""  # the cells were left as they were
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
