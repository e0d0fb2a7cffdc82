"""What a column's cells leave open."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from treestrap.core.messages import Message, error, few, in_rows, quoted, warning
from treestrap.data.columns import answer_words as words
from treestrap.data.columns.cells import trimmed
from treestrap.data.columns.dates import likelier_order
from treestrap.data.columns.doubts import Answer, Doubt, Use
from treestrap.data.columns.meaning import fold
from treestrap.data.columns.missing_codes import is_code, suspected_codes
from treestrap.data.columns.numerals import (
    has_unit,
    is_number,
    likelier_mark,
    number_text,
    read_number,
)
from treestrap.data.columns.several import options_in
from treestrap.data.columns.spellings import other_spellings

if TYPE_CHECKING:
    from treestrap.data.columns.column import Column

_MISSING_FIRST: tuple[Answer, ...] = ("missing", "real")
_MOST_BESIDE_YES = 3  # other answers; with more, the column is no yes-or-no question
_LONGEST_SHOWN = 40
_TWO_CAPITALS = re.compile("[A-Z]{2}")
_MEASURED = re.compile(
    r"(^|[\W_])(age|edad|âge|вік|size|count|num|number|nb|n|years?|months?|weeks?|days?|hours?"
    r"|time|scores?|dose|kids|children|visits|partners|members|rooms|degree)($|[\W_\d])",
    re.IGNORECASE,
)


def doubts_of(column: "Column") -> Iterator[Doubt]:
    if column.is_written and (open_reading := _two_readings(column)):
        yield open_reading  # the other questions depend on its answer
        return
    no_answers = _no_answers(column)
    if likely_real := _likely_real(column, no_answers):
        message = warning(
            "may-be-no-answer",
            "“{column}” has {values} in {count} of its rows. That may be an answer here, or mean "
            "that there is none.",
        )
        yield _of_values(column, likely_real, message, ("real", "missing"))
        no_answers = [value for value in no_answers if value not in likely_real]
    if no_answers:
        yield _of_values(
            column,
            no_answers,
            warning(
                "no-answer",
                "“{column}” has {values} in {count} of its rows. Such words usually mean that "
                "there is no answer.",
            ),
            _MISSING_FIRST,
        )
    if column.is_written:
        yield from _words_among_numbers(column, no_answers)
        yield from _limits(column)
        yield from _other_units(column)
    if column.kind in ("number", "category"):
        yield from _codes(column, no_answers)
    if column.kind == "category":
        answers = [level for level in column.levels if level not in no_answers]
        yield from _categories(column, answers)
        yield from _numerals_as_labels(column, answers)
    if column.kind == "number" and not column.notation.kind:
        yield from _codes_as_slope(column)


def _of_values(
    column: "Column",
    values: Sequence[str],
    message: Message,
    answers: tuple[Answer, ...],
    suggested: Sequence[str] = (),
    use: Use = "any",
) -> Doubt:
    """The message can use {column}, {values}, {count} and {lines}."""
    held = column.holding(values)
    rows = column.lines_of(held)
    shown = {
        "column": column.name,
        "values": quoted((value[:_LONGEST_SHOWN] for value in values), 8),
        "count": f"{held.sum():,}",
        "lines": in_rows(rows),
    }
    said = Message(
        message.code,
        message.severity,
        message.template,
        shown | message.values,
        tuple(rows.tolist()),
    )
    return Doubt(said, answers, column.name, tuple(values), tuple(suggested), use)


def _not_real(column: "Column", values: Sequence[str]) -> list[str]:
    """Without those that the user has called real, by their text, number or label."""
    if not column.notation.real:
        return list(values)
    real = {fold(value) for value in column.notation.real}
    real |= {
        number_text(column.number_of(text)) for text in column.notation.real if is_number(text)
    }
    for code, label in column.notation.labels:
        if real & {fold(code), fold(label)}:
            real |= {fold(code), fold(label)}
    return [value for value in values if fold(value) not in real]


def _two_readings(column: "Column") -> Doubt | None:
    meaning = column.meaning
    if meaning.listing and meaning.kind != "multiple":
        separator = meaning.listing.separator
        lists = [text for text in meaning.texts if len(options_in(text, separator)) > 1][:3]
        single: Answer = "number" if meaning.kind == "number" else "category"
        # Forms give their options names in small letters, unlike "North East".
        are_names = separator == " " and any(
            text != text.lower() or words.bare(text.split()[0]) in words.COMPASS for text in lists
        )
        return _of_values(
            column,
            lists,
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
        return _of_values(
            column,
            [meaning.doubt],
            error(
                "ambiguous-number",
                "{values} in “{column}” ({lines}) can be read with a decimal mark or with a "
                "thousands separator.",
            ),
            ("point", "comma") if is_point else ("comma", "point"),
        )
    return _of_values(
        column,
        [meaning.doubt],
        error(
            "ambiguous-date",
            "{values} in “{column}” ({lines}) can be read with the day or the month first.",
        ),
        ("day", "month") if likelier_order(meaning.texts) == "dmy" else ("month", "day"),
    )


def _no_answers(column: "Column") -> list[str]:
    if column.kind in ("category", "multiple"):
        found = [level for level in column.levels if words.is_no_answer(level)]
        if "+" in column.levels:  # then a dash is its opposite
            found = [level for level in found if level not in ("-", "–")]
        return _not_real(column, found)
    labelled = [
        label
        for code, label in column.notation.labels
        if words.is_no_answer(label) and (column.numbers == read_number(code)).any()
    ]
    if not column.is_written or column.kind == "text":
        return _not_real(column, labelled)
    strays = dict.fromkeys(column.meaning.texts[column.meaning.strays])
    return _not_real(column, [*labelled, *filter(words.is_no_answer, strays)])


def _likely_real(column: "Column", no_answers: list[str]) -> list[str]:
    """Such as Declined beside Approved, NR beside R, or NC among the codes of other states."""
    if column.kind != "category" or not no_answers:
        return []
    answers = [level for level in column.levels if level not in no_answers]
    if any(_is_yes_or_no(answer) or is_number(answer) for answer in answers):
        return []
    if len(answers) > 1 and all(map(_TWO_CAPITALS.fullmatch, answers)):
        return list(filter(_TWO_CAPITALS.fullmatch, no_answers))
    if len(answers) < 2 or any(words.bare(answer) in words.GRANTED for answer in answers):
        return [max(no_answers, key=lambda value: column.holding([value]).sum())]
    return []


def _other_units(column: "Column") -> Iterator[Doubt]:
    """Where only some cells name a unit, the two kinds must lie on one scale."""
    meaning = column.meaning
    if meaning.kind != "number" or not meaning.units:
        return
    is_read, counts = np.isfinite(meaning.numbers), column.written.counts()
    named = np.array([has_unit(text) for text in meaning.texts]) & is_read
    fewer, more = sorted((named, is_read & ~named), key=lambda kind: counts[kind].sum())
    if not fewer.any():
        return
    middle, usual = np.median(meaning.numbers[fewer]), meaning.numbers[more]
    odd = _not_real(column, list(meaning.texts[fewer & (meaning.numbers != 0)]))
    if odd and len(usual) > 1 and not usual.min() / 1.3 <= middle <= usual.max() * 1.3:
        message = warning(
            "other-units", "“{column}” has {values} ({lines}), which may be in another unit."
        )
        yield _of_values(column, odd, message, ("missing", "replace", "real"))


def _labelled_apart(column: "Column") -> list[str]:
    """Labelled codes beyond the unlabelled numbers, unless they are the two ends of a scale."""
    present = np.unique(column.numbers[column.known])
    labels = {read_number(code): label for code, label in column.notation.labels}
    plain = present[~np.isin(present, list(labels))]
    if len(plain) < 2:
        return []
    ends = [plain[0] - 1, plain[-1] + 1]
    anchors = ends if all(end in labels for end in ends) else []
    return [
        number_text(code)
        for code in present.tolist()
        if not plain[0] <= code <= plain[-1]
        and code not in anchors
        # "None" for 0 and "90 or more" for 90 say what the number says.
        and number_text(code) not in labels[code]
        and not (code == 0 and words.bare(labels[code]) in words.ORDINARY | words.NO)
    ]


def _words_among_numbers(column: "Column", no_answers: list[str]) -> Iterator[Doubt]:
    meaning = column.meaning
    odd = meaning.strays if meaning.words is None else meaning.words
    known = set(map(fold, no_answers))
    texts = [text for text in dict.fromkeys(meaning.texts[odd]) if fold(text) not in known]
    texts = _not_real(column, texts)
    zeros = [text for text in texts if words.bare(text) in words.BELOW_DETECTION]
    if zeros and column.kind != "date":
        message = warning(
            "word-for-number",
            "“{column}” holds numbers, but also {values} in {count} of its rows, which usually "
            "means that none was found.",
        )
        yield _of_values(column, zeros, message, ("replace", "missing"), ["0"] * len(zeros))
        texts = [text for text in texts if text not in zeros]
    if not texts:
        return
    if meaning.words is not None:
        message = warning(
            "words-among-numbers", "“{column}” holds numbers, but also {values} ({lines})."
        )
        yield _of_values(column, texts, message, ("missing", "replace", "category"))
    elif column.kind == "number":
        message = warning("stray-text", "“{column}” holds numbers, but also {values} ({lines}).")
        yield _of_values(column, texts, message, ("missing", "replace"))
    else:
        message = warning("stray-text", "“{column}” holds dates, but also {values} ({lines}).")
        yield _of_values(column, texts, message, ("missing", "replace"))


def _limits(column: "Column") -> Iterator[Doubt]:
    limits = column.meaning.limits
    if limits and limits.is_open.any():
        # Half the limit is the usual stand-in below it, and the limit itself above.
        usual = np.where(np.isinf(limits.least), limits.most / 2, limits.least)[limits.is_open]
        message = warning(
            "limit-values",
            "“{column}” has {values} in {count} of its rows. An analysis needs a number for each.",
        )
        texts = list(column.meaning.texts[limits.is_open])
        suggested = [column.typed(float(f"{number:.12g}")) for number in usual]
        yield _of_values(column, texts, message, ("replace",), suggested, "amounts")


def _codes(column: "Column", no_answers: list[str]) -> Iterator[Doubt]:
    labels = dict(column.notation.labels)
    numbers = column.numbers
    if column.is_written and column.meaning.limits:
        numbers = np.where(column.meaning.limits.is_open[column.written.index], np.nan, numbers)
    codes = [number_text(code) for code in suspected_codes(numbers)]
    if column.kind == "number" and labels:
        codes = list(dict.fromkeys(codes + _labelled_apart(column)))
    if column.kind == "category" and not labels:
        numerals = list(filter(is_number, column.levels))
        if len(numerals) < len(column.levels) and all(is_code(read_number(n)) for n in numerals):
            codes = numerals  # such as 99 beside yes and no
    codes = _not_real(column, [code for code in codes if labels.get(code) not in no_answers])
    names = [labels.get(code, code) for code in codes]
    if not codes:
        return
    message = warning(
        "missing-codes",
        "“{column}” has {values} in {count} of its rows, apart from its other values. These look "
        "like codes for no answer.",
    )
    # "Other" is a real category, but its code 96 is no amount.
    are_categories = all(words.bare(name.split(" (")[0]) in words.ORDINARY for name in names)
    use: Use = "amounts" if are_categories and column.kind == "category" else "any"
    yield _of_values(column, names, message, _MISSING_FIRST, use=use)


def _categories(column: "Column", answers: list[str]) -> Iterator[Doubt]:
    if column.notation.labels:
        return
    spellings = other_spellings(column, _not_real(column, answers))
    if spellings:
        message = warning(
            "other-spellings",
            "“{column}” has {values} beside {usual}, which may be the same answers.",
            usual=quoted(spellings.values(), 8),
        )
        yield _of_values(
            column, list(spellings), message, ("replace", "real"), list(spellings.values())
        )
    if _may_be_namibia(column, answers):
        message = warning(
            "na-as-answer",
            "“{column}” has {values} in {count} of its rows, among other codes in capitals. It "
            "may be an answer, or mean that there is none.",
        )
        yield _of_values(column, ["NA"], message, ("real", "missing"))
    if any(map(words.is_yes, answers)) and any(map(words.is_no, answers)):
        others = [
            answer
            for answer in _not_real(column, answers)
            if not (words.is_yes(answer) or words.is_no(answer) or is_number(answer))
            and words.bare(answer) not in words.ORDINARY
            and answer not in spellings
        ]
        is_yes_or_no = len(answers) - len(others) - len(spellings) == 2
        # "Yes, often" and "No, but soon" are answers of their own.
        own = {words.bare(answer) for answer in answers if _is_yes_or_no(answer)}
        others = [a for a in others if words.bare(re.split(r"[\W_]+", a)[0]) not in own]
        if is_yes_or_no and 0 < len(others) <= _MOST_BESIDE_YES and not _are_numerals(answers):
            message = warning(
                "neither-yes-nor-no",
                "“{column}” has {values} in {count} of its rows, beside a yes and a no. That may "
                "be an answer, or mean that there is none.",
            )
            is_common = column.holding(others).sum() > column.known.sum() / 4
            order = _MISSING_FIRST[::-1] if is_common else _MISSING_FIRST
            yield _of_values(column, others, message, order)


def _is_yes_or_no(text: str) -> bool:
    return words.is_yes(text) or words.is_no(text)


def _are_numerals(answers: list[str]) -> bool:
    return {"0", "1"} <= set(answers)


def _may_be_namibia(column: "Column", answers: list[str]) -> bool:
    are_regions = any(words.bare(answer) in words.REGIONS for answer in answers)
    if not answers or not (are_regions or all(map(_TWO_CAPITALS.fullmatch, answers))):
        return False
    is_settled = "NA" in (*column.notation.real, *column.notation.missing)
    if is_settled or all(_is_yes_or_no(answer) or answer == "OK" for answer in answers):
        return False
    return "NA" in map(trimmed, column.written.texts)


def _numerals_as_labels(column: "Column", answers: list[str]) -> Iterator[Doubt]:
    pairs = [(code, name) for code, name in column.notation.labels if name in answers]
    numerals = [(code, name) for code, name in pairs if is_number(name)]
    if column.notation.numbers_from or 2 * len(numerals) < len(pairs):
        return
    if differing := [pair for pair in numerals if read_number(pair[0]) != read_number(pair[1])]:
        message = warning(
            "numerals-as-labels",
            "“{column}” has numbers as labels, which differ from their codes: {pairs}.",
            pairs=few((f"{code} is labelled “{name}”" for code, name in differing), 3),
        )
        names = [name for _, name in differing]
        yield _of_values(column, names, message, ("labels", "codes"), use="amounts")


def _codes_as_slope(column: "Column") -> Iterator[Doubt]:
    """A slope through 1, 2 and 3 means nothing if they stand for three regions."""
    if _MEASURED.search(column.name) or not column.has_categories:
        return
    values = np.unique(column.numbers[column.known])
    if len(values) < 3 or (values % 1).any() or column.known.sum() < 3 * len(values):
        return
    are_counts = values[0] == 0 and values[-1] >= len(values)  # they thin out and skip values
    if are_counts or values[0] < 0 or (values[0] > 1 and len(values) > 10):
        return
    message = warning(
        "numbers-as-slope",
        "“{column}” holds only {values}. As a predictor, these may be codes for categories, or "
        "amounts with one slope.",
    )
    answers: tuple[Answer, ...] = ("category", "number") if values[0] else ("number", "category")
    yield _of_values(column, column.levels, message, answers, use="slope")
