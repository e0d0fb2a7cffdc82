"""The Trees page: every recruitment tree, coloured by a status."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QCursor, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QLineEdit, QToolTip

from treestrap.core.figure import Figure
from treestrap.core.sheet import Sheet
from treestrap.core.text import answer_words, column_words, joined, worded
from treestrap.output.figures.trees import TreeMap, map_sites, map_trees, tree_figure
from treestrap.output.tables.trees import tree_notes, tree_sheet
from treestrap_gui import theme
from treestrap_gui.pages.base import Page
from treestrap_gui.pages.tree_options import Fitting, TreeOptions, fitting
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session
from treestrap_gui.text import tooltip, tr
from treestrap_gui.widgets.basics import MARGIN, button, column, label, panel, row
from treestrap_gui.widgets.exporting import ExportButtons
from treestrap_gui.widgets.messages import MessageList
from treestrap_gui.widgets.plot import FigureView
from treestrap_gui.widgets.sheet_view import SheetView

_MOST_DETAILS = 12


class TreesPage(Page):
    name = "trees"
    needs_links = True

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Trees"))
        self.runner = Runner(self)
        self.places: TreeMap | None = None
        self.tree: int | None = None  # None shows them all
        self._packed_for = 1.0  # the shape of the view when the trees were laid out
        self.options = TreeOptions()
        self.search = QLineEdit(placeholderText=tr("Find an ID"))
        self.search.setMaximumWidth(150)
        self.search.setAccessibleName(tr("Find an ID"))
        self.plot = FigureView(tr("Recruitment trees"))
        self.table = SheetView(tr("Table of trees"))
        self.hint = label(role="muted")
        self.show_all = button(tr("Show all trees"), lambda: self._lay_out(None))
        self.figure_export = ExportButtons(self._figure_to_export)
        self.table_export = ExportButtons(self._table_to_export)

        tools = row(
            self.search,
            button(tr("Fit"), self.plot.fit, symbol="fit"),
            None,
            self.figure_export,
        )
        card = panel(column(self.plot, margin=6), "card")
        self.notes = MessageList()
        self.notes.rows_wanted.connect(session.rows_wanted)
        foot = row(self.hint, self.show_all, grow=self.hint)
        main = column(self.options, tools, self.notes, card, foot, grow=card)
        terms = tr(
            "A seed was invited by the researchers, and starts a tree. Their recruits are wave 1, "
            "whose recruits are wave 2, and so on."
        )
        top = row(label(tr("Trees"), "heading"), None, self.table_export)
        side = panel(column(top, self.table, label(terms, "muted")))
        side.setMaximumWidth(320)
        layout = row(main, side, margin=MARGIN)
        layout.setStretch(0, 2)
        layout.setStretch(1, 1)
        self.setLayout(layout)

        self.options.restyled.connect(self._draw)
        self.options.rearranged.connect(lambda: self._lay_out(None))
        self._resized = QTimer(self, singleShot=True, interval=200)
        self._resized.timeout.connect(self._repack)
        self.search.returnPressed.connect(self._find)
        self.table.row_chosen.connect(self._lay_out)
        self.plot.canvas.scene().sigMouseMoved.connect(self._hover)
        self.plot.canvas.scene().sigMouseClicked.connect(self._click)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        for keys, factor in (("Ctrl++", 0.8), ("Ctrl+=", 0.8), ("Ctrl+-", 1.25)):
            QShortcut(QKeySequence(keys), self, partial(self.plot.zoom, factor))
        QShortcut(QKeySequence("Ctrl+0"), self, self.plot.fit)
        session.survey_changed.connect(self._drop_map)

    def show_survey(self) -> None:
        self.places = None
        self.plot.show_figure(Figure("", ()))
        self.table.show_sheet(Sheet("", (), ()))
        self.setEnabled(False)
        self.table_export.setEnabled(False)
        survey = self.session.survey
        self.notes.show_messages(tree_notes(survey))
        self.runner.start(in_one_step(lambda: fitting(survey)), self._offer)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resized.start()

    def _offer(self, found: Fitting) -> None:
        self.options.offer(found)
        self.setEnabled(True)
        self._lay_out(None)

    def _drop_map(self) -> None:
        if not self.isVisible() or not self.session.survey.forest:
            self.runner.cancel()
            self.places = None

    @property
    def _aspect(self) -> float:
        return max(self.width() - 360, 200) / max(self.height() - 180, 200)

    def _repack(self) -> None:
        """Fill a view of another shape, unless the user has zoomed in on something."""
        is_other_shape = abs(math.log(self._aspect / self._packed_for)) > 0.15
        if self.places and self.plot.is_fitted and is_other_shape:
            self._lay_out(self.tree)

    def _lay_out(self, tree: int | None, person: int | None = None) -> None:
        self.tree, self.places, self._packed_for = tree, None, self._aspect
        self.show_all.setVisible(tree is not None)
        if tree is None:
            self.table.selectionModel().clear()
        self._draw(person)

    def _draw(self, person: int | None = None) -> None:
        """Keeps the layout and the zoom if there is a layout."""
        survey, columns, kept = self.session.survey, self.options.columns(), self.places
        tree, aspect = self.tree, self._packed_for
        sites = self.options.sites if tree is None else {}
        self.figure_export.setEnabled(False)

        def make() -> tuple[TreeMap, Figure, Sheet]:
            places = kept or (
                map_sites(survey, sites, aspect) if sites else map_trees(survey, tree, aspect)
            )
            return places, tree_figure(survey, places, *columns), tree_sheet(survey, columns[0])

        def show(made: tuple[TreeMap, Figure, Sheet]) -> None:
            self.places, figure, sheet = made
            self.plot.show_figure(figure, keep_view=kept is not None)
            self.table.show_sheet(sheet)
            for buttons in (self.figure_export, self.table_export):
                buttons.setEnabled(True)
            self.hint.setText(
                tr(
                    "Scroll or press + and − to zoom, and drag or use the arrow keys to move. "
                    "Click a person to see their row, or a line of the table to see one tree."
                )
            )
            if person is not None:
                self._point_at(self.places, person)

        self.runner.start(in_one_step(make), show)

    def _figure_to_export(self) -> Figure:
        assert self.places
        export_filter, design = self.session.export_filter, self.session.survey.design
        places = self.places
        if export_filter.identifies(design.site):
            places = replace(places, headings=None)
        return tree_figure(self.session.survey, places, *self.options.columns(export_filter))

    def _table_to_export(self) -> Sheet:
        return tree_sheet(self.session.survey, self.options.columns(self.session.export_filter)[0])

    def _find(self) -> None:
        forest, wanted = self.session.survey.forest, self.search.text().strip()
        assert forest
        found = np.flatnonzero(forest.ids == wanted)
        if not len(found):
            found = np.flatnonzero([each.casefold() == wanted.casefold() for each in forest.ids])
        if not len(found):
            self.hint.setText(tr("Nobody has the ID “{0}”.", wanted))
        elif self.places and found[0] in self.places.people:
            self.plot.show_figure(self.plot.figure, keep_view=True)  # without the last ring
            self._point_at(self.places, int(found[0]))
        else:
            self.options.site.setCurrentIndex(0)  # the first choice shows everyone
            self._lay_out(None, int(found[0]))

    def _point_at(self, places: TreeMap, person: int) -> None:
        at = np.searchsorted(places.people, person)
        x, y = places.x[at], places.y[at]
        pen = pg.mkPen(theme.current().ink, width=2)
        self.plot.canvas.addItem(pg.ScatterPlotItem([x], [y], size=38, pen=pen, brush=None))
        self.plot.zoom_to((x - 14, x + 14), (y - 9, y + 9))
        self.hint.setText(self._describe(person).partition("\n")[0])

    def _describe(self, person: int) -> str:
        survey, forest = self.session.survey, self.session.survey.forest
        assert forest
        heading = tr(
            "{0}: tree {1}, wave {2}, recruited {3}",
            forest.ids[person],
            forest.tree[person] + 1,
            forest.wave[person],
            forest.recruit_counts[person],
        )
        names = dict.fromkeys(filter(None, [*self.options.columns(), *survey.table.columns]))
        details = (
            joined(": ", [column_words(name), answer_words(name, survey.column(name).cell(person))])
            for name in list(names)[:_MOST_DETAILS]
        )
        return worded(joined("\n", [heading, *details]), self.session.style)

    def _person_at(self, position: QPointF) -> int | None:
        point = self.plot.view.mapSceneToView(position)
        reach = max(0.5, 5 * self.plot.view.viewPixelSize()[0])
        return self.places.nearest(point.x(), point.y(), reach) if self.places else None

    def _hover(self, position: QPointF) -> None:
        person = self._person_at(position)
        text = "" if person is None else tooltip(self._describe(person))
        QToolTip.showText(QCursor.pos(), text, self.plot)

    def _click(self, event: Any) -> None:
        person = self._person_at(event.scenePos())
        if person is not None and event.button() == Qt.MouseButton.LeftButton:
            self.session.rows_wanted.emit([int(self.session.survey.table.lines[person])])
