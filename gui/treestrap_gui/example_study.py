"""The choices that turn the bundled export, form and lab results into indicators."""

from collections.abc import Iterator

from treestrap.analyses.catalogue import analysis_of
from treestrap.data.design import Design
from treestrap.data.readers.source import FormFile, Join, Source
from treestrap.data.steps import (
    Band,
    BaseStep,
    Compute,
    DeclareMissing,
    Label,
    LabelAnswers,
    Replace,
    SetSection,
)
from treestrap.study.study import Study
from treestrap_resources import EXAMPLES

_MOOD = tuple(f"mood/mood{item}" for item in range(1, 10))
_REFUSABLE: tuple[str, ...] = (
    "risk/sex_6m",
    "risk/condom_last",
    "risk/injected",
    "hiv/ever_tested",
    "hiv/on_art",
)
_REFUSABLE += ("size/got_object", "size/used_centre")
_FORMULAS = {
    "hiv_positive": 'hiv_final = "Positive"',
    "aware": 'coalesce([hiv/last_result] = "positive", no)',
    "treated": '[hiv/on_art] = "yes"',
    "suppressed": "viral_load < 1000",
    "low_mood": f"sum({', '.join(f'[{name}]' for name in _MOOD)}) >= 10",
    "minutes": "minutes(start, end)",
}
# They belong to the data, so like the form's they are in English and in French.
_LANGUAGES = ("en", "fr")
_LABELS = {
    "hiv_final": ("HIV test result", "Résultat du test VIH"),
    "viral_load": ("Viral load", "Charge virale"),
    "hiv_positive": ("Living with HIV", "Vit avec le VIH"),
    "aware": ("Aware of having HIV", "Connaît sa séropositivité"),
    "treated": ("On treatment", "Sous traitement"),
    "suppressed": ("Viral load under 1,000", "Charge virale inférieure à 1 000"),
    "low_mood": ("Mood score of 10 or more", "Score d'humeur de 10 ou plus"),
    "minutes": ("Minutes of interview", "Minutes d'entretien"),
    "age_group": ("Age group", "Groupe d'âge"),
    "round": ("Round", "Édition"),
}
_SECTIONS = {
    ("Testing and treatment", "Dépistage et traitement"): (
        "hiv_final",
        "viral_load",
        *list(_FORMULAS)[:4],
    ),
    ("Mood", "Humeur"): ("low_mood",),
    ("Background", "Caractéristiques"): ("age_group",),
}
_YEARS = ("2020", "2023", "2026")


def _path(name: str) -> str:
    return str(EXAMPLES / "study" / name)


def _in_each_language(words: tuple[str, str], language: str) -> Iterator[tuple[str, str]]:
    """The window's language has the study's own labels, and the other has their translations."""
    for code, text in zip(_LANGUAGES, words, strict=True):
        yield "" if code == language else code, text


def _labels(language: str) -> Iterator[BaseStep]:
    for name, words in _LABELS.items():
        for code, label in _in_each_language(words, language):
            yield Label(columns=(name,), label=label, language=code)
    for words, names in _SECTIONS.items():
        # A new heading drops the old one's translations, so it comes first.
        for code, heading in sorted(_in_each_language(words, language)):
            yield SetSection(columns=names, section=heading, language=code)
    yield LabelAnswers(columns=("round",), answers=tuple((f"round_{y}", y) for y in _YEARS))


def _steps() -> Iterator[BaseStep]:
    yield DeclareMissing(columns=_REFUSABLE, codes=("refused",))
    yield DeclareMissing(columns=_MOOD, codes=("98",))
    yield DeclareMissing(columns=("person/age",), codes=("99",))
    yield DeclareMissing(columns=("person/income",), codes=("-99",))
    yield DeclareMissing(columns=("network/seen_30_days",), codes=("999",))
    yield DeclareMissing(columns=("hiv_final",), codes=("Indeterminate",))
    yield Replace(columns=("viral_load",), pairs=(("TND", "0"),))
    yield from (Compute(name=name, formula=formula) for name, formula in _FORMULAS.items())
    yield Band(column="person/age", name="age_group", cuts=(25, 35))


def whole_study(language: str) -> Study:
    """Labelled in this language, if its form has it."""
    language = language if language in _LANGUAGES else _LANGUAGES[0]
    lab = Source(path=_path("lab_2026.csv"))
    source = Source(
        path=_path("round_2026.xlsx"),
        form=FormFile(path=_path("form.xlsx"), language=language),
        joins=(Join(source=lab, own_key="entry/coupon_in", their_key="coupon"),),
        rounds=tuple(Source(path=_path(f"round_{year}.csv")) for year in _YEARS[:-1]),
    )
    design = Design(
        id="_id",
        coupon="entry/coupon_in",
        issued=tuple(f"exit/coupon_out{number}" for number in (1, 2, 3)),
        is_seed="entry/is_seed",
        degree="network/seen_30_days",
        date="today",
        site="entry/site",
        round="round",
        population=(("North", 9000), ("Harbour", 4000), ("Hills", 2500)),
        personal=("person/born",),
    )
    latest = f"round_{_YEARS[-1]}"
    indicators = analysis_of(
        "indicators",
        indicators=(*list(_FORMULAS)[:4], "risk/condom_last", "low_mood"),
        denominators={
            "aware": "hiv_positive",
            "treated": "hiv_positive and aware",
            "suppressed": "hiv_positive and aware and treated",
        },
        in_round=latest,
    )
    by_work = analysis_of(
        "proportion", of="hiv_positive", level="yes", by="person/venue", in_round=latest
    )
    study = Study(source=source, design=design, analyses=(indicators, by_work))
    return study.with_steps(*_steps(), *_labels(language))
