"""The builders that write the formula of a score, a time between dates, or a week or month."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QLineEdit, QSpinBox

from treestrap.core.messages import InputError
from treestrap.core.text import Style
from treestrap.data.columns.numerals import read_number
from treestrap.data.formulas import writing
from treestrap.data.formulas.durations import holds_times
from treestrap.data.survey import Survey
from treestrap_gui.pages.data.formula_rules import Builder
from treestrap_gui.pages.data.pick_list import PickList
from treestrap_gui.pages.data.words import column_choices
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import Choice, button, column, explain, label, row
from treestrap_gui.widgets.labelled import column_text

_LOWEST_LIST = 60


class ScoreBuilder(Builder):
    def __init__(self, survey: Survey) -> None:
        super().__init__(survey)
        self.search = QLineEdit(placeholderText=tr("Search the columns"))
        self.search.setAccessibleName(tr("Search the columns"))
        self.items, self.turned = PickList(tr("Items")), PickList(tr("Reversed items"))
        columns = survey.table.columns.values()
        self.words = partial(column_text, style=Style(labels=survey.labels))
        scorable = (each.name for each in columns if each.kind in ("number", "category"))
        self.items.offer(scorable, words=self.words)
        self.items.setMinimumHeight(_LOWEST_LIST)
        self.turned.setMinimumHeight(_LOWEST_LIST)
        self.low, self.high = self.entry(tr("Lowest answer")), self.entry(tr("Highest answer"))
        self.may_miss = QSpinBox()
        self.may_miss.setAccessibleName(tr("Items that may be missing"))
        self.kind = self.choice(tr("Score"), {"sum": tr("Sum"), "mean": tr("Mean")})
        form = QFormLayout()
        form.addRow(tr("Score"), self.kind)
        form.addRow(tr("Items that may be missing"), self.may_miss)
        form.addRow(tr("Lowest answer"), self.low)
        form.addRow(tr("Highest answer"), self.high)
        explain(tr("A missing item counts as the mean of the person's others."), self.may_miss)
        finding = row(self.search, button(tr("Tick all shown"), self._tick_shown, "link"))
        layout = row()
        layout.addLayout(column(finding, self.items), 5)
        layout.addLayout(column(label(tr("Reversed items")), self.turned), 3)
        layout.addLayout(column(form, None), 4)
        self.setLayout(layout)
        self.search.textEdited.connect(self.items.show_matching)
        self.items.itemChanged.connect(self._follow_items)
        self.turned.itemChanged.connect(self._follow_items)
        self.may_miss.valueChanged.connect(self.changed)
        self._follow_items()

    def _tick_shown(self) -> None:
        self.items.tick_shown(True)

    def _follow_items(self) -> None:
        self.turned.offer(self.items.picked, self.turned.picked, self.words)
        self.may_miss.setMaximum(max(len(self.items.picked) - 1, 0))
        for end in (self.low, self.high):
            end.setEnabled(bool(self.turned.picked))
        self.changed.emit()

    def formula(self) -> str:
        return writing.score(
            [self.survey.column(name) for name in self.items.picked],
            self.turned.picked,
            (read_number(self.low.text().strip()), read_number(self.high.text().strip())),
            self.may_miss.value(),
            is_mean=self.kind.value == "mean",
        )


class _OfDates(Builder):
    def __init__(
        self, survey: Survey, names: list[str], functions: dict[str, str], *titles: str
    ) -> None:
        super().__init__(survey)
        self.dates: list[Choice] = []
        form = QFormLayout()
        for at, title in enumerate(titles):
            first = names[at] if at < len(names) else ""
            self.dates.append(self.choice(title, dict(column_choices(names, survey.labels)), first))
            form.addRow(title, self.dates[-1])
        self.function = self.choice(tr("Unit"), functions)
        form.addRow(tr("Unit"), self.function)
        self.setLayout(column(form, None))

    def formula(self) -> str:
        if not self.dates[0].values:
            raise InputError("no-dates", "No column is read as dates. Set its type first.")
        chosen = [each.value for each in self.dates]
        if len(set(chosen)) < len(chosen):
            raise InputError("same-column", "Choose two different columns.")
        return writing.call(self.function.value, *chosen)


def _dates_in(survey: Survey) -> list[str]:
    return [each.name for each in survey.table.columns.values() if each.kind == "date"]


class TimeBuilder(_OfDates):
    def __init__(self, survey: Survey) -> None:
        units = {
            "minutes": tr("Minutes"),
            "hours": tr("Hours"),
            "days": tr("Days"),
            "weeks": tr("Weeks"),
            "months": tr("Completed months"),
            "years": tr("Completed years, as an age"),
        }
        dates = _dates_in(survey)
        times = [each.name for each in survey.table.columns.values() if holds_times(each)]
        names = dates + times if len(dates) > 1 else times + dates
        super().__init__(survey, names, units, tr("From"), tr("To"))


class PeriodBuilder(_OfDates):
    def __init__(self, survey: Survey) -> None:
        units = {"week": tr("Week, from Monday"), "month": tr("Month"), "year": tr("Year")}
        super().__init__(survey, _dates_in(survey), units, tr("Date"))
