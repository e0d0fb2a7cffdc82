"""The few questions that saving and opening must ask."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QMessageBox, QWidget

from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, button, column, label, row
from treestrap_gui.widgets.wrapping import Tick

_SHORTEST_PASSWORD = 8


def ask(
    parent: QWidget, question: str, more: str, answers: dict[str, Callable[[], object]]
) -> None:
    """The first answer is the default. Cancel is always offered, and does nothing."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Treestrap", f"{question}\n\n{more}", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    roles = (QMessageBox.ButtonRole.AcceptRole, QMessageBox.ButtonRole.DestructiveRole)
    buttons = [box.addButton(text, role) for text, role in zip(answers, roles, strict=True)]
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])

    def answered() -> None:
        for each, action in zip(buttons, answers.values(), strict=True):
            if each is box.clickedButton():
                action()

    box.finished.connect(answered)
    box.open()


class _PasswordForm(QDialog):
    def __init__(self, parent: QWidget, title: str, action: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(460)
        self.form, self.problem = QFormLayout(), label(role="error")
        self.problem.setMargin(6)
        self.problem.hide()
        self.password = self.add_field(tr("Password"))
        go = button(action, self.accept, "primary")
        go.setDefault(True)
        self.buttons = row(None, button(tr("Cancel"), self.reject), go)

    def add_field(self, name: str) -> QLineEdit:
        field = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        field.setAccessibleName(name)
        self.form.addRow(name, field)
        return field

    def complain(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def answer(self) -> str | None:
        """The password, or None if the user cancels."""
        typed = self.password.text() if self.exec() else None
        self.deleteLater()
        return typed


class UnlockDialog(_PasswordForm):
    def __init__(self, parent: QWidget, name: str, problem: str) -> None:
        super().__init__(parent, tr("Open project"), tr("Open"))
        words = label(tr("{0} is protected with a password.", name))
        self.setLayout(column(words, self.form, self.problem, self.buttons, margin=MARGIN))
        self.complain(problem)


class ProtectDialog(_PasswordForm):
    def __init__(self, parent: QWidget, has_password: bool) -> None:
        super().__init__(parent, tr("Save project"), tr("Save…"))
        self.has_password = has_password
        self.again = self.add_field(tr("Password again"))
        forgotten = tr("Nobody can open the project if the password is forgotten.")
        self.forgotten = label(forgotten, "muted")
        self.protect = Tick(tr("Protect it with a password"))
        self.protect.toggled.connect(self._enable)
        if has_password:
            self.password.setPlaceholderText(tr("Leave empty to keep the present one"))
        warning = tr(
            "The project file will contain the respondents' data. Without a password, anyone who "
            "gets the file, or this computer, can read it."
        )
        self.setLayout(
            column(
                label(warning),
                self.protect,
                self.form,
                self.forgotten,
                self.problem,
                self.buttons,
                margin=MARGIN,
            )
        )
        self.protect.setChecked(has_password)
        self._enable(has_password)

    def accept(self) -> None:
        typed = self.password.text()
        if typed != self.again.text():
            self.complain(tr("The two passwords differ."))
        elif (
            self.protect.isChecked()
            and len(typed) < _SHORTEST_PASSWORD
            and (typed or not self.has_password)
        ):
            self.complain(tr("Use at least eight characters. Several words are best."))
        else:
            super().accept()

    def _enable(self, on: bool) -> None:
        for field in (self.password, self.again):
            self.form.setRowVisible(field, on)
            field.clear()
        self.forgotten.setVisible(on)
        # A hidden field would pass the focus to Cancel, and Enter would then save nothing.
        (self.password if on else self.protect).setFocus()
