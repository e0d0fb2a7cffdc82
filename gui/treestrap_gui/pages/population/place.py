"""Which site and round the page is about."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QInputDialog, QWidget

from treestrap.analyses.base import Analysis
from treestrap.analyses.size.base import OfOneSite
from treestrap.core.text import Style, answer_words, worded
from treestrap.data.rounds import ALL_ROUNDS, rounds_in
from treestrap.data.survey import Survey
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import Choice, button, column, label, panel, row

_MOST_SITES = 200


def survey_sites(survey: Survey) -> tuple[str, ...]:
    name = survey.design.site
    return survey.column(name).levels[:_MOST_SITES] if name and survey.has(name) else ()


class Place(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.site, self.round = Choice(tr("Site")), Choice(tr("Round"))
        self._added: list[str] = []
        self._wanted: tuple[str | None, str | None] | None = None
        self.add = button("", self._add_site, symbol="add")
        self.add.setAccessibleName(tr("Add a site…"))
        self.add.setToolTip(self.add.accessibleName())
        self.sites = panel(row(label(tr("Site"), wrap=False), self.site, self.add, grow=self.site))
        self.rounds = panel(row(label(tr("Round"), wrap=False), self.round, grow=self.round))
        self.setLayout(column(self.sites, self.rounds))
        for choice in (self.site, self.round):
            choice.activated.connect(lambda: self.go_to(self.site.value, self.round.value))

    @property
    def fields(self) -> dict[str, str | None]:
        """What an analysis of this place has."""
        return {"in_site": self.site.value, "in_round": self.round.value}

    def holds(self, analysis: Analysis) -> bool:
        is_here = all(analysis.get(field) == value for field, value in self.fields.items())
        return isinstance(analysis, OfOneSite) and is_here

    def go_to(self, site: str | None, in_round: str | None) -> None:
        self._wanted = site, in_round
        self.changed.emit()

    def start_afresh(self) -> None:
        self._added, self._wanted = [], None

    def offer(self, survey: Survey, analyses: tuple[Analysis, ...]) -> None:
        """The survey's own, and any that an analysis names."""
        used = [(a.in_site, a.in_round) for a in analyses if isinstance(a, OfOneSite)]
        own_sites, own_rounds = survey_sites(survey), rounds_in(survey)
        sites = [*own_sites, *(site for site, _ in used), *self._added, None]
        rounds = [*reversed(own_rounds if len(own_rounds) > 1 else [None]), *(r for _, r in used)]
        site, in_round = self._wanted or next(iter(used), (sites[0], rounds[0]))
        if site not in sites:
            site = sites[0]
        style = Style(labels=survey.labels)

        def named(column: str | None, level: str) -> str:
            return worded(answer_words(column or "", level), style)

        whole = tr("All sites together") if own_sites else tr("The whole study")
        names = {each: named(survey.design.site, each) if each else whole for each in sites}
        self.site.offer(names.items(), site)
        names = {r: named(survey.design.round, r) if r else tr("Not chosen") for r in rounds}
        if ALL_ROUNDS in names and ALL_ROUNDS not in own_rounds:
            names[ALL_ROUNDS] = tr("All rounds pooled")
        self.round.offer(names.items(), in_round)
        self._wanted = self.site.value, self.round.value
        self.add.setVisible(not len(survey))
        self.sites.setVisible(self.site.count() > 1 or not len(survey))
        self.rounds.setVisible(self.round.count() > 1)

    def _add_site(self) -> None:
        name, _ = QInputDialog.getText(self, tr("Add a site"), tr("The name of the site"))
        if name := name.strip():
            self._added.append(name)
            self.go_to(name, self.round.value)
