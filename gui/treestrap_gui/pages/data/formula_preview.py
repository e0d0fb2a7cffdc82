"""What a formula gives: its distribution, and how many are missing."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtWidgets import QGridLayout, QProgressBar, QWidget

from treestrap.analyses.shared.numbers import in_digits
from treestrap.core.arrays import Floats
from treestrap.core.text import Style
from treestrap.data.columns.column import Column
from treestrap.data.columns.dates import date_text
from treestrap.data.labels import labels_of
from treestrap_gui.text import message_text, tr
from treestrap_gui.widgets.basics import column, label, row, scrolling
from treestrap_gui.widgets.labelled import answer_text

_MOST_BARS, _LONGEST_NAME = 6, 30
_LARGEST_EXACT = 1e15


@dataclass(frozen=True)
class Outcome:
    words: str
    bars: list[tuple[str, int]]


def outcome_of(made: Column) -> Outcome:
    known = int(made.known.sum())
    lines = [tr("Values: {0}. Missing: {1}.", known, len(made) - known)]
    values = made.numbers[made.known]
    show = date_text if made.kind == "date" else _number
    if known and made.kind != "category":
        lines.append(tr("From {0} to {1}.", show(values.min()), show(values.max())))
    if made.doubts:
        lines.append(tr("These numbers may change, and analyses wait, until this is settled:"))
        lines.append(message_text(made.doubts[0].message))
    lines += [message_text(said) for said in made.messages if said.severity != "note"]
    if made.kind == "category" or len(np.unique(values)) <= _MOST_BARS:
        counts = np.bincount(made.codes[made.known], minlength=len(made.levels)).tolist()
        style = Style(labels=labels_of([made]))
        names = (answer_text(made.name, level, style) for level in made.levels)
        bars = list(zip(names, counts, strict=True))
        if len(bars) > _MOST_BARS:
            bars[_MOST_BARS - 1 :] = [(tr("(others)"), sum(counts[_MOST_BARS - 1 :]))]
    else:
        bars = _bins(values, made.kind == "date")
    return Outcome("\n".join(lines), bars)


def _bins(values: Floats, are_dates: bool) -> list[tuple[str, int]]:
    """Whole numbers get whole limits, as in 0 to 4 and 5 to 9."""
    least, most = values.min(), values.max()
    edges = np.linspace(least, most, _MOST_BARS + 1)
    lasts = edges[1:]
    if not (values % 1).any() and max(-least, most) < _LARGEST_EXACT:
        width = np.ceil((most - least + 1) / _MOST_BARS)
        edges = np.arange(least, most + width + 1, width)
        lasts = edges[1:] - 1

    def show(value: float) -> str:
        return date_text(np.floor(value)) if are_dates else _number(value, 4)

    bins = zip(edges, lasts, np.histogram(values, edges)[0].tolist(), strict=False)
    return [(tr("{0} to {1}", show(first), show(last)), count) for first, last, count in bins]


def _number(value: float, digits: int = 6) -> str:
    return in_digits(value if value % 1 == 0 else float(f"{value:.{digits}g}"))


class Preview(QWidget):
    """Its height is fixed, so that nothing moves while the user types."""

    def __init__(self) -> None:
        super().__init__()
        self.words = label(role="decision")
        said = QWidget()
        said.setLayout(column(self.words, None))
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        self.bars = []
        for at in range(_MOST_BARS):
            line = label(wrap=False), QProgressBar(textVisible=False), label(wrap=False)
            for place, widget in enumerate(line):
                grid.addWidget(widget, at, place)
            self.bars.append(line)
        grid.setColumnStretch(1, 1)
        layout = row()
        layout.addWidget(scrolling(said), 1)
        layout.addLayout(column(grid, None), 1)
        self.setLayout(layout)
        self.setFixedHeight(_MOST_BARS * (self.fontMetrics().lineSpacing() + 3))
        self.show_outcome(Outcome(tr("Working…"), []))

    def show_outcome(self, outcome: Outcome) -> None:
        self.words.setText(outcome.words)
        most = max((count for _, count in outcome.bars), default=0)
        for at, (name, bar, number) in enumerate(self.bars):
            for widget in (name, bar, number):
                widget.setVisible(at < len(outcome.bars))
            if at < len(outcome.bars):
                text, count = outcome.bars[at]
                name.setText(text[:_LONGEST_NAME])
                bar.setRange(0, max(most, 1))
                bar.setValue(count)
                number.setText(tr("{0}", count))
