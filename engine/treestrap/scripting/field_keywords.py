"""The options of `monitor`, for both Python and the command line."""

from collections.abc import Mapping, Sequence

from treestrap.core.text import tr
from treestrap.scripting.keywords import COLUMN, COLUMNS, Keyword

FIELD_KEYWORDS = (
    Keyword(
        "target",
        int | Mapping[str, int] | None,
        tr("How many to enrol in every site, or in each."),
        written="N|SITE=N",
        is_repeatable=True,
    ),
    Keyword("valid_days", int | None, tr("How long a coupon is valid."), written="N"),
    Keyword("coupons", int | None, tr("Each person's, if no column lists them."), written="N"),
    Keyword("interviewer", str | None, tr("Who did the interview."), written=COLUMN),
    Keyword("start", str | None, tr("When the interview started."), written=COLUMN),
    Keyword("end", str | None, tr("When it ended."), written=COLUMN),
    Keyword("follow", Sequence[str] | None, tr("Up to three, of who is reached."), None, COLUMNS),
    Keyword("only_site", str | None, tr("The one site to report on."), written="NAME"),
)
