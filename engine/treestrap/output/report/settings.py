"""Everything needed to do a study again, as a table."""

from collections.abc import Iterator, Mapping
from itertools import filterfalse

from treestrap.analyses.base import Analysis, Result
from treestrap.core.messages import Message
from treestrap.core.sheet import Cell, Sheet
from treestrap.core.spec import Spec
from treestrap.core.text import Number, tr
from treestrap.core.version import __version__
from treestrap.data.steps import Confirm, LabelStep
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.study.study import Study

_ALWAYS_SHOWN = ("replicates", "seed", "confidence")


def settings_sheet(
    study: Study, export_filter: ExportFilter, outcomes: Mapping[Analysis, Result | Message]
) -> Sheet:
    survey = export_filter.survey
    rows: list[tuple[Cell, ...]] = [
        (tr("Program"), "version", tr("Treestrap {version}", version=__version__)),
        (tr("Data"), "file", survey.table.name),
        (tr("Data"), "people", len(survey)),
        *((tr("Data"), *pair) for pair in _given(survey.table.understood)),
        *((tr("Design"), *pair) for pair in _given(study.design)),
        *((tr("Preparation"), "step", text) for text in steps_taken(study, export_filter)),
    ]
    for analysis in filterfalse(export_filter.names_people, study.analyses):
        chosen: dict[str, Cell] = {"statistic": analysis.statistic}
        chosen |= _given(analysis, _ALWAYS_SHOWN)
        if isinstance(result := outcomes.get(analysis), Result) and result.drawn.count:
            for name in ("weights", "resample", "interval"):  # as really used, never "auto"
                chosen[name] = _cell(
                    list(
                        dict.fromkeys(
                            str(getattr(row, name)) for row in export_filter.result(result).rows
                        )
                    )
                )
            if result.version != __version__:
                chosen[tr("computed by")] = tr("Treestrap {version}", version=result.version)
        rows += [(analysis.title(), *pair) for pair in chosen.items()]
    worded = [[export_filter.text(c) if isinstance(c, str) else c for c in row] for row in rows]
    return Sheet(
        tr("Settings"),
        (tr("Part"), tr("Setting"), tr("Value")),
        worded,
        decimal=export_filter.decimal,
    )


def steps_taken(study: Study, export_filter: ExportFilter) -> list[str]:
    """Steps that name respondents are only counted, unless the user asked for IDs."""
    steps = [step for step in study.steps if not isinstance(step, Confirm | LabelStep)]
    identifiers, show_ids = study.design.identifiers, export_filter.plan.show_ids
    shown = [step for step in steps if show_ids or step.for_template(identifiers)]
    texts: list[str] = [step.summary.text for step in shown]
    if hidden := len(steps) - len(shown):
        texts.append(tr("Corrections or exclusions of individual records: {hidden}", hidden=hidden))
    return texts


def _given(spec: Spec, always: tuple[str, ...] = ()) -> Iterator[tuple[str, Cell]]:
    for name, value in spec:
        if name in always or value != type(spec).model_fields[name].default:
            yield name.replace("_", " "), _cell(value)


def _one_of_several(value: object) -> str:
    if isinstance(value, Analysis):
        return str(value.title())
    if isinstance(value, Spec):
        return " ".join(str(each) for _, each in value)
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _cell(value: object) -> Cell:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return Number(value)
        case int() if value < 10**15:  # a spreadsheet would round a longer seed
            return value
        case tuple() | list():
            return ", ".join(map(_one_of_several, value))
    return "tab" if value == "\t" else str(value)
