"""Guess a file's weights, strata, clusters and counts. Names suggest, and the values must fit."""

import re
from itertools import product
from math import prod

import numpy as np

from treestrap.core.arrays import patterns
from treestrap.data.columns.column import Column
from treestrap.data.design import Design
from treestrap.data.links.edge_list import words
from treestrap.data.table import Table

_STRATA = re.compile(
    r"(\w+ )?(strat(um|a|es?)|estratos?|страт[аи])( id| code| no)?|sdmvstra|h?v ?022|ststr"
)
_CLUSTER = re.compile(
    r"(\w+ )?(psu|cluster|grappe|conglomerado|upm|ea|enumeration area|кластер)"
    r"( id| code| no| num(ber)?)?|sdmvpsu|h?v ?021"
)
_REPEATED = re.compile(
    r"((record|user|patient|subject|participant|person|respondent|customer|client|visitor|student"
    r"|child|household|hh|usuario|paciente|ménage|hogar) ?(id|no|number|code)|id|pid|uid|subject)"
    r"|id (user|patient|person|client|usuario|paciente|persona|cliente|ménage|hogar)"
)
_WEIGHT = re.compile(
    r"(sampl(e|ing)|survey|svy|design|final|hh|household|person|pop|norm|p) ?(weights?|wt|wgt)"
    r"|(weight|wt|wgt) (final|hh|svy|norm)|pond[ée]ra\w+|poids de sondage|peso (muestral|amostral)"
    r"|factor de expansi[oó]n|fexp"
    r"|(samp|per|llcp|fin)w[g]?t|h?v ?005|wt(mec|int) ?\d ?yr"
)
_MAY_BE_WEIGHT = re.compile(r"weights?|wt|poids|peso|вага|вес")  # or what someone weighs
_HEIGHT = re.compile(r"(\w+ )?(height|ht|bmi|taille|talla|altura|зріст|рост)( \w+)?")
_TIME_OR_ID = re.compile(r"\b(id|no|year|month|week|day|hour|time|index|site|plot)\b")
_COUNT = re.compile(
    r"n|counts?|freq|frequency|number|people|persons|users|effectifs?|nombre|frecuencia|cantidad"
    r"|anzahl|кількість|количество"
)
_TRIALS = re.compile(
    r"((n|num|number|total) )?(n|total|trials|visitors|visits|users|sessions|impressions|sent"
    r"|tested|screened|examined|enrolled|patients|participants|sample size|denominator|effectif"
    r"|testés|visiteurs|visitantes|evaluados|всього|усього)"
)
_SUCCESSES = re.compile(
    r"((n|num|number|total) )?(success(es)?|conver(ted|sions?|siones|tis)|clicks|clicked|opened"
    r"|sign ?ups|purchases|orders|events|cases|deaths|died|cured|responders|infected|yes|numerator"
    r"|(\w+ )?positi(ves?|fs?|vos?)|succès|cas|casos|éxitos|позитивні|випадки|oui|s[ií]|так)"
)
_OPPOSITES = re.compile(
    r"(yes|oui|s[ií]|так) (no|non|ні)|success(es)? fail(ed|ures?)|(died|deaths) survived"
    r"|positi\w+ n[ée]gati\w+|succès échecs|éxitos fracasos|позитивні негативні"
)
_MOST_GROUPS = 8  # with more rows, they may be clusters, for which a ratio is right
_FEWEST_CLUSTERS = 5
_MOST_CROSSED = 8  # columns of a frequency table


def is_named_as_weight(name: str) -> bool:
    """Plainly a sampling weight, and not what someone weighs."""
    return bool(_WEIGHT.fullmatch(" ".join(words(name))))


def guess_sampling(table: Table) -> Design:
    """Costs next to nothing where no column's name suggests a design."""
    names = {column: " ".join(words(column.name)) for column in table.columns.values()}

    def named(pattern: re.Pattern[str]) -> list[Column]:
        return [column for column, name in names.items() if pattern.fullmatch(name)]

    for trials in named(_TRIALS):
        if (successes := _successes_of(table, trials)) is not None:
            return Design(counts=trials.name, successes=successes.name)
    pairs = [
        Design(successes=yes.name, failures=no.name)
        for yes, no in product(named(_SUCCESSES) if len(table) <= _MOST_GROUPS else (), names)
        if _are_opposites(names[yes], names[no]) and _are_counts_of_groups(table, yes, no)
    ]
    if len(pairs) == 1:
        return pairs[0]
    counts = next((c for c in named(_COUNT) if is_frequency_table(table, c)), None)
    if counts is not None:
        return Design(counts=counts.name)
    strata = next(filter(_groups_everyone, named(_STRATA)), None)
    cluster = next((c for c in named(_CLUSTER) if _may_be_clusters(c, strata)), None)
    weights = named(_WEIGHT)
    if cluster is not None or strata is not None:
        groups = cluster if cluster is not None else strata
        weights += named(re.compile("w|wgt"))
        weights += (
            c
            for c in named(_MAY_BE_WEIGHT)
            if _is_even_within(c, groups) or _is_too_varied(c, named(_HEIGHT))
        )
    if cluster is None:
        cluster = next((c for c in named(_REPEATED) if _may_be_clusters(c, None)), None)
    weight = next(filter(_may_be_weights, weights), None)
    return Design(
        weight_column=None if weight is None else weight.name,
        cluster=None if cluster is None else cluster.name,
        strata=None if strata is None else strata.name,
    )


