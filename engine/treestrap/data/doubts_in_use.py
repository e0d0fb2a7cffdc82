"""Doubts that arise only once an analysis or a formula takes a column's answers."""

from collections.abc import Iterator

from treestrap.core.messages import warning
from treestrap.data.across_rounds import unlike_rounds
from treestrap.data.columns.doubts import Answer, Doubt
from treestrap.data.columns.meaning import NOT_ASKED
from treestrap.data.empty_cells import tick_doubts
from treestrap.data.forms.not_asked import implied_answer
from treestrap.data.survey import RECRUITER, Survey


def doubts_in_use(survey: Survey, name: str) -> Iterator[Doubt]:
    column = survey.table.columns.get(name.replace(RECRUITER, ""))
    if column is None:
        return
    ticks = list(tick_doubts(survey, column.name))
    # Until its cells are settled, the rounds may only seem to differ.
    is_open = ticks or any(doubt.use == "any" for doubt in column.doubts)
    yield from ticks if is_open else unlike_rounds(survey, column)
    if column.notation.is_as_it_stands:
        return
    if column.name == survey.design.site:
        said = warning(
            "lists-of-sites",
            "The lists are of several sites in “{column}”. Taken together, they give too low a "
            "size unless people are as easily listed in each. Choose one site, or pool them.",
            column=column.name,
        )
        yield Doubt(said, ("as-is",), column.name, use="pooling", is_advised=False)
    if column.not_asked.any():
        said = warning(
            "not-asked-of-all",
            "The form skipped “{column}” for {count} people. A multiplier needs the share among "
            "everyone, so they probably count as a no.",
            column=column.name,
            count=int(column.not_asked.sum()),
        )
        put = tuple(filter(None, [implied_answer(column)]))
        answers: tuple[Answer, ...] = ("replace", "as-is")
        yield Doubt(said, answers, column.name, (NOT_ASKED,), put, "everyone", bool(put))
