"""Every catalogue is complete, and each language has its own plurals, numbers and dates."""

from datetime import date
from functools import cache
from string import Formatter

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from templates import SOURCES, forms, templates_in
from treestrap.core.language import CATALOGUES, language_codes
from treestrap.core.text import Number, Style, date_words, in_quotes, tr, tr_count, worded


@cache
def every_template():
    return set().union(*map(templates_in, SOURCES))


def placeholders(template):
    return {tuple(part[1:]) for part in Formatter().parse(template) if part[1] is not None}


def faults(catalogue, templates):
    for template in templates:
        entry = catalogue.get(forms(template)[0])
        said = forms(entry.string) if entry and not entry.fuzzy else [""]
        count = 1 if isinstance(template, str) else catalogue.num_plurals
        if not all(said) or len(said) < count:
            yield "missing", template
            continue
        # A singular may do without its count, as "one row" does.
        allowed = set().union(*map(placeholders, forms(template)))
        needed = set.intersection(*map(placeholders, forms(template)))
        if count > 1:
            allowed.add(("count", "", None))
        if not all(needed <= placeholders(each) <= allowed for each in said):
            yield "placeholders", template


@pytest.mark.parametrize("code", language_codes()[1:])
def test_a_catalogue_has_every_template_with_its_placeholders(code):
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        assert list(faults(read_po(file), every_template())) == []


def test_a_missing_entry_and_a_wrong_placeholder_are_found():
    catalogue = Catalog("uk")
    catalogue.add("{a} of {b}", "{a} з {c}")
    catalogue.add(("{count} row", "{count} rows"), ("{count} рядок", "{count} рядки", ""))
    catalogue.add("Open", "Відкрити")
    wanted = ["{a} of {b}", ("{count} row", "{count} rows"), "Open", "Save"]
    assert [kind for kind, _ in faults(catalogue, wanted)] == ["placeholders", "missing", "missing"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["12,345", "28.4%", "5 January 2026", "“v1.5”"]),
        ("fr", ["12 345", "28,4 %", "5 janvier 2026", "« v1.5 »"]),
        ("es", ["12 345", "28,4 %", "5 de enero de 2026", "«v1.5»"]),
        ("uk", ["12 345", "28,4%", "5 січня 2026 р.", "«v1.5»"]),
    ],
)
def test_numbers_dates_and_quotation_marks(code, expected):
    share = Number(0.284, 1, percent=True).words
    texts = [tr("{0}", 12345), share, date_words(date(2026, 1, 5)), in_quotes("v1.5")]
    assert [" ".join(worded(text, Style.of(code)).split()) for text in texts] == expected


def test_ukrainian_has_three_plurals():
    people = [
        tr_count("{count} participant", "{count} participants", count) for count in (1, 3, 11, 21)
    ]
    said = [worded(text, Style.of("uk")) for text in people]
    assert said == ["1 учасник", "3 учасники", "11 учасників", "21 учасник"]
