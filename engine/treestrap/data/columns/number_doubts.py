"""What the numbers in a column leave open."""

import re
from collections.abc import Iterator

import numpy as np

from treestrap.core.messages import warning
from treestrap.core.text import few, tr
from treestrap.data.columns import answer_words as words
from treestrap.data.columns.asking import MISSING_FIRST, doubt_about, not_called_real
from treestrap.data.columns.doubts import Answer, Doubt, Use
from treestrap.data.columns.meaning import fold
from treestrap.data.columns.missing_codes import (
    follows_a_scale,
    is_code,
    is_heaped,
    suspected_codes,
    top_codes,
)
from treestrap.data.columns.numerals import (
    has_unit,
    is_number,
    number_text,
    read_number,
)
from treestrap.data.columns.values import Values

_MEASURED = re.compile(
    r"(^|[\W_])(age|edad|âge|вік|size|count|num|number|nb|n|years?|months?|weeks?|days?|hours?"
    r"|time|scores?|dose|kids|children|visits|partners|members|rooms|degree|hh)($|[\W_\d])",
    re.IGNORECASE,
)
_EXPLAINED = re.compile(r"(?<![\w.])(-?\d+) ?(=|:|if |si |якщо )([^\d,;()\[\]]+)", re.IGNORECASE)
_APART = warning(
    "missing-codes",
    "“{column}” has {values} in {count} of its rows, apart from its other values. These look like "
    "codes for no answer.",
)


def other_units(column: Values) -> Iterator[Doubt]:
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
    odd = not_called_real(column, list(meaning.texts[fewer & (meaning.numbers != 0)]))
    if odd and len(usual) > 1 and not usual.min() / 1.3 <= middle <= usual.max() * 1.3:
        message = warning(
            "other-units", "“{column}” has {values} ({lines}), which may be in another unit."
        )
        yield doubt_about(column, odd, message, ("missing", "replace", "real"))


def _labelled_apart(column: Values) -> list[str]:
    """Labelled codes beyond the unlabelled numbers, unless they are the two ends of a scale."""
    present = np.unique(column.numbers[column.known])
    labels = {read_number(code): label for code, label in column.notation.labels}
    plain = present[~np.isin(present, list(labels))]
    if len(plain) < 2:
        return []
    ends = [plain[0] - 1, plain[-1] + 1]
    anchors = ends if all(end in labels for end in ends) else []
    # In a small file, nobody may have chosen the point next to an end.
    tops = [code for code in labels if 4 <= code <= 10 and np.isin(code - plain, (1, 2)).any()]
    if bottoms := [code for code in labels if code in (0, 1) and tops]:
        anchors += [min(bottoms), min(tops)]
    return [
        number_text(code)
        for code in present.tolist()
        if not plain[0] <= code <= plain[-1]
        and code not in anchors
        # "None" for 0 and "90 or more" for 90 say what the number says.
        and number_text(code) not in labels[code]
        and not (code == 0 and words.bare(labels[code]) in words.ORDINARY | words.NO)
    ]


def _beyond_the_labels(column: Values) -> list[str]:
    """Such as 8 and 9 without labels, where the last label of a scale is that of 7."""
    labels = {read_number(c): name for c, name in column.notation.labels if is_number(c)}
    scale = [code for code, name in labels.items() if not words.is_no_answer(name)]
    if len(scale) < 2 or min(scale) > 1:
        return []
    above = np.unique(column.numbers[column.numbers > max(scale)]).tolist()
    return [number_text(n) for n in above if n not in labels] if all(map(is_code, above)) else []


def words_among_numbers(column: Values, no_answers: list[str]) -> Iterator[Doubt]:
    meaning = column.meaning
    odd = meaning.strays if meaning.words is None else meaning.words
    known = set(map(fold, no_answers))
    texts = [text for text in dict.fromkeys(meaning.texts[odd]) if fold(text) not in known]
    texts = not_called_real(column, texts)
    zeros = [text for text in texts if words.bare(text) in words.BELOW_DETECTION]
    if np.fmin.reduce(meaning.numbers) > 5:  # far from nothing, None is Python's empty cell
        zeros = [text for text in zeros if text != "None"]
    if zeros and column.kind != "date":
        message = warning(
            "word-for-number",
            "“{column}” holds numbers, but also {values} in {count} of its rows, which usually "
            "means that none was found.",
        )
        yield doubt_about(column, zeros, message, ("replace", "missing"), ["0"] * len(zeros))
        texts = [text for text in texts if text not in zeros]
    if not texts:
        return
    if meaning.words is not None:
        message = warning(
            "words-among-numbers", "“{column}” holds numbers, but also {values} ({lines})."
        )
        yield doubt_about(column, texts, message, ("missing", "replace", "category"))
    elif column.kind == "number":
        message = warning("stray-text", "“{column}” holds numbers, but also {values} ({lines}).")
        yield doubt_about(column, texts, message, ("missing", "replace"))
    else:
        message = warning("stray-text", "“{column}” holds dates, but also {values} ({lines}).")
        yield doubt_about(column, texts, message, ("missing", "replace"))


