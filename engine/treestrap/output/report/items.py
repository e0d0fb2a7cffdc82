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
    text: str = ""  # the user's paragraphs, which come before the automatic ones
    has_sentence: bool = True
    level: Literal[1, 2] = 1
    result: Result | None = None  # what it shows, with small groups already withheld
    retitled: Callable[[str], str] | None = None  # makes a caption of its figure's own title
    reading: str = ""  # a note on how to read a figure
    hint: str = ""  # for the analyst, and never in the report
    stays_empty: bool = False  # whether a heading stands even with nothing under it

    @property
    def is_own(self) -> bool:
        return self.key.startswith(_OWN)

    @property
    def pick(self) -> Pick:
        chosen = {name: getattr(self, name) for name in Pick.model_fields}
        return Pick(**chosen).changed(level=self.level if self.kind == "heading" else None)

    def as_picked(self, pick: Pick) -> Self:
        return replace(self, **dict(pick.changed(level=pick.level or self.level)))

    @property
    def depth(self) -> int:
        """A heading holds what follows it, as long as that lies deeper."""
        return self.level if self.kind == "heading" else 3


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
    picked = [items[key] for key in dict.fromkeys(p.key for p in plan.picks) if key in items]
    standard = [items[key] for key in usual]
    return _merged(picked, standard) if plan.is_arranged else _merged(standard, picked)


def end_of(items: Sequence[Item], at: int) -> int:
    """The place after an item and all that it holds."""
    later = range(at + 1, len(items))
    return next((end for end in later if items[end].depth <= items[at].depth), len(items))


def moved(items: Sequence[Item], at: int, before: int) -> list[Item]:
    """A heading takes its section along."""
    end = end_of(items, at)
    if at <= before <= end:
        return list(items)
    if before < at:
        return [*items[:before], *items[at:end], *items[before:at], *items[end:]]
    return [*items[:at], *items[end:before], *items[at:end], *items[before:]]


def next_place(items: Sequence[Item], at: int, upwards: bool) -> int | None:
    """Where one step takes an item: past one other, or for a section past one whole section."""
    depth, end = items[at].depth, end_of(items, at)
    if upwards:
        above = (place for place in reversed(range(at)) if items[place].depth <= depth)
        return next(above, 0) if at else None
    if end == len(items):
        return None
    later = range(end + 1, len(items))
    return next((place for place in later if items[place].depth <= depth), len(items))


def _merged(first: Sequence[Item], second: Sequence[Item]) -> list[Item]:
    """In the order of `first`. What only `second` has goes beside its neighbours there."""
    order, place = list(first), 0
    keys = [item.key for item in order]
    for at, item in enumerate(second):
        if item.key not in keys:
            held = [each.key for each in second[at : end_of(second, at)] if each.key in keys]
            if held and not item.is_own:
                place = min(map(keys.index, held))
            elif item.depth == 1 and at and not item.is_own:
                # After all of the sections before it, however they were rearranged.
                place = 1 + max(keys.index(each.key) for each in second[:at])
            while not held and not item.is_own and _is_own_text(order[place : place + 1]):
                place += 1  # a paragraph stays with what it comments on
            order.insert(place, item)
            keys.insert(place, item.key)
        place = keys.index(item.key) + 1
    return order


def _is_own_text(items: Sequence[Item]) -> bool:
    return any(item.is_own and item.kind == "text" for item in items)
