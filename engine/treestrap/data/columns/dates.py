"""Dates in their many spellings, as days since 1 January 1970."""

import re
from datetime import datetime, timedelta
from typing import Any, Literal

import numpy as np
import pandas as pd

from treestrap.core.arrays import Floats, Texts

DateOrder = Literal["dmy", "mdy", "ymd"]

_EPOCH = datetime(1970, 1, 1)
_EXCEL_EPOCH = 25_569  # its number for 1 January 1970
_TIME = r"(?:[ T,:]+\d{1,2}(?::| ?h ?)\d\d.*)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_ISO = re.compile(rf"\d{{4}}-\d\d-\d\d{_TIME}")
_CLEAR = re.compile(
    rf"(?:\d{{4}}[-/.]\d{{1,2}}[-/.]\d{{1,2}}"
    rf"|(?:[a-z]+,? )?(?:{_DAY}[- /]?{_MONTH}|{_MONTH}[- ]{_DAY}\b)[-, /]*(?:\d\d){{1,2}}){_TIME}",
    re.IGNORECASE,
)
_EITHER = re.compile(rf"(\d{{1,2}})([-/.]) ?(\d{{1,2}})\2 ?(?:\d\d){{1,2}}{_TIME}")
_THREE_PAIRS = re.compile(rf"(\d\d)([-/. ])(\d\d?|[^\W\d]{{3,9}})\2(\d\d)({_TIME})")
_ZONE = re.compile(r"(:\d\d(?:\.\d+)?) ?(?:UTC|GMT)?[+-]\d\d?:?(?:\d\d)?$")
_ZONE_NAME = re.compile(r" (?![AP]M)[A-Z]{3,4}$")  # as Google Forms writes EST
_FRENCH_TIME = re.compile(r"(?<= )(\d\d?) ?h ?(\d\d)$")
_FULL_YEAR = re.compile(r"\d{4}")
_FEWEST_PROVING = 3
_MOST_SLIPS = 0.2  # of the distinct dates
_YEARS_AHEAD = 5  # a year of two digits that would lie further ahead is of the last century
_NAMED = re.compile(
    r"(\d\d?)\.?[-/. ](?:de )?([^\W\d]{3,9})\.?[-/. ](?:de )?(\d\d.*?)(?: ?[рг]\.)?"
)
# How the months begin in French, German, Spanish, Portuguese, Italian, Ukrainian and Russian.
_MONTHS = {
    "Jan": "jan|jän|ene|gen|січ|янв",
    "Feb": "feb|f[ée]v|лют|фев",
    "Mar": "m[aä]r|mrz|бер|мар",
    "Apr": "a[pvb]r|кві|апр",
    "May": "ma[iyg]|тра|ма[йя]",
    "Jun": "jui?n|giu|чер|июн",
    "Jul": "jui?l|lug|лип|июл",
    "Aug": "aug|ao[uû]|ago|сер|авг",
    "Sep": "se[pt]|вер|сен",
    "Oct": "o[ckut]t|жов|окт",
    "Nov": "nov|лис|ноя",
    "Dec": "d[eéi]c|dez|гру|дек",
}


def _in_english(text: str) -> str:
    if found := _NAMED.fullmatch(text):
        for month, starts in _MONTHS.items():
            if re.match(starts, found[2].lower()):
                return f"{found[1]} {month} {found[3]}"
    return text


def month_in(words: str) -> int | None:
    """From 1 for January, if the words hold the name of just one month."""
    months = {
        number
        for number, starts in enumerate(_MONTHS.values(), 1)
        if re.search(rf"(?<![^\W\d_])({starts})", words.casefold())
    }
    return months.pop() if len(months) == 1 else None


def is_date(text: str) -> bool:
    return bool(_CLEAR.fullmatch(_in_english(text)) or _EITHER.fullmatch(text))


def date_text(days: float) -> str:
    moment = _EPOCH + timedelta(seconds=round(days * 86_400))
    return str(moment).removesuffix(" 00:00:00")


def read_dates(texts: Texts, order: DateOrder | None) -> tuple[Floats, str]:
    """Also returns a text such as 01/02/2024, if nothing says whether its day comes first."""
    if order == "ymd" and not _suits_year_first(texts):
        order = None  # it was said of the file, for the sake of another column
    if order is None and may_begin_with_year(texts):
        likeliest, *others = possible_orders(texts)
        example = next(filter(_THREE_PAIRS.fullmatch, texts))
        return read_dates(texts, likeliest)[0], example if others else ""
    if order == "ymd":
        return _with_year_first(texts), ""
    days, written = np.full(len(texts), np.nan), texts
    # The interview's own clock tells its day.
    texts = texts.copy()
    for at in np.flatnonzero(["+" in text or "-" in text[-6:] for text in texts]).tolist():
        texts[at] = _ZONE.sub(r"\1", texts[at])
    iso = np.fromiter(map(bool, map(_ISO.fullmatch, texts)), bool, len(texts))
    clear, either = [], {}
    for at in np.flatnonzero(~iso).tolist():
        texts[at] = text = _FRENCH_TIME.sub(r"\1:\2", _ZONE_NAME.sub("", texts[at]))
        if found := _EITHER.fullmatch(text):
            either[at] = (int(found[1]), found[2], int(found[3]))
        elif _CLEAR.fullmatch(text := _in_english(text)):
            texts[at] = text
            clear.append(at)
    # No country writes the month first with dots.
    day_first = any(a > 12 or mark == "." for a, mark, _ in either.values())
    month_first = any(b > 12 for _, _, b in either.values())
    if not order and day_first != month_first:
        order = "dmy" if day_first else "mdy"
    order = proven_order(texts[list(either)]) or order
    days[iso] = _days(texts[iso], format="ISO8601")
    clear += np.flatnonzero(iso & np.isnan(days)).tolist()  # a time written with AM or PM
    days[clear] = _days(texts[clear], format="mixed")
    days[list(either)] = _days(texts[list(either)], format="mixed", dayfirst=order != "mdy")
    days[[at for at, (a, _, _) in either.items() if a > 31]] = np.nan  # pandas would see a year
    short = [at for at in (*clear, *either) if not _FULL_YEAR.search(texts[at])]
    days[short] = _not_far_ahead(days[short])
    open_ = (written[at] for at, (a, _, b) in either.items() if a != b and max(a, b) <= 12)
    return days, "" if order else next(open_, "")


