"""The methods that are this program's own."""

from treestrap.methods.catalogue.entries import Entry

_OURS = " This is Treestrap's own method and has not been peer reviewed."

OWN_SCHEMES = (
    Entry(
        name="subtrees",
        label="Subtrees",
        explanation="Cuts the trees into blocks, larger the further that likeness reaches along "
        "the recruitment chains, and draws whole blocks." + _OURS,
        code="methods.resampling.subtrees:Subtrees",
        needs=("links",),
        gives=("independent-units", "plain-units"),
    ),
)

OWN_INTERVALS = (
    Entry(
        name="adjusted",
        label="Adjusted",
        explanation="With links, widens the interval for how few independent trees or blocks there "
        "really are, for skew, and for any likeness between neighbouring blocks." + _OURS,
        code="methods.intervals.design_based:design_based",
        needs=("plain-units",),
    ),
)
