"""Bring the contents of a format 1 project to format 2."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from treestrap.analyses.catalogue import ANALYSES, analysis_of
from treestrap.core.saved_text import to_json
from treestrap.core.text import Text
from treestrap.data.columns.cells import Cells
from treestrap.data.columns.column import Column
from treestrap.data.columns.missing_codes import suspected_codes
from treestrap.data.columns.numerals import number_text
from treestrap.data.table import Table
from treestrap.methods.bootstrap.replicates import Replicates
from treestrap.project.archive import Archive
from treestrap.project.format_1_rows import subjects_of
from treestrap.project.results import FLOAT
from treestrap.study.report_plan import analysis_key

Json = dict[str, Any]
_HARMLESS = {"assumes": "line", "degrees-replaced": "value", "stale-step": "step"}
_NUMBERS = {"count", "total", "p", "f", "top", "bottom", "ratio", "share", "effective"}
_SAMPLING = ("weight_column", "cluster", "strata")


def upgraded_table(table: Json) -> Json:
    """A large text file's numbers were kept as one text, with a line for each cell."""
    for column in table["columns"]:
        if "numerals" in column:
            cells = Cells.of(np.array(column.pop("numerals").split("\n"), object))
            column |= {"texts": cells.texts[:-1].tolist(), "index": cells.index.tolist()}
    return table | {"links": table["links"] and upgraded_table(table["links"])}


def upgraded_contents(contents: Json, table: Table | None) -> Json:
    study = contents["study"]
    # Each analysis had a design of its own. The commonest becomes the study's.
    designs = Counter(tuple(_sampling(each).items()) for each in study["analyses"])
    declared = [design for design, _ in designs.most_common() if any(dict(design).values())]
    shared = dict(declared[0]) if declared else dict.fromkeys(_SAMPLING)
    pairs = list(zip(contents["outcomes"], study["analyses"], strict=True))
    results = [
        _result(old, analysis) if old and "replicates" in old else None for old, analysis in pairs
    ]
    reasons = [_message(old) if old and "replicates" not in old else None for old, _ in pairs]
    picks = [pick | {"key": _key(pick["key"], shared)} for pick in study["report"]["picks"]]
    upgraded = study | {
        "design": study["design"] | shared,
        "steps": list(_steps(study["steps"], table)),
        "analyses": [_analysis(each, shared) for each in study["analyses"]],
        "report": study["report"] | {"picks": picks},
    }
    rest = {name: value for name, value in contents.items() if name != "outcomes"}
    return rest | {"study": upgraded, "results": results, "reasons": reasons}


def replicates(archive: Archive, analysis: int, result: Json) -> Replicates:
    """Every one of them was saved."""
    shape = (result["replicates"], len(result["rows"]))
    values, *extras = (
        np.frombuffer(archive.read(f"replicates/{analysis}-{at}.f64"), FLOAT).reshape(
            shape, order="F"
        )
        for at in range(len(result["extras"]) + 1)
    )
    return Replicates(values, dict(zip(result["extras"], extras, strict=True)))


def _sampling(analysis: Json) -> Json:
    return {name: analysis.get(name) for name in _SAMPLING}


def _analysis(old: Json, shared: Json) -> Json:
    """Every analysis had the fields of all the others too."""
    own, fields = _sampling(old), ("statistic", *ANALYSES[old["statistic"]].model_fields)
    rest = {name: value for name, value in old.items() if name in fields}
    return rest if own == shared else rest | {"own_sampling": own}


def _key(key: str, shared: Json) -> str:
    """A report item's key begins with its analysis."""
    if not key.startswith("{"):
        return key
    old, end = json.JSONDecoder().raw_decode(key)
    return analysis_key(analysis_of(**_analysis(old, shared))) + key[end:]


def _result(old: Json, analysis: Json) -> Json:
    chosen = (each["values"]["level"] for each in old["messages"] if each["code"] == "level-chosen")
    subjects = subjects_of(old["rows"], analysis | {"chosen": next(chosen, None)})
    return {
        "rows": [
            {name: value for name, value in row.items() if name not in ("term", "group")}
            | {"about": about}
            for row, about in zip(old["rows"], subjects, strict=True)
        ],
        "messages": list(map(_message, old["messages"])),
        "replicates": old["replicates"],
        "histograms": [],
        "version": old["version"],
        "basis": {"sampling": _sampling(analysis)},
    }


def _message(old: Json) -> Json:
    """Numbers were not marked as such, and some harmless values had the names of private ones."""
    template, values = old["template"], dict(old["values"])
    if name := _HARMLESS.get(old["code"]):
        template, values["said"] = template.replace(f"{{{name}}}", "{said}"), values.get(name, "")
    for name in values.keys() & _NUMBERS:
        values[name] = to_json(Text("numeral", values[name]))
    return old | {"template": template, "values": values}


def _steps(steps: list[Json], table: Table | None) -> Iterator[Json]:
    in_file = {step["to"]: step["column"] for step in steps if step["step"] == "rename"}
    for step in steps:
        if step["step"] not in ("type", "marks", "missing"):
            yield step
            continue
        name: str = step.pop("column")
        if step.pop("has_no_codes", None):
            column = table and table.columns.get(in_file.get(name, name))
            yield {"step": "real", "columns": [name], "values": _code_like(column or None)}
        if step["step"] != "marks" or step["decimal"] or step["dates"]:
            yield step | {"columns": [name]}


def _code_like(column: Column | None) -> list[str]:
    """The step said that all the numbers were real, where it now names them."""
    return [] if column is None else list(map(number_text, suspected_codes(column.numbers)))
