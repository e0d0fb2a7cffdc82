"""XLSForms and REDCap dictionaries, against each program's way of exporting."""

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import field_exports
import treestrap
from treestrap.analyses.shared.profiles import scanning
from treestrap.cli import main
from treestrap.core.messages import InputError
from treestrap.core.text import Style, answer_words, column_words, worded
from treestrap.core.work import finish
from treestrap.data.columns.cells import Cells
from treestrap.data.forms.form import for_readers, readable
from treestrap.data.forms.skips import holds
from treestrap.data.forms.xlsform import xlsform
from treestrap.data.labels import section_words
from treestrap.data.links.guess import guess_design
from treestrap.data.readers.read import from_frame
from treestrap.project.tables import table_from_data, table_to_data
from treestrap.scripting.opening import open_script

EN, FR = "label::English (en)", "label::French (fr)"
SURVEY = [
    ("begin group", "g", "Health", "Santé", ""),
    ("select_one yn", "ill", "Were you ill?", "Malade ?", ""),
    ("end group", "", "", "", ""),
    ("begin_group", "care", "Care", "Soins", "${ill} = '1'"),
    ("select_multiple help", "help", "Help sought", "Aide", ""),
    ("decimal", "cost", "Cost", "Coût", "selected(${help}, 'doc')"),
    ("end_group", "", "", "", ""),
]
CHOICES = [
    ("yn", 1, "Yes", "Oui"),
    ("yn", 0, "No", "Non"),
    ("help", "doc", "Family doctor", "Médecin"),
    ("help", "fam", "Family", "Famille"),
]
ILL, HELP = ["1", "1", "0", "1", "1"], ["doc fam", "fam", "", "doc", ""]
DOC, FAM, COST = ["1", "0", "", "1", ""], ["1", "1", "", "0", ""], ["2.5", "", "", "", ""]
EXPORTS = {
    "kobo": {"g/ill": ILL, "care/help": HELP, "care/cost": COST},
    "kobo 0/1": {"g/ill": ILL, "care/help/doc": DOC, "care/help/fam": FAM, "care/cost": COST},
    "central": {"g-ill": ILL, "care-help": HELP, "care-cost": COST},
    "surveycto": {"ill": ILL, "help_doc": DOC, "help_fam": FAM, "cost": COST},
    "labels": {
        "Were you ill?": ["Yes", "Yes", "No", "Yes", "Yes"],
        "Help sought": ["Family doctor Family", "Family", "", "Family doctor", ""],
        "Cost": COST,
    },
    "french with groups": {
        "Santé/Malade ?": ["Oui", "Oui", "Non", "Oui", "Oui"],
        "Soins/Aide/Médecin": DOC,
        "Soins/Aide/Famille": FAM,
        "Soins/Coût": COST,
    },
}


@pytest.fixture
def form(tmp_path):
    with pd.ExcelWriter(tmp_path / "form.xlsx") as book:
        survey = pd.DataFrame(SURVEY, columns=["type", "name", EN, FR, "relevant"])
        survey.to_excel(book, sheet_name="survey", index=False)
        choices = pd.DataFrame(CHOICES, columns=["list_name", "name", EN, FR])
        choices.to_excel(book, sheet_name="choices", index=False)
    return tmp_path / "form.xlsx"


def by_label(export, **options):
    survey = open_script(pd.DataFrame(export), options).survey
    return {column.notation.label: column for column in survey.table.columns.values()}


def chose(column, answer):
    return np.isin(column.codes, column.codes_with(answer)).tolist()


