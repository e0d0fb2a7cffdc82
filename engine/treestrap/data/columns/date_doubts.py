"""What the dates in a column leave open."""

import re
from collections.abc import Iterator

import numpy as np

from treestrap.core.messages import warning
from treestrap.data.columns.asking import MISSING_FIRST, doubt_about, not_called_real
from treestrap.data.columns.dates import read_dates
from treestrap.data.columns.doubts import Doubt
from treestrap.data.columns.values import Values

# What programs show for a date of zero, and what people type for one that they do not know.
_STAND_INS = ["1899-12-30", "1899-12-31", "1900-01-01", "1901-01-01", "1904-01-01", "1909-09-09"]
_STAND_INS += ["1911-11-11", "1960-01-01", "1970-01-01", "1999-09-09"]
_STAND_IN_DAYS = np.array(_STAND_INS, "datetime64[D]").astype(float)
_FIRST_DAY, _LAST_DAY = np.array(["1801-01-01", "2088-01-01"], "datetime64[D]").astype(float)
_TEN_YEARS = 3_652
_SWAPPABLE = re.compile(r"(\d{4})-(0\d|1[012])-(0\d|1[012])\b(.*)")
_LEFT_AS_TEXT = re.compile(r"(1[3-9]|[23]\d)[-/.]\d\d?[-/.].*|\d\d?[-/.](1[3-9]|[23]\d)[-/.].*")


def date_doubts(column: Values) -> Iterator[Doubt]:
    meaning = column.meaning
    is_read = np.isfinite(meaning.numbers)
    texts, days = meaning.texts[is_read], meaning.numbers[is_read]
    is_odd = np.isin(np.floor(days), _STAND_IN_DAYS) | (days < _FIRST_DAY) | (days > _LAST_DAY)
    if is_odd.all():
        return
    first, last = days[~is_odd].min(), days[~is_odd].max()
    is_odd &= np.maximum(first - days, days - last) > max(_TEN_YEARS, (last - first) / 5)
    if codes := not_called_real(column, list(texts[is_odd])):
        message = warning(
            "missing-codes",
            "“{column}” has {values} in {count} of its rows, apart from its other values. These "
            "look like codes for no answer.",
        )
        yield doubt_about(column, codes, message, MISSING_FIRST)
    swapped = _swapped(list(texts[~is_odd]), days[~is_odd].tolist())
    if not column.notation.replaced and (dates := not_called_real(column, list(swapped))):
        message = warning(
            "swapped-dates",
            "“{column}” has {values} in {count} of its rows. A spreadsheet may have swapped their "
            "days and months, as it has left the later days of each month as text.",
        )
        yield doubt_about(column, dates, message, ("replace", "real"), [swapped[d] for d in dates])


def _swapped(texts: list[str], days: list[float]) -> dict[str, str]:
    """Excel set to another country turns 05/03 into 3 May, and can make nothing of 15/03."""
    if not all(_SWAPPABLE.fullmatch(text) or _LEFT_AS_TEXT.fullmatch(text) for text in texts):
        return {}
    sure = [day for text, day in zip(texts, days, strict=True) if _LEFT_AS_TEXT.fullmatch(text)]
    others = {t: _SWAPPABLE.sub(r"\1-\3-\2\4", t) for t in texts if _SWAPPABLE.fullmatch(t)}
    others = {text: other for text, other in others.items() if text != other}
    if not sure or not others:
        return {}
    as_read, as_swapped = (
        abs(read_dates(np.array(list(each), object), None)[0] - np.median(sure)).mean()
        for each in (others, others.values())
    )
    # Among many dates, it is no chance that none is past the twelfth.
    is_spread = len(others) >= 10 and len({text[5:7] for text in others}) > 3
    return others if as_swapped < as_read or is_spread else {}
