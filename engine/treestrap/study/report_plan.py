"""What the user has chosen about the report, and about anything else that leaves the program."""

import json
from typing import Literal, Self

from treestrap.analyses.base import Analysis
from treestrap.core.spec import Spec

# A caption and a place outlive a change of these, since the question stays the same.
_HOW = {"confidence", "seed", "replicates", "interval", "resample", "block_length", "target"}
_HOW |= {"beside", "trust", "drawn_from", "elsewhere"}


def analysis_key(analysis: Analysis) -> str:
    """What the keys of an analysis's table and figures start with."""
    asked = analysis.model_dump(mode="json", exclude=_HOW, exclude_defaults=True)
    return json.dumps(asked | {"statistic": analysis.statistic}, sort_keys=True, ensure_ascii=False)


def column_key(name: str) -> str:
    """What the keys of a column's diagnostics start with."""
    return f"column “{name}”"


class Pick(Spec):
    """The user's word on one table or figure."""

    key: str
    included: bool
    caption: str = ""  # empty for the automatic one


class ReportPlan(Spec):
    title: str = ""
    picks: tuple[Pick, ...] = ()  # in the report's order
    colour_trees_by: str | None = None
    decimal: Literal[".", ","] = "."
    show_ids: bool = False
    show_small_groups: bool = False

    def with_keys(self, moved: dict[str, str]) -> Self:
        """Keep captions, ticks and places for items whose keys now start differently."""

        def follow(pick: Pick) -> Pick:
            start = next((old for old in moved if pick.key.startswith(f"{old}/")), None)
            return pick.changed(key=moved[start] + pick.key.removeprefix(start)) if start else pick

        return self.changed(picks=tuple(map(follow, self.picks)))
