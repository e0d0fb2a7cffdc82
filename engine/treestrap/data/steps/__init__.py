"""The recorded steps that prepare a table. They hold names and values, never row numbers."""

from typing import Annotated

from pydantic import Field

from treestrap.data.steps.columns import (
    Band,
    DeclareMissing,
    Filter,
    Recode,
    Rename,
    SetMarks,
    SetType,
    YesNo,
)
from treestrap.data.steps.conditions import COMPARISONS, Condition, Test
from treestrap.data.steps.rows import Correct, RemoveRow, Row, apply_to_rows

__all__ = [
    "COMPARISONS",
    "Band",
    "ColumnStep",
    "Condition",
    "Correct",
    "DeclareMissing",
    "Filter",
    "Recode",
    "RemoveRow",
    "Rename",
    "Row",
    "SetMarks",
    "SetType",
    "Step",
    "Test",
    "YesNo",
    "apply_to_rows",
]

ColumnStep = SetType | SetMarks | DeclareMissing | Recode | Band | YesNo | Filter
Step = Annotated[Correct | RemoveRow | Rename | ColumnStep, Field(discriminator="step")]
