"""Every layout of links, the audit, and its repairs."""

import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import treestrap
from data_parts import COUPONS, LINKS, found, pasted, read, recruiters, survey_of
from treestrap.cli import main
from treestrap.data.design import Design
from treestrap.data.links.guess import guess_design
from treestrap.data.preparation import build_survey
from treestrap.data.readers.source import Source
from treestrap.output.tables.findings import findings_sheet
from treestrap.scripting.opening import open_study
from treestrap.study.repairs import repairs
from treestrap.study.study import Study

_RECRUITERS = [None, None, None, "1", "1", "2", "3", "4", "5", "5", "6", "6"]
TRUTH = {str(id): recruiter for id, recruiter in enumerate(_RECRUITERS, 1)}


def linked(text, **design):
    return build_survey(pasted(text), Design(**design or LINKS))


@pytest.mark.parametrize(
    "name",
    [
        "respondents",
        "edges_with_status",
        "coupons",
        "seeds_spelled_three_ways",
        "seeds_name_themselves",
        "recruits_before_recruiters",
        "recruiter_ids_as_decimals",
        "status_spellings",
        "excel_ukrainian",
    ],
)
def test_one_survey_in_many_forms_is_guessed_and_gives_one_forest(cases, name):
    table = read(cases / f"{name}.csv")
    survey = build_survey(table, guess_design(table))
    assert recruiters(survey) == TRUTH
    assert {message.severity for message in survey.audit} <= {"note"}
    status = next(c for c in reversed(survey.table.columns.values()) if c.kind == "category")
    assert sorted(np.bincount(status.codes)) == [5, 7]


def test_links_can_be_in_a_second_file(cases):
    words = ["check", cases / "two_files_people.csv", "--links", cases / "two_files_links.csv"]
    words += ["--id", "id", "--links-id", "respondent", "--recruiter", "recruiter"]
    printed = CliRunner().invoke(main, [*map(str, words), "--format", "json"])
    assert json.loads(printed.stdout) == {
        "respondents": 12,
        "trees": 3,
        "tree_sizes": [6, 4, 2],
        "waves": 2,
        "seeds": 3,
        "unlinked": 0,
        "messages": [],
    }


def test_a_second_file_that_disagrees_is_reported():
    people = pd.DataFrame({"id": [1, 2, 4]})
    links = pd.DataFrame({"id": [2, 3, 3, 4], "recruiter": [1, 2, 2, 3]})
    survey = survey_of(people, links=links, **LINKS)
    assert recruiters(survey) == {"1": None, "2": "1", "3": "2", "4": "3"}
    assert list(found(survey)) == ["links-without-answers"]
    links.loc[2, "recruiter"] = 1
    assert "duplicate-link" in found(survey_of(people, links=links, **LINKS))


@pytest.mark.parametrize(
    ("name", "code", "rows", "trees", "repair"),
    [
        ("coupon_typo", "coupon-never-issued", (11,), 4, "Row 11: change the coupon to A-07"),
        ("unknown_recruiter", "unknown-recruiter", (10,), 4, "Row 10: change the recruiter to 5"),
        (
            "coupon_issued_twice",
            "coupon-issued-twice",
            (4, 7, 12),
            4,
            "The coupon 902 came from 6: clear it in row 4",
        ),
        ("duplicate_id", "duplicate-id", (10, 14), 0, "Remove row 14"),
        ("loop", "loop", (3, 7, 12), 0, "Row 3: mark ID 2 as a seed"),
    ],
)
def test_a_finding_names_its_rows_and_its_repair_mends_it(cases, name, code, rows, trees, repair):
    links = COUPONS if "coupon" in name else LINKS
    study, table = open_study(cases / f"{name}.csv", dict(links))
    survey = study.prepare(table)
    (message,) = survey.messages
    assert (message.code, message.rows) == (code, rows)
    assert (survey.seed_count, survey.unlinked_count) == ((3, 1) if trees else (0, 0))
    assert [line[2] for line in findings_sheet(survey).rows] == list(rows)
    offered = {each.label.text: each for each in repairs(message, study, survey)}
    mended = offered[repair].study().prepare(table)
    assert (recruiters(mended), mended.audit) == (TRUTH, ())


def test_a_coupon_redeemed_twice_keeps_both_links(cases):
    survey = survey_of(cases / "coupon_redeemed_twice.csv", **COUPONS)
    assert recruiters(survey) == TRUTH
    assert found(survey)["coupon-redeemed-twice"].rows == (12, 13)


