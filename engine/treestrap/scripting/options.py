"""Take a script's options out of their dictionary, until none is left."""

from collections.abc import Iterable
from typing import Any, TypeVar

from treestrap.core.messages import InputError
from treestrap.core.spec import Spec

S = TypeVar("S", bound=Spec)


def spec_from(kind: type[S], options: dict[str, Any]) -> S:
    """Takes the options that are its fields."""
    given = {name: options.pop(name) for name in kind.model_fields & options.keys()}
    return kind.parse(**{name: value for name, value in given.items() if value is not None})


def refuse_unknown(left: dict[str, Any]) -> None:
    if left:
        name = next(iter(left))
        raise InputError("unknown-option", "There is no option called {option}.", option=name)


def listed(values: Any) -> list[Any]:
    """One value may stand where several can."""
    if isinstance(values, Iterable) and not isinstance(values, str):
        return list(values)
    return [values]
