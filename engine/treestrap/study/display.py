"""How the user wants an analysis shown. None of it bears on a number, so none causes a run."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple, Self

from pydantic import Field

from treestrap.analyses.base import Analysis, Chart, Result
from treestrap.analyses.results import charts_of
from treestrap.analyses.shared.scales import with_range
from treestrap.core.figure import Axis, Figure, in_order
from treestrap.core.spec import Spec
from treestrap.core.text import Style, Text, parts_of, worded
from treestrap.data.formulas.spelling import with_renamed
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Row

Key = tuple[str, ...]
Order = Literal["data", "largest", "smallest", "alphabet", "own"]
LEAST_CM, MOST_CM = 4, 50


def key_of(*texts: str) -> Key:
    """The names that texts hold, which stay the same in every language and under any label."""
    parts = (part for text in texts for part in parts_of(text) if part)
    return tuple(
        part.template if isinstance(part, Text) else part
        for part in parts
        if not isinstance(part, Text) or (part.kind != "numeral" and _is_a_name(part))
    )


def _is_a_name(text: Text) -> bool:
    return text.kind == "answer" or not text.values


def subject_of(figure: Figure) -> Key:
    return key_of(figure.title, figure.x.label, figure.y.label)


def row_key(row: Row) -> Key:
    return (*key_of(row.term, row.group or ""), *row.about.among)


def _renamed(key: Key, old: str, new: str) -> Key:
    def follow(name: str) -> str:
        is_condition = any(sign in name for sign in "<=>(")
        return with_renamed(name, old, new) if is_condition else name

    return tuple(new if name == old else follow(name) for name in key)


class AxisLook(Spec):
    label: str | None = None  # None for the automatic one
    low: float | None = None  # as people read it: a percentage, or a ratio
    high: float | None = None

    def applied(self, axis: Axis) -> Axis:
        axis = with_range(axis, self.low, self.high)
        return axis if self.label is None else replace(axis, label=self.label)


class Look(Spec):
    """The user's changes to one chart."""

    chart: str
    # What the chart was about. A title written for one column must not stand over another.
    subject: Key = ()
    title: str | None = None
    x: AxisLook = AxisLook()
    y: AxisLook = AxisLook()
    order: Order = "data"
    own_order: tuple[Key, ...] = ()
    width: float | None = Field(default=None, ge=LEAST_CM, le=MOST_CM)
    height: float | None = Field(default=None, ge=LEAST_CM, le=MOST_CM)

    def applied(self, figure: Figure, style: Style) -> Figure:
        if figure.y.sizes:
            figure = in_order(figure, self.places(figure.y, style))
        return replace(
            figure,
            title=figure.title if self.title is None else self.title,
            x=self.x.applied(figure.x),
            y=self.y.applied(figure.y),
            width=self.width,
            height=self.height,
        )

    def places(self, axis: Axis, style: Style) -> list[int]:
        """The categories from first to last. Those without a number or a place come last."""
        names, sizes = [name for _, name in axis.ticks or ()], axis.sizes
        places = list(range(len(names)))
        if self.order == "alphabet":
            places.sort(key=lambda at: worded(names[at], style).casefold())
        elif self.order == "own":
            wanted = {key: at for at, key in enumerate(self.own_order)}
            places.sort(key=lambda at: wanted.get(key_of(names[at]), len(wanted)))
        elif self.order != "data":
            sign = -1 if self.order == "largest" else 1
            places.sort(key=lambda at: (sizes[at] is None, sign * (sizes[at] or 0)))
        return places

    def renamed(self, old: str, new: str) -> Self:
        order = tuple(_renamed(key, old, new) for key in self.own_order)
        return self.changed(subject=_renamed(self.subject, old, new), own_order=order)


class Display(Spec):
    title: str = ""  # the user's name for the analysis; empty for the automatic one
    group: str = ""
    chart: str = ""  # the one that comes first, if the user chose one
    row: Key = ()  # and the row that it is about
    looks: tuple[Look, ...] = ()

    def first_row(self, result: Result) -> int:
        chosen = (at for at, row in enumerate(result.rows) if row_key(row) == self.row)
        return next(chosen, result.headline) if self.row else result.headline

    def charts(self, result: Result, survey: Survey | None, style: Style) -> dict[str, Chart]:
        """Those that a report offers. Of a table, its shares fill a chart better than one mean."""
        index = self.first_row(result)
        if result.analysis.statistic == "indicators" and not (self.row or self.chart or self.looks):
            shares = (at for at, row in enumerate(result.rows) if row.scale == "share")
            if result.rows[index].scale != "share":
                index = next(shares, index)
        return self.edited(charts_of(result, survey, index), style)

    def look_of(self, chart: str, figure: Figure) -> Look:
        """For the figure as the analysis makes it."""
        plain = Look(chart=chart, subject=subject_of(figure))
        return next((each for each in self.looks if _are_of_one(each, plain)), plain)

    def with_look(self, look: Look) -> Self:
        others = [each for each in self.looks if not _are_of_one(each, look)]
        is_plain = look == Look(chart=look.chart, subject=look.subject)
        return self.changed(looks=tuple(others if is_plain else [*others, look]))

    def edited(self, charts: Mapping[str, Chart], style: Style) -> dict[str, Chart]:
        """The charts with the user's changes, and the user's choice first."""

        def one(key: str) -> Chart:
            def make() -> Figure:
                figure = charts[key].make()
                return self.look_of(key, figure).applied(figure, style)

            return replace(charts[key], make=make)

        return {key: one(key) for key in sorted(charts, key=lambda key: key != self.chart)}

    def renamed(self, old: str, new: str) -> Self:
        looks = tuple(look.renamed(old, new) for look in self.looks)
        return self.changed(row=_renamed(self.row, old, new), looks=looks)

    def for_template(self) -> Self:
        """Without the changes to charts, which name answers from the data."""
        return self.changed(row=(), looks=())


def _are_of_one(first: Look, second: Look) -> bool:
    return (first.chart, first.subject) == (second.chart, second.subject)


class Entry(NamedTuple):
    """An analysis in the study's list."""

    analysis: Analysis
    display: Display = Display()

    @property
    def title(self) -> str:
        return self.display.title or self.analysis.title()
