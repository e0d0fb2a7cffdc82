import json
import re
from datetime import timedelta

import docx
import pandas as pd
import pytest
from click.testing import CliRunner

import treestrap
from field_exports import COUPONS, ISSUED, START, export
from treestrap.cli import main


def monitor(frame, **options):
    return treestrap.monitor(frame, **COUPONS | options)


def north(frame, **options):
    (site,) = monitor(frame, only_site="north", **options).sites
    return site


def to_do(site):
    return {each["code"]: each["text"] for each in site["to_do"]}


def test_the_counts_agree_with_pandas_while_other_points_are_unsettled():
    frame = export()
    frame.loc[(frame["site"] == "North").sum() - 1, ISSUED[2]] = None
    site, own = north(frame, valid_days=14), frame[frame["site"] == "North"]
    coupons = own.melt("start", ISSUED).dropna()
    is_back = coupons["value"].isin(frame["in/coupon"])
    is_old = (frame["start"].max() - coupons["start"]).dt.days > 14
    assert [site[name] for name in ("enrolled", "seeds", "issued", "returned")] == [
        len(own), 6, len(coupons), is_back.sum()
    ]  # fmt: skip
    assert (site["expired"], site["outstanding"]) == (
        (is_old & ~is_back).sum(), (~is_old & ~is_back).sum()
    )  # fmt: skip
    week = (own["start"] - START).dt.days // 7
    assert site["weeks"] == week.value_counts().sort_index().tolist()
    reached = {(each["week"], each["level"]): each["value"] for each in site["reached"]}
    assert reached["3", "male"] == pytest.approx((own["sex"][week == 2] == "male").mean())
    assert reached["All", None] == own["age"].median()
    seeds = own[own["is_seed"] == "yes"]
    assert {seed["id"] for seed in site["seed_list"]} == set(seeds["id"])
    assert sum(seed["recruits"] for seed in site["seed_list"]) == len(own) - 6
    assert site["degree_by_wave"][0] == seeds["network_size"][lambda size: size < 999].median()


def test_a_mistyped_year_does_not_become_today():
    frame = export()
    frame.loc[20, "today"] = pd.Timestamp("2062-03-10").date()
    found = monitor(frame)
    assert found.as_json()["date"] == str(export()["today"].max())
    assert [each.rows for each in found.messages if each.code == "undated"] == [(22,)]


def test_without_dates_the_counts_still_come():
    site = north(export().drop(columns=["today", "start", "end"]), target=300)
    assert (site["returned"], site["expired"], site["forecast"]) == (
        site["enrolled"] - 6,
        None,
        None,
    )


def test_the_advice_follows_the_outlook():
    frame = export()
    enrolled = (frame["site"] == "North").sum()
    assert "set-target" in to_do(north(frame))
    assert next(iter(to_do(north(frame, target=enrolled)))) == "target-met"
    assert next(iter(to_do(north(frame, target=enrolled + 5)))) == "stop-now"
    later = north(frame, target=3 * enrolled)
    assert enrolled < later["forecast"]["stop_at"] < 3 * enrolled
    assert str(frame["today"].max()) < later["forecast"]["earliest"] <= later["forecast"]["finish"]
    dying = monitor(export(rates=(0.25, 0.25)), target=400)
    assert [each.code for each in dying.to_do][:3] == ["quiet-site", "add-seeds", "add-seeds"]
    assert len(dying.to_do) == 5


def test_a_sound_site_is_not_told_to_add_seeds_in_its_first_days():
    early = north(export(7), target=400)
    assert early["forecast"]["dying_out"] > 0.15
    assert "watch-returns" in to_do(early)
    assert "add-seeds" not in to_do(early)


def test_only_the_interviewer_who_differs_is_named():
    frame = export(40)
    assert not any(each["apart"] for each in north(frame)["interviewers"])
    hasty, lax = (frame["interviewer"] == name for name in ("N-Bo", "N-Cy"))
    frame.loc[hasty, "end"] -= pd.Timedelta(minutes=20)
    frame.loc[lax, ["q1", "q2"]] = "refused"
    for accept in (False, True):
        site = north(frame, accept=accept)
        apart = {each["name"]: each["apart"] for each in site["interviewers"]}
        assert apart == {"N-Ann": [], "N-Bo": ["minutes"], "N-Cy": ["refusals"]}
    minutes = (frame["end"] - frame["start"])[hasty].median().seconds / 60
    assert site["interviewers"][1]["minutes"] == minutes
    clock = frame.assign(**{name: frame[name].dt.strftime("%H:%M") for name in ("start", "end")})
    assert north(clock)["interviewers"][1]["minutes"] == minutes


def test_the_report_names_seeds_only_when_allowed(tmp_path):
    frame = export(28)  # its last week has one day
    frame = frame.drop(frame.index[frame["today"] == frame["today"].max()][2:])
    found = monitor(frame, only_site=frame["site"][frame["start"].idxmax()])
    seeds = frame[(frame["is_seed"] == "yes") & (frame["site"] == found.sites[0]["site"])]
    found.save(tmp_path / "safe.html")
    found.save(tmp_path / "open.html", show_ids=True, show_small_groups=True)
    safe, open_ = (
        re.sub('"data:.*?"', "", (tmp_path / name).read_text("utf-8"))
        for name in ("safe.html", "open.html")
    )
    for secret in (*seeds["id"], *seeds["in/coupon"]):
        assert secret in open_
        assert secret not in safe
    # The week of two people, and another so that it does not follow from the total.
    assert (safe.count(">withheld<"), open_.count(">withheld<")) == (2, 0)


def test_the_command_gives_what_python_does(tmp_path):
    export().to_csv(path := tmp_path / "week.csv", index=False)
    start = ["monitor", str(path), "--accept", "--target", "North=300", "--target", "Lake=200"]
    done = CliRunner().invoke(main, [*start, "--format", "json"])
    same = treestrap.monitor(path, accept=True, target={"North": 300, "Lake": 200})
    assert json.loads(done.stdout)["sites"] == same.sites
    assert same.table["target"].tolist() == [200, 300]
    CliRunner().invoke(main, [*start, "--out", str(tmp_path / "week.docx")])
    progress = docx.Document(tmp_path / "week.docx").tables[0]
    finish = pd.Timestamp(progress.rows[2].cells[3].text)
    assert f"{finish:%Y-%m-%d}" == same.sites[1]["forecast"]["finish"]


@pytest.mark.parametrize("wrong", [{"target": 0}, {"only_site": "Sea"}, {"interviewer": "who"}])
def test_a_wrong_option_is_refused(wrong):
    with pytest.raises(treestrap.InputError):
        monitor(export(10), **wrong)


def test_a_mistyped_month_does_not_become_today():
    frame = export()
    today = frame["today"].max()
    frame.loc[20, "today"] = today + timedelta(days=18)
    assert monitor(frame).as_json()["date"] == str(today)


def test_words_in_unused_coupon_cells_are_no_coupons():
    frame, last = export(), ISSUED[-1]
    is_unused = ~frame[last].isin(frame[COUPONS["coupon"]])
    left_empty, filled = (
        frame.assign(**{last: frame[last].mask(is_unused, text)}) for text in ("", "not given")
    )
    assert north(filled)["issued"] == north(left_empty)["issued"] < north(frame)["issued"]
