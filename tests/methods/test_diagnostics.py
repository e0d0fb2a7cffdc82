import networkx as nx
import numpy as np
import pandas as pd
import pyreadstat
import pytest
from click.testing import CliRunner

from surveys import DESIGN, LINKS, rds2, share, simulate, survey_of, two_sites
from treestrap.cli import main
from treestrap.core.work import finish
from treestrap.methods.diagnostics.flags import flags
from treestrap.methods.diagnostics.indicator import Indicator, indicator_names, request_for
from treestrap.output.figures.checks import indicator_checks, recruitment_checks
from treestrap.output.figures.diagnostics import convergence
from treestrap.output.privacy.ledger import Ledger
from treestrap.output.tables.overview import overview
from treestrap.output.writers.graph import save_graph

OPTIONS = ["--id", "id", "--recruiter", "recruiter", "--degree", "degree"]


def indicator(frame, name="hiv", **design):
    survey = survey_of(frame, **DESIGN | design)
    return Indicator(survey, request_for(survey, name))


def test_homophily_and_activity_by_hand():
    frame = pd.DataFrame(
        {
            "id": [1, 2, 3, 4, 5, 6, 7],
            "recruiter": ["", "1", "1", "2", "2", "3", "3"],
            "hiv": ["yes", "yes", "no", "yes", "yes", "no", "no"],
            "degree": [4, 4, 2, 4, 4, 2, 2],
        }
    )
    found = indicator(frame)
    assert found.chains.transitions.tolist() == [[2, 0], [1, 3]]
    assert found.recruitment_homophily.ratio == pytest.approx(5 / (2 * 3 / 6 + 4 * 3 / 6))
    assert found.differential_activity(1) == pytest.approx(2)
    # The three recruiters' weights add up to 1: E[dy] = 2, E[d(1−y)] = 1, E[d] = 3, E[da] = ½.
    assert found.population_homophily(1) == pytest.approx(2 * 2 * 1 / (3 * 0.5))


def test_running_estimates_follow_the_dates():
    frame = simulate()
    frame["day"] = pd.date_range("2024-01-01", periods=240).strftime("%Y-%m-%d")
    found = indicator(frame[::-1], date="day")
    assert found.running()[[49, 239]] == pytest.approx([rds2(frame[:50]), rds2(frame)])


def test_leaving_a_tree_out_keeps_each_sites_share():
    frame, sites = two_sites(), {"site": "site"}
    found = indicator(frame, **sites)
    rest = frame[found.forest.tree != 0]
    north, south = (rds2(rest[rest["site"] == name]) for name in ("North", "South"))
    assert found.without_trees[0] == pytest.approx((150 * north + 90 * south) / 240)
    assert found.within_trees[0] == pytest.approx(rds2(frame[found.forest.tree == 0]))


def test_trouble_is_flagged_only_where_it_is():
    frame = simulate(seed=4, size=900, alike=1, share=0.5)
    divided = {message.code for message in flags(indicator(frame))}
    assert {
        "bottleneck",
        "strong-homophily",
        "influential-tree",
        "differential-activity",
    } <= divided
    assert flags(indicator(frame, "sex")) == []
    frame["day"] = pd.date_range("2024-01-01", periods=900).strftime("%Y-%m-%d")
    frame.loc[850:, "sex"] = "f"
    assert [m.code for m in flags(indicator(frame, "sex", date="day"))] == ["not-converged"]


@pytest.mark.parametrize("size", [8, 12, 60])
@pytest.mark.parametrize("name", ["hiv", "age"])
@pytest.mark.parametrize("degree", ["degree", None])
def test_every_check_works_early_in_fieldwork(size, name, degree):
    frame = simulate()[:size].astype(str)
    frame.loc[0, name] = ""
    found = indicator(frame, name, degree=degree)
    assert "too-early" in [message.code for message in flags(found)]
    checks = [*indicator_checks(found), *recruitment_checks(found.survey)]
    assert all(check.make(Ledger(size, 5)).title.startswith(check.title) for check in checks)