def test_findings_keep_ids_and_coupons_where_reports_can_withhold_them():
    text = "id,own,a\nANN,,K77\nBOB,K77,K88\nCAT,K77,K88\nDAN,K88,K90\nEVE,K9O,\n"
    messages = linked(text, id="id", coupon="own", issued="a").audit
    assert len(messages) == 4
    assert not any(word in m.anonymous_text for m in messages for word in ("ANN", "AN", "EVE", "K"))


@pytest.mark.parametrize("codes", [("S1", "S2", "S3"), ("1000", "2000", "3000"), ("1", "2", "3")])
def test_seeds_with_codes_of_their_own_get_one_note(codes):
    rows = [f"{n},{code},{code}1,{code}2" for n, code in enumerate(codes, 1)]
    text = "\n".join(["id,own,a,b", *rows, f"4,{codes[0]}1,,"])
    survey = linked(text, id="id", coupon="own", issued=("a", "b"))
    assert [(m.code, m.severity) for m in survey.audit] == [("seed-coupons", "note")]
    assert survey.seed_count == 3


def test_a_typo_is_still_found_among_seeds_with_codes():
    text = "id,own,a\n1,S1,K-101\n2,S2,K-202\n3,S3,K-303\n4,K-101,K-404\n5,K-2O2,\n"
    survey = linked(text, id="id", coupon="own", issued="a")
    assert (survey.seed_count, found(survey)["coupon-never-issued"].rows) == (3, (6,))


def test_one_unknown_recruiter_and_no_marked_seed_is_the_seed_marker():
    survey = linked("id,recruiter,x\n1,999,a\n2,999,b\n3,1,a\n")
    assert (survey.seed_count, found(survey)["seed-marker"].severity) == (2, "warning")


@pytest.mark.parametrize(
    "text",
    ["recruiter,id\n9,1\n9,2\n1,3\n", "id,recruiter,x,recruiter_x\n1,0,a,b\n2,0,b,b\n3,1,a,a\n"],
)
def test_an_edge_list_may_have_one_seed(text):
    assert linked(text).forest.tree_sizes.tolist() == [4]


def test_a_table_that_may_not_be_an_edge_list_is_warned_of_and_can_be_told_so():
    table = pasted("id,recruiter,x\n1,999,a\n2,999,b\n3,1,a\n4,55,a\n")
    study = Study(source=Source(path=""), design=Design(**LINKS))
    survey = study.prepare(table)
    assert (len(survey), survey.messages[0].severity) == (6, "warning")
    (repair,) = repairs(survey.messages[0], study, survey)
    mended = repair.study().prepare(table)
    assert (len(mended), mended.seed_count, mended.unlinked_count) == (4, 2, 1)


def test_codes_that_a_spreadsheet_has_rounded_are_pointed_out():
    survey = linked("id,own,a\n1,,5.21111E+22\n2,5.21111E+22,\n", id="id", coupon="own", issued="a")
    assert [(m.code, m.rows) for m in survey.messages] == [
        ("code-rounded", (3,)),
        ("code-rounded", (2,)),
    ]


def test_a_seed_whose_rows_disagree_gets_no_answer():
    survey = linked("id,recruiter,x,recruiter_x\n1,9,a,b\n2,9,b,a\n3,8,a,a\n")
    assert survey.column("x").cells.tolist()[3:] == ["", "a"]
    assert found(survey)["paired-columns-differ"].rows == (2, 3)


def test_recruits_of_one_unknown_recruiter_stay_together():
    survey = linked("id,recruiter\n1,\n2,55\n3,55\n4,66\n")
    assert (survey.forest.tree_sizes.tolist(), survey.unlinked_count) == ([2, 1, 1], 3)


def test_a_seed_mark_is_an_id_if_someone_has_it_and_capitals_do_not_matter():
    survey = linked("id,recruiter\n0,\nA1,0\nb2,a1\n")
    assert recruiters(survey) == {"0": None, "A1": "0", "b2": "A1"}


def test_the_design_is_audited_against_the_links():
    survey = linked(
        "id,recruiter,degree,date,site\n"
        "1,,1,2024-03-05 10:00,N\n2,1,0,2024-03-04,N\n3,1,-2,2024-03-05,S\n4,2,,2024-03-06,N\n",
        **LINKS,
        degree="degree",
        date="date",
        site="site",
    )
    assert {code: message.rows for code, message in found(survey).items()} == {
        "degree-below-ties": (2,),
        "degree-zero": (3,),
        "degree-negative": (4,),
        "degree-missing": (5,),
        "recruit-before-recruiter": (3,),
        "link-across-sites": (4,),
    }
    assert [message.code for message in survey.messages] == ["link-across-sites"]


