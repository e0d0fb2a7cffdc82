"""Reckon on which page Word will put each heading, for the contents' first showing.

Word is asked to work the numbers out anew when it opens the file. Other programs show these.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from treestrap.output.writers.journal import INDENT, PADDING, Panel
from treestrap.output.writers.measuring import BOLD, lines_of
from treestrap.output.writers.word_markup import is_kept, styles_of
from treestrap.output.writers.word_styles import LOOKS


class _Strip(NamedTuple):
    """A line of text, a row or a picture. Lengths are in points."""

    height: float
    gap: float  # above it
    keeps: bool  # with the next
    heading: int | None
    repeated: float  # the height of the headings that a new page would repeat above it


@dataclass
class Pages:
    room: tuple[float, float]  # across and down
    of_headings: dict[int, int] = field(default_factory=dict)
    _page: int = 1
    _used: float = 0.0
    _after: float = 0.0  # the space that the last paragraph wants below it
    _together: list[_Strip] = field(default_factory=list)

    def paragraph(
        self, style: str, text: str, keeps: bool = False, heading: int | None = None
    ) -> None:
        look = LOOKS[style]
        count = _lines(style, text, self.room[0])
        for line in range(count):
            # No first or last line stands alone on a page.
            is_held = keeps or look.keeps or (count > 1 and line in (0, count - 2))
            gap = 0 if line else max(self._after, look.before)
            self._add(_Strip(look.line, gap, is_held, heading, 0))
        self._after = look.after

    def picture(self, height: float) -> None:
        self._add(_Strip(height, max(self._after, LOOKS["Figure"].before), True, None, 0))
        self._after = 0

    def table(self, panel: Panel, has_notes: bool) -> None:
        plain, bold = styles_of(panel)
        sheet, widths, look = panel.sheet, panel.widths, LOOKS[plain]

        def height(style: str, cells: list[tuple[str, float]]) -> float:
            lines = max(_lines(style, text, width - 2 * PADDING) for text, width in cells)
            return lines * look.line + look.before + look.after

        head = height(bold, list(zip(sheet.header, widths, strict=True)))
        if sheet.spans:
            spans = [(name, sum(widths[at] for at in own)) for name, own in sheet.spanned]
            head += height(bold, spans)
        self._add(_Strip(head + 2, self._after, True, None, 0))
        for at, row in enumerate(sheet.rows):
            first = sum(widths) if sheet.is_heading(at) else widths[0]
            if at in sheet.indented:
                first -= INDENT
            own = [first, *widths[1:]]
            cells = list(zip(map(panel.text, row), own, strict=True))
            self._add(_Strip(height(plain, cells), 0, is_kept(sheet, at, has_notes), None, head))
        self._after = 0

    def new_page(self, room: tuple[float, float] | None = None) -> None:
        self.settle()
        self._page, self._used, self._after = self._page + 1, 0, 0
        self.room = room or self.room

    def settle(self) -> None:
        """Place the strips that stay together."""
        strips, self._together = self._together, []
        needed = sum(strip.gap + strip.height for strip in strips)
        for at, strip in enumerate(strips):
            wanted = needed if at == 0 else strip.gap + strip.height
            if self._used and self._used + wanted > self.room[1]:
                self._page, self._used = self._page + 1, strip.repeated - strip.gap
            self._used += strip.gap + strip.height
            if strip.heading is not None:
                self.of_headings.setdefault(strip.heading, self._page)

    def _add(self, strip: _Strip) -> None:
        self._together.append(strip)
        if not strip.keeps:
            self.settle()


def _lines(style: str, text: str, width: float) -> int:
    look = LOOKS[style]
    return lines_of(text, max(width / (look.size * (BOLD if look.bold else 1)), 1))
