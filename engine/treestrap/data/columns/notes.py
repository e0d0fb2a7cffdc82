"""What was done with a column's cells, where the program could know the right reading."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from treestrap.core.messages import Message, error, note
from treestrap.core.text import few, in_rows, quoted, tr
from treestrap.data.columns.cells import trimmed
from treestrap.data.columns.dates import proven_order
from treestrap.data.columns.meaning import NOT_ASKED, fold
from treestrap.data.columns.values import Values

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def notes_on(column: Values) -> Iterator[Message]:
    meaning, cells = column.meaning, column.written
    if meaning.machine_blanks is not None:
        rows = column.lines_of(meaning.machine_blanks[cells.index])
        yield note(
            "machine-blanks",
            "In “{column}”, {values} ({lines}) is a program's mark for no value, and counts as "
            "missing.",
            rows=rows,
            column=column.name,
            values=quoted(map(trimmed, cells.texts[meaning.machine_blanks])),
            lines=in_rows(rows),
        )
    if meaning.kind == "number" and meaning.units:
        yield note(
            "units-ignored",
            "The numbers in “{column}” are used as written, without the unit {units}.",
            column=column.name,
            units=few(sorted(meaning.units)),
        )
    if meaning.percentages:
        yield note(
            "percentages-rescaled",
            "“{column}” holds shares from 0 to 1, so {values} is read on that scale too.",
            rows=column.lines_of(column.holding(meaning.percentages)),
            column=column.name,
            values=quoted(meaning.percentages, 3),
        )
    if meaning.footnoted:
        yield note(
            "footnote-marks",
            "In “{column}”, {values} is read without its footnote mark.",
            rows=column.lines_of(column.holding(meaning.footnoted)),
            column=column.name,
            values=quoted(meaning.footnoted, 3),
        )
    notation = column.notation
    is_told = meaning.kind == "date" and notation.dates in ("dmy", "mdy")
    if is_told and proven_order(meaning.texts) not in (None, notation.dates):
        yield note(
            "other-date-order",
            "Many dates in “{column}” are impossible in the order of day and month that was "
            "chosen, so all are read in the other.",
            column=column.name,
        )
    if notation.are_skips_unknown and NOT_ASKED in dict(notation.replaced):
        yield error(
            "skips-unknown",
            "The form does not show who was not asked “{column}”, so they cannot be given an "
            "answer. Take that step back, and use a formula with coalesce() for all empty cells.",
            column=column.name,
        )
    if skipped := int(column.not_asked.sum()):
        yield note(
            "not-asked",
            "Of the rows without an answer to “{column}”, the form skipped {count} and asked "
            "{unanswered}. Both count as missing.",
            column=column.name,
            count=skipped,
            unanswered=int((~column.known).sum()) - skipped,
        )
    if meaning.kind == "multiple":
        yield note(
            "multiple-choice",
            "“{column}” is read as multiple choice: an answer counts for everyone who chose it, "
            "with or without others.",
            column=column.name,
        )
    if meaning.kind == "category":
        yield from _merged_spellings(column)
    if meaning.kind in ("category", "text") and _CONTROL.search("".join(meaning.texts)):
        has_one = np.array([bool(_CONTROL.search(text)) for text in meaning.texts])
        rows = column.lines_of(has_one[cells.index])
        yield note(
            "control-character",
            "“{column}” has an invisible control character in {lines}. It is kept as it is.",
            rows=rows,
            column=column.name,
            lines=in_rows(rows),
        )


def _merged_spellings(column: Values) -> Iterator[Message]:
    cells, categories = column.written, column.categories_of_texts
    alike = zip(cells.texts, categories, strict=True)
    spellings = Counter(name for text, name in alike if fold(text) == fold(name))
    # One spelling throughout, as when every cell follows a space, merges nothing.
    respelled = np.array(
        [
            bool(name) and spellings[name] > 1 and text != name and fold(text) == fold(name)
            for text, name in zip(cells.texts, categories, strict=True)
        ]
    )
    if respelled.any():
        pairs = zip(cells.texts[respelled], categories[respelled], strict=True)
        merged = [tr("“{spelling}” with “{usual}”", spelling=a, usual=b) for a, b in pairs]
        yield note(
            "spellings-merged",
            "In “{column}”, spellings that differ only in capitals, spaces or a final stop are "
            "merged: {merged}.",
            rows=column.lines_of(respelled[cells.index]),
            column=column.name,
            merged=few(merged),
        )
