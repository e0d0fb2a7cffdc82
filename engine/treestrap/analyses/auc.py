"""The area under the ROC curve: how well a score tells a yes from a no."""

from typing import Annotated

from treestrap.analyses.shared.options import Against, Between, By
from treestrap.analyses.shared.roc import OfScores
from treestrap.analyses.shared.wording import Facts, answer, plain
from treestrap.core.options import Option
from treestrap.core.spec import Names
from treestrap.core.text import joined, tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.roc import Area
from treestrap.methods.statistics.sample import Sample

_SCORE = Option(
    tr("Score"), "column", "number", tr("A measurement that should be higher in those who have it.")
)


class Auc(OfScores):
    statistic = "auc"
    label = tr("Area under the ROC curve")
    question = tr("How well does a score tell yes from no?")
    explanation = tr(
        "The chance that someone with the condition scores higher than someone without it."
    )
    topic = "measure"
    search_words = tr("ROC, AUC, c statistic, discrimination, diagnostic")

    on: Annotated[Names, _SCORE] = ()
    by: By = None
    between: Between = None
    against: Against = None

    def make(self, sample: Sample) -> Statistic:
        return Area(sample)

    def topic_words(self) -> str:
        score = joined(", ", map(plain, self.on))
        return tr("{score} for {truth}", score=score, truth=super().topic_words())

    def noun(self, row: Row) -> str:
        return tr("the area under the ROC curve of {score}", score=plain(self.on[0]))

    def clause(self, facts: Facts) -> str:
        return tr(
            "{said}: this is the chance that someone with {answer} scores higher than someone "
            "without",
            said=super().clause(facts),
            answer=answer(facts.row),
        )
