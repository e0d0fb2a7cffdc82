"""What a report calls the table and the figures of an analysis."""

from dataclasses import dataclass

from treestrap.analyses.shared.forest import scope_words
from treestrap.analyses.shared.indicator_parts import OfIndicators
from treestrap.core.text import Text, column_words, few, joined, parts_of, tr
from treestrap.output.report.items import Item
from treestrap.study.display import Entry
from treestrap.study.report_plan import analysis_key
from treestrap.study.study import Study


@dataclass(frozen=True)
class Naming:
    entry: Entry
    study: Study
    section: str

    @property
    def name(self) -> str:
        """A drafted table is called after its theme. A cascade's steps are left to its rows."""
        return self._described(self._topic) if self._topic else self.entry.title

    def of_figure(self, item: Item, title: str) -> str:
        """From the figure's own title, which may say more than the item's name."""
        analysis = self.entry.analysis
        if not title or title == analysis.title():
            return item.name
        is_users = not isinstance(title, Text)
        if is_users or analysis.title() in title or (self._topic and analysis.get("steps")):
            return title
        if self._topic and item.result and isinstance(analysis, OfIndicators):
            lines, parts = analysis.lines(item.result), set(parts_of(title))
            for name in [*(line.name for line in lines), *(line.under for line in lines)]:
                if name and name in parts:
                    return self._described(name)
            for plain, themed in _of_a_theme(self.section).items():
                if plain in parts:
                    return scope_words(analysis, themed)
        return joined(". ", [self._topic or item.name, title])

    def _described(self, theme: str) -> str:
        analysis = self.entry.analysis
        groups = [*(analysis.get("breakdowns") or ()), *filter(None, [analysis.get("by")])]
        if analysis.statistic == "trend":
            theme = tr("{theme}, by survey round", theme=theme)
        elif groups == [self.study.design.site]:
            theme = tr("{theme}, overall and by site", theme=theme)
        elif groups:
            by = few(map(column_words, groups))
            theme = tr("{theme}, overall and by {groups}", theme=theme, groups=by)
        return scope_words(analysis, theme)

    @property
    def _topic(self) -> str:
        """Empty for an analysis that goes by its title."""
        entry, study = self.entry, self.study
        analysis, drafted = entry.analysis, study.report.drafted or ()
        if entry.display.title:
            return ""
        if analysis.statistic == "cascade":
            is_only = sum(each.statistic == "cascade" for each in study.analyses) == 1
            return analysis.label if is_only else ""
        if analysis_key(analysis) not in drafted:
            return ""
        if analysis.statistic == "trend":
            return tr("Key indicators")
        first, *later = (
            each
            for each in study.entries
            if (each.display.group, each.analysis.statistic)
            == (entry.display.group, analysis.statistic)
            and analysis_key(each.analysis) in drafted
        )
        if entry == first:
            return self.section
        if len(later) == 1:
            return tr("{theme}: questions that share a scale", theme=self.section)
        return tr("{theme}: scale {number}", theme=self.section, number=later.index(entry) + 1)


def _of_a_theme(theme: str) -> dict[str, str]:
    """The titles of charts that name no indicator, each with its caption."""
    return {
        tr("Overall estimates"): tr("{theme}: overall estimates", theme=theme),
        tr("The share of each answer"): tr("{theme}: the share of each answer", theme=theme),
    }
