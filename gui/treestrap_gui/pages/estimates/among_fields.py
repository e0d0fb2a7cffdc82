"""The form's controls for denominators: the whole analysis's, and each indicator's."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy

from treestrap.core.options import Option
from treestrap.data.formulas.spelling import in_words
from treestrap_gui.pages.data.formula_dialog import AmongDialog
from treestrap_gui.pages.estimates.fields import Field
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import button, column, empty, label, panel, row


class _Asking(Field):
    def ask(self, condition: str, use: Callable[[str], None]) -> None:
        survey = self.subject.columns.survey
        dialog = AmongDialog(self, survey, condition, self.subject.analysis.get("of") or "")
        dialog.accepted.connect(lambda: use(dialog.formula))
        dialog.open()


class AmongField(_Asking):
    def __init__(self, given: Option, explanation: str = "") -> None:
        super().__init__(given, explanation)
        self.words = label(role="muted")
        choose = button(tr("Choose who counts…"), self._choose, "link")
        self.clear = button(tr("Count everyone"), partial(self.edit, None), "link")
        self.arrange(self.words, row(choose, None), row(self.clear, None))

    def refresh(self) -> None:
        said = tr("Those where {0}", in_words(self.value)) if self.value else tr("Everyone")
        self.words.setText(said)
        self.clear.setVisible(bool(self.value))

    def _choose(self) -> None:
        self.ask(self.value or "", self.edit)


class DenominatorsField(_Asking):
    def __init__(self, given: Option, explanation: str = "") -> None:
        super().__init__(given, explanation)
        self.lines = column()
        self.add = QPushButton(tr("Add a denominator for"))
        self.add.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.menu = QMenu(self)
        self.menu.triggered.connect(lambda action: self._change(len(self.value), action.data(), ""))
        self.add.setMenu(self.menu)
        self.arrange(self.lines, self.add)
        self._shown: object = None

    def refresh(self) -> None:
        indicators = self.subject.analysis.get("indicators")
        if self._shown == (indicators, self.value):
            return
        self._shown = indicators, self.value
        self.menu.clear()
        for name in indicators:
            self.menu.addAction(name.replace("&", "&&")).setData(name)
        empty(self.lines)
        for at, (name, condition) in enumerate(self.value):
            said = label(tr("{0}: among those where {1}", name, in_words(condition)), "muted")
            change = button(tr("Change…"), partial(self._change, at, name, condition), "link")
            remove = button(tr("Remove"), partial(self._put, at), "link")
            self.lines.addWidget(panel(column(said, row(change, remove, None))))

    def _change(self, at: int, name: str, condition: str) -> None:
        self.ask(condition, lambda chosen: self._put(at, (name, chosen)))

    def _put(self, at: int, *pairs: tuple[str, str]) -> None:
        self.edit((*self.value[:at], *pairs, *self.value[at + 1 :]))
