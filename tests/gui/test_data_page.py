"""The Data page, driven by clicking."""

import openpyxl
import pytest
from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit

from treestrap.analyses.catalogue import analysis_of
from treestrap_gui.pages.data.words import listed


@pytest.fixture
def page(window):
    return window.data


@pytest.fixture
def linked(user, cases):
    user.open(cases / "respondents.csv")
    user.click("Use these links")
    user.go_to("Data")
    return user


def click_tab(user, name):
    tabs = user.window.data.tabs
    place = tabs.tabRect(tabs.values.index(name)).center()
    user.qtbot.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=place)


def click_heading(user, name):
    table = user.window.data.table
    header = table.horizontalHeader()
    place = header.rect().center()
    place.setX(
        header.sectionViewportPosition([c.name for c in table.rows.columns].index(name)) + 20
    )
    user.qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=place)


def settle(user):
    """One piece of work may start another."""
    for _ in range(2):
        QApplication.processEvents()
        user.wait()


def dialog(user):
    settle(user)
    (found,) = [each for each in user.window.findChildren(QDialog) if each.isVisible()]
    return found


def apply(user, button="Apply"):
    user.click(button, dialog(user))
    settle(user)
    return user.window.session.survey


def test_a_typo_is_shown_exported_repaired_and_undone(user, page, cases, tmp_path):
    user.open(cases / "coupon_typo.csv")
    assert "Seeds: 3. Trees: 4. Deepest wave: 2." in page.links.summary.text()
    assert "not found: 1" in page.links.summary.text()
    user.click("Findings to look at: 1")
    user.export(page.findings.export, tmp_path / "findings.xlsx")
    rows = openpyxl.load_workbook(tmp_path / "findings.xlsx").active.values
    assert (11, "10", "coupon", "A-O7") in [row[2:6] for row in rows]
    user.click("Rows", page)
    assert page.table.currentIndex().row() == 9

    user.click("Row 11: change the coupon to A-07")
    settle(user)
    assert page.findings.all_clear.isVisible()
    click_tab(user, "steps")
    user.click("Undo", page)
    assert user.window.session.survey.unlinked_count == 1
    user.click("Redo", page)
    assert user.window.session.survey.unlinked_count == 0
    user.click("Remove step 1")
    settle(user)
    assert user.window.session.study.steps == ()


def test_coupon_links_and_populations_are_declared_by_hand(user, page, tmp_path):
    (path := tmp_path / "t.csv").write_text("a,b,c,d\nx,,K1,N\ny,K1,K2,N\nz,,K3,S\n")
    user.open(path)
    user.open_tab("About the data", "Design")
    for name, text in (
        ("Links given by", "coupons"),
        ("Respondent", "a"),
        ("Coupon redeemed", "b"),
        ("Site", "d"),
    ):
        user.choose(name, text)
        settle(user)
    issued = page.links.issued
    issued.item(issued.names.index("c")).setCheckState(Qt.CheckState.Checked)
    settle(user)
    user.type("Population of S", "1,500")
    settle(user)
    survey = user.window.session.survey
    assert survey.forest.tree_sizes.tolist() == [2, 1]
    assert survey.design.population == (("S", 1500),)


def test_links_come_from_a_second_file(user, page, cases):
    user.open(cases / "two_files_people.csv")
    user.open_tab("About the data", "Design")
    user.pick_next_file(cases / "two_files_links.csv")
    user.click("The links are in another file…")
    settle(user)
    assert "Tree sizes: 6, 4 and 2" in page.links.summary.text()
    user.click("Drop the file of links")
    settle(user)
    assert user.window.session.survey.audit == ()


def test_another_round_is_added(linked, cases):
    linked.pick_next_file(cases / "seeds_name_themselves.csv")
    linked.click("Add another round…")
    settle(linked)
    assert linked.window.session.survey.forest.tree_sizes.tolist() == [6, 6, 4, 4, 2, 2]


def test_a_cell_is_corrected_and_the_file_is_not(linked, page, cases, qtbot):
    before = (cases / "respondents.csv").read_bytes()
    page.table.setCurrentIndex(page.table.rows.index(3, 4))
    qtbot.keyClick(page.table, Qt.Key.Key_F2)
    editor = page.table.findChild(QLineEdit)
    editor.setText("99,5")
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    settle(linked)
    assert linked.window.session.survey.column("weight_kg").numbers[3] == 99.5
    assert page.table.currentIndex().row() == 3
    assert (cases / "respondents.csv").read_bytes() == before


