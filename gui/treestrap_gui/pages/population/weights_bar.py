"""One click makes an estimate the size that the weights assume."""

from PySide6.QtWidgets import QFrame

from treestrap.analyses.base import Result
from treestrap.analyses.size.base import OfOneSite
from treestrap.analyses.size.populations import site_called, with_sizes
from treestrap.data.sites import Site
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import button, label, row


class WeightsBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._offer: dict[Site, float] = {}
        self.words = label(role="muted")
        self.use = button(tr("Use for the weights"), self._use)
        self.setLayout(row(self.words, self.use, grow=self.words))

    def show_result(self, analysis: OfOneSite, result: Result | None) -> None:
        survey = self.session.survey
        site = site_called(survey, analysis.in_site, analysis.in_round)
        self.setVisible(bool(site and survey.design.degree))
        if not site:
            return
        found = analysis.main_row(result) if result else None
        size = round(found.estimate or 0) if found else 0
        now = round(site.population or 0)
        said = tr("The weights assume no population size yet.")
        if now:
            said = tr("The weights assume a population of {size}.", size=now)
        is_part = bool(analysis.among) or not survey.included[site.people].all()
        if size and is_part:
            said = tr("A filter leaves people out, so this size cannot serve for the weights.")
        elif size and size < len(site.people):
            said = tr("This size is below the sample, so it cannot serve for the weights.")
        self.words.setText(said)
        self._offer = {site: size}
        self.use.setEnabled(size >= len(site.people) and size != now and not is_part)

    def _use(self) -> None:
        design = with_sizes(self.session.survey, self._offer)
        study = self.session.study
        self.session.change(
            study.changed(design=study.design.changed(population=design.population))
        )
