"""How the rows of a regression are put into words."""

from collections.abc import Sequence

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.numbers import RATIOS
from treestrap.analyses.shared.wording import Facts, is_level, plain
from treestrap.core.messages import InputError
from treestrap.core.text import few, joined, tr
from treestrap.data.survey import Survey
from treestrap.methods.subject import Factor


class Modelled(Bootstrapped):
    topic = "model"
    traits = ("smooth",)

    def topic_words(self) -> str:
        return outcome_on(super().topic_words(), self.get("on"))

    def at_baseline(self, facts: Facts) -> str:
        return tr(
            "with every predictor at 0 or at its reference, the average {column} is {estimate} "
            "{interval}",
            column=plain(str(facts.row.of)),
            estimate=facts.value,
            interval=facts.interval,
        )

    def effect(self, facts: Facts, contrast: str) -> str:
        raise NotImplementedError

    def clause(self, facts: Facts) -> str:
        row = facts.row
        if row.about.role == "intercept":
            return self.at_baseline(facts)
        factor, others = row.about.predictors[0], [each.about for each in facts.result.rows]
        joint = {f.column for each in others if len(each.predictors) > 1 for f in each.predictors}
        if factor.column in joint:
            kinds = {"log-odds": tr("the odds ratio"), "log-rate": tr("the rate ratio")}
            kind = kinds.get(row.scale, tr("the coefficient"))
            return tr(
                "{kind} for {term} is {estimate} {interval}; read it together with the other terms "
                "of its interaction",
                kind=kind,
                term=row.term,
                estimate=facts.value,
                interval=facts.interval,
            )
        contrast = _contrast(factor, is_ratio=row.scale in RATIOS)
        if len(self.get("on")) > 1:
            contrast = tr("{contrast}, other predictors being equal", contrast=contrast)
        return self.effect(facts, contrast)


def outcome_on(outcome: str, predictors: Sequence[str]) -> str:
    if not predictors:
        return outcome
    names = joined(", ", map(plain, predictors))
    return tr("{outcome} on {predictors}", outcome=outcome, predictors=names)


def held_fixed(words: str, adjust: Sequence[str]) -> str:
    if not adjust:
        return words
    return tr("{what}, adjusted for {columns}", what=words, columns=few(map(plain, adjust)))


def require_apart(survey: Survey, names: Sequence[str], adjust: Sequence[str]) -> None:
    """Each of these columns has a part of its own in a model, and so cannot be adjusted for."""
    own = [survey.column(name).name for name in names]
    others = {survey.column(part).name for name in adjust for part in survey.predictor_parts(name)}
    for name in own:
        if name in others or own.count(name) > 1:
            raise InputError("same-column", "“{column}” is chosen twice.", column=name)


def _contrast(factor: Factor, is_ratio: bool) -> str:
    """What a term sets against what."""
    if factor.level is None:
        return tr("for each step up of 1 in {column}", column=plain(factor.column))
    sides = {"first": is_level(factor), "second": factor.reference}
    if factor.reference is None and is_ratio:
        return tr("when {first} as when it is not", **sides)
    if factor.reference is None:
        return tr("when {first} than when it is not", **sides)
    if is_ratio:
        return tr("when {first} as when it is “{second}”", **sides)
    return tr("when {first} than when it is “{second}”", **sides)
