"""The choices for one row of a table. Only those that its analysis and its column have."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import (
    QCompleter,
    QDoubleSpinBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from treestrap.analyses.shared.entries import MOST_DECIMALS, OfEntries, TableEntry
from treestrap.analyses.shared.indicator_parts import is_measured, usual_answer
from treestrap.analyses.shared.profiles import ColumnProfiles
from treestrap.analyses.shared.risk_predictors import is_measurement
from treestrap.core.text import Style, answer_words, column_words, worded
from treestrap.data.formulas.spelling import in_words
from treestrap_gui.pages.data.formula_dialog import AmongDialog
from treestrap_gui.text import tr
from treestrap_gui.typed_numbers import as_typed, typed_number
from treestrap_gui.widgets.basics import Choice, Item, button, column, label, panel, row

_ANSWERS_IN_VIEW = 6
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class _StepBox(QDoubleSpinBox):
    """Qt's own takes the other decimal mark for thousands, or drops it: 2,5 would be 25."""

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        try:
            is_allowed = self.minimum() <= typed_number(text) <= self.maximum()
        except ValueError:
            is_allowed = False
        states = QValidator.State
        return states.Acceptable if is_allowed else states.Intermediate, text, position

    def fixup(self, text: str) -> str:
        return text

    def valueFromText(self, text: str) -> float:
        return typed_number(text)

    def textFromValue(self, value: float) -> str:
        """10 and not 10.000, which many would read as ten thousand."""
        return as_typed(value)