@pytest.mark.parametrize(
    ("design", "codes"),
    [
        ({"population": 12}, []),
        ({"population": 11}, ["population-too-small"]),
        ({"site": "status", "population": {"local": 6, "displaced": 50}}, ["population-too-small"]),
        ({"site": "status", "population": {"Lviv": 500}}, ["unknown-level"]),
    ],
)
def test_a_population_that_does_not_fit_is_found_by_the_audit(design, codes, cases):
    audit = treestrap.check(cases / "respondents.csv", **LINKS, **design)
    assert [message.code for message in audit.messages if message.severity == "error"] == codes


def test_rs_round_numbers_are_the_ids_that_they_stand_for():
    table = pasted("id,recruiter\n100000,NA\n100001,1e+05\n1e+06,100001\n7,1000000\n")
    survey = build_survey(table, Design(**LINKS))
    assert (survey.forest.wave.tolist(), survey.audit) == ([0, 1, 2, 3], ())


def test_linked_data_analysed_without_links_get_a_warning(cases):
    path = cases / "coupons.csv"
    assert [message.code for message in survey_of(path).messages] == ["looks-linked"]
    assert survey_of(path, no_links=True).messages == ()


def test_no_links_are_invented():
    random = np.random.default_rng(2)
    for size in (12, 40, 300):
        frame = pd.DataFrame({"id": np.arange(1, size + 1), "rank": random.permutation(size)})
        for name, most in {"parents": 3, "parent_age": 70, "source": 5, "visits": 9}.items():
            frame[name] = random.integers(0, most, size)
        assert not guess_design(pasted(frame.to_csv(index=False))).has_links


def test_links_are_found_from_values_alone():
    rows = [f"P{n},{n % 3},{f'P{n // 2}' if n > 2 else ''}" for n in range(1, 30)]
    design = guess_design(pasted("\n".join(["namba,kundi,aliyemleta", *rows])))
    assert (design.id, design.recruiter) == ("namba", "aliyemleta")


@st.composite
def forests(draw):
    """Each ID and its recruiter, in any order of rows."""
    awkward = st.sampled_from(["0012", "12", "1E5", "100000", "1.5", "1.50", "9" * 23, "Їж", "a b"])
    plain = st.integers(1, 999).map(str) | st.from_regex(r"[A-M]\d\d?", fullmatch=True).filter(
        str.isascii
    )
    ids = draw(st.lists(awkward | plain, min_size=2, max_size=20, unique=True))
    links = [(ids[0], None), (ids[1], ids[0])]
    links += [(id, draw(st.sampled_from([None, *ids[:n]]))) for n, id in enumerate(ids[2:], 2)]
    return dict(draw(st.permutations(links)))


def written(header, rows, separator):
    return pasted("\n".join(separator.join(row) for row in [header, *rows]) + "\n")


separators = st.sampled_from(",;\t|")


@given(forests(), separators, st.sampled_from(["", "0", "seed", "NA", "-1", None]))
def test_any_forest_reads_back_from_a_respondent_table(forest, separator, mark):
    rows = [(id, by or (id if mark is None else mark)) for id, by in forest.items()]
    survey = build_survey(written(("id", "recruiter"), rows, separator), Design(**LINKS))
    assert (recruiters(survey), survey.audit) == (forest, ())


@given(forests(), separators)
def test_any_forest_reads_back_from_an_edge_list(forest, separator):
    table = written(("recruiter", "id"), [(by, id) for id, by in forest.items() if by], separator)
    listed = {id: by for id, by in forest.items() if by or id in forest.values()}
    assert recruiters(build_survey(table, Design(**LINKS))) == listed


@given(forests(), separators, st.booleans())
def test_any_forest_reads_back_from_coupons(forest, separator, seeds_have_codes):
    # Each recruit's coupon is their ID, which makes the coupons as awkward as the IDs.
    given_to = {id: [each for each, by in forest.items() if by == id] for id in forest}
    width = max(map(len, given_to.values()))
    issued = [f"issued{n}" for n in range(width)]
    rows = [
        (id, id if by else f"Z/{n}/z" * seeds_have_codes, *(given_to[id] + [""] * width)[:width])
        for n, (id, by) in enumerate(forest.items())
    ]
    table = written(("id", "coupon", *issued), rows, separator)
    survey = build_survey(table, Design(id="id", coupon="coupon", issued=issued))
    assert (recruiters(survey), survey.unlinked_count) == (forest, 0)


