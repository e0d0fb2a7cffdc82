"""Long work is a generator: each yield reports progress and is a point at which to cancel."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    # Makes a view of the work so far. It costs time, so it is called only when one is wanted.
    preview: Callable[[], Any] | None = None


Work = Generator[Progress, None, T]


def stage(work: Work[T], start: int, end: int) -> Work[T]:
    """The work as the stretch from `start` to `end` per cent of a longer one."""
    try:
        while True:
            own = next(work)
            yield Progress(start * own.total + (end - start) * own.done, 100 * own.total)
    except StopIteration as stop:
        made: T = stop.value
        return made
    finally:
        work.close()


def finish(work: Work[T], watch: Callable[[Progress], object] = lambda _: None) -> T:
    """Run the work to its end and return what it made."""
    try:
        while True:
            watch(next(work))
    except StopIteration as stop:
        made: T = stop.value
        return made
    finally:
        work.close()
