"""Keep a table's messages from telling what its withheld rows hold.

"Nobody or everybody gave the answer", said of three people, gives all three away.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from treestrap.messages import Message, few, note
from treestrap.presentation.sheet import Cell

SMALL_GROUPS = note(
    "withheld",
    "Rows that describe fewer than five people are withheld to protect them, as is anything "
    "said about those rows.",
)
# One of the rows that a message lists: “term” (group). See bootstrap.summary.
_LISTED = re.compile(r"“(.*?)”(?: \((.*?)\))?(?=, “| and “| and [\d,]+ more$|$)", re.DOTALL)


def discreet(
    messages: Iterable[Message], names: Sequence[Sequence[Cell]], hidden: Sequence[bool]
) -> tuple[Message, ...]:
    """`names` holds the cells that name each row, and `hidden` whether it is withheld."""
    rows = ["".join(f": {cell}" for cell in name if cell is not None) + ": " for name in names]

    def is_withheld(*subject: str) -> bool:
        """Whether there are rows by this name, and none of them is on show."""
        parts = [f": {part}: " for part in subject if part]
        named = [
            hide for row, hide in zip(rows, hidden, strict=True) if all(p in row for p in parts)
        ]
        return bool(parts and named) and all(named)

    told = (_without_withheld(message, is_withheld) for message in messages)
    return tuple(dict.fromkeys([*filter(None, told), SMALL_GROUPS]))


def _without_withheld(message: Message, is_withheld: Callable[..., bool]) -> Message | None:
    # Groups nest, the innermost first, and each is written "column = level".
    groups = [value for name, value in message.values.items() if name.startswith("group")][::-1]
    levels = [group.split(" = ", 1)[-1] for group in groups]
    term = message.values.get("term", "")
    if is_withheld(*groups) or is_withheld(": ".join(levels)) or is_withheld(term):
        return None
    listed = list(_LISTED.finditer(term))
    shown = [row[0] for row in listed if not (is_withheld(row[2]) or is_withheld(row[1], row[2]))]
    if term.endswith(" more") and listed:  # their number could count withheld rows
        shown.append("other rows" if shown else "some rows")
    elif len(shown) == len(listed):
        return message
    return replace(message, values=message.values | {"term": few(shown)}) if shown else None
