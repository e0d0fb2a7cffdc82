"""All words are templates that Babel finds, and stay data until they are written."""

import ast
import gettext
import re

import pytest

from templates import SOURCES, forms, templates_in
from treestrap.core.language import Language, language_with
from treestrap.core.saved_text import from_json, to_json
from treestrap.core.text import Style, Text, few, in_rows, joined, tr, tr_count, worded

# These hold other languages' words, markup, a bibliography or a developer's report.
NOT_PROSE = re.compile(
    r"answer_words|references|self_test|theme|error_report|guess|seeds|writers/(web|tables|pictures)|format_1"
    r"|example_study|ordered_answers|columns/personal"
)
_PROSE = re.compile(r"[A-Za-z,] [a-z]{2,} [a-z{“]")


def loose_prose(path):
    """Strings of three words or more that Babel does not find."""
    known = {text for each in templates_in(path) for text in forms(each)}
    tree = ast.parse(path.read_text("utf-8"))
    spared = set()
    for node in ast.walk(tree):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        is_call = isinstance(node, ast.Call)
        if is_docstring or (
            is_call
            and re.fullmatch(r"re\.\w+|Reference|ValueError|AttributeError", ast.unparse(node.func))
        ):
            spared |= set(ast.walk(node))
    texts = (n.value for n in ast.walk(tree) if isinstance(n, ast.Constant) and n not in spared)
    return [t for t in texts if isinstance(t, str) and _PROSE.search(t) and t not in known]


def test_babel_finds_every_sentence():
    paths = (path for path in SOURCES if not NOT_PROSE.search(path.as_posix()))
    loose = {text for path in paths for text in loose_prose(path)}
    # A saved step's name for a test, and a library's message.
    assert loose == {"is not missing", "Cell limit exceeded"}


def lost_templates(path):
    """Those, however short, that are marked and that Babel passes over."""
    known = {text for each in templates_in(path) for text in forms(each)}
    calls = (n for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.Call))
    firsts = (n.args[0] for n in calls if getattr(n.func, "id", "") in ("tr", "tr_count", "later"))
    return [n.value for n in firsts if isinstance(n, ast.Constant) and n.value not in known]


def test_no_template_is_lost_inside_another(tmp_path):
    (tmp_path / "a.py").write_text('a = tr("{b} it", b=kinds.get(c, tr("the rate")))\n')
    assert lost_templates(tmp_path / "a.py") == ["the rate"]
    assert [text for path in SOURCES for text in lost_templates(path)] == []


@pytest.mark.parametrize(
    ("code", "singular"), [("en", ["1"]), ("es", ["1"]), ("fr", ["0.5", "1", "1.0", "1.5"])]
)
def test_a_number_with_decimals_takes_its_languages_plural(code, singular):
    language = language_with(code, gettext.NullTranslations())
    style = Style(language.decimal, language=language)
    said = {
        digits: worded(tr_count("{count} point", "{count} points", Text("numeral", digits)), style)
        for digits in ("0.5", "1", "1.0", "1.5", "2.1", "1,001")
    }
    assert [digits for digits, words in said.items() if words.endswith("point")] == singular


def test_no_singular_means_exactly_one():
    """Ukrainian's also serves for 21 and 31."""
    pairs = (each for path in SOURCES for each in templates_in(path) if not isinstance(each, str))
    assert [singular for singular, _ in pairs if "{count}" not in singular] == []


def test_the_search_for_loose_prose_finds_some(tmp_path):
    (tmp_path / "a.py").write_text('a = tr("It is found")\nb = f"{a} but this is not"\n')
    assert loose_prose(tmp_path / "a.py") == [" but this is not"]


class Shouting(gettext.NullTranslations):
    def gettext(self, message):
        return re.sub(r"{\w+}|[a-z]", lambda m: m[0] if len(m[0]) > 1 else m[0].upper(), message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count % 10 == 1 else plural)


def test_text_is_worded_anew_and_the_users_own_is_left_alone():
    people = tr_count("{count} person", "{count} people", 1021)
    said = tr(
        "{who} in {places} ({lines}): {share}",
        who=people,
        places=few(["v1.5", "{b}"]),
        lines=in_rows([4, 7]),
        share=0.5,
    )
    assert said == "1,021 people in v1.5 and {b} (rows 4 and 7): 0.5"
    style = Style(",", ("records",), Language(words=Shouting()))
    assert (
        worded(from_json(to_json(said)), style)
        == "1\xa0021 PERSON IN v1.5 AND {b} (SOME ROWS): 0,5"
    )


@pytest.mark.parametrize("template", ["{a.__class__}", "{a:>99999999}", "{b}", "{a!r}"])
def test_a_saved_template_can_only_name_its_values(template):
    with pytest.raises(ValueError, match=r"a|b"):
        from_json(["phrase", template, {"a": "x"}, ""])


def test_a_colon_follows_the_language_and_gives_way_to_a_question_mark():
    assert joined(": ", ["Ill?", "yes", "20%"]) == "Ill? yes: 20%"
    assert worded(joined(": ", ["VIH", "oui"]), Style.of("fr")).split() == ["VIH", ":", "oui"]
