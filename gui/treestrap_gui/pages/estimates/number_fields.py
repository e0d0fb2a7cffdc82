"""The form's controls for typed numbers."""

from PySide6.QtWidgets import QLineEdit

from treestrap.analyses.base import Analysis
from treestrap.analyses.shared.numbers import PERCENTAGES, RATIOS, as_read, as_stored
from treestrap.analyses.shared.roles import no_effect
from treestrap.core.messages import InputError
from treestrap.core.options import Option
from treestrap_gui.pages.estimates.edits import target_meaning
from treestrap_gui.pages.estimates.fields import Field
from treestrap_gui.text import tr
from treestrap_gui.typed_numbers import as_typed, typed_number
from treestrap_gui.widgets.basics import button, label, row


class NumberField(Field):
    def __init__(self, given: Option, explanation: str = "", scale: str = "number") -> None:
        super().__init__(given, explanation)
        self.scale = scale
        self.text = QLineEdit()
        self.text.setAccessibleName(self.name)
        self.text.setPlaceholderText(tr("(optional)") if given.optional else "")
        self.text.editingFinished.connect(self._finish)
        self.unit = label(role="muted", wrap=False)
        self.line = row(self.text, self.unit, grow=self.text)
        self.arrange(self.line)
        self._shown: Analysis | None = None

    def refresh(self) -> None:
        # A result that arrives must not wipe out what is being typed.
        if self.subject.analysis != self._shown or not self.text.isModified():
            self._shown = self.subject.analysis
            text = "" if self.value is None else as_typed(as_read(self.scale, self.value))
            if text != self.text.text():
                self.text.setText(text)
            self.text.setModified(False)
            self.say("")
        self.unit.setText({"share": "%", "share-gap": tr("points")}.get(self.scale, ""))
        self.unit.setVisible(bool(self.unit.text()))

    def _finish(self) -> None:
        text = self.text.text().strip()
        if self.scale in PERCENTAGES:
            text = text.removesuffix("%")
        field = self.given.field
        try:
            value = self.default if not text else as_stored(self.scale, typed_number(text))
            value = getattr(self.subject.analysis.changed(**{field: value}), field)
        except ValueError:
            self._refuse(
                tr("Type a ratio above 0, such as 1.5.")
                if self.scale in RATIOS
                else tr("Type a plain number, such as 2000 or 0.5.")
            )
        except InputError as problem:
            self._refuse(self._reason(problem))
        else:
            changed = self.text.isModified() and value != self.value
            self.text.setModified(False)
            if changed:
                self.edit(value)
            else:
                self.refresh()

    def _reason(self, problem: InputError) -> str:
        if self.given.field == "confidence":
            return tr("Type a percentage between 0 and 100.")
        return str(problem.message.values["reason"])

    def _refuse(self, reason: str) -> None:
        self.say(tr("Not used. {0}", reason))


class TargetField(NumberField):
    """Typed as the result is read, so it waits for a result to tell it the scale."""

    def __init__(self, given: Option, explanation: str = "") -> None:
        super().__init__(given, explanation)
        self._meaning: object = None
        self._neutral: float | None = None
        self.neutral = button(tr("No difference"), lambda: self.edit(self._neutral), "link")
        self.line.addWidget(self.neutral)

    def refresh(self) -> None:
        analysis, result = self.subject.analysis, self.subject.result
        if result:
            self._meaning = target_meaning(analysis)
            self.scale = result.rows[result.headline].scale
            self._neutral = no_effect(result, result.headline)
        is_known = self._meaning == target_meaning(analysis)
        if not is_known:
            self._meaning, self.scale, self._neutral = None, "number", None
        self.setEnabled(is_known)
        self.neutral.setVisible(self._neutral is not None)
        super().refresh()
        if not is_known:
            self.text.setText("")
        ratio = str(RATIOS.get(self.scale, "")).lower()
        self.text.setPlaceholderText(ratio or tr("(optional)"))
