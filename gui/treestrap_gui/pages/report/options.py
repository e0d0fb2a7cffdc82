"""What holds for the whole report: its title, its look, and what it withholds."""

from typing import Any

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from treestrap.core.language import language_codes
from treestrap.core.messages import InputError
from treestrap.core.text import column_words, worded
from treestrap.output.report.house_style import with_house_style
from treestrap.output.report.report import default_title
from treestrap_gui.language import own_name
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import Choice, button, column, explain, label, row
from treestrap_gui.widgets.exporting import ask_which
from treestrap_gui.widgets.wrapping import Tick


class Options(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.form = session, QFormLayout()
        self.form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        names = {"title": tr("Title"), "authors": tr("Authors"), "dated": tr("Date")}
        self.lines = {field: self._line(field, name) for field, name in names.items()}
        self.lines["dated"].setPlaceholderText(tr("The day of the export"))
        self.house = label(role="muted")
        choose = button(tr("Choose…"), self._choose_house_style, "link")
        self.plain = button(tr("Remove"), self._drop_house_style, "link")
        explain(
            tr("The Word report takes the styles, margins, header and footer of your own file."),
            choose,
            self.house,
        )
        self.form.addRow(tr("Word template"), row(self.house, choose, self.plain, grow=self.house))
        self.colour = Choice(tr("Colour the trees by"))
        self.language, self.decimal = Choice(tr("Language")), Choice(tr("Decimal mark"))
        for choice in (self.language, self.decimal, self.colour):
            self.form.addRow(choice.accessibleName(), choice)
        self.contents = Tick(tr("List the contents"))
        self.withhold = Tick(tr("Withhold rows of fewer than five people"))
        self.anonymous = Tick(tr("Withhold respondent IDs and coupon codes"))
        everywhere = tr(
            "The language, decimal mark and withholding also apply to every Copy and Export."
        )
        self.setLayout(
            column(
                self.form,
                self.contents,
                self.withhold,
                self.anonymous,
                label(everywhere, "muted"),
                None,
            )
        )
        self.colour.activated.connect(lambda: self._plan(colour_trees_by=self.colour.value))
        self.language.activated.connect(self._choose_language)
        self.decimal.activated.connect(lambda: self._plan(decimal=self.decimal.value))
        self.contents.clicked.connect(lambda on: self._plan(has_contents=on))
        self.withhold.clicked.connect(lambda on: self._plan(show_small_groups=not on))
        self.anonymous.clicked.connect(lambda on: self._plan(show_ids=not on))

    def refresh(self) -> None:
        study, survey, style = self.session.study, self.session.survey, self.session.style
        plan = study.report
        for field, line in self.lines.items():
            if not line.isModified():
                line.setText(getattr(plan, field))
        self.lines["title"].setPlaceholderText(str(default_title(study, survey)))
        self.house.setText(plan.house_style_name or tr("No template"))
        self.plain.setEnabled(bool(plan.house_style))
        columns = [
            (name, str(worded(column_words(name), style)))
            for name, each in survey.table.columns.items()
            if each.has_categories and name not in survey.design.identifiers
        ]
        self.colour.offer([(None, tr("Nothing")), *columns], plan.colour_trees_by)
        self.form.setRowVisible(self.colour, survey.forest is not None)
        languages = [(code, own_name(code)) for code in language_codes()]
        self.language.offer([(None, tr("As the window")), *languages], plan.language)
        self.decimal.offer([(".", tr("Point: 12.5")), (",", tr("Comma: 12,5"))], plan.decimal)
        self.contents.setChecked(plan.has_contents)
        self.withhold.setChecked(survey.design.has_links and not plan.show_small_groups)
        self.withhold.setEnabled(survey.design.has_links)
        self.anonymous.setChecked(not plan.show_ids)

    def _line(self, field: str, name: str) -> QLineEdit:
        def keep() -> None:
            line.setModified(False)
            self._plan(**{field: line.text().strip()})

        line = QLineEdit()
        line.setAccessibleName(name)
        line.editingFinished.connect(keep)
        self.form.addRow(name, line)
        return line

    def _plan(self, **changes: Any) -> None:
        self.session.set_report(self.session.study.report.changed(**changes))

    def _choose_language(self) -> None:
        self.session.set_report(self.session.study.report.in_language(self.language.value))

    def _choose_house_style(self) -> None:
        if path := ask_which(self, tr("Word template"), "Word (*.docx *.dotx)"):
            try:
                self.session.set_report(with_house_style(self.session.study.report, path))
            except InputError as problem:
                self.session.refused.emit(problem.message)

    def _drop_house_style(self) -> None:
        self._plan(house_style="", house_style_name="")
