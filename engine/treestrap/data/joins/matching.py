"""Which row of a joined file belongs to each row of the data."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from treestrap.core.arrays import Bools, Ints, Texts
from treestrap.core.messages import InputError
from treestrap.core.text import few, in_rows
from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import BLANKS, MACHINE_BLANKS
from treestrap.data.links.keys import Keys
from treestrap.data.table import Joined

_NO_KEY = list(BLANKS | MACHINE_BLANKS)
_LOOK_ALIKE = str.maketrans("АВСЕНІКМОРТХ", "ABCEHIKMOPTX")  # Cyrillic, and Latin
_SIGNS = re.compile(r"(?<=\w)[-–—_/ ]+(?=\w)")
_BESIDE_A_LETTER = re.compile(r"(?<=[^\W\d])-(?=\w)|(?<=\w)-(?=[^\W\d])")


@dataclass(frozen=True, eq=False)
class Match:
    own_keys: Texts
    rows: Ints  # for each row of the data, the joined file's row that it gets, or -1
    is_found: Bools  # for each row of the data, whether the file has its key at all
    is_respelled: Bools  # the file has it, but typed otherwise
    # The others have an entry for each row of the joined file.
    their_keys: Texts
    is_wanted: Bools  # some row of the data has its key
    is_repeated: Bools  # it is wanted, and another row has the same key
    is_conflicting: Bools  # it is repeated, and the rows with its key differ


def keys_of(column: Column) -> Keys:
    """A mark for no value is no key, or all who lack one would match each other."""
    keys = Keys.of([column], np.zeros(len(column), np.intp))
    is_blank = pd.Index(keys.texts, dtype=object).isin(_NO_KEY)
    return Keys(np.where(is_blank, "", keys.texts), keys.rounds)


def matched(own: Column, join: Joined) -> Match:
    """Raises InputError if a key's rows differ, and the user has not said which to take."""
    ours, theirs = keys_of(own), keys_of(join.table[join.their_key])
    # The first row with a key stands for all the rows that have it.
    found, first = theirs.find(ours), theirs.find(theirs)
    is_respelled = np.zeros(len(found), bool)
    for own_row, their_row in _respelled(ours.texts, theirs.texts, found, first):
        found[own_row], is_respelled[own_row] = their_row, True
    is_wanted = np.isin(first, found[found >= 0])
    is_repeated = is_wanted & pd.Index(first).duplicated(keep=False)
    repeats = np.flatnonzero(is_repeated)
    differs = np.zeros(len(repeats), bool)
    if len(repeats):
        for column in join.table.columns.values():
            cells = column.written.keys[column.written.index]
            differs |= cells[repeats] != cells[first[repeats]]
    is_conflicting = np.isin(first, first[repeats[differs]])
    if is_conflicting.any() and join.repeats is None:
        raise InputError(
            "join-conflict",
            "{file} has rows that differ for the same key: {ids} ({lines}). Mend the file, or say "
            "whether to take the first, the last or none of them (in a script, --join-repeats).",
            file=join.table.name,
            ids=few(dict.fromkeys(theirs.texts[is_conflicting])),
            lines=in_rows(join.table.lines[is_conflicting]),
        )
    taken = np.arange(len(first))
    if join.repeats == "last":
        np.maximum.at(taken, first[repeats], repeats)
    elif join.repeats == "none":
        taken[is_conflicting] = -1
    rows = np.where(found < 0, -1, taken[found])
    theirs_are = (is_wanted, is_repeated, is_conflicting)
    return Match(ours.texts, rows, found >= 0, is_respelled, theirs.texts, *theirs_are)


def _respelled(ours: Texts, theirs: Texts, found: Ints, first: Ints) -> Iterator[tuple[int, int]]:
    """Rows left over on both sides whose keys are typed otherwise, as A-01 and A 01 are."""
    free = np.setdiff1d(first[first >= 0], found)
    if not len(free) or (found >= 0).all():
        return
    own_keys, their_keys = (Counter(map(_plain, set(each))) for each in (ours, theirs))
    rows = {_plain(theirs[row]): row for row in free.tolist()}
    for row in np.flatnonzero(found < 0).tolist():
        key = _plain(ours[row])
        if key and key in rows and own_keys[key] == their_keys[key] == 1:
            yield row, rows[key]


def _plain(key: str) -> str:
    """The signs between two digits stay, since 1-11 is not 11-1."""
    latin = key.upper().translate(_LOOK_ALIKE)
    return _BESIDE_A_LETTER.sub("", _SIGNS.sub("-", latin))