@pytest.mark.parametrize("export", EXPORTS)
def test_every_way_of_exporting_gives_the_same(form, export):
    columns = by_label(EXPORTS[export], form=form)
    ill, help, cost = (columns[label] for label in ("Were you ill?", "Help sought", "Cost"))
    assert ill.levels == ("Yes", "No")
    assert ill.numbers.tolist() == [1, 1, 0, 1, 1]
    assert list(help.options) == ["Family doctor", "Family"]
    assert chose(help, "doc") == chose(help, "Family doctor") == [True, False, False, True, False]
    assert chose(help, "Family") == [True, True, False, False, False]
    assert help.known.tolist() == [True, True, False, True, False]
    assert help.not_asked.tolist() == [False, False, True, False, False]
    assert cost.not_asked.tolist() == [False, True, True, False, True]
    np.testing.assert_equal(cost.numbers, [2.5, *[np.nan] * 4])


def test_the_language_can_be_chosen(form):
    columns = by_label(EXPORTS["labels"], form=form, form_language="fr")
    assert columns["Malade ?"].levels == ("Oui", "Non")
    with pytest.raises(InputError, match="no labels in “de”"):
        by_label(EXPORTS["labels"], form=form, form_language="de")


def test_not_asked_can_be_given_a_value_and_not_answered_stays_missing(form):
    cost = by_label(EXPORTS["kobo"], form=form, replace="care/cost=(not asked):0")["Cost"]
    np.testing.assert_equal(cost.numbers, [2.5, 0, 0, np.nan, 0])


def test_a_form_that_the_answers_contradict_marks_nothing(form):
    export = EXPORTS["kobo"] | {"g/ill": ["0", "1", "0", "1", "7"]}
    survey = open_script(pd.DataFrame(export), {"form": form}).survey
    assert not survey.column("care/help").not_asked.any()
    assert {"form-skips-contradicted", "form-other-answers"} <= {m.code for m in survey.audit}


def test_the_wrong_file_is_refused_and_the_form_is_never_overwritten(form, tmp_path):
    data = tmp_path / "data.csv"
    pd.DataFrame(EXPORTS["kobo"]).to_csv(data, index=False)
    with pytest.raises(InputError, match="neither an XLSForm"):
        treestrap.check(data, form=data)
    with pytest.raises(InputError, match="No question"):
        by_label({"a": [1, 2]}, form=form)
    before = form.read_bytes()
    words = ["check", str(data), "--form", str(form)]
    assert CliRunner().invoke(main, words).exit_code == 0
    assert CliRunner().invoke(main, [*words, "--out", str(form)]).exit_code == 2
    assert form.read_bytes() == before


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("${a} >= 18", [False, True, False]),
        ("${a} != 9", [False, True, True]),
        ("${a} = '' or ${a} < 10 and not(selected(${b}, 'x'))", [False, False, True]),
        ("([a] > 5 AND [b(y)] = '1')", [False, True, False]),
        ("${a} + 1 > 5", None),
        ("${absent} = 1", None),
        ("${b} > '2020-01-01'", None),
    ],
)
def test_skip_logic(condition, expected):
    cells = {"a": ["9", "18", ""], "b": ["x", "x y", ""]}
    found = holds(condition, {n: Cells.of(np.array(c, object)) for n, c in cells.items()}, 3)
    assert (found if found is None else found.tolist()) == expected


def test_a_redcap_dictionary(tmp_path):
    (tmp_path / "dictionary.csv").write_text(
        'Variable / Field Name,Form Name,Field Type,Field Label,"Choices, Calculations, OR Slider '
        'Labels",Branching Logic (Show field only if...)\n'
        "record_id,visit,text,Record ID,,\n"
        "ill,visit,yesno,<b>Ill</b>,,\n"
        "help,visit,checkbox,Help,\"1, Doctor, nurse | 2, Family\",[ill] = '1'\n"
    )
    raw = {"ill": [1, 1, 0, 1], "help___1": [1, 0, 0, 0], "help___2": [1, 1, 0, 0]}
    labelled = {
        "Ill": ["Yes", "Yes", "No", "Yes"],
        "Help (choice=Doctor, nurse)": ["Checked", *["Unchecked"] * 3],
        "Help (choice=Family)": ["Checked", "Checked", "Unchecked", "Unchecked"],
    }
    for export in (raw, labelled):
        help = by_label(export, form=tmp_path / "dictionary.csv")["Help"]
        assert chose(help, "Doctor, nurse") == [True, False, False, False]
        assert help.known.tolist() == [True, True, False, True]
        assert help.not_asked.tolist() == [False, False, True, False]


