"""A result's sentences answer the question that was asked."""

import re

import numpy as np
import pandas as pd
import pytest

import treestrap
from treestrap.analyses.results import decision, result_sheet, sentence
from treestrap.core.text import Labels, Style, worded


def hospitals(unit=1):
    means = {"Ash": 30, "Birch": 40, "Cedar": 20, "Elm": 30, "Fir": 45}
    spread = np.tile(np.linspace(-10, 10, 40), 5)
    wait = (np.repeat(list(means.values()), 40) + spread) * unit
    return pd.DataFrame(
        {"hospital": np.repeat(list(means), 40), "wait": wait, "arm": ["a", "b"] * 100}
    )


def mean(frame, **options):
    return treestrap.estimate(frame, "mean", of="wait", replicates=400, **options)


def test_five_hospitals_are_each_set_against_the_target():
    result = mean(hospitals(), by="hospital", target=30)
    assert decision(result) == (
        "Above the target of 30: Birch and Fir. Below the target of 30: Cedar. "
        "Unclear, as the interval includes 30: Ash and Elm."
    )
    assert re.search("from 20.* “Cedar” .* to 45.* “Fir”", sentence(result))
    assert decision(result, 2).startswith("The whole 95% interval lies below")


@pytest.mark.parametrize("compare", ["difference", "ratio"])
@pytest.mark.parametrize(("other", "words"), [("Elm", "cannot tell"), ("Fir", "data tell")])
def test_a_comparison_says_whether_the_groups_can_be_told_apart(compare, other, words):
    result = mean(hospitals(), between=("hospital", "Ash", other), compare=compare)
    assert f"{words} the groups apart" in decision(result)


def test_several_comparisons_are_sorted():
    frame = hospitals()
    frame.loc[(frame["hospital"] == "Birch") & (frame["arm"] == "a"), "wait"] += 20
    assert decision(mean(frame, by="hospital", between=("arm", "a", "b"))) == (
        "These data tell the groups apart for Birch. "
        "They cannot be told apart for Ash, Cedar, Elm and Fir."
    )


def test_a_comparison_in_each_group_is_not_told_by_the_last_alone():
    frame = hospitals()
    frame.loc[(frame["hospital"] == "Birch") & (frame["arm"] == "a"), "wait"] += 20
    frame.loc[(frame["hospital"] == "Elm") & (frame["arm"] == "b"), "wait"] += 10
    said = sentence(mean(frame, by="hospital", between=("arm", "a", "b")))
    assert re.search("“a − b” ranges from -1[01].* “Elm” .* to (19|20).* “Birch”", said)


def test_a_regression_says_which_terms_are_clear():
    model = {"statistic": "linear", "of": "wait", "replicates": 400}
    result = treestrap.estimate(hospitals(), on=["hospital", "arm"], **model)
    above, below, unclear = re.split(r"Clearly below|Cannot be told", decision(result))
    assert re.findall(r"= (\w+)", above) == ["Birch", "Fir"]
    assert re.findall(r"= (\w+)", below) == ["Cedar"]
    assert re.findall(r"= (\w+)", unclear) == ["Elm", "b"]
    assert "a value for wait and a value for hospital and arm." in sentence(result)
    alone = treestrap.estimate(hospitals(), on="arm", **model)
    assert decision(alone).endswith("includes 0 (no difference).")


def test_a_difference_in_specificity_alone_is_told():
    ill = np.tile([1, 0], 200)
    site = np.repeat(["a", "b"], 200)
    test = np.where((site == "b") & (np.arange(400) % 4 == 1), 1, ill)
    frame = pd.DataFrame({"ill": ill, "test": test, "site": site})
    asked = {"of": "ill", "on": "test", "between": ("site", "a", "b"), "replicates": 400}
    assert "groups apart for Specificity" in decision(
        treestrap.estimate(frame, "accuracy", **asked)
    )


def test_thousands_are_set_apart_in_a_table():
    assert "45,000" in result_sheet(mean(hospitals(1000), by="hospital")).as_text()


@pytest.mark.parametrize("unit", [61_570, 1e12, 1e-8])
def test_no_number_has_a_power_of_ten(unit):
    result = mean(hospitals(unit), by="hospital", target=30 * unit)
    said = [sentence(result), decision(result), decision(result, 0), result_sheet(result).as_text()]
    assert not re.search(r"\de[+-]\d", " ".join(said))


def test_rows_are_called_what_the_user_calls_them():
    assert "the 200 rows with" in sentence(mean(hospitals()))
    assert "the 200 visits with" in sentence(mean(hospitals(), noun="visits"))


@pytest.mark.parametrize(
    ("statistic", "options"),
    [
        ("proportion", {"of": "arm", "level": "a", "between": ("hospital", "Ash", "Elm")}),
        ("mean", {"of": "wait", "by": "hospital", "target": 30, "among": 'arm = "a"'}),
        ("indicators", {"indicators": ["arm", "wait"], "breakdowns": "hospital"}),
        ("two-way", {"of": "arm", "by": "hospital"}),
        ("risk-factors", {"of": "arm", "level": "a", "on": ["hospital", "wait"]}),
    ],
)
def test_labels_stand_for_every_column_and_answer(statistic, options):
    result = treestrap.estimate(hospitals(), statistic, replicates=100, **options)
    names = {"hospital": "Place", "wait": "Minutes", "arm": "Branch"}
    style = Style(labels=Labels(names, {("hospital", "Ash"): "1st", ("hospital", "Elm"): "4th"}))
    sheet = result_sheet(result)
    texts = [sheet.title, *sheet.header, *(name for name, _ in sheet.spans)]
    texts += [sentence(result), decision(result), *(each.text for each in sheet.notes)]
    texts += [sentence(result, at) for at in range(len(result.rows))]
    texts += [cell for row in sheet.rows for cell in row if isinstance(cell, str)]
    raw = [
        said
        for text in texts
        if re.search(r"\b(hospital|wait|arm|Ash|Elm)\b", said := worded(text, style))
    ]
    assert not raw
