"""What a specification says of a field, so that a form, a command and a keyword follow from it."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Option:
    """It annotates a field, as in `of: Annotated[str | None, Option(...)]`."""

    label: str
    kind: Literal["column", "columns", "level", "number", "between", "against", "choice", "formula"]
    fits: Literal["number", "category", "any"] = "any"  # which columns to offer
    help: str = ""  # one sentence for someone who is not a statistician
    optional: bool = False
    choices: tuple[tuple[str, str], ...] = ()  # value and label
    first: float | None = None  # what a new form starts with: a number, or how many columns
    needs: tuple[str, ...] = ()  # facts about the survey, without which a form leaves it out
    level_of: str = "of"  # of a level: the option that holds its column
    field: str = ""  # the name of the field that it annotates

    @property
    def makes_groups(self) -> bool:
        return self.fits == "category" and self.field != "of"
