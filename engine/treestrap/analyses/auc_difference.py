"""Two scores of the same people, and the difference between the areas under their ROC curves."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from treestrap.analyses.shared.options import By
from treestrap.analyses.shared.roc import OfScores
from treestrap.analyses.shared.wording import Facts, plain
from treestrap.core.messages import InputError
from treestrap.core.options import Option
from treestrap.core.spec import Names
from treestrap.core.text import column_words, few, joined, later, tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.combined import Combined
from treestrap.methods.statistics.moments import Totals
from treestrap.methods.statistics.roc import Area
from treestrap.methods.statistics.sample import Sample

_SCORES = Option(
    tr("Two scores"),
    "columns",
    "number",
    tr("Two measurements, each of which should be higher in those who have it."),
    first=2,
)


class _TwoAreas(Combined):
    def __init__(self, sample: Sample) -> None:
        self.sample, scores = sample, sample.request.on
        if len(set(scores)) != 2 or len(scores) != 2:
            raise InputError("two-scores", "Choose two different scores.")
        self.parts = [Area(sample.asking(on=score)) for score in scores]
        self.terms = [replace(part.terms[0], sample=sample) for part in self.parts]
        name = joined(" − ", map(column_words, scores))
        subject = replace(self.terms[0].subject, name=name, role="comparison", sides=(2, 1))
        self.terms.append(replace(self.terms[0], subject=subject, bounds=(-1, 1), link=None))

    def formula(self, values: Totals) -> Totals:
        return np.hstack([values, values[:, :1] - values[:, 1:]])


class AucDifference(OfScores):
    statistic = "auc-difference"
    label = tr("Difference between two ROC areas")
    question = tr("Which of two scores tells yes from no better?")
    explanation = tr("The areas under two ROC curves of the same people, and their difference.")
    topic = "measure"
    search_words = tr("ROC, AUC, DeLong, compare tests")

    on: Annotated[Names, _SCORES] = ()
    by: By = None

    def make(self, sample: Sample) -> Statistic:
        return _TwoAreas(sample)

    def topic_words(self) -> str:
        return tr(
            "{score} for {truth}", score=few(map(plain, self.on)), truth=super().topic_words()
        )

    def noun(self, row: Row) -> str:
        if row.about.role == "comparison":
            return tr("the difference between the two areas ({scores})", scores=row.term)
        return tr("the area under the ROC curve of {score}", score=plain(row.term))

    def comparison(self, facts: Facts, noun: str) -> str:
        values = {
            "first": plain(self.on[0]),
            "second": plain(self.on[1]),
            "size": facts.size,
            "interval": facts.bracket(later("({level} interval for the difference {limits})")),
        }
        if facts.is_negative:
            return tr(
                "the area under the ROC curve is {size} lower for {first} than for {second} "
                "{interval}",
                **values,
            )
        return tr(
            "the area under the ROC curve is {size} higher for {first} than for {second} "
            "{interval}",
            **values,
        )
