"""From an export, its form and lab results to the indicators, by clicking.

The right figures were worked out with pandas.
"""

import pytest
from PySide6.QtWidgets import QApplication

SITES = ("North", "Harbour", "Hills")
POSITIVE, AWARE = ("hiv_final", "Positive"), ("aware", "yes")
TREATED, SUPPRESSED = ("hiv/on_art", "Yes"), ("suppressed", "yes")
# Each indicator, its denominator, its counts, and its percentage at each site.
RIGHT = [
    (POSITIVE, [], (237, 984), [28.40, 25.36, 14.13]),
    (("risk/condom_last", "Yes"), [], (498, 792), [63.77, 69.71, 57.16]),
    (("care/services", "Condoms"), [], (316, 1010), [30.34, 31.66, 33.57]),
    (("low mood", "yes"), [], (320, 939), [31.77, 39.18, 38.85]),
    (AWARE, [POSITIVE], (177, 237), [80.00, 63.47, 87.10]),
    (SUPPRESSED, [POSITIVE], (132, 237), [62.24, 38.81, 63.64]),
    (TREATED, [POSITIVE, AWARE], (149, 177), [87.40, 80.24, 94.10]),
    (SUPPRESSED, [POSITIVE, AWARE, TREATED], (123, 149), [82.58, 72.28, 77.65]),
]


def choose_column(user, control, name, within=None):
    box = user.control(control, within)
    user.choose(control, box.itemText(box.values.index(name)), within)


def apply(user, button="Apply"):
    user.wait()
    user.click(button, QApplication.activeModalWidget())
    user.wait()


def computing(user, name, way="Conditions"):
    user.click("Compute a column…")
    dialog = QApplication.activeModalWidget()
    user.qtbot.keyClicks(dialog.name, name)
    user.open_tab("Way to build it", way)
    return dialog.builders[way]


def compute_limit(user, name, column, test, value):
    builder = computing(user, name)
    choose_column(user, "Column", column, builder)
    user.choose("Test", test, builder)
    user.qtbot.keyClicks(user.control("Value", builder), value)
    apply(user)


def compute_time(user, name, start, end, unit):
    builder = computing(user, name, "Time between dates")
    choose_column(user, "From", start, builder)
    choose_column(user, "To", end, builder)
    user.choose("Unit", unit, builder)
    apply(user)


def count_among(user, rules):
    user.click("Choose who counts…")
    builder = QApplication.activeModalWidget().builder
    for at, (column, answer) in enumerate(rules):
        if at:
            user.click("Add a rule", builder)
        choose_column(user, "Column", column, builder.rules[at])
        user.choose("Answer", answer, builder.rules[at])
    apply(user)


def rows(user):
    user.wait()
    return user.window.results.outcome(user.window.session.study.analyses[-1]).rows


def test_every_figure_of_the_study(user, shared):
    folder, session = shared / "study", user.window.session
    user.open(folder / "round_2026.xlsx")
    for action, file, use in (
        ("Use a form…", "form.xlsx", "Use the form"),
        ("Join a file…", "lab_2026.csv", "Join"),
    ):
        button = user.control(action)
        user.pick_next_file(folder / file)
        button.click()
        apply(user, use)
    for button in ("Use these links", "Accept all"):
        user.click(button)
        user.wait()

    builder = computing(user, "aware")
    choose_column(user, "Column", "hiv/last_result", builder)
    user.choose("Answer", "Positive", builder)
    user.choose("Where it is open", "No answer, or not asked: count it as no", builder)
    apply(user)
    compute_limit(user, "suppressed", "viral_load", "is below", "1000")
    builder = computing(user, "score", "Score from items")
    user.qtbot.keyClicks(builder.search, "phq")
    user.click("Tick all shown", builder)
    apply(user)
    compute_limit(user, "low mood", "score", "is at least", "10")
    compute_time(user, "length", "start", "end", "Minutes")
    compute_time(user, "years", "person/born", "today", "Completed years, as an age")
    column = session.survey.column
    assert round(column("length").numbers.mean(), 3) == 49.169
    assert (column("years").numbers != column("person/age").numbers).sum() == 13

    user.go_to("Estimates")
    user.ask("How common is…?")
    choose_column(user, "For each group of", "entry/site")
    among = []
    for (name, answer), rules, counts, shares in RIGHT:
        choose_column(user, "Answer", name)
        user.choose("Counting", answer)
        if rules != among:
            count_among(user, among := rules)
        found = {row.group: row for row in rows(user)}
        own = [found[site] for site in SITES]
        assert (sum(row.count for row in own), sum(row.n for row in own)) == counts
        assert [100 * row.estimate for row in own] == pytest.approx(shares, abs=0.005)


def test_the_waits_from_two_timestamps(user, shared):
    user.open(shared / "faults" / "waits.xlsx")
    compute_time(user, "minutes", "arrival", "seen", "Minutes")
    user.go_to("Estimates")
    user.ask("What is the average…?")
    choose_column(user, "Measurement", "minutes")
    choose_column(user, "For each group of", "hospital")
    waits = {row.group: round(row.estimate, 3) for row in rows(user)}
    assert (waits["General"], waits["Childrens"]) == (43.079, 19.843)
