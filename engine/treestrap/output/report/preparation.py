"""The methods text's account of what was done to the data."""

from collections.abc import Iterator

from treestrap.core.text import column_words, few, in_quotes, joined, quoted, tr, tr_count
from treestrap.data.formulas.spelling import in_words
from treestrap.data.steps import (
    BaseStep,
    Compute,
    Confirm,
    DeclareMissing,
    DeclareReal,
    Filter,
    Rename,
    Replace,
    SetMarks,
    SetType,
)
from treestrap.data.steps.labelling import LabelStep
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.study.study import Study

# They say how a file is read or shown. Excel's settings list them.
_OF_NO_INTEREST = (LabelStep, Rename, SetMarks, SetType, DeclareReal)
_MOST_NAMED = 3


def steps_taken(study: Study, export_filter: ExportFilter) -> tuple[list[BaseStep], str]:
    """Steps that name respondents are only counted, unless the user asked for IDs."""
    steps: list[BaseStep] = [step for step in study.steps if not isinstance(step, Confirm)]
    identifiers, show_ids = study.design.identifiers, export_filter.plan.show_ids
    shown = [step for step in steps if show_ids or step.for_template(identifiers)]
    hidden = len(steps) - len(shown)
    counted = tr("Corrections or exclusions of individual records: {count}.", count=hidden)
    return shown, counted if hidden else ""


def about_preparation(study: Study, export_filter: ExportFilter) -> Iterator[str]:
    steps, counted = steps_taken(study, export_filter)
    others = []
    for step in steps:
        if said := _in_the_past(step, study, export_filter):
            yield said
        elif not isinstance(step, _OF_NO_INTEREST):
            others.append(step.summary.text)
    if others:
        yield tr("Further steps were these. {steps}.", steps=joined(". ", others))
    if counted:
        yield counted


def _in_the_past(step: BaseStep, study: Study, export_filter: ExportFilter) -> str:
    """Values are taken only from a step that could go into a template whole."""
    is_whole = export_filter.plan.show_ids or step.for_template(study.design.identifiers) == step
    match step:
        case DeclareMissing(columns=columns, codes=codes) if is_whole:
            return tr(
                "For {columns}, {codes} counted as no answer.",
                columns=_named(columns),
                codes=quoted(codes, len(codes)),
            )
        case Replace(columns=columns, pairs=pairs) if is_whole:
            taken = [tr("“{old}” counted as {new}", old=old, new=new) for old, new in pairs]
            return tr("For {columns}, {taken}.", columns=_named(columns), taken=few(taken))
        case Compute(name=name, formula=formula) if is_whole:
            name = column_words(name)
            return tr(
                "“{column}” was derived as: {formula}.", column=name, formula=in_words(formula)
            )
        case Filter():
            return tr("Only those records were used where {condition}.", condition=step.kept)
    return ""


def _named(columns: tuple[str, ...]) -> str:
    if len(columns) > _MOST_NAMED:
        return tr_count("{count} question", "{count} questions", len(columns))
    return few(in_quotes(column_words(name)) for name in columns)
