"""The natural order of answers such as Disagree and Agree. The lists are model-made."""

from collections.abc import Sequence

from treestrap.data.columns.answer_words import bare, is_no_answer

# Each scale's steps from low to high, in English, French, Spanish, Portuguese, Ukrainian, Russian
# and German. No scale has them all.
_AGREEMENT = (
    "strongly disagree, completely disagree, totally disagree, disagree strongly, "
    "pas du tout d'accord, tout à fait en désaccord, fortement en désaccord, "
    "totalmente en desacuerdo, muy en desacuerdo, completamente en desacuerdo, discordo totalmente,"
    "повністю не згоден, зовсім не згоден, категорично не згоден, повністю не погоджуюсь, "
    "повністю не погоджуюся, совершенно не согласен, полностью не согласен, "
    "stimme überhaupt nicht zu, stimme gar nicht zu",
    "disagree, pas d'accord, en désaccord, en desacuerdo, discordo, не згоден, не погоджуюсь, "
    "не погоджуюся, не согласен, stimme nicht zu",
    "somewhat disagree, slightly disagree, tend to disagree, rather disagree, plutôt pas d'accord, "
    "plutôt en désaccord, algo en desacuerdo, discordo parcialmente, скоріше не згоден, "
    "швидше не згоден, скоріше не погоджуюсь, скорее не согласен, stimme eher nicht zu",
    "neutral, neither, undecided, neither agree nor disagree, neither disagree nor agree, neutre, "
    "ni d'accord ni pas d'accord, ni d'accord ni en désaccord, ni en accord ni en désaccord, "
    "ni de acuerdo ni en desacuerdo, neutro, indiferente, nem concordo nem discordo, нейтрально, "
    "ні так ні ні, ні згоден ні не згоден, teils teils, weder noch",
    "somewhat agree, slightly agree, tend to agree, rather agree, plutôt d'accord, "
    "algo de acuerdo, concordo parcialmente, скоріше згоден, швидше згоден, скоріше погоджуюсь, "
    "скорее согласен, stimme eher zu",
    "agree, d'accord, de acuerdo, concordo, згоден, погоджуюсь, погоджуюся, согласен, stimme zu",
    "strongly agree, completely agree, totally agree, agree strongly, tout à fait d'accord, "
    "fortement d'accord, totalmente de acuerdo, muy de acuerdo, completamente de acuerdo, "
    "concordo totalmente, повністю згоден, цілком згоден, повністю погоджуюсь, "
    "повністю погоджуюся, полностью согласен, stimme voll zu, stimme voll und ganz zu",
)
_SATISFACTION = (
    "very dissatisfied, very unsatisfied, not at all satisfied, très insatisfait, "
    "pas du tout satisfait, muy insatisfecho, muito insatisfeito, дуже незадоволений, "
    "зовсім не задоволений, sehr unzufrieden",
    "dissatisfied, unsatisfied, insatisfait, insatisfecho, insatisfeito, незадоволений, "
    "unzufrieden",
    "somewhat dissatisfied, plutôt insatisfait, peu satisfait, poco satisfecho, "
    "скоріше незадоволений",
    "neutral, neither, neither satisfied nor dissatisfied, neutre, ni satisfait ni insatisfait, "
    "ni satisfecho ni insatisfecho, neutro, нейтрально",
    "somewhat satisfied, plutôt satisfait, algo satisfecho, скоріше задоволений",
    "satisfied, satisfait, satisfecho, satisfeito, задоволений, zufrieden",
    "very satisfied, très satisfait, muy satisfecho, muito satisfeito, дуже задоволений, "
    "повністю задоволений, sehr zufrieden",
)
_FREQUENCY = (
    "never, jamais, nunca, ніколи, никогда, nie",
    "almost never, presque jamais, casi nunca, quase nunca, майже ніколи",
    "rarely, seldom, rarement, rara vez, raramente, pocas veces, рідко, редко, selten",
    "sometimes, occasionally, parfois, quelquefois, a veces, algunas veces, às vezes, іноді, "
    "інколи, иногда, manchmal",
    "often, frequently, souvent, a menudo, frecuentemente, frequentemente, часто, oft",
    "very often, usually, most of the time, almost always, très souvent, presque toujours, "
    "casi siempre, quase sempre, дуже часто, майже завжди, meistens",
    "always, toujours, siempre, sempre, завжди, всегда, immer",
)
_DAYS = ("not at all", "several days", "more than half the days", "nearly every day")
_QUALITY = (
    "very poor, very bad, très mauvais, très mauvaise, muy malo, muy mala, дуже погано, "
    "дуже поганий, очень плохо, sehr schlecht",
    "poor, bad, mauvais, mauvaise, malo, mala, погано, поганий, плохо, schlecht",
    "fair, average, moyen, moyenne, passable, regular, задовільно, посередньо",
    "good, bon, bonne, bueno, buena, добре, добрий, хорошо, gut",
    "very good, très bon, très bonne, muy bueno, muy buena, дуже добре, дуже добрий, "
    "очень хорошо, sehr gut",
    "excellent, excellente, excelente, відмінно, відмінний, отлично, ausgezeichnet",
)
_SCALES = [
    {bare(words): place for place, step in enumerate(scale) for words in step.split(",")}
    for scale in (_AGREEMENT, _SATISFACTION, _FREQUENCY, _DAYS, _QUALITY)
]
_FEWEST, _MOST = 3, 12


def scale_order(levels: Sequence[str]) -> list[str]:
    """The answers from low to high, without refusals and the like. Empty if they are no scale."""
    if len(levels) > _MOST:
        return []
    answers = [level for level in levels if not is_no_answer(level)]
    if len(answers) < _FEWEST:
        return []
    for places in _SCALES:
        if all(bare(answer) in places for answer in answers):
            return sorted(answers, key=lambda answer: places[bare(answer)])
    return []
