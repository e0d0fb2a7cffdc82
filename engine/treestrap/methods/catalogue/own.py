"""The methods that are this program's own."""

from treestrap.core.text import joined, tr
from treestrap.methods.catalogue.entries import Entry

_OURS = tr("This is Treestrap's own method and has not been peer reviewed.")

OWN_SCHEMES = (
    Entry(
        name="subtrees",
        label=tr("Subtrees"),
        explanation=joined(
            " ",
            [
                tr(
                    "Cuts the trees into blocks, larger the further that likeness reaches along "
                    "the recruitment chains, and draws whole blocks."
                ),
                _OURS,
            ],
        ),
        code="methods.resampling.subtrees:Subtrees",
        needs=("links",),
        gives=("independent-units", "plain-units"),
    ),
)

OWN_INTERVALS = (
    Entry(
        name="adjusted",
        label=tr("Adjusted"),
        explanation=joined(
            " ",
            [
                tr(
                    "With links, widens the interval for how few independent trees or blocks there "
                    "really are, for skew, and for any likeness between neighbouring blocks."
                ),
                _OURS,
            ],
        ),
        code="methods.intervals.design_based:design_based",
        needs=("plain-units",),
    ),
)
