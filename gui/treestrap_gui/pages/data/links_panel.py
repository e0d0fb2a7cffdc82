"""Where the user says which columns hold the links and the survey's design."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from treestrap.core.text import Style, as_value, few
from treestrap.data.design import Design
from treestrap.data.links.proposals import described
from treestrap.data.survey import Survey
from treestrap_gui.pages.data.changes import with_links_file
from treestrap_gui.pages.data.lists import findings_of
from treestrap_gui.pages.data.pick_list import PickList
from treestrap_gui.pages.data.populations import Populations
from treestrap_gui.pages.data.words import column_choices, role_names
from treestrap_gui.session import Session, State, is_plain
from treestrap_gui.text import message_text, tr
from treestrap_gui.widgets.basics import Choice, button, column, explain, label, row
from treestrap_gui.widgets.labelled import column_text

# The kinds of link with which a role has a meaning, if not with all.
_ONLY_FOR = {
    "recruiter": ("recruiter",),
    "coupon": ("coupons",),
    "is_seed": ("recruiter", "coupons"),
    "counts": ("none",),
    "successes": ("none",),
    "failures": ("none",),
}
_MOST_GROUPS = 50  # rows; a longer table is not offered as successes and failures


class LinksPanel(QWidget):
    findings_wanted = Signal()
    confirmed = Signal()

    def __init__(self, session: Session, choose_links_file: Callable[[], object]) -> None:
        super().__init__()
        self.session = session
        self._shown: State | None = None
        self.guessed = label(role="heading")
        self.summary = label(role="decision")
        terms = tr(
            "A seed was invited by the researchers, and starts a tree of recruits. A person's wave "
            "is the number of steps from their seed."
        )
        explain(terms, self.summary)
        self.findings = button("", self.findings_wanted.emit, "link", "warning")
        self.accept = button(tr("Use these links"), self._accept, "primary")
        self.decline = button(tr("No links"), self._decline)
        self.kind = Choice(tr("Links given by"))
        self.kind.offer(
            [
                ("none", tr("nothing: no links")),
                ("recruiter", tr("a recruiter column")),
                ("coupons", tr("coupons")),
            ]
        )
        names = role_names()
        self.roles = {role: Choice(name) for role, (name, _) in names.items()}
        self.issued = PickList(tr("Coupons issued"))
        self.issued.setFixedHeight(92)
        self.form = QFormLayout()
        self.populations = Populations(self.form)
        self.noun = QLineEdit(maxLength=40)
        self.noun.setAccessibleName(tr("Call the rows"))
        explain(tr("A plural word for results to use, such as patients or visits."), self.noun)
        self.noun.editingFinished.connect(self._name_rows)
        self.form.addRow(tr("Links given by"), self.kind)
        for role, choice in self.roles.items():
            name, meaning = names[role]
            self.form.addRow(name, choice)
            explain(meaning, choice, self.form.labelForField(choice))
            choice.activated.connect(self._apply)
            if role == "coupon":
                self.form.addRow(tr("Coupons issued"), self.issued)
            if role == "degree":  # the one term here that a newcomer cannot guess
                self.degree_hint = label(meaning, "hint")
                self.form.addRow("", self.degree_hint)
        self.form.addRow(tr("Call the rows"), self.noun)
        self.add_file = button(tr("The links are in another file…"), choose_links_file, "link")
        self.drop_file = button(tr("Drop the file of links"), self._drop_file, "link")
        buttons = row(self.accept, self.decline, None)
        files = row(self.add_file, self.drop_file, None)
        self.setLayout(
            column(
                self.guessed,
                self.summary,
                row(self.findings, None),
                buttons,
                self.form,
                files,
                None,
            )
        )
        self.kind.activated.connect(self._apply)
        self.issued.itemChanged.connect(self._apply)
        self.populations.changed.connect(self._apply)
        session.opened.connect(self._forget_kind)

    def refresh(self) -> None:
        if (
            self.session.state is not self._shown
        ):  # with hundreds of columns, filling the lists takes a while
            self._fill()

    def _fill(self) -> None:
        state = self._shown = self.session.state
        assert state
        survey, design, links = state.survey, state.study.design, state.table.links
        if design.has_links:
            self.kind.setCurrentIndex(1 if design.recruiter else 2)
        elif design.no_links:
            self.kind.setCurrentIndex(0)
        self.noun.setPlaceholderText(tr("respondents") if design.has_links else tr("rows"))
        if not self.noun.isModified():
            self.noun.setText(design.noun)
        theirs = [*links.columns] if links is not None else []
        names = list(dict.fromkeys([*survey.table.columns, *design.columns]))
        for role, choice in self.roles.items():
            offered = names + theirs * (survey.table.links is not None)
            offered = theirs if role == "links_id" else list(dict.fromkeys(offered))
            none = tr("(the same name)") if role == "links_id" else tr("(none)")
            choices = [(None, none), *column_choices(offered, survey.labels)]
            choice.offer(choices, getattr(design, role))
            self.form.setRowVisible(choice, self._applies(role))
        self.form.setRowVisible(self.degree_hint, self.kind.value != "none")
        self.form.setRowVisible(self.roles["links_id"], links is not None)
        self.form.setRowVisible(self.issued, self.kind.value == "coupons")
        others = [name for name in names if name not in (design.id, design.coupon)]
        # On a first look the ticked ones come first; after that the list stays as it is.
        same = set(others) == set(self.issued.names)
        ordered = sorted(others, key=lambda name: name not in design.issued)
        words = partial(column_text, style=Style(labels=survey.labels))
        self.issued.offer(self.issued.names if same else ordered, design.issued, words)
        self.populations.show_for(survey)
        self.add_file.setVisible(links is None)
        self.drop_file.setVisible(links is not None)
        self.summary.setText(self._summary(survey))
        count = sum(message.severity != "note" for message in findings_of(survey))
        self.findings.setText(tr("Findings to look at: {0}", count))
        self.findings.setVisible(bool(count))
        if design.has_links:
            self.guessed.setText(tr("Treestrap guessed who recruited whom. Is this right?"))
            self.accept.setText(tr("Use these links"))
            self.decline.setText(tr("No links"))
        else:
            self.guessed.setText(tr("Treestrap guessed how this was sampled. Is it right?"))
            self.accept.setText(tr("Use this design"))
            self.decline.setText(tr("No design"))
        self.accept.setEnabled(survey.forest is not None or not design.has_links)
        for widget in (self.guessed, self.accept, self.decline):
            widget.setVisible(not state.confirmed)

    def _applies(self, role: str) -> bool:
        has_counts = bool(self.roles["counts"].value)
        is_short = self.roles["failures"].value or len(self.session.survey) <= _MOST_GROUPS
        if role == "successes" and not (has_counts or is_short):
            return False
        if role == "failures" and (has_counts or not is_short):
            return False
        return self.kind.value in _ONLY_FOR.get(role, [self.kind.value])

    def _summary(self, survey: Survey) -> str:
        if forest := survey.forest:
            sizes = forest.tree_sizes.tolist()
            counts = (len(survey), survey.seed_count, len(sizes), int(forest.wave.max()))
            lines = [tr("People: {0}. Seeds: {1}. Trees: {2}. Deepest wave: {3}.", *counts)]
            if lost := survey.unlinked_count:
                lines.append(tr("People whose recruiter was not found: {0}.", lost))
            lines.append(tr("Tree sizes: {0}", few(map(as_value, sizes), 12)))
            if not survey.design.degree and not survey.design.weight_column:
                lines.append(tr("No degree is chosen below, so estimates will be unweighted."))
            return "\n".join(lines)
        errors = (message for message in survey.messages if message.severity == "error")
        if problem := next(errors, None):
            return message_text(problem.in_style(self.session.style))
        if parts := described(survey.design):
            return tr("Every analysis uses {0}.", few(parts))
        return tr(
            "If people recruited each other, or were sampled in clusters or with weights, say "
            "so here, once for the whole study."
        )

    def _apply(self) -> None:
        kind, study = self.kind.value, self.session.study
        chosen: dict[str, Any] = {
            role: choice.value if self._applies(role) else None
            for role, choice in self.roles.items()
        }
        design = Design.parse(
            **chosen,
            issued=self.issued.picked if kind == "coupons" else (),
            population=self.populations.value if self._has_same_groups(chosen) else None,
            personal=study.design.personal,
            noun=study.design.noun,
            no_links=kind == "none" and (study.design.has_links or study.design.no_links),
        )
        # Taking a column off the design says that it does not belong there.
        is_emptied = study.design.sampling_columns and not design.sampling_columns
        design = design.changed(no_design=bool(study.design.no_design or is_emptied))
        if design == study.design:
            self._fill()
        else:
            self.session.change(study.changed(design=design), True if is_plain(design) else None)

    def _name_rows(self) -> None:
        if self.noun.isModified():
            self.noun.setModified(False)
            study, noun = self.session.study, " ".join(self.noun.text().split())
            self.session.change(study.changed(design=study.design.changed(noun=noun)))

    def _has_same_groups(self, chosen: dict[str, Any]) -> bool:
        """A population size means something else once the sites or rounds are other ones."""
        design = self.session.study.design
        return (chosen["site"], chosen["round"]) == (design.site, design.round)

    def _accept(self) -> None:
        self.session.change(self.session.study, confirmed=True)
        self.confirmed.emit()

    def _decline(self) -> None:
        study = self.session.study
        declined = Design(no_links=True) if study.design.has_links else Design(no_design=True)
        declined = declined.changed(personal=study.design.personal, noun=study.design.noun)
        self.session.change(study.changed(design=declined), confirmed=True)

    def _drop_file(self) -> None:
        assert self.session.state
        self.session.runner.start(with_links_file(self.session.state, None), self.session.commit)

    def _forget_kind(self) -> None:
        self.kind.setCurrentIndex(0)
        self._fill()
