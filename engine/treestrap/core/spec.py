"""The base of every specification: immutable, comparable and serialisable."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from treestrap.core.messages import InputError

# One name may stand where a list of names can.
Names = Annotated[tuple[str, ...], BeforeValidator(lambda v: (v,) if isinstance(v, str) else v)]


class Spec(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False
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
                "The option {option} cannot be {value}. {reason}.",
                option=option,
                value=repr(problem["input"]),
                reason=problem["msg"].removeprefix("Value error, "),
            ) from None

    def changed(self, **fields: Any) -> Self:
        return self.parse(**{**dict(self), **fields})