@pytest.mark.parametrize(
    ("of", "level", "expected"),
    [
        ("hiv_final", "Positive", [25.36, 14.13, 28.40]),
        ("risk/condom_last", "yes", [69.71, 57.16, 63.77]),
        ("care/services", "condoms", [31.66, 33.57, 30.34]),
    ],
)
def test_the_figures_of_the_study(shared, of, level, expected):
    folder = shared / "study"
    result = treestrap.estimate(
        folder / "round_2026.xlsx",
        "proportion",
        of=of,
        level=level,
        form=folder / "form.xlsx",
        join=folder / "lab_2026.csv",
        join_on="entry/coupon_in=coupon",
        id="_id",
        coupon="entry/coupon_in",
        issued=[f"exit/coupon_out{number}" for number in (1, 2, 3)],
        is_seed="entry/is_seed",
        degree="network/seen_30_days",
        site="entry/site",
        by="entry/site",
        weights="rds2",
        accept=True,
    )
    assert {round(100 * row.estimate, 2) for row in result.rows} >= set(expected)


def test_the_last_network_question_is_guessed_from_labels(shared):
    data = pd.read_excel(shared / "study" / "round_2026.xlsx", engine="openpyxl")
    form = pd.read_excel(shared / "study" / "form.xlsx", engine="openpyxl").dropna(subset=EN)
    labels = dict(zip(form["name"], form[EN], strict=True))
    design = guess_design(
        from_frame(data.rename(columns=lambda n: labels.get(n.split("/")[-1], n)))
    )
    assert (design.site, design.date) == ("Site", "today")
    assert design.degree == labels["seen_30_days"]


def test_bookkeeping_is_not_suggested_as_an_outcome():
    names = ["deviceid", "meta-instanceID", "entry/interviewer", "sample_weight", "weight", "ill"]
    data = pd.DataFrame({name: [1, 2, 2, 1] for name in names})
    profiles = finish(scanning(open_script(data, {"no_design": True}).survey)).profiles
    assert [name for name in names if not profiles[name].is_dull] == ["weight", "ill"]


def test_another_language_s_labels_come_from_a_saved_table_and_change_no_level(form):
    script = open_script(pd.DataFrame(EXPORTS["kobo 0/1"]), {"form": form})
    survey = script.study.prepare(table_from_data(table_to_data(script.table)))
    words = [
        column_words("g/ill"),
        answer_words("help", "Family doctor"),
        column_words("care/help/fam"),
        section_words(survey.column("g/ill").notation.section),
    ]
    for language, right in (
        ("fr", ["Malade ?", "Médecin", "Aide: Famille", "Santé"]),
        ("uk", ["Were you ill?", "Family doctor", "Help sought: Family", "Health"]),
    ):
        assert [worded(each, Style(labels=survey.labels_in(language))) for each in words] == right
    assert survey.column("g/ill").levels == ("Yes", "No")


@pytest.mark.parametrize("heading", ["label::ENGLISH (EN)", "label:English", "label"])
def test_the_choices_may_spell_a_language_otherwise(heading):
    survey = [{"type": "select_one yn", "name": "ill", EN: "Ill"}]
    form = xlsform("form", survey, [{"list_name": "yn", "name": "1", heading: "Yes"}], {})
    assert form.questions[0].answer_labels(form.language("en")) == {"1": "Yes"}


def test_a_label_loses_its_styling():
    assert readable('**Age** of <span style="color:red">${name}</span> (<18)') == "Age of … (<18)"