def test_an_exported_trace_shows_no_one_persons_answer():
    steps = convergence(indicator(simulate()[:238]), Ledger(238, 5)).layers[1].x
    assert len(steps) > 20
    assert np.diff(steps, prepend=0).min() >= 5
    assert steps[-1] == 238


def test_the_overview_goes_on_past_a_site_that_cannot_be_checked():
    frame = two_sites()
    frame.loc[frame["site"] == "South", "hiv"] = ""
    survey = survey_of(frame, **DESIGN, site="site")
    assert indicator_names(survey) == ["hiv", "sex", "region"]
    sheet = finish(overview(survey, [request_for(survey, name) for name in ("hiv", "sex")])).sheet
    rows = {(row[0], row[1]): row[2:] for row in sheet.rows}
    assert rows["hiv", "South"] == [None, None, None, "cannot be checked"]
    assert sorted(filter(None, (row[0] for row in rows.values()))) == [90, 150, 150]
    assert rows["hiv = yes", "North"][1].value == pytest.approx(rds2(frame[:150]))


def run(tmp_path, frame, command, *more):
    frame.to_csv(tmp_path / "in.csv", index=False)
    done = CliRunner().invoke(main, [command, str(tmp_path / "in.csv"), *OPTIONS, *map(str, more)])
    assert done.exit_code == 0, done.output
    return done.output


def test_weights_never_overwrite_the_data(tmp_path):
    path = tmp_path / "in.csv"
    path.write_text(before := simulate().to_csv(index=False, lineterminator="\n"))
    done = CliRunner().invoke(main, ["weights", str(path), *OPTIONS, "--out", str(path)])
    assert (done.exit_code, path.read_text()) == (2, before)


def test_the_graph_command(tmp_path):
    run(tmp_path, simulate(), "graph", "--out", tmp_path / "trees.graphml")
    assert nx.read_graphml(tmp_path / "trees.graphml").number_of_edges() == 232


def test_diagnose_prints_the_tables(tmp_path):
    assert "region = " in run(tmp_path, simulate(), "diagnose")
    assert "Who recruits whom: hiv = no" in run(
        tmp_path, simulate(), "diagnose", "--of", "hiv", "--level", "no"
    )


@pytest.mark.parametrize("suffix", ["csv", "dta", "sav"])
def test_exported_weights_reproduce_the_estimate(tmp_path, suffix):
    frame = two_sites().assign(**{"1st visit?": "так", "with": 2.5, "Tree": "oak"})
    out, sizes = (
        tmp_path / f"out.{suffix}",
        ["--population", "North=900", "--population", "South=400"],
    )
    run(tmp_path, frame, "weights", "--site", "site", *sizes, "--out", out)
    read = {"dta": pyreadstat.read_dta, "sav": pyreadstat.read_sav}.get(suffix)
    saved = read(out)[0] if read else pd.read_csv(out)
    expected = share(frame, site="site", population={"North": 900, "South": 400}).rows[0].estimate
    assert np.average(saved["hiv"] == "yes", weights=saved["weight_ss"]) == pytest.approx(expected)
    assert saved["weight_ss"].sum() == pytest.approx(1300)
    assert saved.iloc[0, 8:11].tolist() == ["так", 2.5, "oak"]
    assert saved["tree_2"].nunique() == 16


def test_the_graph_holds_links_and_answers_but_no_names(tmp_path):
    frame = simulate().assign(name=[f"Person {i}" for i in range(240)])
    frame["region"] = frame["region"].replace("east", "<east> & \x01")
    save_graph(survey_of(frame, **DESIGN), tmp_path / "trees.graphml")
    graph = nx.read_graphml(tmp_path / "trees.graphml")
    ids = nx.get_node_attributes(graph, "label")
    links = zip(frame[LINKS["recruiter"]][8:], frame["id"][8:].astype(str), strict=True)
    assert {(ids[a], ids[b]) for a, b in graph.edges} == set(links)
    assert list(nx.get_node_attributes(graph, "hiv").values()) == list(frame["hiv"])
    assert "Person" not in (tmp_path / "trees.graphml").read_text()
