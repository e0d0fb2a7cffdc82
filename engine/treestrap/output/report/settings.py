"""Everything needed to do a study again, as a table."""

from collections.abc import Iterator, Mapping
from itertools import filterfalse

from treestrap import __version__
from treestrap.analyses.shared.results import title
from treestrap.core.messages import Message
from treestrap.core.sheet import Cell, Number, Sheet
from treestrap.core.spec import Spec
from treestrap.data.steps import Confirm
from treestrap.methods.bootstrap.row import Result
from treestrap.methods.request import Analysis
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.study.study import Study

_ALWAYS_SHOWN = ("replicates", "seed", "confidence")


def settings_sheet(
    study: Study, export_filter: ExportFilter, outcomes: Mapping[Analysis, Result | Message]
) -> Sheet:
    survey = export_filter.survey
    rows: list[tuple[Cell, ...]] = [
        ("Program", "version", f"Treestrap {__version__}"),
        ("Data", "file", survey.table.name),
        ("Data", "people", len(survey)),
        *(("Data", *pair) for pair in _given(survey.table.understood)),
        *(("Design", *pair) for pair in _given(study.design)),
        *(("Preparation", "step", text) for text in steps_taken(study, export_filter)),
    ]
    for analysis in filterfalse(export_filter.names_people, study.analyses):
        chosen = dict(_given(analysis, _ALWAYS_SHOWN))
        if isinstance(result := outcomes.get(analysis), Result):
            for name in ("weights", "resample", "interval"):  # as really used, never "auto"
                chosen[name] = _cell(
                    list(
                        dict.fromkeys(
                            getattr(row, name) for row in export_filter.result(result).rows
                        )
                    )
                )
            if result.version != __version__:
                chosen["computed by"] = f"Treestrap {result.version}"
        rows += [(title(analysis), *pair) for pair in chosen.items()]
    return Sheet("Settings", ("Part", "Setting", "Value"), rows, decimal=export_filter.decimal)


def steps_taken(study: Study, export_filter: ExportFilter) -> list[str]:
    """Steps that name respondents are only counted, unless the user asked for IDs."""
    steps = [step for step in study.steps if not isinstance(step, Confirm)]
    identifiers, show_ids = study.design.identifiers, export_filter.plan.show_ids
    shown = [step for step in steps if show_ids or step.for_template(identifiers)]
    texts = [export_filter.message(step.summary).text for step in shown]
    if hidden := len(steps) - len(shown):
        texts.append(f"Corrections or exclusions of individual records: {hidden}")
    return texts


def _given(spec: Spec, always: tuple[str, ...] = ()) -> Iterator[tuple[str, Cell]]:
    for name, value in spec:
        if name in always or value != type(spec).model_fields[name].default:
            yield name.replace("_", " "), _cell(value)


def _cell(value: object) -> Cell:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return Number(value)
        case int() if value < 10**15:  # a spreadsheet would round a longer seed
            return value
        case tuple() | list():
            return ", ".join(" ".join(map(str, v)) if isinstance(v, tuple) else v for v in value)
    return "tab" if value == "\t" else str(value)
