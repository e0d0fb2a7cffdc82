"""Array types, and the one array helper that every layer needs."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Texts = NDArray[np.object_]


def patterns(keys: Iterable[NDArray[Any]]) -> tuple[Ints, Ints]:
    """Number the distinct rows of equally long arrays, in sorted order.

    Returns each row's number, and for each number one row that has it.
    """
    first, *others = keys
    distinct, codes = np.unique(first, return_inverse=True)
    for key in others:
        if len(distinct) == len(codes):
            break  # every row already stands alone
        more, values = pd.factorize(key, sort=True, use_na_sentinel=False)
        distinct, codes = np.unique(codes * len(values) + more, return_inverse=True)
    examples = np.empty(len(distinct), np.intp)
    examples[codes] = np.arange(len(codes))
    return codes, examples
