"""The Data page's names for types and import choices, and lists as users type them."""

import re
from collections.abc import Iterable

from treestrap.core.text import Labels, Style
from treestrap.data.choices import Choices
from treestrap.data.columns.notation import Kind
from treestrap.data.columns.numerals import Mark
from treestrap_gui.text import tr
from treestrap_gui.widgets.labelled import column_text


def listed(text: str, mark: Mark | None) -> tuple[str, ...]:
    """The values in a list typed for a column with this decimal mark."""
    parts = text.split(";" if ";" in text else ",")
    # Spaces part the values only where all are numbers: "don't know" is one value.
    if re.fullmatch(r"[-\d.,\s]*", text):
        # 98,99 is a list where decimals have points, but 72,5 is not.
        decimal = r"-?[\d.]+,\d+" if mark == "," else r"-?\d\d+,\d"
        words = [word.strip(",") for word in text.split()]
        parts = [p for w in words for p in ([w] if re.fullmatch(decimal, w) else w.split(","))]
    return tuple(filter(None, map(str.strip, parts)))


def column_choices(names: Iterable[str], labels: Labels) -> list[tuple[str, str]]:
    style = Style(labels=labels)
    return [(name, column_text(name, style)) for name in names]


def kind_names() -> dict[Kind, str]:
    return {
        "number": tr("number"),
        "category": tr("category"),
        "date": tr("date"),
        "text": tr("text"),
        "multiple": tr("multiple choice"),
    }


def role_names() -> dict[str, tuple[str, str]]:
    """What each part of the design is called, and what it means."""
    return {
        "id": (tr("Respondent"), tr("The column with each person's own ID.")),
        "links_id": (tr("ID in links file"), tr("The same IDs, in the file of links.")),
        "recruiter": (tr("Recruiter"), tr("The ID of whoever recruited them; empty for a seed.")),
        "coupon": (tr("Coupon redeemed"), tr("The coupon that they came with; empty for a seed.")),
        "degree": (
            tr("Degree"),
            tr(
                "Network size: how many people in the population each person knows. Those who "
                "know many are easier to reach, so they weigh less."
            ),
        ),
        "date": (tr("Interview date"), tr("Puts people in the order in which they joined.")),
        "site": (tr("Site"), tr("Places that were surveyed apart. Each is weighted by itself.")),
        "round": (tr("Round"), tr("Repeats of the survey, such as years, to be compared.")),
        "is_seed": (tr("Marks the seeds"), tr("A yes/no column that says who the seeds are.")),
        "weight_column": (tr("Weights"), tr("Each row counts in proportion to its value here.")),
        "strata": (tr("Strata"), tr("Groups whose sizes the study fixed. Sites already are.")),
        "cluster": (
            tr("Clusters"),
            tr("Rows that were sampled together, as in one village, or that are one person's."),
        ),
        "counts": (tr("Counts"), tr("For a table of totals: how many people each row stands for.")),
        "successes": (
            tr("Successes"),
            tr("How many of those counted had the outcome. The column becomes a yes or a no."),
        ),
        "failures": (
            tr("Failures"),
            tr("In place of the counts: how many did not have the outcome."),
        ),
    }


def choice_names() -> dict[str, dict[object, str]]:
    return {
        "encoding": {
            "utf-8": "UTF-8",
            "utf-8-sig": tr("UTF-8, as Excel saves it"),
            "ascii": "ASCII",
            "utf-16": "UTF-16",
            "cp1252": tr("Western (Windows-1252)"),
            "cp1251": tr("Cyrillic (Windows-1251)"),
            "cp1250": tr("Central European (Windows-1250)"),
            "cp1253": tr("Greek (Windows-1253)"),
            "cp1254": tr("Turkish (Windows-1254)"),
            "cp1255": tr("Hebrew (Windows-1255)"),
            "cp1256": tr("Arabic (Windows-1256)"),
            "cp1257": tr("Baltic (Windows-1257)"),
            "cp1258": tr("Vietnamese (Windows-1258)"),
            "cp874": tr("Thai (Windows-874)"),
            "cp932": tr("Japanese (Shift JIS)"),
            "cp949": tr("Korean (Windows-949)"),
            "gb18030": tr("Simplified Chinese (GB 18030)"),
            "big5hkscs": tr("Traditional Chinese (Big5)"),
            "koi8-u": tr("Cyrillic (KOI8)"),
            "cp866": tr("Cyrillic (DOS)"),
            "cp850": tr("Western (DOS)"),
            "mac-roman": tr("Western (Mac)"),
        },
        "separator": {
            ",": tr("commas"),
            ";": tr("semicolons"),
            "\t": tr("tabs"),
            "|": tr("bars"),
            " ": tr("spaces"),
        },
        "decimal": {".": tr("decimal point"), ",": tr("decimal comma")},
        "date_order": {"dmy": tr("day first"), "mdy": tr("month first"), "ymd": tr("year first")},
    }


def how_read(choices: Choices) -> str:
    parts = [tr("sheet “{0}”", choices.sheet)] if choices.sheet else []
    for name, names in choice_names().items():
        if value := getattr(choices, name):
            parts.append(names.get(value, value))
    if choices.header_row == 0:
        parts.append(tr("no header"))
    elif choices.header_row and choices.header_row > 1:
        parts.append(tr("header in row {0}", choices.header_row))
    return " · ".join(parts)
