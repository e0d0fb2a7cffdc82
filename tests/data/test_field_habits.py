"""Links as field teams really record them."""

import numpy as np
import pandas as pd
import pytest

from data_parts import COUPONS, LINKS, found, pasted, recruiters, survey_of
from treestrap.data.links.guess import guess_design
from treestrap.data.preparation import build_survey
from treestrap.scripting.opening import open_study
from treestrap.study.repairs import repairs

SIZE = 40
TRUTH = [-1] * 4 + [(n - 4) // 2 for n in range(4, SIZE)]  # each person's recruiter


@pytest.fixture
def people():
    ids = np.arange(1, SIZE + 1)
    named = ["" if at < 0 else str(at + 1) for at in TRUTH]
    return pd.DataFrame({"id": ids.astype(str), "recruiter": named, "age": 18 + ids * 7 % 23})


@pytest.fixture
def coupons(people):
    issued = {f"issued{k + 1}": [f"{1000 + 3 * n + k}" for n in range(SIZE)] for k in range(3)}
    own = ["" if at < 0 else f"{1000 + 3 * at + n % 2}" for n, at in enumerate(TRUTH)]
    return people.drop(columns="recruiter").assign(coupon=own, **issued)


def guessed(frame):
    table = pasted(frame.to_csv(index=False))
    return build_survey(table, guess_design(table))


def repaired(frame, code, label, **links):
    study, table = open_study(frame, links)
    survey = study.prepare(table)
    (offer,) = (r for r in repairs(found(survey)[code], study, survey) if label in r.label.text)
    return offer.study().prepare(table)


@pytest.mark.parametrize("column", ["id", "recruiter"])
def test_a_column_that_lost_its_zeros_still_links(people, column):
    people[column] = [text and text.zfill(3) for text in people[column]]
    survey = guessed(people)
    assert (survey.forest.recruiter.tolist(), survey.audit) == (TRUTH, ())


def test_one_cell_without_its_zeros_is_not_matched(people):
    people[["id", "recruiter"]] = people[["id", "recruiter"]].map(lambda t: t and t.zfill(3))
    people.loc[[10, 12, 14], "recruiter"] = ["4", "5", "6"]
    assert found(guessed(people))["unknown-recruiter"].rows == (12, 14, 16)


@pytest.mark.parametrize("group", ["round", "site"])
def test_ids_may_start_anew_in_each_round_or_site(people, group):
    both = pd.concat([people.assign(**{group: name}) for name in "AB"])
    survey = guessed(both)
    assert survey.forest.recruiter.tolist() == TRUTH + [at + SIZE * (at >= 0) for at in TRUTH]
    assert "looks-linked" in found(survey_of(both))


def test_one_id_at_two_sites_is_a_duplicate(people):
    people["site"] = ["A"] * 39 + ["B"]
    people.loc[39, "id"] = "7"
    assert found(survey_of(people, site="site", **LINKS))["duplicate-id"].rows == (8, 41)


def test_the_id_may_be_the_coupon_that_was_redeemed(coupons):
    coupons["id"] = [code or f"900{n}" for n, code in enumerate(coupons.pop("coupon"))]
    assert guessed(coupons).forest.recruiter.tolist() == TRUTH


def test_columns_that_only_resemble_a_role_do_not_take_it(coupons):
    days = pd.date_range("2024-03-01", periods=SIZE)
    frame = coupons.assign(
        recruiter_age=["" if at < 0 else coupons["age"][at] for at in TRUTH],
        know_status=[1, 2] * 20,
        test_date=days,
        coupon_date=days,
        network_size=9,
        interview_date=days,
    )
    design = guessed(frame).design
    assert (design.issued, design.degree) == (tuple(COUPONS["issued"]), "network_size")
    assert design.date == "interview_date"
    assert guessed(frame.drop(columns="network_size")).design.degree is None


def test_marking_one_more_seed_keeps_those_with_codes(coupons):
    coupons.loc[:3, "coupon"] = ["S1", "S2", "S3", "S4"]
    coupons.loc[30, "coupon"] = "7777"
    survey = repaired(coupons, "coupon-never-issued", "as a seed", **COUPONS)
    assert (survey.seed_count, survey.unlinked_count) == (5, 0)


@pytest.mark.parametrize("filler", ["0000", "9999"])
def test_a_code_that_many_were_given_means_no_coupon(coupons, filler):
    coupons.loc[30:, "issued3"] = coupons.loc[:3, "coupon"] = filler
    survey = survey_of(coupons, **COUPONS)
    assert (survey.forest.recruiter.tolist(), survey.seed_count, survey.messages) == (TRUTH, 4, ())


def test_one_who_names_themselves_is_no_seed_where_seeds_are_blank(people):
    people.loc[30, "recruiter"] = "31"
    survey = survey_of(people, **LINKS)
    assert (survey.seed_count, found(survey)["own-recruiter"].rows) == (4, (32,))
    assert repaired(people, "own-recruiter", "as a seed", **LINKS).seed_count == 5


def test_rows_numbered_in_advance_are_pointed_out(people):
    frame = pd.concat([people, pd.DataFrame({"id": ["41", "42"]})])
    assert found(survey_of(frame, **LINKS))["no-answers"].rows == (42, 43)
    assert len(repaired(frame, "no-answers", "Remove", **LINKS)) == SIZE


def test_someone_in_no_link_of_a_second_file_is_named(people):
    links = people[["recruiter", "id"]][4:].drop(35)
    survey = survey_of(people[["id", "age"]], links=links, **LINKS)
    assert found(survey)["answers-without-links"].rows == (37,)


@pytest.mark.parametrize(("role", "code"), [("round", "no-round"), ("site", "site-missing")])
def test_a_blank_round_or_site_is_named(people, role, code):
    people[role] = ["A"] * 9 + [""] + ["A"] * 30
    assert found(survey_of(people, **LINKS, **{role: role}))[code].rows == (11,)


@pytest.mark.parametrize("seed", ["S1", "SEED"])
def test_a_first_seed_with_nothing_but_an_id_is_no_row_of_units(seed):
    frame = pd.DataFrame({"id": [seed, 101, 102, 103], "recruiter": ["", seed, seed, 101]})
    assert recruiters(guessed(frame))[seed] is None
