"""RDSAT's own format: the word RDS, a line that describes the data, then a line for each person."""

import re

import numpy as np

from treestrap.core.messages import InputError, warning
from treestrap.data.choices import Choices
from treestrap.data.columns.cells import Cells
from treestrap.data.readers import limits
from treestrap.data.readers.assembly import assemble
from treestrap.data.table import Table

# The second line gives the number of people and of coupons, the missing code, and the variables.
_START = re.compile(r"\s*RDS[\s,;]*[\r\n]\d+[ \t,;]+\d+[ \t,;]", re.IGNORECASE)


def is_rdsat(start: str) -> bool:
    return bool(_START.match(start))


def read_rdsat(text: str, file: str, how: Choices) -> Table:
    numbered = [(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip(" \t,;")]
    separator = next((mark for mark in "\t;," if numbered[1][1].count(mark) > 1), None)
    rows = [(number, line.rstrip().split(separator)) for number, line in numbered[1:]]
    (_, (people, coupons, *about)), *body = rows
    missing, *variables = [word.strip() for word in about if word.strip()] or [""]
    limits.check_size(file, len(body), int(coupons) + len(variables))
    issued = [f"coupon.{n}" for n in range(1, int(coupons) + 1)]
    header = ["id", "network.size", "own.coupon", *issued, *variables]
    if not body:
        raise limits.empty(file)
    for number, row in body:
        if len(row) > len(header) or (len(row) < len(header) and not separator):
            raise InputError(
                "rdsat-row",
                "Row {line} of {file} has {count} values, where its second line asks for {width}.",
                line=str(number),
                file=file,
                count=len(row),
                width=len(header),
            )
    grid = np.array([row + [""] * (len(header) - len(row)) for _, row in body], object)
    grid[:, 1:][grid[:, 1:] == missing] = ""
    lines = np.array([number for number, _ in body])
    how = how.changed(decimal=how.decimal or ".")
    table = assemble(file, header, [Cells.of(cells) for cells in grid.T], lines, how)
    if len(body) == int(people):
        return table
    return table.saying(
        warning(
            "rdsat-count",
            "{file} announces {people} respondents but has {count}. It may be cut short.",
            file=file,
            people=people,
            count=len(body),
        )
    )
