"""Who recruited whom, as any layout of the links says it."""

from dataclasses import dataclass

from treestrap.core.arrays import Bools, Ints
from treestrap.data.table import Table


@dataclass(frozen=True, eq=False)
class Ties:
    table: Table  # with a row added for each seed of an edge list
    recruiter: Ints  # -1 for none
    unlinked: Bools  # these had a recruiter, who could not be found
    siblings: Ints | None = None  # the same for the recruits of one unknown recruiter
