"""Recruitment by coupon, in time. Plans, forecasts and the coverage study all run this loop."""

import heapq
from collections.abc import Callable, Iterable
from typing import Protocol

# When, who, and their recruiter's place in the order of interviews: from 1, and 0 for a seed.
Visit = tuple[float, int, int]


class Crowd(Protocol):
    """The people among whom coupons pass."""

    def invite(self, person: int, wish: int, is_seed: bool) -> Iterable[tuple[float, int]]:
        """Whom a person brings if they wish to bring so many, each after what delay."""


def recruit(
    crowd: Crowd,
    first: Iterable[Visit],
    wishes: Iterable[int],
    new_seed: Callable[[], int] | None = None,
) -> list[Visit]:
    """Interview people as they come: one for each wish, which is how many they mean to bring.

    When every chain has died, the survey ends, unless there is a way to find a new seed.
    """
    waiting = sorted(first)
    came: list[Visit] = []
    for place, wish in enumerate(wishes, start=1):
        if not waiting:
            break
        time, person, recruiter = visit = heapq.heappop(waiting)
        came.append(visit)
        for delay, friend in crowd.invite(person, wish, not recruiter):
            heapq.heappush(waiting, (time + delay, friend, place))
        if new_seed and not waiting:
            waiting.append((time, new_seed(), 0))
    return came
