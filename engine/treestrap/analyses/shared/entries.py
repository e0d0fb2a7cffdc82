"""The columns that a table lists, each with the user's choices for it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field

from treestrap.analyses.base import Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.core.messages import InputError
from treestrap.core.options import Option
from treestrap.core.text import tr
from treestrap.core.version import __version__
from treestrap.core.work import Work
from treestrap.data.steps.compute import named_formulas
from treestrap.data.survey import Survey
from treestrap.data.table import find_name

Summary = Literal["shares", "mean", "median"]
MOST_DECIMALS = 6

# The options that pair a column with a choice: how each is written, and its help.
FOR_EACH_ENTRY = {
    "denominators": ('"COL = CONDITION"', tr("For tables: one indicator's own denominator.")),
    "answers": ('"COL = ANSWER"', tr("For tables: an answer of that column to count.")),
    "summaries": ("COL=shares|mean|median", tr("For tables: what to give of that column.")),
    "references": ('"COL = ANSWER"', tr("For risk factors: the answer to compare with.")),
    "per": ("COL=N", tr("For risk factors: the step in a measurement, such as 10 years.")),
    "row_labels": ('"COL = TEXT"', tr("For tables: a label. A second is for its second row.")),
    "headings": ('"COL = TEXT"', tr("For tables: the section that the column stands in.")),
    "decimals": ("COL=N", tr("For tables: how many decimals to show.")),
}
# Each option's field in a TableEntry.
_FIELDS = {
    "denominators": "among",
    "summaries": "summary",
    "references": "reference",
    "per": "per",
    "row_labels": "label",
    "headings": "heading",
    "decimals": "decimals",
}


def _pairs(given: Any) -> list[tuple[str, Any]]:
    """From {"region": ["east", "west"]} too."""
    if isinstance(given, Mapping):
        lists = {name: v if isinstance(v, list | tuple) else [v] for name, v in given.items()}
        return [(str(name), str(each).strip()) for name, own in lists.items() for each in own]
    return named_formulas(given)


_PAIRS = BeforeValidator(_pairs)
Texts = Annotated[tuple[tuple[str, str], ...], _PAIRS]
Summaries = Annotated[tuple[tuple[str, Summary], ...], _PAIRS]
Steps = Annotated[tuple[tuple[str, Annotated[float, Field(gt=0)]], ...], _PAIRS]
Decimals = Annotated[tuple[tuple[str, Annotated[int, Field(ge=0, le=MOST_DECIMALS)]], ...], _PAIRS]


@dataclass(frozen=True)
class TableEntry:
    """A column with several denominators has an entry for each. They differ only in the label."""

    column: str
    among: str = ""
    answers: tuple[str, ...] = ()
    summary: Summary | None = None
    reference: str | None = None
    per: float | None = None
    label: str = ""
    heading: str = ""
    decimals: int | None = None


class OfEntries(Bootstrapped):
    listing: ClassVar[str]  # the option that names the columns
    # The options that change how a result is shown, and none of its numbers.
    presentation: ClassVar[tuple[str, ...]] = ("row_labels", "headings", "decimals", "layout")

    row_labels: Texts = ()

    @classmethod
    def inputs(cls) -> dict[str, Option]:
        """Only a table whose groups can be rows has room for a second interval."""
        own = super().inputs()
        return own if "layout" in own else {name: own[name] for name in own if name != "beside"}

    def entries(self) -> list[TableEntry]:
        found = []
        for name in dict.fromkeys(self.get(self.listing)):
            chosen = {field: self._chosen(option, name) for option, field in _FIELDS.items()}
            conditions, labels = chosen.pop("among") or [""], iter(chosen.pop("label"))
            last = {field: values[-1] for field, values in chosen.items() if values}
            answers = tuple(dict.fromkeys(self._chosen("answers", name)))
            for among in dict.fromkeys(conditions):
                found.append(TableEntry(name, among, answers, label=next(labels, ""), **last))
        return found

    def pairs_for(self, entries: Iterable[TableEntry]) -> dict[str, Any]:
        """The options that give these entries."""
        by_column: dict[str, list[TableEntry]] = {}
        for entry in entries:
            by_column.setdefault(entry.column, []).append(entry)
        options: dict[str, list[Any]] = {option: [] for option in FOR_EACH_ENTRY}
        for name, own in by_column.items():
            options["answers"] += [(name, answer) for answer in own[0].answers]
            for option, field in _FIELDS.items():
                each = own if field in ("among", "label") else own[:1]
                values = [getattr(entry, field) for entry in each]
                if any(value not in (None, "") for value in values):
                    options[option] += [(name, value) for value in values]
        known = {name: pairs for name, pairs in options.items() if name in type(self).model_fields}
        return known | {self.listing: list(by_column)}

    def computed(self) -> Self:
        """Without its presentation. Tables that agree in this have the same rows."""
        fields = type(self).model_fields
        return self.changed(**{n: fields[n].default for n in self.presentation if n in fields})

    def conditions(self) -> list[str]:
        return [*super().conditions(), *(entry.among for entry in self.entries() if entry.among)]

    def checked(self, survey: Survey) -> Survey:
        survey, listed = super().checked(survey), self.get(self.listing)
        for name in self.columns(survey):
            survey.column(name)  # a wrong name is a wrong call, not a fault of one row
        for option in FOR_EACH_ENTRY:
            for name, _ in self.get(option) or ():
                if not find_name(name, listed):
                    raise InputError(
                        "not-an-indicator",
                        "The option {option} names “{column}”, which the table does not list.",
                        option=option,
                        column=name,
                    )
        return survey

    def analysing(self, survey: Survey, earlier: Result | None = None) -> Work[Result]:
        before = earlier and earlier.analysis
        is_alike = isinstance(before, OfEntries) and before.computed() == self.computed()
        if earlier and is_alike and earlier.is_complete and earlier.version == __version__:
            return replace(earlier, analysis=self)
        return (yield from super().analysing(survey, earlier))

    def _chosen(self, option: str, name: str) -> list[Any]:
        listed, pairs = self.get(self.listing), self.get(option) or ()
        return [value for column, value in pairs if find_name(column, listed) == name]
