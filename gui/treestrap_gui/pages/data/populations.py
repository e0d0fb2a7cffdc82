"""The size of the population, for each site and round."""

from itertools import islice, product

from PySide6.QtCore import QObject, QRegularExpression, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QFormLayout, QLineEdit

from treestrap.core.text import Style, answer_words, worded
from treestrap.data.survey import Survey
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import explain, label, panel, row

_MOST_SITES = 100
_DIGITS = 16  # the width of a box


class Populations(QObject):
    changed = Signal()

    def __init__(self, form: QFormLayout) -> None:
        """Its rows go at the foot of the form."""
        super().__init__(form)
        self.boxes: dict[str, QLineEdit] = {}  # "" is the whole survey
        self.form = form

    def show_for(self, survey: Survey) -> None:
        design, columns = survey.design, survey.table.columns
        groups = [columns[n] for n in (design.round, design.site) if n and n in columns]
        levels = [
            [answer_words(group.name, level) for level in group.levels]
            for group in groups
            if group.has_categories
        ]
        style = Style(labels=survey.labels)
        words = {
            ", ".join(place): ", ".join(worded(each, style) for each in place)
            for place in islice(product(*levels), _MOST_SITES)
        }
        sizes = dict(design.population) if isinstance(design.population, tuple) else {}
        if isinstance(design.population, int):
            sizes = {"": design.population}
        names = list(dict.fromkeys([*words, *sizes]))[:_MOST_SITES]
        if names != list(self.boxes):
            for box in self.boxes.values():
                self.form.removeRow(box.parentWidget() or box)
            self.boxes = {name: self._add_box(words.get(name, name)) for name in names}
        for name, box in self.boxes.items():
            # A site's size holds for every round that has none of its own.
            box.setPlaceholderText(str(sizes.get(name.partition(", ")[2], tr("unknown"))))
            if not box.isModified():
                box.setText(str(sizes.get(name, "")))

    @property
    def value(self) -> int | tuple[tuple[str, int], ...] | None:
        digits = {n: "".join(filter(str.isdecimal, box.text())) for n, box in self.boxes.items()}
        sizes = {name: int(text) for name, text in digits.items() if text}
        whole = sizes.pop("", None)
        return tuple(sizes.items()) or whole

    def _add_box(self, name: str) -> QLineEdit:
        title = tr("Population of {0}", name) if name else tr("Population size")
        box = QLineEdit(placeholderText=tr("unknown"))
        box.setAccessibleName(title)
        digits = QRegularExpression(r"([1-9]\d{0,11}|[1-9]\d{0,2}([ ,.]\d{3}){1,3})?")
        box.setValidator(QRegularExpressionValidator(digits, box))

        def finish() -> None:
            if box.isModified():
                box.setModified(False)
                self.changed.emit()

        box.editingFinished.connect(finish)
        meaning = tr(
            "Roughly how many people the survey is about. It matters if you reached many of them."
        )
        explain(meaning, box, words := label(title))
        box.setFixedWidth(box.fontMetrics().horizontalAdvance("0" * _DIGITS))
        # Across the form, since a long name would narrow all its other fields.
        self.form.addRow(panel(row(words, box, grow=words)))
        return box
