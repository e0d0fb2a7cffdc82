"""What the user has chosen about the report, and about anything else that leaves the program."""

from typing import Literal

from treestrap.spec import Spec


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
