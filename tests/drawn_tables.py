"""A table with everything that a Sheet can hold."""

from treestrap.core.messages import note
from treestrap.core.sheet import Interval, OutOf, Sheet
from treestrap.core.text import Number
from treestrap.output.writers.document import Block, Report, Section

SITES = ["North", "القاهرة الكبرى", "เชียงใหม่", "北京", "חיפה"]


def share(*values, mark=""):
    return Interval(*(Number(value, 1, True) for value in values), mark=mark)


def by_site(sites=SITES[:2], repeats=1):
    """Each repeat has a section, an indicator with two answers, and a mean."""
    blank = [None] * (2 * len(sites))
    mean = Interval(Number(-1.25, 2), Number(-2.5, 2), Number(0.5, 2))
    rows = [
        ["Testing", *blank],
        ["Result of the last test", *blank],
        ["Positive", *[OutOf(119, 409), share(0.284, 0.221, 0.35)] * len(sites)],
        ["لا أعرف (15-24)", *[OutOf(3, 12), share(0.25, 0.05, 0.6, mark="*")] * len(sites)],
        ["Change in score, mean", *[409, mean] * len(sites)],
    ]
    own = [[None, *(line * 100 + at // 2 for at in range(len(blank)))] for line in range(3)]
    return Sheet(
        "By site",
        ["Indicator", *["n/N", "% (95% CI)"] * len(sites)],
        rows * repeats,
        [note("small", "* Fewer than 25 people."), note("pooled", "Pooled by population.")],
        spans=[("", 1), *((site, 2) for site in sites)],
        sections=range(0, 5 * repeats, 5),
        indented=[at for at in range(5 * repeats) if at % 5 in (2, 3)],
        tidy=Sheet("", ["site", "estimate"], [[site, Number(0.284)] for site in sites]),
        sources=[[None, *blank], [None, *blank], *own] * repeats,
    )


def report_of(*sheets, **fields):
    parts = [Section("Results")]
    for number, sheet in enumerate(sheets, 1):
        parts.append(Section(f"Theme {number}", level=2))
        parts.append(Block(f"Table {number}", sheet.title, sheet, notes=sheet.notes))
    parts += fields.pop("after", [])
    return Report("Survey", "A team", parts, Sheet("", ["a"], [["b"]]), True, **fields)
