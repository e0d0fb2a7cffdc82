"""The form of a consensus: the confidence in each estimate, outside estimates, and the prior."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLayout

from treestrap.analyses.size.consensus import Consensus
from treestrap.analyses.size.outside import Outside
from treestrap.core.text import Style, worded
from treestrap_gui.pages.estimates.fields import Subject
from treestrap_gui.pages.population.boxes import PERCENT, LiveBox, NumberBox, PeopleField
from treestrap_gui.pages.population.forms import Form
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import button, column, empty, explain, label, row


class _Trust(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.words = label(tr("Confidence given"))
        self.box = NumberBox(name, pattern=PERCENT)
        self.box.setFixedWidth(self.fontMetrics().horizontalAdvance("0000000"))
        meaning = tr("At 50% its interval counts as twice as wide. At 0% it is left out.")
        explain(meaning, self.box)
        self.setLayout(row(self.words, self.box, label("%", "muted", wrap=False), grow=self.words))

    @property
    def trust(self) -> float:
        return (self.box.number or 0) / 100


class _OutsideBlock(QFrame):
    edited = Signal(object)  # an Outside, or None to remove it

    def __init__(self, number: int) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.called = LiveBox(tr("Name of outside estimate {0}", number), tr("Name"))
        self.numbers = {
            "estimate": NumberBox(tr("Outside estimate {0}", number)),
            "low": NumberBox(tr("Low limit of outside estimate {0}", number)),
            "high": NumberBox(tr("High limit of outside estimate {0}", number)),
        }
        self.trust = _Trust(tr("Confidence in outside estimate {0}", number))
        remove = button("", partial(self.edited.emit, None), symbol="remove")
        remove.setAccessibleName(tr("Remove outside estimate {0}", number))
        explain(remove.accessibleName(), remove)
        titles = (tr("Estimate"), tr("95% low"), tr("95% high"))
        numbers = row(*map(_under, titles, self.numbers.values()))
        self.setLayout(column(row(self.called, remove), numbers, self.trust, margin=6))
        for box in (self.called, *self.numbers.values(), self.trust.box):
            box.settled.connect(self._take)

    def show_estimate(self, given: Outside) -> None:
        self.called.show_text(given.called)
        self.trust.box.show_number(100 * given.trust)
        for field, box in self.numbers.items():
            box.show_number(getattr(given, field))

    def _take(self) -> None:
        numbers = {field: box.number for field, box in self.numbers.items()}
        self.edited.emit(Outside(called=self.called.plain(), trust=self.trust.trust, **numbers))


def _under(title: str, box: NumberBox) -> QLayout:
    layout = column(label(title, "muted"), box)
    layout.setSpacing(1)
    return layout


class ConsensusForm(Form):
    trusted = Signal(object, float)  # one of the study's estimates, and the confidence in it

    def __init__(self) -> None:
        super().__init__()
        median, quartile, least, most, reference = (
            self.field(PeopleField(given)) for given in Consensus.inputs().values()
        )
        self.own, self.outside = column(), column()
        self.trusts: list[_Trust] = []
        self.blocks: list[_OutsideBlock] = []
        self.heading = label(tr("Confidence in each estimate"), "heading")
        add = button(tr("Add an outside estimate"), self._add, "link", "add")
        self.arrange(
            [
                self.heading,
                self.own,
                self.outside,
                row(add, None),
                label(tr("What you know already"), "heading"),
                row(median, quartile),
                row(least, most),
                reference,
            ]
        )

    @property
    def analysis(self) -> Consensus:
        assert isinstance(self.subject.analysis, Consensus)
        return self.subject.analysis

    def show_subject(self, subject: Subject) -> None:
        super().show_subject(subject)
        methods, elsewhere = self.analysis.drawn_from, self.analysis.elsewhere
        if len(methods) != len(self.trusts):
            empty(self.own)
            self.trusts = [self._trust(at) for at in range(len(methods))]
        if len(elsewhere) != len(self.blocks):
            empty(self.outside)
            self.blocks = [self._block(at) for at in range(len(elsewhere))]
        self.heading.setVisible(bool(methods))
        style = Style(labels=subject.columns.survey.labels)
        for method, line in zip(methods, self.trusts, strict=True):
            line.words.setText(name := worded(method.short_name(), style))
            line.box.setAccessibleName(tr("Confidence in {0}", name))
            line.box.show_number(100 * method.trust)
        for given, block in zip(elsewhere, self.blocks, strict=True):
            block.show_estimate(given)

    def _trust(self, at: int) -> _Trust:
        line = _Trust("")
        line.box.settled.connect(
            lambda: self.trusted.emit(self.analysis.drawn_from[at], line.trust)
        )
        self.own.addWidget(line)
        return line

    def _block(self, at: int) -> _OutsideBlock:
        def take(given: Outside | None) -> None:
            before = self.analysis.elsewhere
            self.edit({"elsewhere": (*before[:at], *filter(None, [given]), *before[at + 1 :])})

        block = _OutsideBlock(at + 1)
        block.edited.connect(take)
        self.outside.addWidget(block)
        return block

    def _add(self) -> None:
        self.edit({"elsewhere": (*self.analysis.elsewhere, Outside())})
        self.blocks[-1].called.setFocus()
