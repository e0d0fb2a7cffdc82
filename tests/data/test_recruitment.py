"""Declared seeds, safe repairs, and links that are found by their values."""

import numpy as np
import pandas as pd
import pytest

import field_exports
from data_parts import found, refusal, survey_of
from treestrap.data.links.guess import guess_design
from treestrap.data.readers.read import from_frame
from treestrap.scripting.opening import open_study
from treestrap.study.repairs import repairs

LINKS = {"id": "in", "coupon": "in", "issued": ["out1", "out2"], "date": "day"}


def coupon_survey(size=60, seeds=4):
    """Seeds have codes of their own, one keystroke from those that are handed out."""
    people = np.arange(size)
    brought = [f"A{1000 + n}" if n < seeds else f"A{2000 + n - seeds}" for n in people]
    return pd.DataFrame(
        {
            "in": brought,
            "out1": [f"A{2000 + 2 * n}" for n in people],
            "out2": [f"A{2001 + 2 * n}" for n in people],
            "day": pd.date_range("2026-01-01", periods=size).astype(str),
            "seed": np.where(people < seeds, "yes", "no"),
            "age": 20 + people % 17,
        }
    )


def test_declared_seeds_are_no_typos():
    frame = coupon_survey()
    frame.loc[3, "in"] = "A2101"[:-1] + "x"
    survey = survey_of(frame, is_seed="seed", **LINKS)
    assert (survey.seed_count, survey.unlinked_count, survey.audit) == (4, 0, ())
    assert guess_design(from_frame(frame)).is_seed == "seed"


def test_someone_who_is_no_seed_and_has_no_recruiter_is_named():
    frame = pd.DataFrame({"id": [1, 2, 3], "by": ["", "1", ""], "seed": ["Oui", "Non", ""]})
    survey = survey_of(frame, id="id", recruiter="by", is_seed="seed")
    assert (survey.seed_count, found(survey)["no-recruiter"].rows) == (1, (4,))


def test_the_shared_study_has_its_21_seeds(shared):
    study, table = open_study(shared / "study" / "round_2026.xlsx", {})
    design = guess_design(table)
    survey = study.changed(design=design).prepare(table)
    assert (survey.seed_count, survey.unlinked_count) == (21, 0)
    assert (design.degree, design.site) == ("network/seen_30_days", "entry/site")


@pytest.mark.parametrize("number", range(25))
@pytest.mark.parametrize("layout", ["coupons", "recruiter"])
def test_no_repair_makes_a_loop_or_a_late_link_or_touches_another_row(layout, number):
    rng, frame = np.random.default_rng(number), coupon_survey()
    links, column = LINKS, "in"
    if layout == "recruiter":
        frame["by"] = ["", "", "", "", *frame["in"][np.arange(56) // 2]]
        links, column = {"id": "in", "recruiter": "by", "date": "day"}, "by"
    for row in rng.choice(np.arange(4, 30), 2, replace=False):
        code = frame.loc[row, column]
        frame.loc[row, column] = rng.choice([f"A3{code[2:]}", f"A21{code[3:]}", f"{code}1"])
    study, table = open_study(frame, dict(links))
    survey = study.prepare(table)
    for message in survey.audit:
        for repair in repairs(message, study, survey) if survey.forest else ():
            mended = repair.study().prepare(table)
            assert mended.forest, repair.label.text
            late = found(mended).get("recruit-before-recruiter")
            before = found(survey).get("recruit-before-recruiter")
            assert set(late.rows if late else ()) <= set(before.rows if before else ())
            changed = [survey.table[n].cells != mended.table[n].cells for n in frame.columns]
            lines = survey.lines(np.any(changed, axis=0)).tolist()
            assert lines in ([], [int(repair.label.values["line"])])
            assert all(mended.forest.ids)


@pytest.mark.parametrize(
    "names",
    [("recruit.id", "coupon.1", "coupon.2"), ("v17", "v18", "v19"), ("билет", "дано1", "дано2")],
)
def test_coupons_are_found_by_what_their_values_do(names):
    frame = coupon_survey().rename(columns=dict(zip(("in", "out1", "out2"), names, strict=True)))
    frame.insert(0, "id", np.arange(60) + 1)
    design = guess_design(from_frame(frame))
    assert (design.id, design.coupon, design.issued) == ("id", names[0], names[1:])
    assert refusal(frame, "mean", of="age").code == "looks-linked"


def test_a_recruiter_column_far_to_the_right_is_found_by_its_values():
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(rng.integers(1, 90, (80, 30))).add_prefix("q")
    frame.insert(0, "id", [f"P{n}" for n in range(80)])
    frame["v9"] = ["", "", *frame["id"][np.arange(78) // 2]]
    assert guess_design(from_frame(frame)).recruiter == "v9"


@pytest.mark.parametrize("seed", range(20))
def test_ordinary_numbers_are_taken_for_no_links(seed):
    rng, size = np.random.default_rng(seed), 12 + 10 * seed
    walk = np.cumsum(rng.integers(1, 9, size + 1))
    columns = {f"rank{n}": rng.permutation(size) + 1 for n in range(3)}
    columns |= {f"x{n}": rng.integers(1, 3 * size, size) for n in range(20)}
    frame = pd.DataFrame(
        {"id": np.arange(size) + 1, "before": walk[:-1], "after": walk[1:]} | columns
    )
    assert not guess_design(from_frame(frame)).has_links


def test_a_time_of_submission_is_no_id():
    frame = field_exports.export()[["start", "in/coupon", *field_exports.ISSUED]]
    frame["start"] += pd.to_timedelta(np.arange(len(frame)), "min")
    assert guess_design(from_frame(frame)).id == "in/coupon"
