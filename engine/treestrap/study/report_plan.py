"""What the user has chosen about the report, and about anything else that leaves the program."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, Self

from pydantic import Field

from treestrap.analyses.base import Analysis
from treestrap.core.spec import Spec
from treestrap.core.text import Labels, Style
from treestrap.data.survey import Survey

# A caption and a place outlive a change of these, since the question stays the same.
_HOW = {"confidence", "seed", "replicates", "interval", "resample", "block_length", "target"}
_HOW |= {"beside", "trust", "drawn_from", "elsewhere"}
_HOW |= {"row_labels", "headings", "decimals", "layout"}
_BASE64 = r"^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$"


def analysis_key(analysis: Analysis) -> str:
    """What the keys of an analysis's table and figures start with."""
    asked = analysis.model_dump(mode="json", exclude=_HOW, exclude_defaults=True)
    return json.dumps(asked | {"statistic": analysis.statistic}, sort_keys=True, ensure_ascii=False)


def column_key(name: str) -> str:
    """What the keys of a column's diagnostics start with."""
    return f"column “{name}”"


class Pick(Spec):
    """The user's word on one section, table or figure."""

    key: str
    included: bool
    caption: str = ""  # or heading; empty for the automatic one
    text: str = ""  # their own paragraphs, a line for each
    has_sentence: bool = True  # whether a result is also put in words
    level: Literal[1, 2] | None = None  # of a heading: a section, or a section within one


class ReportPlan(Spec):
    title: str = ""
    authors: str = ""
    dated: str = ""  # as the user writes it; empty for the day of the export
    has_contents: bool = True
    picks: tuple[Pick, ...] = ()
    is_arranged: bool = True  # whether the picks give the order, or only the user's words
    # The keys of the analyses that a draft of the whole report made. None before any draft.
    drafted: tuple[str, ...] | None = None
    house_style: str = Field(default="", repr=False, pattern=_BASE64)  # an emptied Word file
    house_style_name: str = ""
    colour_trees_by: str | None = None
    language: str | None = None  # None for the program's own, with the labels that it shows
    decimal: Literal[".", ","] = "."
    show_ids: bool = False
    show_small_groups: bool = False

    def in_language(self, code: str | None) -> Self:
        """With that language's decimal mark, which can then be changed."""
        return self.changed(language=code, decimal=(Style.of(code) if code else Style()).decimal)

    def style(self, survey: Survey | None = None) -> Style:
        spoken = Style.of(self.language) if self.language else Style()
        labels = survey.labels_in(self.language or "") if survey else Labels()
        return replace(spoken, decimal=self.decimal, labels=labels)

    def only_of(self, analyses: Iterable[Analysis]) -> Self:
        """Without a trace of any other analysis, which an item's key would spell out."""
        keys = tuple(map(analysis_key, analyses))
        picks = [p for p in self.picks if p.key.startswith(keys) or not p.key.startswith("{")]
        drafted = self.drafted and [key for key in self.drafted if key in keys]
        return self.changed(picks=picks, drafted=drafted)

    def with_keys(self, moved: dict[str, str]) -> Self:
        """Keep captions, ticks and places for items whose keys now start differently."""

        def follow(pick: Pick) -> Pick:
            start = next((old for old in moved if pick.key.startswith(f"{old}/")), None)
            return pick.changed(key=moved[start] + pick.key.removeprefix(start)) if start else pick

        drafted = self.drafted and tuple(moved.get(key, key) for key in self.drafted)
        return self.changed(picks=tuple(map(follow, self.picks)), drafted=drafted)
