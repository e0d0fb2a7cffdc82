"""The form's control for an analysis's denominator."""

from functools import partial

from treestrap.core.options import Option
from treestrap.core.text import worded
from treestrap.data.formulas.spelling import in_words
from treestrap_gui.pages.data.formula_dialog import AmongDialog
from treestrap_gui.pages.estimates.fields import Field
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import button, label, row
from treestrap_gui.widgets.labelled import style_of


class AmongField(Field):
    def __init__(self, given: Option, explanation: str = "") -> None:
        super().__init__(given, explanation)
        self.words = label(role="muted")
        choose = button(tr("Choose who counts…"), self._choose, "link")
        self.clear = button(tr("Count everyone"), partial(self.edit, None), "link")
        self.arrange(self.words, row(choose, None), row(self.clear, None))

    def refresh(self) -> None:
        condition = self.value and worded(in_words(self.value), style_of(self))
        said = tr("Those where {0}", condition) if condition else tr("Everyone")
        self.words.setText(said)
        self.clear.setVisible(bool(self.value))

    def _choose(self) -> None:
        survey, outcome = self.subject.columns.survey, self.subject.analysis.get("of")
        dialog = AmongDialog(self, survey, self.value or "", outcome or "")
        dialog.accepted.connect(lambda: self.edit(dialog.formula))
        dialog.open()
