"""The sections, paragraphs, tables and figures that a report is made of, and their order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from treestrap.analyses.base import Result
from treestrap.core.figure import Figure
from treestrap.core.sheet import Sheet
from treestrap.output.writers.document import Section
from treestrap.study.report_plan import Pick, ReportPlan

Kind = Literal["heading", "text", "table", "figure"]
_OWN = "own/"  # how the keys of the user's own sections and paragraphs start


def _nothing() -> Section:
    return Section("")


@dataclass(frozen=True)
class Item:
    key: str
    kind: Kind
    name: str  # its caption or heading, unless the user writes one
    make: Callable[[], Sheet | Figure | Section] = _nothing
    included: bool = True
    caption: str = ""
    text: str | None = None  # the user's paragraphs; before a table, in place of its sentence
    level: Literal[1, 2] = 1
    result: Result | None = None  # what it shows, with small groups already withheld
    reading: str = ""  # a note on how to read a figure
    hint: str = ""  # for the analyst, and never in the report
    stays_empty: bool = False  # whether a heading stands even with nothing under it

    @property
    def is_own(self) -> bool:
        return self.key.startswith(_OWN)

    @property
    def pick(self) -> Pick:
        level = self.level if self.kind == "heading" else None
        return Pick(
            key=self.key, included=self.included, caption=self.caption, text=self.text, level=level
        )

    def as_picked(self, pick: Pick) -> Self:
        chosen = replace(self, included=pick.included, caption=pick.caption, text=pick.text)
        return replace(chosen, level=pick.level or self.level)


def own_item(plan: ReportPlan, caption: str = "") -> Item:
    """A new section, or without a caption a new paragraph."""
    taken = {pick.key for pick in plan.picks}
    key = next(key for at in range(len(taken) + 1) if (key := f"{_OWN}{at + 1}") not in taken)
    return Item(key, "heading" if caption else "text", "", caption=caption)


def arranged(offered: Sequence[Item], plan: ReportPlan) -> list[Item]:
    """With the user's own items, words and order."""
    items = {item.key: item for item in offered}
    usual = list(items)
    for pick in plan.picks:
        if pick.key.startswith(_OWN):
            items[pick.key] = Item(pick.key, "heading" if pick.level else "text", "")
        if pick.key in items:
            items[pick.key] = items[pick.key].as_picked(pick)
    picked = list(dict.fromkeys(pick.key for pick in plan.picks if pick.key in items))
    if plan.is_arranged:
        return [items[key] for key in _merged(picked, usual, items)]
    return [items[key] for key in _merged(usual, picked, items)]


def _merged(first: list[str], second: list[str], items: dict[str, Item]) -> list[str]:
    """In the order of `first`. What only `second` has goes after what it follows there."""
    order, place = list(first), 0
    for key in second:
        if key in order:
            place = order.index(key) + 1
            continue
        item = items[key]
        if item.kind == "heading" and item.level == 1 and not item.is_own and place:
            # A section starts after all of the one before it, however that was rearranged.
            place = 1 + max(map(order.index, second[: second.index(key)]))
        while not item.is_own and place < len(order) and _is_own_text(items[order[place]]):
            place += 1  # a paragraph stays with what it comments on
        order.insert(place, key)
        place += 1
    return order


def _is_own_text(item: Item) -> bool:
    return item.is_own and item.kind == "text"
