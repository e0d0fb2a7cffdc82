"""The schemes and intervals that suit any data."""

from treestrap.core.options import Option
from treestrap.core.text import tr
from treestrap.methods.catalogue.entries import Entry

BLOCK_LENGTH = Option(
    tr("Block length"),
    "number",
    help=tr("How many successive rows are drawn together, as neighbours in time are alike."),
    optional=True,
    field="block_length",
)

EVERYDAY_SCHEMES = (
    Entry(
        name="iid",
        label=tr("Rows (iid)"),
        explanation=tr(
            "Draws single rows, which assumes that people are independent of each other."
        ),
        code="methods.resampling.independent:Rows",
        gives=("independent-units", "plain-units"),
    ),
    Entry(
        name="cluster",
        label=tr("Clusters"),
        explanation=tr("Draws whole groups, such as villages or clinics, whose members are alike."),
        code="methods.resampling.independent:Clusters",
        needs=("cluster",),
        gives=("independent-units", "plain-units"),
    ),
    Entry(
        name="moving",
        label=tr("Moving blocks"),
        explanation=tr("For rows in time order: draws runs of neighbouring rows."),
        code="methods.resampling.blocks:Moving",
        needs=("no-links",),
        gives=("plain-units",),
        inputs=(BLOCK_LENGTH,),
    ),
    Entry(
        name="circular",
        label=tr("Circular blocks"),
        explanation=tr(
            "For rows in time order: draws runs that may wrap from the end to the start."
        ),
        code="methods.resampling.blocks:Circular",
        needs=("no-links",),
        gives=("plain-units",),
        inputs=(BLOCK_LENGTH,),
    ),
    Entry(
        name="stationary",
        label=tr("Stationary blocks"),
        explanation=tr(
            "For rows in time order: draws runs of random length, which may wrap round."
        ),
        code="methods.resampling.blocks:Stationary",
        needs=("no-links",),
        gives=("plain-units",),
        inputs=(BLOCK_LENGTH,),
    ),
)

CLASSIC_INTERVALS = (
    Entry(
        name="t",
        label=tr("Student's t"),
        explanation=tr(
            "The estimate plus and minus t standard errors, which allows for few rows or "
            "clusters, with Hall's correction for a long tail."
        ),
        code="methods.intervals.design_based:design_based",
        needs=("plain-units", "no-links"),
    ),
    Entry(
        name="woodruff",
        label=tr("Woodruff"),
        explanation=tr("Limits for the share of people below the quantile, read back as values."),
        code="methods.intervals.design_based:design_based",
        needs=("plain-units", "no-links", "quantile"),
    ),
    Entry(
        name="percentile",
        label=tr("Percentile"),
        explanation=tr("The middle of the replicates, with an equal share cut from each end."),
        code="methods.intervals.classic:percentile",
    ),
    Entry(
        name="basic",
        label=tr("Basic"),
        explanation=tr("The percentile limits, mirrored about the estimate."),
        code="methods.intervals.classic:basic",
    ),
    Entry(
        name="normal",
        label=tr("Normal"),
        explanation=tr(
            "The estimate less its bias, plus and minus a multiple of the standard error."
        ),
        code="methods.intervals.classic:normal",
    ),
    Entry(
        name="bc",
        label=tr("Bias-corrected"),
        explanation=tr("Percentile limits, shifted if most replicates lie to one side."),
        code="methods.intervals.classic:bias_corrected",
    ),
    Entry(
        name="bca",
        label=tr("BCa"),
        explanation=tr("Percentile limits, corrected for both bias and skew."),
        code="methods.intervals.classic:bca",
    ),
    Entry(
        name="studentized",
        label=tr("Studentized"),
        explanation=tr(
            "Scales each replicate by its own standard error, which suits small samples."
        ),
        code="methods.intervals.classic:studentized",
        needs=("smooth", "independent-units"),
    ),
    Entry(
        name="score",
        label=tr("Score (Wilson)"),
        explanation=tr(
            "An interval for a proportion that works even if nobody or everybody said yes."
        ),
        code="methods.intervals.design_based:score",
        needs=("share",),
    ),
)
