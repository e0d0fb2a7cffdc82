"""The base of every specification: immutable, comparable and serialisable."""

from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    PlainValidator,
    ValidationError,
)

from treestrap.core.messages import InputError
from treestrap.core.saved_text import from_json, to_json
from treestrap.core.text import tr

# One name may stand where a list of names can.
Names = Annotated[tuple[str, ...], BeforeValidator(lambda v: (v,) if isinstance(v, str) else v)]


# A level matches the value as it is written, so 1 and "1" agree, as do True and "True".
Level = Annotated[str, BeforeValidator(lambda v: v if isinstance(v, str) else str(v))]


# Text that is saved with its template and values.
Words = Annotated[str, PlainValidator(from_json), PlainSerializer(to_json)]


class Spec(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        defer_build=True,
    )

    @classmethod
    def parse(cls, **fields: Any) -> Self:
        """Build from a user's options, with a plain message for the first wrong one."""
        try:
            return cls(**fields)
        except ValidationError as error:
            problem = error.errors()[0]
            option = str(problem["loc"][0]) if problem["loc"] else cls.__name__.lower()
            if problem["type"] == "extra_forbidden":
                raise InputError(
                    "unknown-option", "There is no option called {option}.", option=option
                ) from None
            raise InputError(
                "bad-option",
                "The option {option} cannot be {value}. {reason}",
                option=option,
                value=repr(problem["input"]),
                reason=_expected(problem["type"], problem.get("ctx", {})),
            ) from None

    def changed(self, **fields: Any) -> Self:
        return self.parse(**{**dict(self), **fields})


def _expected(fault: str, about: dict[str, Any]) -> str:
    """Pydantic's finding, in words that can be translated."""
    limit = next(iter(about.values()), "")
    return {
        "greater_than": tr("It should be greater than {limit}.", limit=limit),
        "greater_than_equal": tr("It should be at least {limit}.", limit=limit),
        "less_than": tr("It should be less than {limit}.", limit=limit),
        "less_than_equal": tr("It should be at most {limit}.", limit=limit),
        "literal_error": tr("It should be {choices}.", choices=limit),
        "int_from_float": tr("It should be a whole number."),
        "int_parsing": tr("It should be a whole number."),
        "float_parsing": tr("It should be a number."),
        "finite_number": tr("It should be a finite number."),
        "value_error": tr("{reason}.", reason=limit),
    }.get(fault, tr("It is not the kind of value that this option takes."))
