"""The form of capture–recapture: typed counts, or a column for each list."""

from PySide6.QtWidgets import QFormLayout, QWidget

from treestrap.analyses.size.overlaps import history_words, in_reading_order
from treestrap.analyses.size.recapture import Recapture
from treestrap.analyses.size.recapture_rows import SAFEST
from treestrap.methods.population.lists import FEWEST_LISTS, MOST_LISTS
from treestrap_gui.pages.estimates.columns_field import ColumnsField
from treestrap_gui.pages.estimates.fields import Subject
from treestrap_gui.pages.population.boxes import COUNT, LiveBox, NumberBox
from treestrap_gui.pages.population.forms import Form
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import Choice, column, explain, label, panel

BLANK_COUNTS = {"typed": (None,) * 3, "are_totals": True, "on": ()}


def _titled(choice: Choice) -> QWidget:
    words = column(label(choice.accessibleName()), choice)
    words.setSpacing(3)
    return panel(words)


class ListsForm(Form):
    def __init__(self) -> None:
        super().__init__()
        self.source = Choice(tr("The lists are"))
        self.source.activated.connect(self._take_source)
        self.columns = self.field(ColumnsField(Recapture.inputs()["on"]))
        self.number = Choice(tr("Number of lists"))
        self.number.activated.connect(self._take_number)
        self.meaning = Choice(tr("Each count includes"))
        self.meaning.activated.connect(lambda: self.edit({"are_totals": self.meaning.value}))
        self.grid = QFormLayout()
        self.grid.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.names: list[LiveBox] = []
        self.counts: dict[int, NumberBox] = {}
        self._built = (0, False)
        self.model = Choice(tr("Model to go by"))
        explain(tr("It comes first in the table, and goes into the consensus."), self.model)
        self.model.activated.connect(lambda: self.edit({"chosen": self.model.value}))
        advice = tr(
            "“Mth Darroch” is the safest: its interval allows for people who are harder to find. "
            "If there are such people, the narrower intervals are too low."
        )
        self.advice = label(advice, "hint")
        self.either = _titled(self.source)
        self.choosing = panel(column(_titled(self.model), self.advice))
        self.typed = panel(column(_titled(self.number), _titled(self.meaning), self.grid))
        self.arrange([self.either, self.columns, self.typed, self.choosing])

    @property
    def analysis(self) -> Recapture:
        assert isinstance(self.subject.analysis, Recapture)
        return self.subject.analysis

    def show_subject(self, subject: Subject) -> None:
        super().show_subject(subject)
        analysis, is_typed = self.analysis, bool(self.analysis.typed)
        self.source.offer(
            [(True, tr("Typed counts")), (False, tr("Columns of the data"))], is_typed
        )
        survey = subject.columns.survey
        self.either.setVisible(not is_typed or bool(len(survey) and not survey.design.has_links))
        self.columns.setVisible(not is_typed)
        self.typed.setVisible(is_typed)
        if is_typed:
            self._show_counts(analysis)
        if subject.result:
            models = [(row.model, str(row.term)) for row in subject.result.rows]
            self.model.offer(models, models[0][0])
            self.advice.setVisible(SAFEST in self.model.values)
        self.choosing.setVisible(subject.result is not None)

    def _show_counts(self, analysis: Recapture) -> None:
        lists = len(analysis.typed).bit_length()
        self.number.offer(((n, str(n)) for n in range(FEWEST_LISTS, MOST_LISTS + 1)), lists)
        meanings = [(True, tr("Those on other lists too")), (False, tr("Nobody on other lists"))]
        self.meaning.offer(meanings, analysis.are_totals)
        if self._built != (lists, analysis.are_totals):
            self._build(lists, analysis.are_totals)
        for name, box in zip((*analysis.list_names, *[""] * lists), self.names, strict=False):
            box.show_text(name)
        for history, count in enumerate(analysis.typed, 1):
            self.counts[history].show_number(count)

    def _build(self, lists: int, are_totals: bool) -> None:
        self._built = (lists, are_totals)
        while self.grid.rowCount():
            self.grid.removeRow(0)
        self.names = [
            LiveBox(tr("Name of list {0}", n + 1), tr("(optional)")) for n in range(lists)
        ]
        self.counts = {
            history: NumberBox(str(history_words(history, are_totals)), pattern=COUNT)
            for history in in_reading_order(lists)
        }
        before: QWidget = self.meaning
        for box in (*self.names, *self.counts.values()):
            self.grid.addRow(label(box.accessibleName()), box)
            box.settled.connect(self._take_boxes)
            self.setTabOrder(before, box)
            before = box

    def _take_boxes(self) -> None:
        typed = tuple(self.counts[history].number for history in sorted(self.counts))
        self.edit({"typed": typed, "list_names": tuple(box.plain() for box in self.names)})

    def _take_source(self) -> None:
        if self.source.value != bool(self.analysis.typed):
            self.edit(BLANK_COUNTS if self.source.value else {"typed": (), "list_names": ()})

    def _take_number(self) -> None:
        """A total stays true when a list comes or goes. A count of only these lists does not."""
        analysis, count = self.analysis, 2**self.number.value - 1
        if count != len(analysis.typed):
            kept = analysis.typed if analysis.are_totals else ()
            names = analysis.list_names[: self.number.value]
            self.edit(
                {"typed": (*kept, *[None] * count)[:count], "list_names": names, "chosen": None}
            )
