"""Files as people really bring them, with the right value for each."""

import json
import shlex
import zipfile

import openpyxl
import pytest
from click.testing import CliRunner

from treestrap.cli import main

DESIGN = "--resample cluster --cluster psu --strata stratum"


@pytest.fixture
def run(faults):
    def invoke(command):
        file, *words = shlex.split(command)
        return CliRunner().invoke(main, ["estimate", str(faults / file), *words])

    return invoke


@pytest.fixture
def result(run):
    def rows_and_messages(command):
        done = run(f"{command} --format json")
        assert done.exit_code == 0, done.stderr
        return json.loads(done.stdout)

    return rows_and_messages


@pytest.mark.parametrize(
    ("command", "right"),
    [
        ("suso.tab mean --of age", 44.711),
        ("suso.tab proportion --of job --level yes", 0.4167),
        ("errcat.xlsx proportion --of x --level M", 0.5),
        ("below_limit.csv median --of load", 348.5),
        ("select_multiple.csv proportion --of needs --level food", 0.7),
        ("select_multiple.csv proportion --of codes --level 1", 0.7),
        ("select_multiple.csv proportion --of commas --level 1", 0.7),
        ("sumrow.xlsx mean --of x", 10.5),
        ("lasttotal_pl.csv mean --of a", 10.5),
        ("lastsd.csv mean --of a", 10.5),
        ("percent.xlsx mean --of adherence", 0.6747),
        ("foot.csv mean --of x", 39.39),
        ("hidden_sheet.xlsx mean --of age", 34.5),
        ("duplicate_labels.sav proportion --of wall --level 4", 0.16667),
        ("baddate.sav mean --of age", 35),
        ("far.xlsx mean --of x", 10.5),
    ],
)
def test_what_the_program_can_know_it_gets_right_unasked(result, command, right):
    assert result(command)["rows"][0]["estimate"] == pytest.approx(right, rel=1e-4)


@pytest.mark.parametrize(
    ("command", "option", "right"),
    [
        (
            "labelled_codes.dta mean --of trust",
            '--missing "trust=Refusal,Don\'t know,No answer"',
            5,
        ),
        ("labelled_codes.dta mean --of health", '--missing "health=Don\'t know,Refusal"', 2.9074),
        ("likert56789.csv mean --of x", "--missing x=7,8,9", 3),
        ("partners.csv mean --of x", "--missing x=98,99", 6.238),
        ("refused_hiv.csv proportion --of x --level Reactive", "--missing x=Refused", 0.375),
        ("refused_es.csv proportion --of x --level Sí", '--missing "x=No responde,No sabe"', 0.375),
        ("yn_mixed.csv proportion --of x --level Yes", "--replace x=N:No --replace x=Y:Yes", 0.3),
        ("namibia.csv proportion --of country", "--real country=NA", 1 / 3),
        ("numlabels.sav mean --of kids", "--numbers-from kids=labels", 1.5),
        ("below_limit.csv mean --of load", '--replace "load=<20:10"', 375.66),
        (
            "households.csv mean --of income",
            "--weight-column weight --cluster cluster --strata stratum",
            130.42,
        ),
    ],
)
def test_what_only_the_user_can_know_is_asked_first(run, result, command, option, right):
    stopped = run(command)
    assert (stopped.exit_code, stopped.stdout) == (2, "")
    assert f"Settle it with {option}" in stopped.stderr
    for answer in (option, "--accept"):
        found = result(f"{command} {answer}")
        assert found["rows"][0]["estimate"] == pytest.approx(right, rel=1e-4)
    assert found["messages"][0]["code"] == "accepted"


def test_a_decimal_mark_that_rests_on_one_cell_is_asked_about(run, result):
    assert run("one_typo.csv mean --of income").exit_code == 2
    (row,) = result("one_typo.csv mean --of income --accept")["rows"]
    assert (row["estimate"], row["n"]) == (pytest.approx(424_000 / 220), 220)


@pytest.mark.parametrize(
    ("command", "at", "low", "high", "within"),
    [
        ("los.csv linear --of los --on ward", 1, 0.486, 0.685, 0.003),
        (f"two_psu.csv mean --of y --weight-column w {DESIGN}", 0, 48.50, 51.21, 0.03),
        (f"nested_psu.csv mean --of y --weight-column w {DESIGN}", 0, 48.82, 51.70, 0.03),
        (
            "repeat_users.csv mean --of minutes --between arm new control --accept",
            2,
            -0.54,
            0.94,
            0.02,
        ),
        *(
            (
                f"counts.csv proportion --of converted --level yes --between variant new old {way}",
                *(2, 0.012, 0.028, 0.0005),
            )
            for way in ("--weight-column count", "--counts count", "--accept")
        ),
    ],
)
def test_intervals_match_the_robust_reference(result, command, at, low, high, within):
    row = result(command)["rows"][at]
    assert (row["low"], row["high"]) == pytest.approx((low, high), abs=within)


def test_two_clusters_a_stratum_give_what_rs_survey_does(result):
    command = f"two_psu.csv proportion --of sick --level 1 --weight-column w {DESIGN}"
    (row,) = result(command)["rows"]
    assert (row["se"], row["design_effect"]) == pytest.approx((0.0577, 5.99), rel=0.03)
    test = result(f"two_psu_test.csv two-way --of ill --by arm {DESIGN}")
    assert test["rows"][0]["p_value"] == pytest.approx(0.113, abs=0.0005)
    assert "and 15.00 degrees of freedom" in test["messages"][0]["text"]


@pytest.mark.parametrize(
    ("file", "words"),
    [("enc_polish.csv", ["mężczyzna", "żona"]), ("enc_arabic.csv", ["لا", "نعم"])],
)
def test_a_script_goes_on_with_a_note_on_the_code_page(result, file, words):
    found = result(f"{file} proportion --of ans")
    assert [row["term"] for row in found["rows"]] == [f"ans = {word}" for word in words]
    assert [(m["code"], m["severity"]) for m in found["messages"]] == [("guessed-encoding", "note")]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("ctl.csv proportion --of note --no-links", "control-character"),
        ("baddate.sav mean --of age", "impossible-date"),
    ],
)
def test_one_bad_cell_is_named_and_the_file_opens(result, command, code):
    (said,) = [message for message in result(command)["messages"] if message["code"] == code]
    assert len(said["rows"]) == 1


def test_a_control_character_leaves_a_valid_workbook(run, tmp_path):
    out = tmp_path / "v.xlsx"
    done = run(f"vtab.csv proportion --of group --level 'Other\v(specify)' --out '{out}'")
    assert done.exit_code == 0, done.stderr
    with zipfile.ZipFile(out) as package:
        assert not any(b"\v" in package.read(n) for n in package.namelist() if n.endswith(".xml"))
    assert "Table 1" in openpyxl.load_workbook(out).sheetnames


@pytest.mark.parametrize(
    ("command", "source"),
    [
        ("los.csv mean --of los", "Efron and Tibshirani 1993"),
        ("los.csv median --of los", "Woodruff 1952"),
        ("los.csv proportion --of ward", "Wilson 1927"),
        ("los.csv mean --of los --resample moving", "Lazarus et al. 2018"),
        (f"two_psu.csv mean --of y {DESIGN} --weight-column w", "Rao and Wu 1988"),
    ],
)
def test_without_links_every_default_is_cited_and_none_is_our_own(run, tmp_path, command, source):
    assert "peer reviewed" not in run(command).stdout
    run(f"{command} --out '{tmp_path / 'report.html'}'")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert (source in page, "peer reviewed" in page) == (True, False)
