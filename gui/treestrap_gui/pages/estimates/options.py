"""The options of one analysis, built from what the catalog says its question needs."""

from collections.abc import Iterable, Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDoubleSpinBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from treestrap.analysis import MOST_REPLICATES, Analysis
from treestrap.bootstrap.choices import offered
from treestrap.catalog import INTERVALS, QUESTIONS, SCHEMES, WEIGHTINGS, Entry, Input
from treestrap.survey import RECRUITER, Survey
from treestrap_gui.pages.estimates.suggest import fitting_columns
from treestrap_gui.text import from_engine
from treestrap_gui.widgets.basics import Choice


class Options(QWidget):
    edited = Signal(object)

    def __init__(self, survey: Survey, analysis: Analysis) -> None:
        super().__init__()
        self.survey, self.analysis = survey, analysis
        self.form = QFormLayout(self)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
        for given in QUESTIONS[analysis.statistic].inputs:
            self._add_input(given)
        confidence = QDoubleSpinBox(minimum=1, maximum=99.99, suffix="%")
        confidence.setKeyboardTracking(False)
        confidence.setValue(analysis.confidence * 100)
        confidence.valueChanged.connect(lambda value: self._edit(confidence=round(value / 100, 6)))
        self._add(self.tr("Confidence"), "confidence", confidence)
        self._add_method(self.tr("Resample"), "resample", SCHEMES)
        self._add_method(self.tr("Weights"), "weights", WEIGHTINGS)
        self._add_method(self.tr("Interval"), "interval", INTERVALS)
        self._add_whole_number(self.tr("Replicates"), "replicates", 20, MOST_REPLICATES)
        self._add_whole_number(self.tr("Random seed"), "seed", 0, 2**31 - 1)

    def _edit(self, **fields: Any) -> None:
        before = self.analysis
        if fields.get("of", before.of) != before.of:
            follows = {f"{RECRUITER}{before.of}": RECRUITER + fields["of"]}
            fields |= {"level": None, "on": [follows.get(name, name) for name in before.on]}
        self.analysis = before.changed(**fields)
        self.edited.emit(self.analysis)

    def _add(self, name: str, field: str, widget: QWidget) -> None:
        widget.setObjectName(field)
        widget.setAccessibleName(name)
        self.form.addRow(name, widget)

    def _add_choice(self, name: str, field: str, choices: Iterable[tuple[Any, str]]) -> None:
        choice = Choice(name)
        choice.offer(choices, getattr(self.analysis, field))
        choice.activated.connect(lambda: self._edit(**{field: choice.value}))
        self._add(name, field, choice)

    def _add_method(self, name: str, field: str, entries: Mapping[str, Entry]) -> None:
        fitting = offered(entries, self.survey, self.analysis)
        choices = [(entry.name, from_engine(entry.label)) for entry in fitting]
        self._add_choice(name, field, [("auto", self.tr("Automatic")), *choices])

    def _add_whole_number(self, name: str, field: str, least: int, most: int) -> None:
        box = QSpinBox(minimum=least, maximum=most)
        box.setKeyboardTracking(False)
        box.setValue(getattr(self.analysis, field))
        box.valueChanged.connect(lambda value: self._edit(**{field: value}))
        self._add(name, field, box)

    def _add_input(self, given: Input) -> None:
        name, columns = from_engine(given.label), fitting_columns(self.survey, given)
        nothing = [(None, self.tr("(none)"))] * given.optional
        if given.kind == "column":
            self._add_choice(name, given.field, [*nothing, *zip(columns, columns, strict=True)])
        elif given.kind == "level" and self.analysis.of in self.survey.names:
            levels = self.survey.column(self.analysis.of).levels
            self._add_choice(name, given.field, [*nothing, *zip(levels, levels, strict=True)])
        elif given.kind == "columns":
            ticks = QListWidget()
            chosen = getattr(self.analysis, given.field)
            for column in dict.fromkeys([*chosen, *columns]):
                state = Qt.CheckState.Checked if column in chosen else Qt.CheckState.Unchecked
                QListWidgetItem(column, ticks).setCheckState(state)
            ticks.itemChanged.connect(lambda item: self._tick(given.field, item))
            self._add(name, given.field, ticks)

    def _tick(self, field: str, item: QListWidgetItem) -> None:
        others = [name for name in getattr(self.analysis, field) if name != item.text()]
        self._edit(**{field: others + [item.text()] * (item.checkState() == Qt.CheckState.Checked)})
