"""Give each note of a report one place. Later tables and figures point to it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from treestrap.core.messages import Message, note
from treestrap.core.text import few, joined, tr
from treestrap.output.privacy.discretion import SMALL_GROUPS
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.writers.document import Block, Subheading


class Footnotes:
    def __init__(self, export_filter: ExportFilter, in_methods: Iterable[Message] | None) -> None:
        """`in_methods` is what the methods text tells, or None if the report has none."""
        self._filter, self._has_methods = export_filter, in_methods is not None
        self._in_methods = {export_filter.message(each).text for each in in_methods or ()}
        self._places: dict[str, tuple[str, str]] = {}  # each note's table, and its letter or sign
        self._withheld_in: list[str] = []

    def placed(self, block: Block) -> Block:
        """Its notes have passed the filter, and are in a reader's words."""
        if any(each.code == SMALL_GROUPS.code for each in block.notes):
            self._withheld_in.append(block.label)
        gravest_first = sorted(block.notes, key=lambda each: each.severity == "note")
        texts = [
            text
            for text in dict.fromkeys(map(self._text, gravest_first))
            if text not in self._in_methods
        ]
        said = [text for text in texts if text not in self._places]
        block = replace(block, notes=[note("reader", "{text}", text=text) for text in said])
        earlier = [self._places[text] for text in texts if text in self._places]
        for letter, text in block.footnotes:
            self._places[text] = block.label, letter or text[0]
        return replace(block, pointer=self._pointer(earlier))

    def about_withholding(self) -> list[str]:
        """For the methods, once every table and figure has been placed."""
        done = tr("No table has a result that had to be withheld.")
        if self._withheld_in:
            places = few(self._withheld_in, len(self._withheld_in))
            done = tr("Results were withheld in {places}.", places=places)
        said = self._filter.text(joined(" ", [SMALL_GROUPS.text, done]))
        heading = [Subheading(self._filter.text(tr("Confidentiality")))]
        is_drafted = self._filter.plan.drafted is not None
        return [*(heading if is_drafted else ()), said] if self._filter.fewest else []

    def _text(self, message: Message) -> str:
        if message.code == SMALL_GROUPS.code and self._has_methods:
            return self._filter.text(tr("Some results are withheld, as the methods explain."))
        return str(message.text)

    def _pointer(self, earlier: Sequence[tuple[str, str]]) -> str:
        marks: dict[str, list[str]] = {}
        for label, mark in earlier:
            marks.setdefault(label, []).append(mark)
        said = (
            tr("See note {mark} to {table}.", mark=own[0], table=label)
            if len(own) == 1
            else tr("See notes {marks} to {table}.", marks=few(own, len(own)), table=label)
            for label, own in marks.items()
        )
        return self._filter.text(joined(" ", said))