@pytest.mark.parametrize(
    ("label", "right"),
    [
        ("Q101. How old are you?", "How old are you?"),
        ("3.2) Âge", "Âge"),
        ("SECTION 2 : Réseau", "Réseau"),
        ("Did you share? <i>Do not read the answers</i>", "Did you share?"),
        ("Which services? (Select all that apply)", "Which services?"),
        ("Is it <i>yours</i>?", "Is it yours?"),
        ("CD4: last count (cells)", "CD4: last count (cells)"),
        ("Reading (readiness)", "Reading (readiness)"),
        ("2.5 litres or more", "2.5 litres or more"),
    ],
)
def test_a_label_loses_what_is_meant_for_the_interviewer(label, right):
    assert for_readers(label) == right


def test_a_group_around_the_whole_interview_is_no_section():
    def group(name, *rows):
        return [{"type": "begin_group", "name": name}, *rows, {"type": "end_group"}]

    a, b, c, d = ({"type": "integer", "name": name} for name in "abcd")
    rows = [*group("entry", a), *group("consented", *group("one", b, c), *group("two", d))]
    form = xlsform("form", rows, [], {})
    assert [form.section_of(each).name for each in form.questions] == ["entry", "one", "one", "two"]


def test_a_code_leaves_the_label_once_it_is_missing():
    data, label = pd.DataFrame({"age": [20, 31, 99]}), "Age (99 if not given)"
    for options, right in (({}, label), ({"missing": {"age": ["99"]}}, "Age")):
        survey = open_script(data, {"label": {"age": label}, **options}).survey
        assert survey.labels.columns["age"] == right


def test_labels_show_the_degree_and_the_site():
    data = (
        field_exports.export()
        .filter(regex="^[^q]")
        .rename(columns={"site": "q1", "network_size": "q3"})
    )
    data.insert(0, "SubmissionDate", data["end"])
    data.insert(0, "q0", np.resize(["a", "b", "c"], len(data)))
    data.insert(data.columns.get_loc("q3"), "q2", data["q3"] * 2)
    labels = {"q0": "Town of birth", "q1": "Survey town", "q2": "How many peers do you know?"}
    labels["q3"] = "How many of them have you seen this month?"
    table = from_frame(data)
    assert (guess_design(table).degree, guess_design(table).site) == (None, None)
    design = guess_design(table.with_columns(*(table[n].noted(label=labels[n]) for n in labels)))
    assert (design.degree, design.site, design.date) == ("q3", "q1", "today")


def test_rejected_submissions_are_asked_about_and_unreviewed_ones_stay():
    data = pd.DataFrame({"ReviewState": ["approved", "", "rejected", ""], "x": [1.5, 2.5, 90, 5]})
    with pytest.raises(InputError, match="rejected"):
        treestrap.estimate(data, "mean", of="x", replicates=100)
    (row,) = treestrap.estimate(data, "mean", of="x", replicates=100, accept=True).rows
    assert (row.n, row.estimate) == (3, pytest.approx(3))


def test_rounds_from_files_go_by_their_years():
    def labels(*names):
        data = pd.DataFrame({"round": names, "x": range(len(names))})
        answers = open_script(data, {"round": "round"}).survey.labels.answers
        return [answers.get(("round", name), name) for name in names]

    assert labels("ibbs_2019_v2", "ibbs_2025") == ["2019", "2025"]
    assert labels("may_2025", "nov_2025") == ["may_2025", "nov_2025"]


