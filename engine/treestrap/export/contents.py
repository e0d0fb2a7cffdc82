"""Everything that a report could hold, in the order and with the captions that the user chose."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from treestrap.analysis import Analysis
from treestrap.bootstrap.result import Result
from treestrap.export.document import Section
from treestrap.export.methods import methods_section
from treestrap.export.outgoing import Outgoing
from treestrap.figures.figure import Figure
from treestrap.figures.results import figures_of
from treestrap.figures.trees import map_trees, tree_figure
from treestrap.messages import Message
from treestrap.presentation.results import decision, result_sheet, sentence, title
from treestrap.presentation.sheet import Sheet
from treestrap.presentation.trees import tree_sheet
from treestrap.report_plan import Pick
from treestrap.study import Study

Outcomes = Mapping[Analysis, Result | Message]  # a message says why there is no result
METHODS, TREES = "methods", "trees/figure"
# A caption and a place outlive a change of these, since the question stays the same.
_HOW = {"confidence", "seed", "replicates", "interval", "resample", "block_length", "target"}


@dataclass(frozen=True)
class Item:
    key: str
    kind: Literal["table", "figure", "text"]
    name: str  # its caption, unless the user writes one
    make: Callable[[], Sheet | Figure | Section]
    included: bool = True
    caption: str = ""
    result: Result | None = None  # what it shows, with small groups already withheld

    @property
    def pick(self) -> Pick:
        return Pick(key=self.key, included=self.included, caption=self.caption)


def list_items(study: Study, outgoing: Outgoing, outcomes: Outcomes) -> list[Item]:
    """Quick, since nothing is made yet. What the user has said nothing of comes last."""
    results = [each for a in study.analyses if isinstance(each := outcomes.get(a), Result)]
    methods = partial(methods_section, study, outgoing, results)
    items = {
        item.key: item
        for item in (
            Item(METHODS, "text", "Methods", methods),
            *_about_trees(outgoing),
            *_about_analyses(study, outgoing, outcomes),
        )
    }
    picked = [
        replace(items.pop(pick.key), included=pick.included, caption=pick.caption)
        for pick in study.report.picks
        if pick.key in items
    ]
    return [*picked, *items.values()]


def lead_of(result: Result, outgoing: Outgoing) -> str:
    if outgoing.withholds(result.rows[result.headline]):
        return ""
    return outgoing.text(f"{sentence(result)} {decision(result)}".strip())


def _about_trees(outgoing: Outgoing) -> Iterator[Item]:
    survey, colour = outgoing.survey, outgoing.plan.colour_trees_by
    if survey.forest:
        colour = colour if colour in survey.names else None
        name = f"Recruitment trees by {colour}" if colour else "Recruitment trees"
        yield Item(TREES, "figure", name, lambda: tree_figure(survey, map_trees(survey), colour))
        sheet = partial(tree_sheet, survey, colour)
        yield Item("trees/table", "table", "Size and depth of each tree", sheet, included=False)


def _about_analyses(study: Study, outgoing: Outgoing, outcomes: Outcomes) -> Iterator[Item]:
    seen: Counter[str] = Counter()
    for analysis in study.analyses:
        asked = analysis.model_dump_json(exclude=_HOW, exclude_defaults=True)
        seen[asked] += 1
        key, name, outcome = f"{asked}/{seen[asked]}", title(analysis), outcomes.get(analysis)
        if isinstance(outcome, Message):
            yield Item(f"{key}/table", "text", name, partial(_no_result, name, outcome, outgoing))
        elif outcome:
            result = outgoing.result(outcome)
            yield Item(f"{key}/table", "table", name, partial(result_sheet, result), result=result)
            if all(row.estimate is None for row in result.rows):
                continue
            # Given the survey, a figure may draw each person's own point.
            figures = figures_of(result, None if outgoing.fewest else outgoing.survey)
            for at, (kind, make) in enumerate(figures.items()):
                caption = f"{name}. {kind}"
                yield Item(f"{key}/{kind}", "figure", caption, make, at == 0, result=result)


def _no_result(name: str, reason: Message, outgoing: Outgoing) -> Section:
    return Section(name, [f"This analysis has no result. {outgoing.message(reason).text}"])
