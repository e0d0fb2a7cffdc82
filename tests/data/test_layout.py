import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from treestrap.data.links.forest import grow
from treestrap.data.links.layout import lay_out


def forest_of(recruiters):
    return grow(np.arange(len(recruiters)).astype(str).astype(object), np.array(recruiters))


@given(st.lists(st.integers(0, 10**6), min_size=2, max_size=120))
def test_any_forest_is_tidy_and_nobody_overlaps(choices):
    forest = forest_of([choice % (person + 1) - 1 for person, choice in enumerate(choices)])
    x, y = lay_out(forest, np.arange(len(choices)), 1.5)
    assert pdist(np.column_stack([x, y])).min() >= 1 - 1e-9
    for person in np.flatnonzero(forest.recruit_counts):
        recruits = forest.recruiter == person
        assert np.isclose(x[person], (x[recruits].min() + x[recruits].max()) / 2)
        assert np.ptp(y[recruits]) == 0
        assert y[recruits][0] > y[person]


def test_many_small_trees_fill_the_view():
    forest = forest_of([-1 if person % 3 == 0 else person // 3 * 3 for person in range(900)])
    x, y = lay_out(forest, np.arange(900), 2.0)
    assert 1.7 < np.ptp(x) / np.ptp(y) < 2.3
