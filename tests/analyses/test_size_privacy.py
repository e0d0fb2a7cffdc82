"""What the analyses of size let out of a recruitment survey, whatever their columns are called."""

import pytest

from sizes import SURVEY, surveyed, two_sites
from surveys import survey_of
from treestrap.analyses.catalogue import analysis_of
from treestrap.analyses.results import charts_of, result_sheet, sentence
from treestrap.analyses.size.consensus import in_step
from treestrap.core.work import finish
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.study.report_plan import ReportPlan


def sent(frame, *analyses, **design):
    """Each result as it would leave the program."""
    survey, analyses = survey_of(frame, **SURVEY | design), in_step(analyses)
    outcomes = {each: finish(each.analysing(survey)) for each in analyses}
    export_filter = ExportFilter(survey, ReportPlan(), analyses, outcomes)
    return [export_filter.result(result) for result in outcomes.values()]


def all_words(result):
    said = [sentence(result, at) for at in range(len(result.rows))]
    said += [message.text for message in result.messages]
    return " ".join([*said, result_sheet(result).as_text()])


@pytest.mark.parametrize("name", ["clinic", "{0} HIV (1 = yes)"])
def test_sizes_of_large_groups_and_typed_numbers_go_out(name):
    north = {"in_site": "North"}
    results = sent(
        two_sites().rename(columns={"clinic": name, "site": f"{name}?"}),
        analysis_of("ss-pse", prior_median=900, **north),
        analysis_of("multiplier", of=name, level="yes", service_count=190, replicates=50, **north),
        analysis_of("recapture", typed=(50, 40, 3), **north),
        analysis_of("consensus", elsewhere=[{"estimate": 8, "low": 5, "high": 11}], **north),
        site=f"{name}?",
    )
    assert all(row.estimate for result in results for row in result.rows)
    assert all(sentence(result).startswith("North: ") for result in results)
    assert name in all_words(results[1])


def test_what_rests_on_three_people_stays_in_with_the_consensus_that_would_tell_it():
    frame = surveyed()[0].assign(clinic="no")
    frame.loc[[20, 40, 60], "clinic"] = "yes"
    guessed, multiplied, agreed = sent(
        frame,
        analysis_of("ss-pse", prior_median=900),
        analysis_of("multiplier", of="clinic", level="yes", service_count=20, replicates=200),
        analysis_of("consensus", reference_population=90_000),
    )
    assert multiplied.rows[0].estimate is None
    shown = [row.estimate for row in agreed.rows if row.estimate or row.density]
    assert shown == [guessed.rows[0].estimate]
    assert "There is no estimate" in all_words(agreed)
    assert all(chart.make() for chart in charts_of(agreed).values())


def test_a_denominator_of_ids_withholds_the_consensus_too():
    among = {"among": 'id <> "7"'}
    results = sent(
        surveyed()[0],
        analysis_of("ss-pse", prior_median=900, **among),
        analysis_of("consensus", **among),
    )
    assert [row.estimate for result in results for row in result.rows] == [None, None]