def test_a_column_is_renamed_retyped_and_given_missing_codes(linked, page):
    session = linked.window.session
    session.set_analyses([analysis_of(statistic="mean", of="degree", replicates=50)])
    click_heading(linked, "degree")
    linked.type("Name", "status", page)
    assert page.column.messages.messages[0].code == "name-taken"
    for name, text in (("Name", "contacts"), ("Missing codes", "20, 2")):
        linked.type(name, text, page)
        settle(linked)
    linked.choose("Type", "category", page)
    settle(linked)
    assert session.study.design.degree == session.study.analyses[0].of == "contacts"
    assert session.survey.column("contacts").levels == ("4", "5", "8", "10")


def test_a_number_is_banded_and_the_bands_merged_and_ordered(linked):
    click_heading(linked, "weight_kg")
    linked.click("Band this number…")
    linked.qtbot.keyClicks(linked.control("Start a band at", dialog(linked)), "60, 70")
    assert "under 60: 3" in dialog(linked).outcome.text()
    apply(linked)

    click_heading(linked, "weight_kg band")
    linked.click("Merge categories…")
    table = dialog(linked).table
    flags = QItemSelectionModel.SelectionFlag
    table.selectionModel().select(table.model().index(1, 0), flags.Select | flags.Rows)
    linked.click("Merge selected", dialog(linked))
    table.selectRow(2)
    linked.click("Make the reference", dialog(linked))
    levels = apply(linked).column("weight_kg band").levels
    assert levels == ("70 or more", "under 60 or 60 to under 70")


def test_a_condition_makes_a_column_and_a_filter(linked, page):
    click_heading(linked, "weight_kg")
    linked.click("Make a yes/no column…")
    assert not dialog(linked).use.isEnabled()
    linked.qtbot.keyClicks(linked.control("Value", dialog(linked)), "70")
    assert apply(linked).column("weight_kg ≥ 70").codes.sum() == 4

    linked.click("Filter rows…")
    linked.choose("Column", "status", dialog(linked))
    dialog(linked).levels.item(0).setCheckState(Qt.CheckState.Checked)
    assert apply(linked).seed_count == 3
    assert "5 of 12 rows" in page.heading.text()


def test_the_preview_shows_what_was_understood_and_takes_other_choices(user, page, tmp_path):
    (path := tmp_path / "t.csv").write_bytes("town;kg\nŁódź;1.234\nPoznań;2\n".encode("cp1250"))
    user.open(path)
    user.click("Import options…")
    assert user.control("Separator", dialog(user)).currentText() == "semicolons (found)"
    assert dialog(user).problems.messages[0].code == "ambiguous-number"
    user.choose("Encoding", "Central European (Windows-1250)", dialog(user))
    user.choose("Type of town", "text", dialog(user))
    user.choose("Decimal mark", "decimal comma", dialog(user))
    survey = apply(user, "Import")
    assert (survey.column("town").cell(0), survey.column("town").kind) == ("Łódź", "text")
    assert survey.column("kg").numbers[0] == 1234
    user.click("Import options…")
    assert user.control("Type of town", dialog(user)).currentText() == "text"
    user.choose("Type of town", "category", dialog(user))
    assert apply(user, "Import").column("town").kind == "category"


@pytest.mark.parametrize(
    ("typed", "mark", "values"),
    [
        ("98,99", ".", ("98", "99")),
        ("72,5", ".", ("72,5",)),
        ("99,99", ",", ("99,99",)),
        ("18,5, 25 30", ",", ("18,5", "25", "30")),
        ("97,98,99", ",", ("97", "98", "99")),
        ("don't know, refused", ",", ("don't know", "refused")),
    ],
)
def test_a_typed_list_may_have_decimal_commas(typed, mark, values):
    assert listed(typed, mark) == values


def test_a_file_that_cannot_be_read_is_shown_as_it_is(window, user, tmp_path):
    lines = ["a,b", "1,2", "3,4", "x,y,z", "5,6,7"]
    (tmp_path / "ragged.csv").write_text("\n".join(lines))
    user.open(tmp_path / "ragged.csv")
    user.click("Choose how to read it…")
    user.wait()
    preview = user.control("Preview")
    assert [preview.item(at, 0).text() for at in range(preview.rowCount())] == lines
    user.choose("Header row", "4")
    user.wait()
    user.click("Import")
    user.wait()
    assert list(window.session.survey.table.columns) == ["x", "y", "z"]


def test_a_table_is_pasted(user, page):
    QApplication.clipboard().setText("id\trecruiter\n1\t\n2\t1\n3\t1\n")
    page.paste()
    assert apply(user, "Import").forest.tree_sizes.tolist() == [3]
    assert not page.options.isVisible()
