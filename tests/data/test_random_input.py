"""Formulas and forms made at random give a result or a plain refusal, and never a fault."""

import random
from contextlib import suppress

import pandas as pd

from data_parts import survey_of
from treestrap.core.messages import InputError
from treestrap.data.design import Design
from treestrap.data.forms.applying import with_form
from treestrap.data.forms.redcap import dictionary
from treestrap.data.forms.xlsform import xlsform
from treestrap.data.formulas.completion import completion
from treestrap.data.formulas.evaluating import computed
from treestrap.data.formulas.functions import FUNCTIONS
from treestrap.data.formulas.syntax import Mistake
from treestrap.data.preparation import build_survey
from treestrap.data.readers.read import from_frame

DATA = pd.DataFrame(
    {
        "n": [1, 0, -2.5, None],
        "yn": ["yes", "no", None, "no"],
        "day": ["2024-03-31", "2020-02-29 10:30", "", "1999-01-01"],
        "many": ["a b", "a", "b c", ""],
        "load": ["<40", "500", "1e3", "41"],
        "t": ["0:39", "1:05", "", "2:00"],
        "empty": [None] * 4,
        "m/a": [1, 0, None, 1],
        "m/b": [0, 0, None, 1],
    }
)
ATOMS = [*DATA.columns[:7], "[m/a]", "m", '"a"', '"yes"', '""', '"2024-01-01"', "yes", "missing"]
ATOMS += ["0", "2", "1e308", "0.5", "400"]
SIGNS = ["+", "-", "*", "/", "^", "=", "<>", "<", ">=", "and", "or"]


def formula(rng, depth):
    if not depth or rng.random() < 0.3:
        return rng.choice(ATOMS)
    if rng.random() < 0.4:
        return f"({formula(rng, depth - 1)} {rng.choice(SIGNS)} {formula(rng, depth - 1)})"
    name, function = rng.choice(list(FUNCTIONS.items()))
    count = rng.randint(function.fewest, min(function.most, 4))
    return f"{name}({', '.join(formula(rng, depth - 1) for _ in range(count))})"


def test_random_formulas():
    rng, survey, worked = random.Random(1), survey_of(DATA, type={"many": "multiple"}), 0
    for _ in range(3000):
        text = formula(rng, 2)
        if rng.random() < 0.25:
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(["", *'()[]",.\\\0é😀\n']) + text[at + 1 :]
        completion(survey, text[: rng.randint(0, len(text))])
        try:
            made = computed(survey, text, "made")
        except Mistake as mistake:
            assert 0 <= mistake.start <= mistake.end <= len(text), text
        except InputError:
            continue
        else:
            assert len(made.cells) == len(made.known) == len(DATA), text
            worked += 1
    assert worked > 500


TYPES = ["select_one l", "select_multiple l", "select_multiple", "select_one x or_other", "integer"]
TYPES += ["date", "begin group", "end_group", "begin repeat", "end repeat", "note", "", "geopoint"]
FIELDS = ["radio", "checkbox", "yesno", "text", "slider", "calc", "descriptive", ""]
WORDS = ["", "a", "b", "yes", "Yes", "1", "1.0", "a b", "(", "${n}", "<b>", "NA", "(none)", "."]
SKIPS = ["", "", "${yn} = 'yes'", "${n} > 0 and", "selected(${m}, 'a')", "[m(a)] = '1'", "${x} < 1"]


def random_form(rng):
    pick, names = rng.choice, [*DATA, "m", "m", ""]
    if rng.random() < 0.3:
        rows = [
            {"field_name": pick(names), "field_type": pick(FIELDS), "field_label": pick(WORDS)}
            | {"choices": "|".join(f"{pick(WORDS)},{pick(WORDS)}" for _ in range(rng.randrange(4)))}
            | {"branching": pick(SKIPS), "form_name": pick(WORDS), "section_header": pick(WORDS)}
            for _ in range(5)
        ]
        return dictionary("form", rows)

    def labels():
        return {"label::English": pick(WORDS), "label::fr": pick(WORDS)}

    survey = [
        {"type": pick(TYPES), "name": pick(names), "relevant": pick(SKIPS)} | labels()
        for _ in range(6)
    ]
    choices = [{"list_name": "l", "name": pick(WORDS)} | labels() for _ in range(4)]
    return xlsform("form", survey, choices, {})


def test_random_forms():
    rng, table, worked = random.Random(2), from_frame(DATA), 0
    for _ in range(250):
        with suppress(InputError):
            survey = build_survey(with_form(table, random_form(rng)), Design())
            assert survey.audit and survey.labels_in("fr")
            assert list(survey.table.columns)[: DATA.shape[1]] == list(DATA)
            worked += all(len(each.options) < 10 for each in survey.table.columns.values())
    assert worked > 150
