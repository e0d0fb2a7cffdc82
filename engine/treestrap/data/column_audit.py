"""What may be wrong within one column."""

from collections.abc import Iterator

import numpy as np

from treestrap.arrays import Bools, Floats, Ints, Texts
from treestrap.data.cells import Cells
from treestrap.data.meaning import Meaning, fold
from treestrap.data.missing_codes import suspected_codes
from treestrap.data.numerals import number_text
from treestrap.messages import Message, error, few, in_rows, note, quoted, warning


def lines_of(lines: Ints, chosen: Bools | Ints) -> Ints:
    """The chosen rows' numbers in order, without those that have no row in the file."""
    found = lines[chosen]
    return np.unique(found[found > 0])


def audit_cells(name: str, cells: Cells, meaning: Meaning, lines: Ints) -> Iterator[Message]:
    if meaning.doubt:
        rows = lines_of(lines, (meaning.texts == meaning.doubt)[cells.index])
        where = {"rows": rows, "column": name, "value": meaning.doubt, "line": few(rows[:1])}
        if meaning.kind == "number":
            yield error(
                "ambiguous-number",
                "“{value}” in “{column}” (row {line}) can be read with a decimal mark or with a "
                "thousands separator. Choose the file's decimal mark.",
                **where,
            )
        else:
            yield error(
                "ambiguous-date",
                "“{value}” in “{column}” (row {line}) can be read with the day or the month "
                "first. Choose the file's date order.",
                **where,
            )
    if meaning.strays.any():
        rows = lines_of(lines, meaning.strays[cells.index])
        yield warning(
            "stray-text",
            "“{column}” holds numbers, but also {values} ({lines}), counted as missing."
            if meaning.kind == "number"
            else "“{column}” holds dates, but also {values} ({lines}), counted as missing.",
            rows=rows,
            column=name,
            values=quoted(text[:40] for text in meaning.texts[meaning.strays]),
            lines=in_rows(rows),
        )
    if meaning.words is not None:
        rows = lines_of(lines, meaning.words[cells.index])
        yield warning(
            "words-among-numbers",
            "“{column}” is read as categories, as it holds {values} ({lines}) among its numbers.",
            rows=rows,
            column=name,
            values=quoted(text[:40] for text in meaning.texts[meaning.words]),
            lines=in_rows(rows),
        )
    if meaning.units:
        yield (warning if len(meaning.units) > 1 else note)(
            "units-ignored",
            "The numbers in “{column}” are used as written, without the unit {units}.",
            column=name,
            units=few(sorted(meaning.units)),
        )


def audit_numbers(name: str, numbers: Floats, lines: Ints) -> Iterator[Message]:
    if codes := suspected_codes(numbers):
        coded = np.isin(numbers, codes)
        rest = numbers[~coded]
        yield warning(
            "missing-codes",
            "“{column}” has {codes} in {count} of its rows, while the rest run from {low} to "
            "{high}. These look like codes for no answer, but count as real values until you "
            "declare them missing.",
            rows=lines_of(lines, coded),
            column=name,
            codes=few(map(number_text, codes), most=8),
            count=int(coded.sum()),
            low=f"{np.nanmin(rest):g}",
            high=f"{np.nanmax(rest):g}",
        )


def audit_spellings(name: str, cells: Cells, categories: Texts, lines: Ints) -> Iterator[Message]:
    respelled = np.array(
        [
            bool(category) and text != category and fold(text) == fold(category)
            for text, category in zip(cells.texts, categories, strict=True)
        ]
    )
    # One spelling throughout, as when every cell follows a space, merges nothing.
    used = list(categories[categories != ""])
    respelled &= [bool(c) and used.count(c) > 1 for c in categories] if respelled.any() else False
    if respelled.any():
        pairs = zip(cells.texts[respelled], categories[respelled], strict=True)
        yield note(
            "spellings-merged",
            "In “{column}”, spellings that differ only in capitals, spaces or a final stop are "
            "merged: {merged}.",
            rows=lines_of(lines, respelled[cells.index]),
            column=name,
            merged=few(f"“{text}” with “{category}”" for text, category in pairs),
        )
