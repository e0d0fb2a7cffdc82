"""A population estimated from a survey, from which new surveys are recruited."""

import numpy as np

from treestrap.core.arrays import Floats, Ints

_KIND_BITS = 24
_STRETCHES = 500  # a larger survey is recruited several people at a time


class _Urn:
    """One group's people, who come out in proportion to degree and are not put back."""

    def __init__(self, kinds: Ints, sizes: Ints, degree: Floats, draws: int) -> None:
        # Each person waits an exponential time with rate `degree`. Only the earliest of each kind
        # can be among those drawn, so the size of the population plays no part in the cost.
        self.length = min(draws, int(sizes.sum()))
        times = np.geomspace(self.length / (sizes @ degree), 50 / degree.min(), 200)
        arrived = -np.expm1(-times[:, None] * degree) * sizes
        expected = arrived[np.searchsorted(arrived.sum(axis=1)[:-1], self.length)]
        early = np.minimum(sizes, np.ceil(expected + 5 * np.sqrt(expected) + 3)).astype(np.intp)
        self.first = np.repeat(np.cumsum(early) - early, early)
        waiting = np.repeat(sizes, early) - (np.arange(early.sum()) - self.first)
        self.gaps = 1 / (waiting * np.repeat(degree, early))
        self.kinds = np.repeat(kinds, early)

    def draw(self, rng: np.random.Generator, size: int) -> Ints:
        clock = np.zeros((size, len(self.gaps) + 1))
        gaps = rng.standard_exponential((size, len(self.gaps))) * self.gaps
        np.cumsum(gaps, axis=1, out=clock[:, 1:])
        # Positive floats sort as their bits do, so the kind can ride in the last of them.
        keys = np.subtract(clock[:, 1:], clock.take(self.first, axis=1), out=gaps).view(np.int64)
        keys &= -1 << _KIND_BITS
        keys |= self.kinds
        keys.sort()
        return np.asarray(keys[:, : self.length] & (1 << _KIND_BITS) - 1)


class Population:
    """Kinds of people, each with a group, a degree and an estimated number of at least 1."""

    def __init__(self, group: Ints, degree: Floats, estimated: Floats, draws: int) -> None:
        self.group, self.degree, self.draws = group, degree, draws
        # Rounding the running total keeps the population's size and make-up.
        sizes = np.diff(np.floor(np.cumsum(estimated) + 0.5), prepend=0).clip(1).astype(np.intp)
        self.ties = np.bincount(group, sizes * degree)  # each group's total degree
        members = (np.flatnonzero(group == index) for index in range(len(self.ties)))
        self.urns = [_Urn(kinds, sizes[kinds], degree[kinds], draws) for kinds in members]

    def recruit(
        self, rng: np.random.Generator, mixing: Floats, recruiter: Ints, spared: int
    ) -> tuple[Ints, Ints]:
        """Each respondent's kind and their recruiter's group; arrays are people × surveys.

        A recruit's group is drawn from the recruiter's row of `mixing`, times the share of each
        group's ties that is still free. Seeds have recruiter -1 and use the last row. The share is
        of the ties that the first `spared` people left, and is updated after each stretch.
        """
        groups, size = len(self.urns), recruiter.shape[1]
        queue = np.zeros((groups, size, self.draws + 1), np.intp)
        free = np.zeros(queue.shape, np.float32)  # before each place in the queue is taken
        free[..., 0] = 1
        for index, urn in enumerate(self.urns):
            kinds = queue[index, :, : urn.length] = urn.draw(rng, size)
            used = (self.degree / self.ties[index])[kinds[:, :-1]].cumsum(axis=1)
            free[index, :, 1 : urn.length] = 1 - used

        surveys = np.arange(size)
        above = recruiter * size + surveys
        group = np.full((self.draws + 1, size), -1)
        places = np.empty((self.draws, size), np.intp)
        place = np.arange(groups * size).reshape(groups, size) * (self.draws + 1)
        ends = place + [[urn.length] for urn in self.urns]
        left, chances = np.ones((groups, size)), rng.random(places.shape)
        rows = mixing.T + 1e-12 * mixing.max()  # someone is recruited even if those groups run out
        # For each place, the first respondent whose recruiter comes no earlier.
        waiting = np.searchsorted(np.maximum.accumulate(recruiter.max(axis=1)), range(self.draws))
        start = 0
        while start < self.draws:
            if start and start == spared:
                free /= left.clip(1e-9)[..., None]
                left = np.sign(left)
            stop = min(start + self.draws // _STRETCHES, waiting[start])
            if stop > start + 1:  # no group may run out within a stretch
                stop = min(stop, start + (ends - place).min(where=left > 0, initial=self.draws))
            some = slice(start, start + 1 if start < spared else max(stop, start + 1))
            odds = rows.take(group.take(above[some]), axis=1) * left[:, None]
            for index in range(1, groups):  # far quicker than cumsum down so short an axis
                odds[index] += odds[index - 1]
            group[some] = (odds[:-1] <= chances[some] * odds[-1]).sum(axis=0)
            is_in = group[some] == np.arange(groups)[:, None, None]
            onward = is_in.cumsum(axis=1) + place[:, None]
            places[some] = (onward * is_in).sum(axis=0) - 1
            place, start = onward[:, -1], some.stop
            left = free.take(place)
        return queue.take(places), group.take(above)
