"""The recorded steps that prepare a table."""

from typing import Annotated

from pydantic import Field

from treestrap.data.steps.base import BaseStep, ColumnStep, RowStep
from treestrap.data.steps.columns import Band, Filter, Recode, Rename, YesNo
from treestrap.data.steps.combine import Combine
from treestrap.data.steps.compute import Compute
from treestrap.data.steps.conditions import COMPARISONS, Condition, Test
from treestrap.data.steps.labelling import Label, LabelAnswers, LabelStep, SetSection
from treestrap.data.steps.making import MakingStep
from treestrap.data.steps.reading import (
    DeclareMissing,
    DeclareReal,
    ReadingStep,
    Replace,
    SetMarks,
    SetOrder,
    SetType,
)
from treestrap.data.steps.rows import (
    Confirm,
    Correct,
    LeaveOutCopies,
    LeaveOutTotals,
    MarkSeed,
    OnRow,
    RemoveRow,
    RowKey,
)
from treestrap.data.steps.rules import CountEmpty, CountNegativeTime, Recheck, TakeAsItStands

__all__ = [
    "COMPARISONS", "Band", "BaseStep", "ColumnStep", "Combine", "Compute", "Condition", "Confirm",
    "Correct", "CountEmpty", "CountNegativeTime", "DeclareMissing", "DeclareReal", "Filter",
    "Label", "LabelAnswers", "LabelStep", "LeaveOutCopies", "LeaveOutTotals", "MakingStep",
    "MarkSeed", "OnRow", "ReadingStep", "Recheck", "Recode", "RemoveRow", "Rename", "Replace",
    "RowKey", "RowStep", "SetMarks", "SetOrder", "SetSection", "SetType", "Step", "TakeAsItStands",
    "Test", "YesNo",
]  # fmt: skip

Step = Annotated[
    Rename
    | (Correct | RemoveRow | MarkSeed | LeaveOutTotals | LeaveOutCopies | Confirm)
    | (SetType | SetMarks | SetOrder | DeclareMissing | DeclareReal | Replace)
    | (CountEmpty | CountNegativeTime | TakeAsItStands | Recheck)
    | (Recode | Band | YesNo | Filter | Compute | Combine)
    | (Label | LabelAnswers | SetSection),
    Field(discriminator="step"),
]