def proven_order(texts: Texts) -> DateOrder | None:
    """Several dates that fit only one order, and none that fit only the other, leave no choice."""
    found = [(int(each[1]), int(each[3])) for each in map(_EITHER.fullmatch, texts) if each]
    day_first, month_first = (sum(12 < pair[at] <= 31 for pair in found) for at in (0, 1))
    if min(day_first, month_first) or max(day_first, month_first) < _FEWEST_PROVING:
        return None
    return "dmy" if day_first else "mdy"


def _with_year_first(texts: Texts) -> Floats:
    def turned(text: str) -> str:
        if not (found := _THREE_PAIRS.fullmatch(text)):
            return text
        return found.expand(r"\4-\3-\1\5") if _middle(found[3]) <= 12 else ""

    return read_dates(np.array(list(map(turned, texts)), object), "dmy")[0]


def _middle(text: str) -> int:
    return int(text) if text.isdecimal() else month_in(text) or 99


def _three_pairs(texts: Texts) -> list[tuple[int, int, int]]:
    """The numbers in dates such as 24-01-15, from all through the column."""
    some = map(_THREE_PAIRS.fullmatch, texts[:: len(texts) // 1000 + 1])
    dates = [(int(found[1]), _middle(found[3]), int(found[4])) for found in some if found]
    possible = [date for date in dates if date[0] <= 31]
    are_slips = len(dates) - len(possible) <= _MOST_SLIPS * len(dates)  # such as 32/03/24
    return possible if are_slips else dates


def _suits_year_first(texts: Texts) -> bool:
    """Unless the dates have full years, or plainly run through the days of a year or two."""
    if not (dates := _three_pairs(texts)):
        return False
    firsts, _, lasts = map(set, zip(*dates, strict=True))
    has_days_last = len(lasts) > 2 or lasts <= {1, 15}
    return has_days_last or max(firsts) - min(firsts) <= 15 or may_begin_with_year(texts)


def may_begin_with_year(texts: Texts) -> bool:
    """Days vary more than years do, and no day is above 31."""
    if not (dates := _three_pairs(texts)):
        return False
    firsts, middles, lasts = map(set, zip(*dates, strict=True))
    if max(middles) > 12 or max(lasts) > 31 or 0 in lasts:
        return False
    is_monthly = firsts <= {1, 15, 28, 29, 30, 31}  # a series with one date for each month
    are_closer = max(firsts) - min(firsts) < max(lasts) - min(lasts)
    # Dates of birth are often all put on the 15th, to hide who they are.
    is_masked = lasts in ({1}, {15}) and len(middles) > 5 and 0 < max(firsts) - min(firsts) <= 15
    return max(firsts) > 31 or ((are_closer or is_masked) and not is_monthly)


def possible_orders(texts: Texts) -> list[DateOrder]:
    """For dates that may begin with the year, which comes first here."""
    highest = max(first for first, _, _ in _three_pairs(texts))
    orders: list[DateOrder] = ["ymd", "dmy", "mdy"]
    is_named = any(re.search(r"[^\W\d]{3}", text) for text in texts[:100])
    return orders[: 1 + (highest <= 31) + (highest <= 12 and not is_named)]


def _not_far_ahead(days: Floats) -> Floats:
    """Someone born in 55 was born in 1955."""
    moments = pd.to_datetime(days * 86_400, unit="s").round("s")
    is_ahead = moments.year > datetime.now().year + _YEARS_AHEAD
    return np.where(is_ahead, _since_1970(moments - pd.DateOffset(years=100)), days)


def likelier_order(texts: Texts) -> DateOrder:
    """To recommend: the order under which the dates lie closer together."""
    spans = {}
    for order in ("dmy", "mdy"):
        days = read_dates(texts[:1000], order)[0]
        spans[order] = np.fmax.reduce(days) - np.fmin.reduce(days)
    return "mdy" if 2 * spans["mdy"] < spans["dmy"] else "dmy"


def from_day_numbers(numbers: Floats) -> Floats:
    """For a column that is declared to be dates: 45355 as Excel counts days, or 20240304."""
    days = np.where((numbers > 10_000) & (numbers < 80_000), numbers - _EXCEL_EPOCH, np.nan)
    packed = (numbers > 19_000_000) & (numbers < 22_000_000)
    days[packed] = _days(numbers[packed].astype(int).astype(str).astype(object), format="%Y%m%d")
    return days


def _days(texts: Texts, **how: Any) -> Floats:
    moments = pd.to_datetime(pd.Index(texts), errors="coerce", utc=True, **how).tz_localize(None)
    return _since_1970(moments)


def _since_1970(moments: pd.DatetimeIndex) -> Floats:
    days: Floats = (moments.to_numpy() - np.datetime64(0, "s")) / np.timedelta64(1, "D")
    return days
