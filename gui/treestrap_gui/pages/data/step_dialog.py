"""A dialog that makes one step, and shows what it would do before it is applied."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QLineEdit, QWidget

from treestrap.core.messages import InputError, Message
from treestrap.core.text import in_english
from treestrap.data.steps import Band, Filter, Recode, YesNo
from treestrap.data.survey import Survey
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session
from treestrap_gui.text import message_text, tr
from treestrap_gui.widgets.basics import MARGIN, button, column, label, row

MadeStep = Band | Filter | Recode | YesNo
_MOST_COUNTED = 8


class StepDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(460)
        self.session, self.survey = session, session.survey
        self.runner = Runner(self)
        self.outcome = label(role="decision")
        self.use = button(tr("Apply"), self._apply, "primary")
        self.use.setDefault(True)
        self.runner.failed.connect(self._fail)
        self.finished.connect(self.runner.shut_down)

    def step(self) -> MadeStep:
        """Raises InputError while something is missing."""
        raise NotImplementedError

    def lay_out(self, body: QLayout) -> None:
        buttons = row(None, button(tr("Cancel"), self.reject), self.use)
        self.setLayout(column(body, self.outcome, buttons, margin=MARGIN, grow=body))
        self.preview()

    def name_box(self) -> QLineEdit:
        box = QLineEdit()
        box.setAccessibleName(tr("New column"))
        box.textEdited.connect(self.preview)
        return box

    def new_name(self, box: QLineEdit, usual: str) -> str:
        box.setPlaceholderText(str(usual))
        name = box.text().strip() or in_english(usual)
        check_free(name, self.survey)
        return name

    def preview(self) -> None:
        self.use.setEnabled(False)
        try:
            step = self.step()
        except InputError as problem:
            self.runner.cancel()
            self._fail(problem.message)
        else:
            self.runner.start(in_one_step(self._describer(step)), self._show)

    def _describer(self, step: MadeStep) -> Callable[[], str]:
        survey = self.survey

        def describe() -> str:
            source = survey.column(step.reads[0])
            if isinstance(step, Filter):
                passing = survey.included & step.condition.holds(source)
                return tr("{0} of {1} rows are kept.", int(passing.sum()), len(survey))
            made = step.applied(source)
            counts = np.bincount(made.codes + 1, minlength=len(made.levels) + 1)
            own = dict(made.notation.answers)  # a band's words follow the language
            levels = (own.get(level, level) for level in made.levels)
            named = [*zip(levels, counts[1:], strict=True)][:_MOST_COUNTED]
            if len(made.levels) > _MOST_COUNTED:
                named.append(("…", counts[_MOST_COUNTED + 1 :].sum()))
            named += [(tr("missing"), counts[0])] if counts[0] else []
            return "\n".join(tr("{0}: {1}", name, int(count)) for name, count in named)

        return describe

    def _show(self, text: str) -> None:
        self.outcome.setText(text)
        self.use.setEnabled(True)

    def _fail(self, message: Message) -> None:
        self.outcome.setText(message_text(message.in_style(self.session.style)))

    def _apply(self) -> None:
        self.session.change(self.session.study.with_steps(self.step()))
        self.accept()


def check_free(name: str, survey: Survey) -> None:
    if not name:
        raise InputError("no-name", "A column needs a name.")
    if name in survey.names:
        raise InputError("name-taken", "There is a column “{name}” already.", name=name)
