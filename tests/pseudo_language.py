"""Walk through the window in a made-up language, and print what escaped it or does not fit.

Its every letter is accented, and its words are 40% longer. So a plain Latin word on the screen is
either the user's own or was never translated. Usage: pseudo_language.py FOLDER
"""

import json
import re
import sys
from itertools import cycle
from pathlib import Path
from string import ascii_letters

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po
from PySide6.QtCore import QSettings

from templates import SOURCES, forms, templates_in
from treestrap.core import language
from treestrap.core.work import finish

ROOM = 1366, 697  # a screen of 1366×768, less Windows's task bar and title bar
CODE = "uk"  # whose dates and Qt dialogs have no Latin letters either
_ACCENTED = str.maketrans(ascii_letters, "áƀçďéƒğĥíĵķĺɱñóþɋŕšţúѵŵхýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓÞɊŔŠŢÚѴŴХÝŽ")
_KEPT = re.compile(r"(\{\w*\}|;;|\(\*\))")
_WORD = re.compile(r"(?<![^\W\d_])[A-Za-z]{2,}(?![^\W\d_])")
# Names of programs, formats, languages and methods, Qt's OK, and the formulas given as examples.
_NEVER_TRANSLATED = """Treestrap; Word; Excel; HTML; PDF; ASCII; UTF; OK; English; English en; fr;
RDS; RDS-II; HCG Fellows; Mt; Mh; Mth; Chao; Darroch; Gamma; Poisson;
mean(revenue)/mean(visits) quantile(wait)-median(wait) mean; mean(age); sum"""


def pseudo(template):
    """Two letters in five are doubled."""
    doubled = cycle((2, 1, 2, 1, 1))

    def longer(words):
        return "".join(each * next(doubled) if each.isalpha() else each for each in words)

    parts = _KEPT.split(template)
    parts[::2] = (longer(part).translate(_ACCENTED) for part in parts[::2])
    return "".join(parts)


def write_catalogue(folder):
    catalogue = Catalog(CODE, fuzzy=False)
    for template in sorted(set().union(*map(templates_in, SOURCES)), key=lambda t: len(forms(t))):
        said = [pseudo(each) for each in forms(template)]
        catalogue.delete(forms(template)[0])
        catalogue.add(template, said[0] if len(said) == 1 else (*said, said[1]))
    with (folder / f"{CODE}.po").open("wb") as file:
        write_po(file, catalogue, width=0)


def own_texts(state):
    """What the files and the user have said."""
    survey = state.survey
    yield from (getattr(step, "formula", "") for step in state.study.steps)
    yield from (*survey.labels.columns.values(), *survey.labels.answers.values())
    for column in (*state.table.columns.values(), *survey.table.columns.values()):
        yield from (column.name, column.notation.section, *column.notation.missing)
        yield from (*column.meaning.texts.tolist(), *column.options)
        yield from (words for pair in column.notation.labels for words in pair)


def citations():
    from treestrap.methods.catalogue.references import Reference

    modules = (each for name, each in sys.modules.items() if name.startswith("treestrap."))
    things = [thing for module in modules for thing in vars(module).values()]
    references = [each for each in things if isinstance(each, Reference)]
    return [str(text) for each in references for text in (each.cited, each.full)]


class Reader:
    """Knows the texts that may stay as they are."""

    def __init__(self, texts=()):
        self.known = set()
        self.learn([*texts, *_NEVER_TRANSLATED.split(";")])

    def learn(self, texts):
        self.known |= {" ".join(_WORD.findall(text)).lower() for text in texts}

    def escaped(self, text):
        """The Latin words of the text that are no part of a whole known one."""
        # Without broken words, and the name that follows a column's label.
        words = _WORD.findall(re.sub(r"\w*…\w*| \[\w+\]$", "", text).lower())
        is_known = [False] * len(words)
        for start in range(len(words)):
            for end in range(start + 1, min(start + 30, len(words)) + 1):
                if " ".join(words[start:end]) in self.known:
                    is_known[start:end] = [True] * (end - start)
        left = [word for word, known in zip(words, is_known, strict=True) if not known]
        if left and "…" in text:  # a shortened name keeps only some of its words
            return sorted(set(left) - set(" ".join(self.known).split()))
        return left


def faults_of(walk):
    from gui_looks import misfits, said_in
    from gui_walk import STUDY
    from treestrap_gui.examples import WHOLE_STUDY
    from treestrap_gui.session import opening

    files = [
        text for path in STUDY.parent.rglob("*.*") for text in (str(path), path.name, path.stem)
    ]
    reader, learnt, read = Reader([*citations(), *files, "coupon"]), None, set()
    # The dialogs show the form's words before the study has them.
    reader.learn(own_texts(finish(opening(WHOLE_STUDY.study.source, WHOLE_STUDY.study))))
    for place, window in walk.everywhere():
        if (state := walk.session.state) and state.survey is not learnt:
            learnt = state.survey
            reader.learn(own_texts(state))
        yield place, None
        yield from ((place, each) for each in misfits(window, *ROOM))
        for text in set(said_in(window)) - read:
            read.add(text)
            if words := reader.escaped(text):
                yield place, f"not translated: {' '.join(words)}, in: {text[:200]}"


def main(folder):
    from treestrap_gui.app import Application

    write_catalogue(folder)
    language.CATALOGUES = folder
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    app = Application(CODE)
    window = app.open_window()
    window.resize(*ROOM)
    from gui_walk import Walk

    walk = Walk(window)
    try:
        for place, fault in faults_of(walk):
            print(json.dumps([place, fault]))
    finally:
        walk.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
