"""Take a plan's figures from the open study."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QWidget

from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import Number, answer_words, column_words, worded
from treestrap.data.formulas.spelling import in_words
from treestrap.methods.diagnostics.indicator import question_names, request_for
from treestrap.study.diagnosed import key_names
from treestrap.study.planning.earlier import Earlier, learning
from treestrap.study.planning.plan import ASKS
from treestrap_gui.pages.data.formula_dialog import AmongDialog
from treestrap_gui.pages.diagnostics.tabs import messages_of
from treestrap_gui.runner import Runner
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, Choice, button, column, label, row
from treestrap_gui.widgets.progress import ProgressLine
from treestrap_gui.widgets.sheet_view import SheetView

_SHOWN = ("prevalence", "subgroup", "design_effect", "homophily", "return_rate")


class EarlierDialog(QDialog):
    """Once it is accepted, `chosen` is the site to learn from."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Take from the open study"))
        self.survey, self.wording = session.survey, session.style
        keys = filter(self._has_answers, key_names(session.study, self.survey))
        self.names = list(dict.fromkeys([*keys, *question_names(self.survey)]))
        self.runner, self.among = Runner(self), ""
        self.sites: list[Earlier] = []
        self.search = QLineEdit(placeholderText=tr("Find a column"))
        self.search.setAccessibleName(self.search.placeholderText())
        self.columns = QListWidget()
        self.columns.setAccessibleName(tr("Indicator"))
        self.columns.setProperty("role", "list")
        self.columns.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.columns.addItems([worded(column_words(name), self.wording) for name in self.names])
        self.answer, self.who = Choice(tr("Answer")), label(tr("Everyone"), "muted")
        self.choose_who = button(tr("Choose who counts…"), self._ask_who, "link")
        self.everyone = button(tr("Count everyone"), lambda: self._count(""), "link")
        self.table, self.problem = SheetView(tr("Sites")), messages_of(session)
        self.use = button(tr("Use this site's figures"), self.accept, "primary")
        self.setLayout(
            column(
                label(tr("Choose an indicator, then a site. Figures are from the latest round.")),
                self.search,
                self.columns,
                row(label(tr("Answer"), wrap=False), self.answer, grow=self.answer),
                row(self.who, self.choose_who, self.everyone, grow=self.who),
                self.problem,
                self.table,
                ProgressLine(self.runner),
                row(None, button(tr("Cancel"), self.reject), self.use),
                margin=MARGIN,
                grow=self.columns,
            )
        )
        self.resize(parent.window().size().boundedTo(QSize(780, 560)))
        self.table.fit_height(4)
        self.everyone.hide()
        self.choose_who.setEnabled(False)
        self.choose_who.setAutoDefault(False)
        self.use.setDefault(True)
        self._show_sites([])
        self.search.textChanged.connect(self._filter)
        self.columns.currentRowChanged.connect(self._offer_answers)
        self.answer.activated.connect(self._learn)
        self.runner.failed.connect(lambda message: self.problem.show_messages([message]))
        session.settling_wanted.connect(self.reject)  # both lead to the Data page
        session.rows_wanted.connect(self.reject)
        self.finished.connect(self.runner.shut_down)
        self.finished.connect(self.deleteLater)

    @property
    def chosen(self) -> Earlier:
        rows = self.table.selectionModel().selectedRows()
        return self.sites[rows[0].row() if rows else 0]

    @property
    def _name(self) -> str:
        return self.names[self.columns.currentRow()]

    def _has_answers(self, name: str) -> bool:
        own = self.survey.column(name)
        return own.has_categories or bool(own.options)

    def _filter(self, typed: str) -> None:
        for at, name in enumerate(self.names):
            item = self.columns.item(at)
            item.setHidden(typed.casefold() not in f"{name} {item.text()}".casefold())

    def _offer_answers(self) -> None:
        own = self.survey.column(self._name)
        levels = own.options or own.levels
        answers = [(each, worded(answer_words(own.name, each), self.wording)) for each in levels]
        self.answer.offer(answers, request_for(self.survey, own.name).level)
        self.choose_who.setEnabled(True)
        self._learn()

    def _ask_who(self) -> None:
        dialog = AmongDialog(self, self.survey, self.among, self._name)
        dialog.accepted.connect(lambda: self._count(dialog.formula))
        dialog.open()

    def _count(self, condition: str) -> None:
        self.among = condition
        said = tr("Those where {0}", in_words(condition)) if condition else tr("Everyone")
        self.who.setText(said)
        self.everyone.setVisible(bool(condition))
        self._learn()

    def _learn(self) -> None:
        self._show_sites([])
        self.problem.show_messages([])
        work = learning(self.survey, self._name, self.answer.value, self.among or None)
        self.runner.start(work, self._show_sites)

    def _show_sites(self, sites: list[Earlier]) -> None:
        self.sites = sites
        header = [tr("Site"), tr("People"), *(str(ASKS[name].label) for name in _SHOWN)]
        rows: list[list[Cell]] = [
            [str(each.site), each.people, *(_number(name, each.values[name]) for name in _SHOWN)]
            for each in sites
        ]
        self.table.show_sheet(Sheet("", header, rows))
        self.table.mark_row(0)
        self.use.setEnabled(bool(sites))


def _number(name: str, value: float) -> Number:
    return Number(value, 0, percent=True) if ASKS[name].is_share else Number(value, 2)
