"""Which estimates a site can have, and how each starts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from treestrap.analyses.multiplier import Multiplier
from treestrap.analyses.size.base import OfOneSite
from treestrap.analyses.size.consensus import Consensus
from treestrap.analyses.size.populations import site_called
from treestrap.analyses.size.recapture import Recapture
from treestrap.analyses.size.ss_pse import SsPse
from treestrap.data.survey import Survey
from treestrap_gui.pages.population.lists_form import BLANK_COUNTS
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, button, column, label, panel, row

KINDS: tuple[type[OfOneSite], ...] = (SsPse, Multiplier, Recapture, Consensus)


def kind_name(kind: type[OfOneSite]) -> str:
    return tr("Multiplier") if kind is Multiplier else str(kind.label)


def lack(kind: type[OfOneSite], survey: Survey) -> str:
    """What the survey would need for it. Empty if nothing."""
    if kind in (SsPse, Multiplier) and not len(survey):
        return tr("Needs a survey's data.")
    if kind is SsPse and not (survey.design.degree and survey.design.date):
        return tr("Needs the columns of the degree and the interview date, from the Data page.")
    return ""


def started(kind: type[OfOneSite], survey: Survey, place: dict[str, str | None]) -> OfOneSite:
    analysis, design = kind.parse(**place), survey.design
    if kind is Recapture:
        return analysis.changed(**BLANK_COUNTS)
    site = site_called(survey, analysis.in_site, analysis.in_round)
    if kind is Multiplier:
        # These weights go by the estimate itself, so using a size for the weights changes nothing.
        weights = "ss" if site and design.degree and not design.weight_column else "auto"
        return analysis.changed(count_is="poisson", weights=weights)
    if kind is SsPse and site and site.population:
        return analysis.changed(prior_median=round(site.population))
    return analysis


class Welcome(QWidget):
    """What a site shows until it has an estimate."""

    def __init__(self, add: Callable[[type[OfOneSite]], object]) -> None:
        super().__init__()
        advice = tr("No one method is reliable. Make every estimate you can, and then a consensus.")
        layout = column(label(tr("How many are there?"), "title"), label(advice, "muted"))
        self.cards = {}
        for kind in KINDS:
            start, lacking = button(kind_name(kind), partial(add, kind), symbol="add"), label()
            words = column(row(start, None), label(str(kind.explanation)), lacking, margin=8)
            words.setSpacing(4)
            lacking.setProperty("role", "hint")
            layout.addWidget(panel(words, "card"))
            self.cards[kind] = start, lacking
        layout.addStretch()
        layout.setContentsMargins(MARGIN, 0, MARGIN, 0)
        self.setLayout(layout)

    def show_survey(self, survey: Survey) -> None:
        for kind, (start, lacking) in self.cards.items():
            lacking.setText(lack(kind, survey))
            lacking.setVisible(bool(lacking.text()))
            start.setEnabled(not lacking.text())
