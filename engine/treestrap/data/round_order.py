"""The order in time that the names of rounds give away. The lists of words are model-made."""

import re
from collections.abc import Callable, Sequence

from treestrap.data.columns.dates import month_in

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_STAGES = (
    r"base|\b(pre|pretest|old)\b|before|initial|avant|antes|inicial|початков|базов",
    r"mid|interm|mi parcours|проміжн",
    # A follow-up may come before the end or after it, so the two are not told apart.
    r"endline|\b(end|post|posttest|new)\b|after|final|après|después|кінцев|підсумков"
    r"|follow|suivi|seguimiento",
)
_ORDINALS = (
    r"first|premi[eè]r|primer|перш|\b[ai]$",
    r"second|deuxième|segund|друг|\b(b|ii)$",
    r"third|troisième|tercer|трет|\b(c|iii)$",
    r"fourth|quatrième|cuart|четверт|\b(d|iv)$",
    r"fifth|cinquième|quint|п.ят|\b(e|v)$",
)
_EARLIER = r"\b(before|prior|pre|ago|avant|antes|до)\b"
_DAYS_IN = {
    "day|jour|día|дн|день": 1,
    "week|wk|sema|тиж": 7,
    "month|mois|mes|міс": 30,
    "year|yr|ans?\\b|año|рік|рок": 365,
}


def year_in(name: str) -> str | None:
    """If the name holds just one."""
    years = set(_YEAR.findall(name))
    return years.pop() if len(years) == 1 else None


def in_order_of_names(names: Sequence[str]) -> tuple[list[str], bool]:
    """By the clues that all the names have; and whether those tell every two apart."""
    words = {name: _words_of(name) for name in names}
    rests = {name: _YEAR.sub("", each) for name, each in words.items()}
    clues: list[Callable[[str], float | None]] = [_days_elapsed, _stage, _ordinal]
    keys: dict[str, list[float]] = {name: [] for name in names}
    if all(map(_YEAR.search, words.values())):
        keys = {name: [int(_YEAR.findall(each)[0])] for name, each in words.items()}
        clues.insert(0, month_in)  # without a year, January may come after November
    found = [[clue(rests[name]) for name in names] for clue in clues]
    for places in (*found, _numbers(list(rests.values()))):
        if None not in places:
            for name, place in zip(names, places, strict=True):
                keys[name].append(place or 0)
    return sorted(names, key=keys.__getitem__), len(set(map(tuple, keys.values()))) == len(names)


def _words_of(name: str) -> str:
    signed = re.sub(r"(?<!\w)[-−](?=\d)", " before ", name.casefold())
    return re.sub(r"[\W_]+", " ", signed).strip()


def _place_among(patterns: Sequence[str], words: str) -> int | None:
    return next((at for at, each in enumerate(patterns) if re.search(each, words)), None)


def _stage(words: str) -> int | None:
    return _place_among(_STAGES, words)


def _ordinal(words: str) -> int | None:
    return _place_among(_ORDINALS, words.strip())


def _days_elapsed(words: str) -> int | None:
    """Of such as "6 months", from the baseline."""
    numbers = re.findall(r"\d+", words)
    for unit, days in _DAYS_IN.items():
        if len(numbers) == 1 and re.search(rf"(?<![^\W\d])({unit})", words):
            return int(numbers[0]) * (-days if re.search(_EARLIER, words) else days)
    return 0 if _stage(words) == 0 else None


def _numbers(names: list[str]) -> Sequence[float | None]:
    """Where the names differ in one number and nothing else, as "wave 2" and "wave 10" do."""
    parts = [re.split(r"(\d+)", name) for name in names]
    if len(set(map(len, parts))) == 1 and not re.search(_EARLIER, " ".join(names)):
        differing = [each for each in zip(*parts, strict=True) if len(set(each)) > 1]
        if len(differing) == 1 and all(map(str.isdecimal, differing[0])):
            return list(map(int, differing[0]))
    return [None]
