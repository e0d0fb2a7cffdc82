"""A script's language. The engine stays in English, and what it gives back is worded last."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from treestrap.core.language import language_codes
from treestrap.core.messages import InputError, Message
from treestrap.core.text import Style, either


@contextmanager
def errors_in(language: str | None) -> Iterator[None]:
    if language not in (None, *language_codes()):
        raise InputError(
            "bad-option", "The language must be {codes}.", codes=either(language_codes())
        )
    try:
        yield
    except InputError as problem:
        (problem.message,) = messages_in(language, [problem.message])
        raise


def messages_in(language: str | None, messages: Iterable[Message]) -> tuple[Message, ...]:
    return tuple(each.in_style(Style.of(language)) if language else each for each in messages)
