"""Every weighting, scheme and interval, described without loading its code.

The window, the command line and the reports all read these lists, so one entry is all that a
new method needs to appear in each.
"""

from treestrap.methods.catalogue.entries import Entry, find
from treestrap.methods.catalogue.everyday import (
    CLASSIC_INTERVALS,
    EVERYDAY_SCHEMES,
)
from treestrap.methods.catalogue.own import OWN_INTERVALS, OWN_SCHEMES
from treestrap.methods.catalogue.surveys import SURVEY_SCHEMES, WEIGHTINGS

SCHEMES = {entry.name: entry for entry in (*EVERYDAY_SCHEMES, *OWN_SCHEMES, *SURVEY_SCHEMES)}
INTERVALS = {entry.name: entry for entry in (*OWN_INTERVALS, *CLASSIC_INTERVALS)}

# The intervals that allow for how few independent units there are.
DESIGN_BASED = ("adjusted", "t", "score", "woodruff")

__all__ = [
    "DESIGN_BASED",
    "INTERVALS",
    "SCHEMES",
    "WEIGHTINGS",
    "Entry",
    "find",
]
