"""Which rows of a result belong together, and what they are set against."""

from treestrap.analyses.base import Result
from treestrap.methods.bootstrap.row import Row


def peers(result: Result, index: int) -> list[int]:
    """The rows that belong on one axis with this one, itself included."""
    own = _kind(result.rows[index])
    return [at for at, row in enumerate(result.rows) if _kind(row) == own]


def alike(result: Result, index: int) -> list[int]:
    """The rows that estimate what this one does in other groups, itself included."""

    def what(row: Row) -> tuple[object, ...]:
        about = row.about
        columns = [group.column for group in about.groups]
        return row.term, about.part, about.among, columns

    own = what(result.rows[index])
    return [at for at in peers(result, index) if what(result.rows[at]) == own]


def tests_in(result: Result) -> dict[int, list[int]]:
    """For each test of a trend, the rows that it rests on. Their first group is the round."""
    lines: dict[tuple[object, ...], list[int]] = {}
    tests = {}
    for at, row in enumerate(result.rows):
        about = row.about
        if about.role == "test":
            tests[at] = lines[about.outcome, about.among, about.groups]
        else:
            lines.setdefault((about.outcome, about.among, about.groups[1:]), []).append(at)
    return tests


def _kind(row: Row) -> tuple[object, ...]:
    # The means of different columns have different units.
    has_own_unit = row.about.role == "estimate" and row.scale == "number" and row.at is None
    return row.about.role, row.scale, row.term if has_own_unit else None


def no_effect(result: Result, index: int) -> float | None:
    """The row's value if there were no difference or no relation, where that has a meaning."""
    role, scale = result.rows[index].about.role, result.rows[index].scale
    if role in ("comparison", "effect") or scale in ("share-gap", "correlation", "ratio"):
        return 1.0 if scale == "ratio" else 0.0
    return None


def is_contrast(result: Result, index: int) -> bool:
    """Whether the question itself is if this row differs from no difference."""
    role = result.rows[index].about.role
    return role == "comparison" or (role == "effect" and result.analysis.topic == "model")


def target_of(result: Result, index: int) -> float | None:
    """The target is set for the headline row, so it holds only for rows like that one."""
    is_alike = _kind(result.rows[index]) == _kind(result.rows[result.headline])
    return result.analysis.target if is_alike else None