def is_named_cluster(name: str) -> bool:
    return bool(_CLUSTER.fullmatch(" ".join(words(name))))


def is_named_count(column: Column) -> bool:
    return bool(_COUNT.fullmatch(" ".join(words(column.name)))) and _are_whole(column)


def is_frequency_table(table: Table, counts: Column) -> bool:
    """Whether each row is one combination of the other columns' answers, as in a cross-table."""
    others = [column for column in table.columns.values() if column is not counts]
    if not 0 < len(others) <= _MOST_CROSSED or not _are_whole(counts):
        return False
    if not all(column.has_categories for column in others) or counts.numbers.mean() < 2:
        return False
    is_serial = (np.diff(counts.numbers) == 1).all()
    is_distinct = len(patterns(column.codes for column in others)[1]) == len(table)
    is_crossed = 2 * len(table) >= prod(len(column.levels) for column in others)
    if others[0].kind == "category":
        is_question = len(table) <= 5
    else:  # such as the scores 1 to 5
        is_question = not _TIME_OR_ID.search(" ".join(words(others[0].name)))
    has_answers = len(others) > 1 or is_question
    return is_distinct and is_crossed and has_answers and not is_serial


def _successes_of(table: Table, trials: Column) -> Column | None:
    """In a table with a row for each group, such as variant, converted and total."""
    if len(table) > _MOST_GROUPS or not _are_whole(trials) or trials.numbers.mean() < 10:
        return None
    for column in table.columns.values():
        is_named = _SUCCESSES.fullmatch(" ".join(words(column.name)))
        # A column of 0 and 1 is the outcome of a table of counts.
        if is_named and _are_whole(column) and column.numbers.max() > 1:
            return column if (column.numbers <= trials.numbers).all() else None
    return None


def _are_opposites(yes: str, no: str) -> bool:
    if re.fullmatch(rf"(not|non) {re.escape(yes)}", no):
        return True
    (about, _, first), (also, _, second) = yes.rpartition(" "), no.rpartition(" ")
    return about == also and bool(_OPPOSITES.fullmatch(f"{first} {second}"))


def _are_counts_of_groups(table: Table, yes: Column, no: Column) -> bool:
    """As in a table of arm, yes and no. A column called No that numbers the rows is not."""
    if not (_are_whole(yes) and _are_whole(no)):
        return False
    is_serial = (no.numbers == np.arange(1, len(table) + 1)).all()
    return bool((yes.numbers + no.numbers).mean() >= 10 and not is_serial)


def _are_whole(column: Column) -> bool:
    numbers = column.numbers
    return column.kind == "number" and bool(((numbers >= 0) & (numbers % 1 == 0)).all())


def _groups_everyone(column: Column) -> bool:
    return bool(column.known.all()) and 2 <= len(column.levels) <= len(column) / 2


def _may_be_clusters(column: Column, strata: Column | None) -> bool:
    index = column.written.index
    count = len(patterns([index] if strata is None else [strata.codes, index])[1])
    if not _FEWEST_CLUSTERS <= count <= 0.9 * len(column):
        return False
    return bool(column.known.mean() > 0.95)


def _may_be_weights(column: Column) -> bool:
    numbers = column.numbers
    return column.kind == "number" and bool((numbers >= 0).mean() > 0.95 and np.nanstd(numbers))


def _is_too_varied(column: Column, heights: list[Column]) -> bool:
    """For body weights, in a file that measures no heights."""
    if heights or not _may_be_weights(column):
        return False
    return bool(np.nanstd(column.numbers) > 0.35 * np.nanmean(column.numbers))


def _is_even_within(column: Column, groups: Column | None) -> bool:
    """Sampling weights hardly vary within a cluster, where body weights do."""
    assert groups is not None
    return len(patterns([groups.codes, column.written.index])[1]) <= 3 * len(groups.levels)
