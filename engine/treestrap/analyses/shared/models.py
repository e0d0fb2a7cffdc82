"""How the rows of a regression are put into words."""

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.numbers import RATIOS
from treestrap.analyses.shared.wording import Facts, is_level, plain
from treestrap.core.text import joined, tr
from treestrap.methods.subject import Factor


class Modelled(Bootstrapped):
    topic = "relate"
    traits = ("smooth",)

    def topic_words(self) -> str:
        outcome, predictors = super().topic_words(), joined(", ", map(plain, self.get("on")))
        if not predictors:
            return outcome
        return tr("{outcome} on {predictors}", outcome=outcome, predictors=predictors)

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
            return tr(
                "{kind} for {term} is {estimate} {interval}; read it together with the other terms "
                "of its interaction",
                kind=kinds.get(row.scale, tr("the coefficient")),
                term=row.term,
                estimate=facts.value,
                interval=facts.interval,
            )
        contrast = _contrast(factor, is_ratio=row.scale in RATIOS)
        if len(self.get("on")) > 1:
            contrast = tr("{contrast}, other predictors being equal", contrast=contrast)
        return self.effect(facts, contrast)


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
