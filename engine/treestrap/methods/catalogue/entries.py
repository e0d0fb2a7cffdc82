"""What the catalog says about a method."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any, Literal, TypeVar

from treestrap.core.messages import InputError, few


@dataclass(frozen=True)
class Input:
    """One field of an analysis that a question asks the user for."""

    field: str
    label: str
    kind: Literal["column", "columns", "level", "number", "between", "choice"]
    fits: Literal["number", "category", "any"] = "any"  # which columns to offer
    optional: bool = False
    choices: tuple[tuple[str, str], ...] = ()  # value and label


@dataclass(frozen=True, kw_only=True)
class Entry:
    name: str
    label: str
    explanation: str  # one sentence for someone who is not a statistician
    code: str  # "module:name" within treestrap
    needs: tuple[str, ...] = ()  # facts that must hold; see bootstrap.choices
    gives: tuple[str, ...] = ()  # facts that hold once this is chosen
    inputs: tuple[Input, ...] = ()

    def load(self) -> Any:
        return resolve_name(f"treestrap.{self.code}")


@dataclass(frozen=True, kw_only=True)
class Question(Entry):
    """Its code is a Statistic, or with `composite` a function that plans several parts."""

    question: str
    topic: Literal["describe", "relate", "check"] = "describe"  # its heading in the window
    composite: bool = False
    # For a method that the question varies itself, the choices besides "auto" that it leaves.
    only: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)


E = TypeVar("E", bound=Entry)


def find(entries: Mapping[str, E], name: str, option: str) -> E:
    if name not in entries:
        raise InputError(
            "unknown-method",
            "“{name}” is not a choice for {option}. The choices are {choices}.",
            name=name,
            option=option,
            choices=few(entries, most=len(entries)),
        )
    return entries[name]