def open_limits(column: Values) -> Iterator[Doubt]:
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
        yield doubt_about(column, texts, message, ("replace",), suggested, "amounts")


def likely_codes(column: Values, no_answers: list[str]) -> Iterator[Doubt]:
    labels = dict(column.notation.labels)
    numbers = column.numbers
    if column.is_written and column.meaning.limits:
        numbers = np.where(column.meaning.limits.is_open[column.written.index], np.nan, numbers)
    codes = [number_text(code) for code in suspected_codes(numbers)]
    if column.kind == "number":
        codes = list(dict.fromkeys(codes + _named_codes(column) + _sisters_codes(column)))
    if column.kind == "number" and labels:
        codes = list(dict.fromkeys(codes + _labelled_apart(column)))
    codes = list(dict.fromkeys(codes + _beyond_the_labels(column)))
    if column.kind == "category" and not labels:
        numerals = list(filter(is_number, column.levels))
        if len(numerals) < len(column.levels) and all(is_code(read_number(n)) for n in numerals):
            codes = numerals  # such as 99 beside yes and no
    codes = not_called_real(column, [code for code in codes if labels.get(code) not in no_answers])
    names = [labels.get(code, code) for code in codes]
    if not codes:
        yield from _neighbours_codes(column)
        return
    # "Other" is a real category, but its code 96 is no amount.
    are_categories = all(words.bare(name.split(" (")[0]) in words.ORDINARY for name in names)
    use: Use = "amounts" if are_categories and column.kind == "category" else "any"
    yield doubt_about(column, names, _APART, MISSING_FIRST, use=use)


def codes_among_options(column: Values) -> Iterator[Doubt]:
    """Such as 99 among multiple choices, if nobody gave it with another answer."""
    alone = [name for name, codes in column.options.items() if len(codes) == 1]
    numerals = [name for name in alone if name in column.levels and is_number(name)]
    codes = [name for name in numerals if is_code(n := read_number(name)) and not 0 <= n <= 96]
    if not column.notation.labels and (codes := not_called_real(column, codes)):
        yield doubt_about(column, codes, _APART, MISSING_FIRST)


def _named_codes(column: Values) -> list[str]:
    """Those that the form allows for, or the question explains, as "Age (99 if unknown)" does."""
    explained = _EXPLAINED.findall(f"{column.name}, {column.notation.label}")
    codes = [
        code
        for code, sign, meaning in explained
        if words.is_no_answer(meaning.strip()) or (sign not in "=:" and abs(int(code)) > 9)
    ]
    codes += column.notation.exceptions
    return [c for c in codes if is_code(float(c)) and (column.numbers == float(c)).any()]


def _sisters_codes(column: Values) -> list[str]:
    """Those that other columns show to be codes, if they are out of place here too."""
    top = top_codes(column.numbers)
    if not top or column.neighbours is None:
        return []
    if top[0] > 9 and is_heaped(column.numbers, top):
        shown = column.neighbours.codes_of_any(column.name)
    elif _may_end_in_codes(column):
        shown = column.neighbours.codes_of_sisters(column.name)
    else:
        return []
    return [number_text(code) for code in top if code in shown]


def _may_end_in_codes(column: Values) -> bool:
    return not _MEASURED.search(column.name) and follows_a_scale(column.numbers)


def _neighbours_codes(column: Values) -> Iterator[Doubt]:
    """8 and 9 may end a scale of 1 to 7, or be the last of nine regions."""
    if column.kind != "number" or column.neighbours is None or not _may_end_in_codes(column):
        return
    top, shown = top_codes(column.numbers), column.neighbours.codes_of_any(column.name)
    if codes := not_called_real(column, [number_text(code) for code in top if code in shown]):
        message = warning(
            "codes-elsewhere",
            "“{column}” has {values} in {count} of its rows. In other columns, these are codes for "
            "no answer.",
        )
        yield doubt_about(column, codes, message, ("real", "missing"))


def numerals_as_labels(column: Values, answers: list[str]) -> Iterator[Doubt]:
    pairs = [(code, name) for code, name in column.notation.labels if name in answers]
    numerals = [(code, name) for code, name in pairs if is_number(name)]
    if column.notation.numbers_from or 2 * len(numerals) < len(pairs):
        return
    if differing := [pair for pair in numerals if read_number(pair[0]) != read_number(pair[1])]:
        each = [tr("{code} is labelled “{label}”", code=a, label=b) for a, b in differing]
        message = warning(
            "numerals-as-labels",
            "“{column}” has numbers as labels, which differ from their codes: {pairs}.",
            pairs=few(each, 3),
        )
        names = [name for _, name in differing]
        yield doubt_about(column, names, message, ("labels", "codes"), use="amounts")


def codes_as_slope(column: Values) -> Iterator[Doubt]:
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
    yield doubt_about(column, column.levels, message, answers, use="slope")
