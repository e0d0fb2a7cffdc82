"""What the catalogue says about a method."""

from collections.abc import Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, TypeVar

from treestrap.core.messages import InputError
from treestrap.core.options import Option
from treestrap.core.text import few


@dataclass(frozen=True, kw_only=True)
class Entry:
    name: str
    label: str
    explanation: str  # one sentence for someone who is not a statistician
    code: str  # "module:name" within treestrap
    needs: tuple[str, ...] = ()  # facts that must hold; see bootstrap.choices
    gives: tuple[str, ...] = ()  # facts that hold once this is chosen
    inputs: tuple[Option, ...] = ()

    def load(self) -> Any:
        return resolve_name(f"treestrap.{self.code}")


E = TypeVar("E")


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
