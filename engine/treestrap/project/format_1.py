"""Bring the contents of a format 1 project to format 2."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from treestrap.data.columns.cells import Cells
from treestrap.data.columns.column import Column
from treestrap.data.columns.missing_codes import suspected_codes
from treestrap.data.columns.numerals import number_text
from treestrap.data.table import Table
from treestrap.methods.request import Analysis
from treestrap.study.report_plan import analysis_key

Json = dict[str, Any]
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
    outcomes = [
        _outcome(outcome, analysis)
        for outcome, analysis in zip(contents["outcomes"], study["analyses"], strict=True)
    ]
    picks = [pick | {"key": _key(pick["key"], shared)} for pick in study["report"]["picks"]]
    upgraded = study | {
        "design": study["design"] | shared,
        "steps": list(_steps(study["steps"], table)),
        "analyses": [_analysis(each, shared) for each in study["analyses"]],
        "report": study["report"] | {"picks": picks},
    }
    return contents | {"study": upgraded, "outcomes": outcomes}


def _sampling(analysis: Json) -> Json:
    return {name: analysis.get(name) for name in _SAMPLING}


def _analysis(old: Json, shared: Json) -> Json:
    own = _sampling(old)
    rest = {name: value for name, value in old.items() if name not in _SAMPLING}
    return rest if own == shared else rest | {"own_sampling": own}


def _key(key: str, shared: Json) -> str:
    """A report item's key begins with its analysis."""
    if not key.startswith("{"):
        return key
    old, end = json.JSONDecoder().raw_decode(key)
    return analysis_key(Analysis(**_analysis(old, shared))) + key[end:]


def _outcome(outcome: Json | None, analysis: Json) -> Json | None:
    if not outcome or "replicates" not in outcome:
        return outcome
    return outcome | {"basis": {"sampling": _sampling(analysis)}}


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
