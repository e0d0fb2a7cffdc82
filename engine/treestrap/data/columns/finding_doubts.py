"""What a column's cells leave open."""

from collections.abc import Iterator

from treestrap.core.messages import error, warning
from treestrap.data.columns import answer_words as words
from treestrap.data.columns.answer_doubts import (
    find_likely_real,
    find_no_answers,
    odd_categories,
)
from treestrap.data.columns.asking import MISSING_FIRST, doubt_about
from treestrap.data.columns.date_doubts import date_doubts
from treestrap.data.columns.dates import likelier_order, may_begin_with_year, possible_orders
from treestrap.data.columns.doubts import Answer, Doubt
from treestrap.data.columns.number_doubts import (
    codes_among_options,
    codes_as_slope,
    likely_codes,
    numerals_as_labels,
    open_limits,
    other_units,
    words_among_numbers,
)
from treestrap.data.columns.numerals import (
    likelier_mark,
)
from treestrap.data.columns.several import has_triangle
from treestrap.data.columns.values import Values

_FIRST_PART: dict[str, Answer] = {"ymd": "year", "dmy": "day", "mdy": "month"}


def doubts_of(column: Values) -> Iterator[Doubt]:
    if column.is_written and (open_reading := _two_readings(column)):
        yield open_reading  # the other questions depend on its answer
        return
    no_answers = find_no_answers(column)
    if likely_real := find_likely_real(column, no_answers):
        message = warning(
            "may-be-no-answer",
            "“{column}” has {values} in {count} of its rows. That may be an answer here, or mean "
            "that there is none.",
        )
        yield doubt_about(column, likely_real, message, ("real", "missing"))
        no_answers = [value for value in no_answers if value not in likely_real]
    if no_answers:
        yield doubt_about(
            column,
            no_answers,
            warning(
                "no-answer",
                "“{column}” has {values} in {count} of its rows. Such words usually mean that "
                "there is no answer.",
            ),
            MISSING_FIRST,
        )
    if column.is_written:
        yield from words_among_numbers(column, no_answers)
        yield from open_limits(column)
        yield from other_units(column)
    if column.kind in ("number", "category"):
        yield from likely_codes(column, no_answers)
    if column.kind == "multiple":
        yield from codes_among_options(column)
    if column.kind == "date":
        yield from date_doubts(column)
    if column.kind == "category":
        answers = [level for level in column.levels if level not in no_answers]
        yield from odd_categories(column, answers)
        yield from numerals_as_labels(column, answers)
    if column.kind == "number" and not column.notation.kind:
        yield from codes_as_slope(column)


def _two_readings(column: Values) -> Doubt | None:
    meaning = column.meaning
    if meaning.listing and meaning.kind != "multiple":
        listing = meaning.listing
        lists = [text for text in meaning.texts if len(listing.options_in(text)) > 1]
        single: Answer = "number" if meaning.kind == "number" else "category"
        # Forms give their options names in small letters, unlike "North East".
        are_names = listing.separator == " " and any(
            text != text.lower() or words.bare(text.split()[0]) in words.COMPASS for text in lists
        )
        are_names &= not has_triangle(list(map(listing.options_in, lists)))
        return doubt_about(
            column,
            lists[:3],
            warning(
                "several-answers",
                "“{column}” has cells such as {values}. Each may be one answer, or list several.",
            ),
            (single, "multiple") if are_names else ("multiple", single),
        )
    if not meaning.doubt:
        return None
    if meaning.kind == "number":
        is_point = likelier_mark(meaning.texts, column.notation.likely_decimal) == "."
        return doubt_about(
            column,
            [meaning.doubt],
            error(
                "ambiguous-number",
                "{values} in “{column}” ({lines}) can be read with a decimal mark or with a "
                "thousands separator.",
            ),
            ("point", "comma") if is_point else ("comma", "point"),
        )
    if may_begin_with_year(meaning.texts):
        return doubt_about(
            column,
            [meaning.doubt],
            error(
                "year-first",
                "{values} in “{column}” ({lines}) can be read with the year first or last.",
            ),
            tuple(_FIRST_PART[order] for order in possible_orders(meaning.texts)),
        )
    return doubt_about(
        column,
        [meaning.doubt],
        error(
            "ambiguous-date",
            "{values} in “{column}” ({lines}) can be read with the day or the month first.",
        ),
        ("day", "month") if likelier_order(meaning.texts) == "dmy" else ("month", "day"),
    )
