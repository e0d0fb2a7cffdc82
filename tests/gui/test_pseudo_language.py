"""No word of the window escapes translation, and longer words still fit."""

import json
import subprocess
import sys

from PySide6.QtWidgets import QLabel, QPushButton

import pseudo_language
from gui_looks import misfits, said_in
from gui_walk import Walk
from pseudo_language import Reader, pseudo
from treestrap.analyses.catalogue import ANALYSES
from treestrap_gui.widgets.basics import Tabs, column, label, panel, scrolling


def test_everything_is_translated_and_fits(window, tmp_path):
    command = [sys.executable, pseudo_language.__file__, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    found = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(place, fault) for place, fault in found if fault] == []
    visited = {place.split()[0] for place, _ in found}
    assert {page.name for page in window.pages} <= visited
    assert set(ANALYSES) <= visited


def test_english_fits_a_small_screen_at_150_percent(window):
    window.resize(910, 480)
    walk = Walk(window)
    for part in (walk.raw_export, walk.survey, walk.whole_study):
        for place, shown in part():
            assert list(misfits(shown, 910, 480)) == [], place


def test_the_language_is_longer_and_keeps_its_placeholders():
    assert pseudo("Total {count}") == "ŢŢóţţáĺ {count}"


def test_an_untranslated_word_is_found_among_the_users_own(qtbot):
    said = pseudo("The share with {0}").format("Used a condom")
    qtbot.addWidget(box := panel(column(label(said), QPushButton("Use a form"))))
    box.show()
    reader = Reader(["Used a condom"])
    assert [word for text in said_in(box) for word in reader.escaped(text)] == ["use", "form"]


def test_words_without_room_are_found(qtbot):
    long = "Words that go on for much longer than the room"
    squeezed, tabs = QPushButton(long), Tabs("")
    tabs.offer({"a": long, "b": long})
    for widget in (squeezed, tabs):
        widget.setFixedWidth(80)
    qtbot.addWidget(box := panel(column(squeezed, tabs, scrolling(QLabel(long)), label("Fits"))))
    box.setFixedSize(150, 300)
    box.show()
    assert [fault.removesuffix(long) for fault in misfits(box, 100, 300)] == [
        "it takes 150×300",
        "no room for: ",
        "tabs are cut short: ",
        "cut off at the right: ",
    ]
