"""A project keeps what its figures need, and draws the replicates again."""

from dataclasses import replace

import numpy as np
import pytest

from every_analysis import survey_frame
from report_cases import run_study
from treestrap import InputError
from treestrap.analyses.catalogue import analysis_of
from treestrap.analyses.results import charts_of
from treestrap.project.file import load_project, save_project


def saved(folder, analysis, change=lambda result: result):
    survey_frame().to_csv(folder / "t.csv", index=False)
    project, _ = run_study(folder / "t.csv", analysis)
    result = project.outcomes[analysis]
    save_project(replace(project, outcomes={analysis: change(result)}), folder / "p.treestrap")
    return result, load_project(folder / "p.treestrap").outcomes[analysis]


def test_a_project_is_far_smaller_than_its_replicates(tmp_path):
    table = analysis_of("indicators", indicators=["hiv", "age", "score"], breakdowns=["gender"])
    result, _ = saved(tmp_path, table)
    assert (tmp_path / "p.treestrap").stat().st_size < result.replicates.nbytes / 20


@pytest.mark.parametrize(
    ("statistic", "on"), [("mean", ()), ("curve", "score"), ("means", "score")]
)
def test_figures_are_as_saved_even_if_the_replicates_cannot_be_drawn_again(tmp_path, statistic, on):
    def by_another_version(result):
        return replace(result, rows=tuple(replace(row, bias=9.0) for row in result.rows))

    analysis = analysis_of(statistic, of="age", on=on, replicates=300)
    result, opened = saved(tmp_path, analysis, by_another_version)
    for ours, theirs in zip(charts_of(opened).values(), charts_of(result).values(), strict=True):
        np.testing.assert_equal(*([vars(each) for each in c.make().layers] for c in (ours, theirs)))
    with pytest.raises(InputError, match="cannot be drawn again"):
        opened.drawn.arrays()
