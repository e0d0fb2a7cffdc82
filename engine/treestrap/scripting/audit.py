"""What `check` found, as scripts get it."""

from dataclasses import dataclass
from typing import Any, Self

from treestrap.core.messages import Message
from treestrap.data.survey import Survey
from treestrap.scripting.speaking import messages_in


@dataclass(frozen=True)
class Audit:
    respondents: int
    trees: int
    tree_sizes: list[int]
    waves: int
    seeds: int  # as declared
    unlinked: int  # people who start a tree only because their recruiter was not found
    messages: tuple[Message, ...]

    @classmethod
    def of(cls, survey: Survey, language: str | None) -> Self:
        forest = survey.forest
        sizes = forest.tree_sizes.tolist() if forest else []
        waves = int(forest.wave.max()) if forest else 0
        starts = (survey.seed_count, survey.unlinked_count)
        messages = messages_in(language, survey.audit)
        return cls(len(survey), len(sizes), sizes, waves, *starts, messages)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"messages": [message.as_json() for message in self.messages]}
