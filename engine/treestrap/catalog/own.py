"""The methods that are this program's own."""

from treestrap.catalog.entries import Entry

OWN_SCHEMES = (
    Entry(
        name="subtrees",
        label="Subtrees",
        explanation="Cuts the trees into blocks, larger the more that recruits resemble their "
        "recruiters, and draws whole blocks. This is Treestrap's own method and has not been "
        "peer reviewed.",
        code="schemes.subtrees:Subtrees",
        needs=("links",),
        gives=("independent-units",),
    ),
)

OWN_INTERVALS = (
    Entry(
        name="adjusted",
        label="Adjusted",
        explanation="Widens the interval to allow for how few independent blocks there really "
        "are. This is Treestrap's own method and has not been peer reviewed.",
        code="intervals.adjusted:adjusted",
        needs=("independent-units",),
    ),
)