class IndicatorForm(QWidget):
    edited = Signal(object)  # the changed entry
    repeated = Signal(str)  # the denominator of a further row of the same column
    headed = Signal(str)  # a section for this row and all below it

    def __init__(self, columns: ColumnProfiles, analysis: OfEntries) -> None:
        super().__init__()
        self.columns, self.survey = columns, columns.survey
        self._options = type(analysis).model_fields
        self._style = Style(labels=self.survey.labels)
        self.label, self.heading = QLineEdit(), QLineEdit()
        self.label.textEdited.connect(lambda text: self._edit(label=text.strip()))
        self.heading.textChanged.connect(lambda text: self._edit(heading=text.strip()))
        below = button(tr("Use it for the rows below too"), self._head_the_rest, "link")
        self.summary, self.passing, self.reference, self.decimals = (Choice("") for _ in range(4))
        self.summary.activated.connect(lambda: self._rework(summary=self.summary.value))
        self.passing.activated.connect(lambda: self._edit(answers=self.passing.value))
        self.reference.activated.connect(self._choose_reference)
        self.decimals.activated.connect(lambda: self._edit(decimals=self.decimals.value))
        self.answers = QListWidget()
        self.answers.itemChanged.connect(self._tick)
        self.per = _StepBox(decimals=3, minimum=0.001, maximum=1e12)
        self.per.valueChanged.connect(lambda step: self._edit(per=step))
        self.among = label(role="muted")
        self.everyone = button(tr("Count everyone"), lambda: self._rework(among=""), "link")
        choose = button(tr("Choose who counts…"), self._choose_among, "link")
        again = button(tr("Add a row with another denominator…"), self._repeat, "link")
        self._parts = {
            "row_labels": self._part(tr("Label"), self.label),
            "headings": self._part(tr("Section"), self.heading, row(below, None)),
            "summaries": self._part(tr("Show"), self.summary),
            "answers": self._part(tr("Answers to show"), self.answers),
            "steps": self._part(tr("Answer that passes the step"), self.passing),
            "references": self._part(tr("Reference"), self.reference),
            "per": self._part(tr("Ratio for each step of"), self.per),
            "denominators": self._part(
                tr("Denominator"), self.among, row(choose, self.everyone, None), row(again, None)
            ),
            "decimals": self._part(tr("Decimals"), self.decimals),
        }
        self.setLayout(column(*self._parts.values(), None, margin=4))

    def _part(self, name: str, control: QWidget, *more: Item) -> QWidget:
        control.setAccessibleName(name)
        layout = column(label(name), control, *more)
        layout.setSpacing(3)
        return panel(layout)

    def show_entry(self, entry: TableEntry, entries: Sequence[TableEntry]) -> None:
        self.entry = entry
        headings = dict.fromkeys(filter(None, (each.heading for each in entries)))
        self.heading.setCompleter(QCompleter(list(headings), self.heading))
        with QSignalBlocker(self.heading):
            self.heading.setText(entry.heading)
        self.label.setText(entry.label)
        self.label.setPlaceholderText(worded(column_words(entry.column), self._style))
        self._refresh()

    def _refresh(self) -> None:
        entry, is_there = self.entry, self.survey.has(self.entry.column)
        applies = self._show_choices() if is_there else {}
        for option, part in self._parts.items():
            part.setVisible(is_there and option in self._options and applies.get(option, True))
        places = [(count, str(count)) for count in range(MOST_DECIMALS + 1)]
        self.decimals.offer([(None, tr("Automatic")), *places], entry.decimals)
        condition = worded(in_words(entry.among), self._style) if entry.among else ""
        self.among.setText(tr("Those where {0}", condition) if condition else tr("Everyone"))
        self.everyone.setVisible(bool(entry.among))

    def _show_choices(self) -> dict[str, bool]:
        """Those that depend on the column. Returns which of them apply to it."""
        entry, own = self.entry, self.survey.column(self.entry.column)
        levels, is_number = self.columns.levels(own.name), own.kind == "number"
        named = [(each, worded(answer_words(own.name, each), self._style)) for each in levels]
        self.heading.setPlaceholderText(own.notation.section if "answers" in self._options else "")
        shares = [("shares", tr("Share of each answer"))] if levels else []
        usual = "mean" if is_measured(entry, own) else "shares"
        summaries = [*shares, ("mean", tr("Mean")), ("median", tr("Median"))]
        self.summary.offer(summaries, entry.summary or usual)
        yes = usual_answer(own) if levels else None
        chosen = tuple(own.option_named(each) or each for each in entry.answers)
        counted = chosen or tuple(filter(None, [yes]))
        self._list_answers(named, counted or levels)
        passing = [((each,), words) for each, words in named]
        self.passing.offer([((), tr("Choose…")), *passing], counted)
        none = (
            tr("None: it is a measurement") if is_number and len(levels) != 2 else tr("Automatic")
        )
        self.reference.offer([(None, none), *named], entry.reference)
        with QSignalBlocker(self.per):
            self.per.setValue(entry.per or 1)
        return {
            "summaries": is_number,
            "answers": usual == "shares" and "steps" not in self._options,
            "references": bool(levels),
            "per": is_measurement(own, entry),
        }

    def _list_answers(self, named: list[tuple[str, str]], ticked: Sequence[str]) -> None:
        self._levels = [level for level, _ in named]
        wanted = {each.casefold() for each in ticked}
        with QSignalBlocker(self.answers):
            self.answers.clear()
            for level, words in named:
                line = QListWidgetItem(words, self.answers)
                line.setCheckState(_TICKED if level.casefold() in wanted else _UNTICKED)
        lines = min(len(named), _ANSWERS_IN_VIEW)
        self.answers.setFixedHeight(lines * max(self.answers.sizeHintForRow(0), 0) + 6)

    def _edit(self, **changes: Any) -> None:
        self.entry = replace(self.entry, **changes)
        self.edited.emit(self.entry)

    def _rework(self, **changes: Any) -> None:
        """For a change that bears on the other controls."""
        self._edit(**changes)
        self._refresh()

    def _tick(self) -> None:
        """With none ticked, the table shows the usual ones."""
        states = (self.answers.item(at).checkState() for at in range(self.answers.count()))
        pairs = zip(self._levels, states, strict=True)
        self._edit(answers=tuple(level for level, state in pairs if state == _TICKED))

    def _choose_reference(self) -> None:
        self._rework(reference=self.reference.value, per=None)

    def _head_the_rest(self) -> None:
        self.headed.emit(self.entry.heading or self.heading.placeholderText())

    def _choose_among(self) -> None:
        self._ask(self.entry.among, lambda condition: self._rework(among=condition))

    def _repeat(self) -> None:
        self._ask("", self.repeated.emit)

    def _ask(self, condition: str, use: Callable[[str], None]) -> None:
        dialog = AmongDialog(self, self.survey, condition, "")
        dialog.accepted.connect(lambda: use(dialog.formula))
        dialog.open()