def test_a_code_finds_its_answer_whatever_its_capitals(tmp_path):
    with pd.ExcelWriter(tmp_path / "form.xlsx") as book:
        survey = pd.DataFrame({"type": ["select_one result"], "name": "hiv", "label": "Résultat"})
        survey.to_excel(book, sheet_name="survey", index=False)
        answers = {"name": ["positive", "negative"], "label": ["Positif", "Négatif"]}
        pd.DataFrame({"list_name": "result"} | answers).to_excel(book, sheet_name="choices")
    export = pd.DataFrame({"hiv": ["positive", "negative", "negative", "positive", "negative"]})
    options = {"form": tmp_path / "form.xlsx", "compute": {"has": 'hiv = "Positive"'}}
    found = treestrap.estimate(export, "proportion", of="has", level="yes", **options)
    assert found.rows[0].estimate == 0.4


def treatment_form(folder, relevant="${aware} = '1'"):
    questions = {"type": "select_one yn", "name": ["aware", "art"], "label": ["Aware", "ART"]}
    answers = {"list_name": "yn", "name": [1, 0], "label": ["Yes", "No"]}
    with pd.ExcelWriter(folder / "form.xlsx") as book:
        pd.DataFrame(questions | {"relevant": ["", relevant]}).to_excel(book, sheet_name="survey")
        pd.DataFrame(answers).to_excel(book, sheet_name="choices")
    return {"form": folder / "form.xlsx", "replicates": 20}


TREATED = pd.DataFrame(
    {"aware": ["1"] * 80 + ["0"] * 20, "art": ["1"] * 60 + ["0"] * 20 + [""] * 19 + ["0"]}
)
AS_NO = {"of": "art", "level": "Yes", "replace": {"art": {"(not asked)": "no"}}}


def test_one_stray_answer_leaves_the_others_not_asked(tmp_path):
    found = treestrap.estimate(TREATED, "proportion", **AS_NO, **treatment_form(tmp_path))
    assert (found.rows[0].estimate, found.rows[0].n) == (0.6, 100)


def test_not_asked_is_given_no_value_where_the_skips_are_unknown(tmp_path):
    options = treatment_form(tmp_path, "count-selected(${aware}) > 0")
    for statistic, own in (("proportion", AS_NO), ("cascade", {"steps": ["art", "aware"]})):
        with pytest.raises(InputError, match="does not show who was not asked"):
            treestrap.estimate(TREATED, statistic, **own, **options)


def test_a_round_without_the_question_has_no_share(tmp_path):
    rounds = pd.concat([TREATED.assign(year=2021, art=""), TREATED.assign(year=2024)])
    options = AS_NO | treatment_form(tmp_path) | {"round": "year", "by": "year"}
    found = treestrap.estimate(rounds, "proportion", **options)
    assert [row.estimate for row in found.rows] == [None, 0.6]


@pytest.mark.parametrize("pair", [{"No": "Yes"}, {"0": "1"}, {"Non": "Oui"}])
def test_an_answer_is_replaced_by_its_label_or_its_code(form, pair):
    options = {"form": form, "replace": {"g/ill": pair}}
    assert by_label(EXPORTS["kobo"], **options)["Were you ill?"].levels == ("Yes",)


def test_an_answer_is_replaced_where_it_was_chosen_with_others(form):
    options = {"form": form, "replace": {"care/help": {"Family": "Family doctor"}}}
    assert list(by_label(EXPORTS["kobo"], **options)["Help sought"].options) == ["Family doctor"]


def test_a_code_in_a_formula_is_that_answer_and_not_a_new_one(tmp_path):
    formula = {"y": 'coalesce(art, "0") = "No"'}
    options = {"of": "y", "level": "yes", "compute": formula} | treatment_form(tmp_path)
    assert treestrap.estimate(TREATED, "proportion", **options).rows[0].estimate == 0.4


def test_a_multiplier_counts_those_who_were_not_asked(tmp_path):
    options = {"of": "art", "level": "Yes", "service_count": 600} | treatment_form(tmp_path)
    with pytest.raises(InputError, match="share among everyone"):
        treestrap.estimate(TREATED, "multiplier", **options)
    found = treestrap.estimate(TREATED, "multiplier", **options, accept=True)
    assert found.rows[0].estimate == pytest.approx(1000)
