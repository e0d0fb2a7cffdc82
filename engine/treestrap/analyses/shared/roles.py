"""What each row of a result is for: a plain estimate, a comparison, or a regression's term."""

from typing import Literal

from treestrap.methods.bootstrap.row import Result

Role = Literal["estimate", "comparison", "intercept", "effect"]
INTERCEPT = "(Intercept)"


def roles(result: Result) -> list[Role]:
    terms = [row.term for row in result.rows]
    if INTERCEPT in terms:
        return ["intercept" if term == INTERCEPT else "effect" for term in terms]
    if result.analysis.between:
        # Each term has a row in the first group, in the second, and for the two compared.
        width = len(set(terms))
        return ["comparison" if at // width % 3 == 2 else "estimate" for at in range(len(terms))]
    return ["estimate"] * len(terms)


def peers(result: Result, index: int) -> list[int]:
    """The rows that belong on one axis with this one, itself included."""
    kinds = [
        # The means of different columns have different units.
        (
            role,
            row.scale,
            role == "estimate" and row.scale == "number" and row.at is None and row.term,
        )
        for role, row in zip(roles(result), result.rows, strict=True)
    ]
    return [at for at, kind in enumerate(kinds) if kind == kinds[index]]


def no_effect(result: Result, index: int) -> float | None:
    """The row's value if there were no difference or no relation, where that has a meaning."""
    role, scale = roles(result)[index], result.rows[index].scale
    if role in ("comparison", "effect") or scale in ("share-gap", "correlation", "ratio"):
        return float(scale == "ratio")
    return None


def target_of(result: Result, index: int) -> float | None:
    """The target is set for the headline row, so it holds only for rows like that one."""
    return result.analysis.target if index in peers(result, result.headline) else None
