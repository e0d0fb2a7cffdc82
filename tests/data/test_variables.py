"""Labels, the order of answers, sets of 0/1 columns, and personal columns."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from click.testing import CliRunner

import treestrap
from data_parts import LINKS, found, refusal, survey_of
from treestrap.cli import main
from treestrap.core.text import Style, answer_words, column_words, worded
from treestrap.data.columns.personal import looks_personal
from treestrap.data.formulas import writing
from treestrap.data.formulas.evaluating import computed
from treestrap.data.readers.read import from_frame
from treestrap.data.steps import Label, LabelAnswers, Recode, Replace, SetSection
from treestrap.scripting.opening import open_study
from treestrap.study.study import Study

FAST = {"replicates": 200, "seed": 1}


def column(cells, name="q"):
    return from_frame(pd.DataFrame({name: cells}))[name]


@pytest.mark.parametrize(
    "scale",
    [
        "Strongly disagree|Disagree|Neither agree nor disagree|Agree|Strongly agree|Don't know",
        "strongly_disagree|somewhat_disagree|somewhat_agree|strongly_agree",
        "Pas du tout d’accord|Plutôt pas d’accord|Plutôt d’accord|Tout à fait d’accord",
        "Muy en desacuerdo|En desacuerdo|De acuerdo|Muy de acuerdo",
        "Повністю не згоден|Скоріше не згоден|Скоріше згоден|Повністю згоден",
        "Never|Rarely|Sometimes|Often|Always",
        "Poor|Fair|Good|Very good|Excellent",
        "Agree|Disagree|Something else",  # no scale, so as the alphabet has them
    ],
)
def test_a_scale_has_its_natural_order(scale):
    answers = scale.split("|")
    assert column(answers[::-1]).levels == tuple(answers)


def test_a_scale_in_words_is_scored_by_place_even_if_an_item_lacks_an_answer():
    items = {"a": ["Never", "Sometimes", "Always"], "b": ["Always", "Always", "Never"]}
    survey = survey_of(pd.DataFrame(items))
    formula = writing.score([survey.column("a"), survey.column("b")], turned=["b"])
    assert computed(survey, formula, "score").numbers.tolist() == [2, 3, 6]
    with pytest.raises(treestrap.InputError, match="“Sometimes” is not listed"):
        computed(survey, 'place(a, "Never", "Sometime", "Always")', "score")


def test_labels_follow_a_renaming_and_a_recoding_and_change_no_level():
    people = pd.DataFrame({"id": list("abc"), "recruiter": ["", "a", "a"], "sex": list("fmx")})
    study, table = open_study(people, LINKS | {"label": ["sex=Sex, as told"]})
    study = study.with_steps(
        LabelAnswers(columns="sex", answers=[("F", "Woman")]),
        Label(columns="sex", label="Sexe", language="fr"),
        SetSection(columns="sex", section="Background"),
        Recode(column="sex", categories=[("f", "f"), ("m", "other"), ("x", "other")]),
        Label(columns="gone", label="Harmless"),
    ).renamed("sex", "gender")
    survey = Study.model_validate_json(study.model_dump_json()).prepare(table)
    english, french = Style(labels=survey.labels), Style(labels=survey.labels_in("fr"))
    assert survey.column("gender").levels == ("f", "other")
    assert survey.column("gender").notation.section == "Background"
    assert worded(column_words("gender"), english) == "Sex, as told"
    assert worded(column_words("recruiter:gender"), french) == "Sexe (recruiter)"
    assert worded(answer_words("recruiter:gender", "f"), french) == "Woman"
    assert "stale-step" not in found(survey)


@pytest.mark.parametrize("suffix", ["sav", "dta"])
def test_the_labels_of_spss_and_stata_are_shown_and_their_ticks_combine(tmp_path, suffix):
    path, names = tmp_path / f"survey.{suffix}", ["help_1", "help_2"]
    getattr(pyreadstat, f"write_{suffix}")(
        pd.DataFrame({"help_1": [1, 2, 1], "help_2": [1, 2, 2]}),
        path,
        column_labels=["Food", "Water"],
        variable_value_labels={name: {1: "Yes", 2: "No"} for name in names},
    )
    survey = survey_of(path, combine={"help": names})
    assert survey.labels.columns["help_2"] == "Water"
    assert survey.labels.answers["help", "1"] == "Food"
    assert survey.column("help").cells.tolist() == ["1; 2", "(none)", "1"]


TEXT = ["food;water", "food", "water;cash", None, "cash", "food;cash"] * 10


@pytest.mark.parametrize(
    ("heading", "yes", "no"),
    [
        ("help/{}", 1, 0),
        ("help___{}", 1, 0),
        ("help_{}", True, False),
        ("help (choice={})", "Checked", "Unchecked"),
        ("help [{}]", "Yes", "No"),
        ("help.{}", 1, None),
    ],
)
def test_ticks_give_what_one_text_column_gives(heading, yes, no):
    ticks = {
        heading.format(answer): [cell and (yes if answer in cell else no) for cell in TEXT]
        for answer in ("food", "water", "cash")
    }
    (row,), (same,) = (
        treestrap.estimate(pd.DataFrame(data), "proportion", of="help", level="food", **FAST).rows
        for data in (ticks, {"help": TEXT})
    )
    assert (row.estimate, row.n, row.low, row.high) == (0.6, 50, same.low, same.high)


def test_a_gap_among_ticks_is_not_taken_for_a_no():
    ticks = pd.DataFrame({"a": [1, 1, 0, 0], "b": [0, None, None, 0], "c": [0, 1, 2, 0]})
    made = survey_of(ticks, combine=["both=a,b"]).column("both")
    assert made.cells.tolist() == ["a", "", "", "(none)"]
    assert made.messages[0].rows == (3, 4)
    said = refusal(ticks, "proportion", of="all", level="a", combine=["all=a,c"])
    assert "something other than 0 and 1" in said.text


@pytest.mark.parametrize(
    ("name", "pattern", "is_personal"),
    [
        ("respondentName", "Person {}", True),
        ("Прізвище", "Особа {}", True),
        ("tel", "07000000{:02}", True),
        ("_gps_latitude", "-1.29{:02}1", True),
        ("q7", "-1.29{:02} 36.8219 1700 5", True),
        ("q8", "person{}@example.org", True),
        ("nombre de partenaires", "{}", False),
        ("mobile_minutes", "{}", False),
        ("clinic name", "Central", False),
        ("income", "1200{:02}", False),
    ],
)
def test_personal_columns_are_recognised(name, pattern, is_personal):
    assert looks_personal(column([pattern.format(n) for n in range(30)], name)) == is_personal


def test_a_personal_column_stays_in_as_an_id_does(tmp_path):
    people = pd.DataFrame({"who": np.repeat(["Zyx", "Wvu"], 20), "age": range(20, 60)})
    study, _ = open_study(people, {"personal": ["WHO"], "compute": {"x": 'who = "Zyx"'}})
    study = study.with_steps(Replace(columns="who", pairs=[("Wvu", "Zyx")])).renamed("who", "name")
    assert "Zyx" not in study.as_template().model_dump_json()
    said = refusal(people, "proportion", of="copy", personal="who", compute={"copy": "who"})
    assert "not copied" in said.text
    assert refusal(people, "mean", of="age", personal="whoo").code == "missing-column"

    people.to_csv(tmp_path / "people.csv", index=False)
    for options, is_named in (([], True), (["--personal", "who"], False)):
        words = ["estimate", str(tmp_path / "people.csv"), "mean", "--of", "age", "--by", "who"]
        report = tmp_path / f"{is_named}.html"
        run = CliRunner().invoke(main, [*words, *options, "--out", str(report)])
        assert run.exit_code == 0, run.output
        assert ("Zyx" in report.read_text("utf-8")) == is_named


@pytest.mark.parametrize("sign", [";", " ", ","])
def test_lists_whose_options_seldom_stand_alone_are_never_taken_for_categories(sign):
    frame = pd.DataFrame({"help": [cell and cell.replace(";", sign) for cell in TEXT]})
    asked = {"of": "help", "level": "food", "accept": True, **FAST}
    assert treestrap.estimate(frame, "proportion", **asked).rows[0].estimate == 0.6


def test_only_an_analysis_of_a_name_that_two_columns_share_waits(tmp_path):
    (path := tmp_path / "t.csv").write_text("age,w,age,w\n21,5,41,5\n25,6,45,6\n29,10,49,10\n")
    with pytest.raises(treestrap.InputError, match="More than one column is called “age”"):
        treestrap.estimate(path, "mean", of="age", **FAST)
    for options, mean in (
        ({"of": "w"}, 7),
        ({"of": "age (2)"}, 45),
        ({"of": "age", "accept": True}, 25),
    ):
        assert treestrap.estimate(path, "mean", **options, **FAST).rows[0].estimate == mean