@given(forests())
def test_any_forest_reads_back_from_two_files(forest):
    links = pd.DataFrame([pair for pair in forest.items() if pair[1]], columns=["who", "recruiter"])
    survey = survey_of(pd.DataFrame({"id": sorted(forest)}), links=links, links_id="who", **LINKS)
    assert (recruiters(survey), survey.messages) == (forest, ())


@pytest.mark.parametrize("suffix", [".csv", ".rdsat"])
def test_the_jazz_survey_is_linked_as_r_links_it(reference, suffix):
    path, r = reference("nyjazz")
    table = read(path.with_suffix(suffix))
    survey = build_survey(table, guess_design(table))
    expected = zip(r["trees"]["id"], r["trees"]["recruiter"], strict=True)
    assert recruiters(survey) == {id: by if by in r["trees"]["id"] else None for id, by in expected}
    assert (survey.seed_count, survey.unlinked_count) == (10, 3)

    def ids(code):
        return set(survey.forest.ids[np.isin(table.lines, found(survey)[code].rows)])

    odd = r["irregularities"]
    twice = [each for each in odd["redeemed_more_than_once"].values() if each["issued_to"]]
    assert ids("coupon-never-issued") == set(odd["redeemed_never_issued"]["90"])
    assert ids("coupon-redeemed-twice") == {id for each in twice for id in each["redeemed_by"]}
    assert ids("degree-missing") == set(odd["missing_degree"])


@pytest.mark.parametrize("name", ["faux", "fauxmadrona", "fauxtime", "rdstools_toy"])
def test_the_guess_gives_rs_trees(reference, name):
    path, r = reference(name)
    table = read(path)
    sizes = build_survey(table, guess_design(table)).forest.tree_sizes.tolist()
    assert sizes == sorted(r["trees"]["tree_sizes"].values(), reverse=True)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"id": "id", "recruiter": "recruter"}, "no column “recruter”"),
        ({"recruiter": "recruiter"}, "respondent's ID"),
        ({"id": "id", "recruiter": "id"}, "both ends"),
        ({"id": "id", "coupon": "recruiter"}, "coupons issued"),
        ({"missing": "age=99"}, "no column “age”"),
        ({"missing": "99"}, "COLUMN=VALUE"),
        ({"encoding": "klingon"}, "encoding"),
        ({"type": {"degree": "colour"}}, "colour"),
    ],
)
def test_a_wrong_call_is_named(cases, options, named):
    with pytest.raises(treestrap.InputError, match=named):
        treestrap.estimate(cases / "respondents.csv", "mean", of="degree", **options)


def _with_coupons(redeemed, issued):
    frame = pd.DataFrame({"id": range(1, len(redeemed) + 1), "own": redeemed, "out": issued})
    return survey_of(frame, id="id", coupon="own", issued=["out"])


def test_a_stray_coupon_is_no_seed_where_the_seeds_codes_are_of_another_make():
    survey = _with_coupons(["S9", "S10", "S11", "101", "77777"], ["101", "102", "", "", ""])
    assert (survey.seed_count, found(survey)["coupon-never-issued"].rows) == (3, (6,))


def test_a_negative_code_is_no_coupon():
    survey = _with_coupons(["-99", "-99", "101"], ["101", "102", "-99"])
    assert (recruiters(survey), survey.audit) == ({"1": None, "2": None, "3": "1"}, ())


def test_na_is_an_id_only_where_the_seeds_are_marked_otherwise():
    frame = pd.DataFrame({"id": ["JB", "NA", "OK"], "recruiter": ["", "JB", "NA"]})
    assert recruiters(survey_of(frame, **LINKS)) == {"JB": None, "NA": "JB", "OK": "NA"}
    assert "no-id" in found(survey_of(frame.assign(recruiter=["NA", "JB", "JB"]), **LINKS))


def test_a_repeated_id_is_pointed_out_without_links_and_an_index_may_hold_it():
    frame = pd.DataFrame({"who": [1, 2, 2, None, None], "kg": range(5)}).set_index("who")
    message = found(survey_of(frame, id="who"))["duplicate-id"]
    assert (message.severity, message.rows) == ("warning", (3, 4))


def test_a_degree_equal_to_the_ties_and_the_same_hour_as_the_recruiter_are_in_order():
    frame = pd.DataFrame({"id": [1, 2], "recruiter": ["", 1], "net": 1, "on": "2024-03-01 10:00"})
    assert survey_of(frame, **LINKS, degree="net", date="on").audit == ()
