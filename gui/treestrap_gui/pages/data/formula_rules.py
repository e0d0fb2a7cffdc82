"""The builders that write a formula from rules: conditions, and categories."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from treestrap.core.text import Style
from treestrap.data.formulas import writing
from treestrap.data.formulas.completion import answers_of
from treestrap.data.survey import Survey
from treestrap_gui.pages.data.words import column_choices
from treestrap_gui.text import tr
from treestrap_gui.typed_numbers import for_column
from treestrap_gui.widgets.basics import Choice, button, column, label, row
from treestrap_gui.widgets.labelled import answer_text


class Builder(QWidget):
    changed = Signal()

    def __init__(self, survey: Survey) -> None:
        super().__init__()
        self.survey = survey

    def formula(self) -> str:
        """Raises InputError while something is missing."""
        raise NotImplementedError

    def choice(self, name: str, choices: dict[str, str], chosen: str = "") -> Choice:
        box = Choice(name)
        box.offer(choices.items(), chosen)
        box.activated.connect(self.changed)
        return box

    def entry(self, name: str, example: str = "") -> QLineEdit:
        box = QLineEdit(placeholderText=example)
        box.setAccessibleName(name)
        box.textEdited.connect(self.changed)
        return box


def _first_question(survey: Survey) -> str:
    """An export starts with times and IDs, which make a poor first rule."""
    columns = (c for c in survey.table.columns.values() if c.name not in survey.design.identifiers)
    return next((each.name for each in columns if each.kind == "category"), "")


class Rule(Builder):
    """One test on one column."""

    def __init__(self, survey: Survey, name: str) -> None:
        super().__init__(survey)
        self.column, self.test = Choice(tr("Column")), Choice(tr("Test"))
        self.column.offer(
            column_choices(survey.names, survey.labels), name or _first_question(survey)
        )
        self.answer, self.value = self.choice(tr("Answer"), {}), self.entry(tr("Value"))
        self.line = row()
        for widget, share in ((self.column, 6), (self.test, 3), (self.answer, 3), (self.value, 3)):
            self.line.addWidget(widget, share)
        self.setLayout(self.line)
        self.column.activated.connect(self._offer_tests)
        self.test.activated.connect(self._offer_values)
        self._offer_tests()

    def _offer_tests(self) -> None:
        chosen = self.survey.column(self.column.value)
        same = {"=": tr("is"), "<>": tr("is not")}
        order = {
            ">=": tr("is at least"),
            ">": tr("is above"),
            "<=": tr("is at most"),
            "<": tr("is below"),
        }
        tests = order | same if chosen.kind in ("number", "date") else same | order
        if chosen.options:
            tests = {"=": tr("includes"), "<>": tr("does not include")}
        tests |= {"missing": tr("is missing"), "answered": tr("is not missing")}
        self.test.offer(tests.items())
        style = Style(labels=self.survey.labels)
        self.answer.offer((a, answer_text(chosen.name, a, style)) for a in answers_of(chosen))
        self.value.setPlaceholderText("2024-03-31" if chosen.kind == "date" else "")
        self._offer_values()

    @property
    def _is_picked(self) -> bool:
        return bool(self.answer.values) and self.test.value in ("=", "<>")

    def _offer_values(self) -> None:
        self.answer.setVisible(self._is_picked)
        self.value.setVisible(not self._is_picked)
        self.value.setEnabled(self.test.value not in ("missing", "answered"))
        self.changed.emit()

    def formula(self) -> str:
        chosen = self.survey.column(self.column.value)
        value = self.answer.value if self._is_picked else for_column(self.value.text(), chosen)
        return writing.rule(chosen, self.test.value, value)


class _Rules(Builder):
    """A list of rules that grows and shrinks."""

    def __init__(self, survey: Survey, name: str) -> None:
        super().__init__(survey)
        self.rules: list[Rule] = []
        self.lines = column()
        self.more = row(button(tr("Add a rule"), self._add_another, "link"), None)
        self._add(name)

    def _add_another(self) -> None:
        self._add(self.rules[-1].column.value)
        self.changed.emit()

    def _add(self, name: str) -> None:
        rule = Rule(self.survey, name)
        self.extend(rule)
        rule.line.addWidget(button(tr("Remove"), partial(self._remove, rule), "link"))
        rule.changed.connect(self.changed)
        self.rules.append(rule)
        self.lines.addWidget(rule)

    def extend(self, rule: Rule) -> None:
        """Give a new rule more controls."""

    def _remove(self, rule: Rule) -> None:
        if len(self.rules) > 1:
            self.rules.remove(rule)
            rule.hide()
            rule.deleteLater()
            self.changed.emit()


class ConditionBuilder(_Rules):
    def __init__(self, survey: Survey, name: str) -> None:
        super().__init__(survey, name)
        joiners = {"and": tr("Every rule must hold (and)"), "or": tr("One rule is enough (or)")}
        self.joiner = self.choice(tr("Join the rules"), joiners)
        unknowns = {
            "missing": tr("No answer, or not asked: leave it missing"),
            "no": tr("No answer, or not asked: count it as no"),
        }
        self.unknown = self.choice(tr("Where it is open"), unknowns)
        options = row(self.joiner, self.unknown)
        options.setStretch(0, 2)
        options.setStretch(1, 3)
        self.setLayout(column(label(tr("Yes where:")), self.lines, self.more, options, None))

    def formula(self) -> str:
        joined = f" {self.joiner.value} ".join(rule.formula() for rule in self.rules)
        return f"coalesce({joined}, no)" if self.unknown.value == "no" else joined


class CategoriesBuilder(_Rules):
    def __init__(self, survey: Survey, name: str) -> None:
        self.names: dict[Rule, QLineEdit] = {}
        super().__init__(survey, name)
        self.otherwise = self.entry(tr("Everyone else"), tr("(missing)"))
        hint = label(tr("Each person gets the category of the first rule that holds."), "muted")
        rest = row(label(tr("Everyone else"), wrap=False), self.otherwise)
        self.setLayout(column(hint, self.lines, self.more, rest, None))

    def extend(self, rule: Rule) -> None:
        self.names[rule] = self.entry(tr("Category"), tr("Category"))
        rule.line.addWidget(label("→", wrap=False))
        rule.line.addWidget(self.names[rule], 3)

    def formula(self) -> str:
        rules = [(rule.formula(), self.names[rule].text()) for rule in self.rules]
        return writing.categories(rules, self.otherwise.text())
