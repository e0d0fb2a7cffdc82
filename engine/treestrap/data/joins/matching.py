"""Which row of a joined file belongs to each row of the data."""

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


@dataclass(frozen=True, eq=False)
class Match:
    own_keys: Texts
    rows: Ints  # for each row of the data, the joined file's row that it gets, or -1
    is_found: Bools  # for each row of the data, whether the file has its key at all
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
    is_wanted = np.isin(first, found[found >= 0])
    is_repeated = is_wanted & pd.Index(first).duplicated(keep=False)
    repeats = np.flatnonzero(is_repeated)
    differs = np.zeros(len(repeats), bool)
    for column in join.table.columns.values() if len(repeats) else ():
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
    return Match(ours.texts, rows, found >= 0, theirs.texts, is_wanted, is_repeated, is_conflicting)
