"""The import preview: how a file was understood, and the means to say otherwise."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QTableWidget, QTableWidgetItem, QWidget

from treestrap.analyses.shared.scales import short
from treestrap.core.messages import Message
from treestrap.core.work import Work
from treestrap.data.columns.notation import Kind
from treestrap.data.readers.read import MENDED_BY_CHOICES, PASTED, reading
from treestrap.data.readers.source import Source
from treestrap.data.steps import SetType
from treestrap.data.table import Table
from treestrap_gui.pages.data.words import choice_names, kind_names
from treestrap_gui.runner import Runner
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, Choice, button, column, label, row
from treestrap_gui.widgets.messages import MessageList
from treestrap_gui.widgets.progress import ProgressLine

_ROWS_READ, _ROWS_SHOWN, _COLUMNS_SHOWN = 2_000, 50, 60
_LAST_HEADER_ROW, _LONGEST_CELL = 60, 40
_CHARACTERS_SHOWN = 20_000


def _previewing(source: Source, pasted: str | None) -> Work[Table]:
    table = yield from reading(Source(path=source.path, **dict(source.choices)), pasted, _ROWS_READ)
    for each in list(table.columns.values())[:_COLUMNS_SHOWN]:
        each.doubts  # noqa: B018 (worked out here, off the window's thread)
    return table


def _first_lines(source: Source, pasted: str | None) -> list[str]:
    if pasted is None:
        with Path(source.path).open("rb") as file:
            pasted = file.read(_CHARACTERS_SHOWN).decode(source.encoding or "utf-8", "replace")
    return [] if "\0" in pasted else pasted[:_CHARACTERS_SHOWN].splitlines()[:_ROWS_SHOWN]


class ImportDialog(QDialog):
    def __init__(
        self, parent: QWidget, source: Source, pasted: str | None, kinds: dict[str, Kind]
    ) -> None:
        """`kinds` has the types that were chosen before, by the columns' names in the file."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Import {0}", Path(source.path).name or PASTED))
        self.resize(QSize(1060, 560).boundedTo(parent.size()))
        self.source, self.pasted = source, pasted
        self.table: Table | None = None
        self.types: dict[str, Choice] = {}
        self.before, self.kinds = kinds, dict(kinds)
        self.runner = Runner(self)
        titles = {
            "sheet": tr("Sheet"),
            "encoding": tr("Encoding"),
            "separator": tr("Separator"),
            "decimal": tr("Decimal mark"),
            "header_row": tr("Header row"),
            "date_order": tr("Dates such as 01/02/2024"),
        }
        self.choices = {name: Choice(title) for name, title in titles.items()}
        self.titles = {name: label(title, "muted", wrap=False) for name, title in titles.items()}
        grid = QGridLayout()
        for at, (name, choice) in enumerate(self.choices.items()):
            grid.addWidget(self.titles[name], 0, at)
            grid.addWidget(choice, 1, at)
            choice.activated.connect(self._choose)
        self.preview = QTableWidget()
        self.preview.setWordWrap(False)
        self.preview.setAccessibleName(tr("Preview"))
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.setTabKeyNavigation(False)
        self.preview.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.problems = MessageList()
        self.use = button(tr("Import"), self.accept, "primary")
        self.use.setDefault(True)
        hint = label(tr("The first rows. The file itself is never changed."), "muted", False)
        buttons = row(hint, None, button(tr("Cancel"), self.reject), self.use)
        parts = (grid, self.preview, self.problems, ProgressLine(self.runner), buttons)
        self.setLayout(column(*parts, margin=MARGIN, grow=self.preview))
        self.runner.failed.connect(self._fail)
        self.finished.connect(self.runner.shut_down)
        self._offer()
        self._read()

    def type_steps(self) -> list[SetType]:
        table = self.table
        return [
            SetType(columns=(name,), kind=choice.value)
            for name, choice in self.types.items()
            if table and choice.value != self.before.get(name, table[name].kind)
        ]

    def _choose(self) -> None:
        self.kinds |= {step.columns[0]: step.kind for step in self.type_steps()}
        self.source = self.source.changed(**{n: c.value for n, c in self.choices.items()})
        self._read()

    def _read(self) -> None:
        self.use.setEnabled(False)
        self.runner.start(_previewing(self.source, self.pasted), self._show)

    def _offer(self) -> None:
        table = self.table
        rows = {number: str(number) for number in range(1, _LAST_HEADER_ROW + 1)}
        offers: dict[str, dict[object, str]] = choice_names()
        offers["sheet"] = {name: name for name in (table.sheets if table else ())}
        offers["header_row"] = {0: tr("no header"), **rows}  # type: ignore[dict-item]
        for name, choice in self.choices.items():
            chosen = getattr(self.source, name)
            found = getattr(table.understood, name) if table and chosen is None else None
            names = offers[name] | (
                {} if chosen in (None, *offers[name]) else {chosen: str(chosen)}
            )
            automatic = tr("Automatic")
            if found is not None:
                automatic = tr("{0} (found)", names.get(found, found))
            choice.offer([(None, automatic), *names.items()], chosen)
            for widget in (choice, self.titles[name]):
                widget.setVisible(self._applies(name))

    def _applies(self, name: str) -> bool:
        if name == "sheet":
            return bool(self.table and self.table.sheets)
        if name == "encoding":
            return self.pasted is None and not (self.table and self.table.sheets)
        if name in ("separator", "header_row") and self.table:
            return getattr(self.table.understood, name) is not None
        return True

    def _show(self, table: Table) -> None:
        self.table = table
        self._offer()
        columns = list(table.columns.values())[:_COLUMNS_SHOWN]
        lines = table.lines[:_ROWS_SHOWN]
        self.preview.clear()
        self.preview.setRowCount(len(lines) + 1)
        self.preview.setColumnCount(len(columns))
        self.preview.setHorizontalHeaderLabels([short(c.name, _LONGEST_CELL) for c in columns])
        self.preview.setVerticalHeaderLabels([tr("Type"), *map(str, lines)])
        self.types = {}
        for at, each in enumerate(columns):
            self.types[each.name] = choice = Choice(tr("Type of {0}", each.name))
            choice.offer(kind_names().items(), self.kinds.get(each.name, each.kind))
            self.preview.setCellWidget(0, at, choice)
            for person in range(len(lines)):
                self.preview.setItem(
                    person + 1, at, QTableWidgetItem(short(each.cell(person), _LONGEST_CELL))
                )
        self.preview.resizeRowToContents(0)
        self.preview.resizeColumnsToContents()
        doubts = (doubt.message for each in columns for doubt in each.doubts)
        errors = [message for message in doubts if message.severity == "error"]
        self._say([*errors, *table.messages][:3])
        self.use.setEnabled(True)

    def _fail(self, message: Message) -> None:
        """The lines as they are help the user to choose a separator or a header row."""
        lines = _first_lines(self.source, self.pasted) if message.code in MENDED_BY_CHOICES else []
        self.preview.clear()
        self.preview.setRowCount(len(lines))
        self.preview.setColumnCount(1)
        self.preview.setHorizontalHeaderLabels([tr("The file as it is")])
        self.preview.setColumnWidth(0, self.preview.viewport().width() - 40)
        for at, line in enumerate(lines):
            self.preview.setItem(at, 0, QTableWidgetItem(line))
        self.types = {}
        self._say([message])

    def _say(self, messages: list[Message]) -> None:
        self.problems.show_messages(replace(message, rows=()) for message in messages)
