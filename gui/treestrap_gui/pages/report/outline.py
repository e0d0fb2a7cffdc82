"""The report's items, and all the ways to change them."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from treestrap.output.report.items import Item, end_of, own_item
from treestrap_gui.pages.report.item_editor import ItemEditor
from treestrap_gui.pages.report.item_list import ItemList
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import button, column, row


class Outline(QWidget):
    chosen = Signal(list)  # the keys of the chosen item, and of all that follow it

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.items, self.editor = session, ItemList(), ItemEditor()
        self.usual = button(tr("Usual order"), lambda: self._plan(is_arranged=False), "link")
        self.items.buttons.addWidget(self.usual)
        section = button(tr("Add a section"), lambda: self._add(tr("New section")), "link")
        paragraph = button(tr("Add a paragraph"), lambda: self._add(""), "link")
        self.remove = button(tr("Remove"), self._remove, "link")
        adding = row(section, paragraph, None, self.remove)
        self.setLayout(column(adding, self.items, self.editor, grow=self.items))
        self.items.edited.connect(self._keep)
        self.items.rearranged.connect(self._rearrange)
        self.items.chosen.connect(self._follow_choice)
        self.editor.edited.connect(self._rewrite)

    def show_items(self, items: list[Item]) -> None:
        plan = self.session.study.report
        self.items.show_items(items, self.session.style)
        self.usual.setEnabled(plan.is_arranged and bool(plan.picks))
        self._show_chosen()

    def _show_chosen(self) -> None:
        item = self.items.items[self.items.at]
        self.editor.show_item(item, self.session.style)
        self.remove.setEnabled(item.is_own)

    def _follow_choice(self) -> None:
        if self.editor.timer.isActive():
            self.editor.keep()
        self._show_chosen()
        self.chosen.emit([item.key for item in self.items.items[self.items.at :]])

    def _add(self, heading: str) -> None:
        """A paragraph follows the chosen item, and a section follows the chosen one's."""
        items, at = list(self.items.items), self.items.at
        item = own_item(self.session.study.report, heading)
        place = at + 1
        if heading:
            start = next((p for p in range(at, -1, -1) if items[p].kind == "heading"), at)
            item, place = (
                item.as_picked(item.pick.changed(level=items[start].level)),
                end_of(items, start),
            )
        items.insert(place, item)
        self.items.choose_next(item.key)
        self._keep(items)
        if heading:
            self.editor.caption.setFocus()
            self.editor.caption.selectAll()
        else:
            self.editor.text.setFocus()

    def _remove(self) -> None:
        gone, picks = self.items.items[self.items.at].key, self.session.study.report.picks
        self.editor.timer.stop()
        self._plan(picks=[pick for pick in picks if pick.key != gone])

    def _rewrite(self, item: Item) -> None:
        self._keep([item if each.key == item.key else each for each in self.items.items])

    def _rearrange(self, items: list[Item]) -> None:
        self._keep(items, is_arranged=True)
        self.show_items(items)  # a drag that changed nothing is put back

    def _keep(self, items: list[Item], is_arranged: bool = False) -> None:
        plan, listed = self.session.study.report, {item.key for item in items}
        # An analysis that is being run again has no items for now, but keeps its captions.
        absent = [pick for pick in plan.picks if pick.key not in listed]
        self._plan(
            picks=[*(item.pick for item in items), *absent],
            is_arranged=is_arranged or (plan.is_arranged and bool(plan.picks)),
        )

    def _plan(self, **changes: Any) -> None:
        self.session.set_report(self.session.study.report.changed(**changes))
