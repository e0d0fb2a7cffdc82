"""Which trees are shown, and which columns colour, size and label their people."""

from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from treestrap.core.arrays import Ints
from treestrap.core.text import worded
from treestrap.data.survey import Survey
from treestrap.output.figures.trees import people_by_site
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.tables.trees import colouring_columns
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import Choice, explain, label
from treestrap_gui.widgets.labelled import ColumnChoice, style_of

_MOST_SITES = 24  # that can be shown side by side
_TOGETHER, _APART = -2, -1


class Fitting(NamedTuple):
    colours: list[str]
    likeliest: str | None
    sizes: list[str]
    labels: list[str]
    sites: dict[str, Ints]


def fitting(survey: Survey) -> Fitting:
    colours, likeliest = colouring_columns(survey)
    numbers = [name for name in colours if survey.column(name).kind == "number"]
    labels = [*survey.design.key_columns, *colours]
    return Fitting(colours, likeliest, numbers, labels, people_by_site(survey))


class TreeOptions(QWidget):
    restyled = Signal()
    rearranged = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._sites: dict[str, Ints] = {}
        self.site = Choice(tr("Show"))
        self.colour, self.sizing, self.naming = (
            ColumnChoice(name) for name in (tr("Colour by"), tr("Size by"), tr("Label by"))
        )
        explain(tr("Zoom in to read the labels. Exports leave them out."), self.naming)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        for at, choice in enumerate((self.site, self.colour, self.sizing, self.naming)):
            grid.addWidget(label(choice.accessibleName()), 0, at)
            grid.addWidget(choice, 1, at)
            grid.setColumnStretch(at, 1)
            choice.activated.connect(self.rearranged if choice is self.site else self.restyled)

    def offer(self, found: Fitting) -> None:
        colour = self.colour.value if self.colour.value in found.colours else found.likeliest
        self.colour.offer_columns(found.colours, colour, tr("(nothing)"))
        self.sizing.offer_columns(found.sizes, self.sizing.value, tr("(nothing)"))
        self.naming.offer_columns(found.labels, self.naming.value, tr("(nothing)"))
        is_same, self._sites = list(found.sites) == list(self._sites), found.sites
        choices = [(_TOGETHER, tr("All trees"))]
        if 1 < len(found.sites) <= _MOST_SITES:
            choices.insert(0, (_APART, tr("Site by site")))
        if len(found.sites) > 1:
            style = style_of(self)
            choices += enumerate(worded(name, style) for name in found.sites)
        self.site.offer(choices, self.site.value if is_same else None)

    @property
    def sites(self) -> dict[str, Ints]:
        """Those to show under their names; none for all the trees together."""
        if self.site.value in (None, _TOGETHER):
            return {}
        everything = list(self._sites.items())
        return dict(everything if self.site.value == _APART else [everything[self.site.value]])

    def columns(self, outgoing: ExportFilter | None = None) -> list[str | None]:
        """For colour, size and label. What goes out has no labels and no personal column."""
        names = [self.colour.value, self.sizing.value, self.naming.value]
        if outgoing is None:
            return names
        return [*(None if outgoing.identifies(name) else name for name in names[:2]), None]
