"""What the words in a column leave open."""

import re
from collections.abc import Iterator

from treestrap.core.messages import warning
from treestrap.core.text import quoted
from treestrap.data.columns import answer_words as words
from treestrap.data.columns.asking import MISSING_FIRST, doubt_about, not_called_real
from treestrap.data.columns.cells import trimmed
from treestrap.data.columns.doubts import Doubt
from treestrap.data.columns.numerals import (
    is_number,
    read_number,
)
from treestrap.data.columns.spellings import other_spellings
from treestrap.data.columns.values import Values

_MOST_BESIDE_YES = 3  # other answers; with more, the column is no yes-or-no question
_TWO_CAPITALS = re.compile("[A-Z]{2}")


def find_no_answers(column: Values) -> list[str]:
    if column.kind in ("category", "multiple"):
        found = [level for level in column.levels if words.is_no_answer(level)]
        if "+" in column.levels:  # then a dash is its opposite
            found = [level for level in found if level not in ("-", "–")]
        return not_called_real(column, found)
    labelled = [
        label
        for code, label in column.notation.labels
        if words.is_no_answer(label) and (column.numbers == read_number(code)).any()
    ]
    if not column.is_written or column.kind == "text":
        return not_called_real(column, labelled)
    strays = dict.fromkeys(column.meaning.texts[column.meaning.strays])
    return not_called_real(column, [*labelled, *filter(words.is_no_answer, strays)])


def find_likely_real(column: Values, no_answers: list[str]) -> list[str]:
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


def odd_categories(column: Values, answers: list[str]) -> Iterator[Doubt]:
    labels = {label for _, label in column.notation.labels}
    spellings = other_spellings(column, not_called_real(column, answers), labels)
    if spellings:
        message = warning(
            "other-spellings",
            "“{column}” has {values} beside {usual}, which may be the same answers.",
            usual=quoted(spellings.values(), 8),
        )
        yield doubt_about(
            column, list(spellings), message, ("replace", "real"), list(spellings.values())
        )
    if labels:
        return
    if _may_be_namibia(column, answers):
        message = warning(
            "na-as-answer",
            "“{column}” has {values} in {count} of its rows, among other codes in capitals. It "
            "may be an answer, or mean that there is none.",
        )
        yield doubt_about(column, ["NA"], message, ("real", "missing"))
    if any(map(words.is_yes, answers)) and any(map(words.is_no, answers)):
        others = [
            answer
            for answer in not_called_real(column, answers)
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
            order = MISSING_FIRST[::-1] if is_common else MISSING_FIRST
            yield doubt_about(column, others, message, order)


def _is_yes_or_no(text: str) -> bool:
    return words.is_yes(text) or words.is_no(text)


def _are_numerals(answers: list[str]) -> bool:
    return {"0", "1"} <= set(answers)


def _may_be_namibia(column: Values, answers: list[str]) -> bool:
    are_regions = any(words.bare(answer) in words.REGIONS for answer in answers)
    if not answers or not (are_regions or all(map(_TWO_CAPITALS.fullmatch, answers))):
        return False
    is_settled = "NA" in (*column.notation.real, *column.notation.missing)
    if is_settled or all(_is_yes_or_no(answer) or answer == "OK" for answer in answers):
        return False
    return "NA" in map(trimmed, column.written.texts)
