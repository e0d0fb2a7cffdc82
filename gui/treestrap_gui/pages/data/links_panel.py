"""Where the user says which columns hold the links."""

from PySide6.QtWidgets import QFormLayout, QFrame

from treestrap.links.design import Design
from treestrap_gui.session import Session
from treestrap_gui.widgets.basics import MARGIN, Choice, button, column, label, row


class LinksPanel(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setProperty("role", "card")
        names = {
            "id": self.tr("Respondent"),
            "recruiter": self.tr("Recruiter"),
            "degree": self.tr("Degree"),
        }
        self.roles = {role: Choice(name) for role, name in names.items()}
        form = QFormLayout()
        for role, choice in self.roles.items():
            form.addRow(names[role], choice)
            choice.activated.connect(self._apply)
        self.summary = label()
        self.accept = button(self.tr("Use these links"), self._accept, "primary")
        self.decline = button(self.tr("No links"), self._decline)
        heading = label(self.tr("Who recruited whom"), "heading")
        buttons = row(self.accept, self.decline)
        self.setLayout(column(heading, form, self.summary, buttons, margin=MARGIN))
        session.study_changed.connect(self._show)

    def _show(self) -> None:
        state = self.session.state
        assert state
        for role, choice in self.roles.items():
            columns = [(None, self.tr("(none)")), *((name, name) for name in state.table.columns)]
            choice.offer(columns, getattr(state.study.design, role))
        if forest := state.survey.forest:
            text = self.tr("{0:,} people in {1:,} trees, up to wave {2}.")
            self.summary.setText(
                text.format(len(forest.ids), len(forest.tree_sizes), forest.wave.max())
            )
        else:
            self.summary.setText(self.tr("Choose the two columns if people recruited each other."))
        self.accept.setVisible(not state.confirmed)
        self.accept.setEnabled(forest is not None)
        self.decline.setVisible(not state.confirmed)

    def _apply(self) -> None:
        study = self.session.study
        design = study.design.changed(**{role: choice.value for role, choice in self.roles.items()})
        self.session.change(study.changed(design=design))

    def _accept(self) -> None:
        self.session.change(self.session.study, confirmed=True)
        self.session.page_wanted.emit("trees")

    def _decline(self) -> None:
        self.session.change(self.session.study.changed(design=Design()), confirmed=True)
