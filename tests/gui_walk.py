"""Walk through every page, tab, main dialog and kind of result, in any language.

Import it only once the language is set, since modules make their words as they are imported.
"""

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QDialog

from gui_user import settle_layouts
from treestrap.analyses.catalogue import analysis_of
from treestrap.analyses.size.consensus import Outside
from treestrap.data.readers.source import Source
from treestrap.study.planning.plan import SurveyPlan
from treestrap_gui.about import show_about
from treestrap_gui.examples import SURVEY, WHOLE_STUDY
from treestrap_gui.pages.data.adding_files import FormDialog, JoinDialog
from treestrap_gui.pages.data.categories import CategoriesDialog
from treestrap_gui.pages.data.formula_dialog import AmongDialog, ComputeDialog
from treestrap_gui.pages.data.new_columns import BandDialog, ConditionDialog
from treestrap_gui.pages.data.settle_dialog import SettleDialog
from treestrap_gui.pages.data.variables.answers import AnswersDialog
from treestrap_gui.pages.estimates.formula_field import StatisticDialog
from treestrap_gui.pages.estimates.indicator_editor import IndicatorEditor
from treestrap_gui.pages.estimates.questions import offers
from treestrap_gui.pages.planner.earlier_dialog import EarlierDialog
from treestrap_gui.pages.report.draft_dialog import DraftDialog
from treestrap_gui.projects.dialogs import ProtectDialog, UnlockDialog
from treestrap_gui.projects.newer_files import NewerFilesDialog
from treestrap_gui.runner import Runner
from treestrap_gui.session import opening
from treestrap_resources import EXAMPLES

STUDY = EXAMPLES / "study"


def quick(analysis):
    return analysis.changed(replicates=100) if analysis.get("replicates") else analysis


class Walk:
    """Each part yields the name of a place, and the window or dialog that shows it."""

    def __init__(self, window):
        self.window, self.session = window, window.session

    def everywhere(self):
        for part in (self.start, self.raw_export, self.questions, self.survey, self.whole_study):
            yield from part()

    def wait(self):
        calm = 0
        while calm < 2:  # finished work may start more
            loop = QEventLoop()
            QTimer.singleShot(1 if calm else 5, loop.quit)
            loop.exec()
            calm = 0 if self.is_busy() else calm + 1
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        settle_layouts()

    def is_busy(self):
        analyses = self.session.study.analyses if self.session.state else ()
        return (
            any(runner.is_busy for runner in self.window.findChildren(Runner))
            or not all(map(self.window.results.outcome, analyses))
            or self.window.report.preview.timer.isActive()
        )

    def close(self):
        self.window.close_regardless()

    def open(self, study=None, source=None):
        self.session.mark_saved()
        self.window.opener.open_table(opening(source or study.source, study))
        self.wait()

    def page(self, name, place=""):
        self.window.show_page(name)
        self.wait()
        yield place or name, self.window

    def tabs(self, name, tabs, within=None):
        for at in range(tabs.count()):
            tabs.setCurrentIndex(at)
            self.wait()
            yield f"{name} {at + 1}", within or self.window
        tabs.setCurrentIndex(0)

    def dialog(self, dialog=None):
        """By default the one that has just opened."""
        dialog = dialog or next(d for d in self.window.findChildren(QDialog) if d.isVisible())
        dialog.show()
        self.wait()
        if isinstance(dialog, ComputeDialog):
            yield from self.tabs("ComputeDialog", dialog.tabs, dialog)
        else:
            yield type(dialog).__name__, dialog
        dialog.reject()

    def start(self):
        window = self.window
        yield from self.page("home")
        yield from self.page("fieldwork", "fieldwork without a file")
        show_about(window)
        yield from self.dialog()
        yield from self.dialog(ProtectDialog(window, True))
        yield from self.dialog(UnlockDialog(window, "2026", ""))
        yield from self.dialog(NewerFilesDialog(window, STUDY / "2", ["form.xlsx", "2026"], print))

    def raw_export(self):
        window, session, data = self.window, self.session, self.window.data
        self.window.show_page("home")
        self.open(source=Source(path=str(STUDY / "round_2023.csv")))
        yield from self.tabs("data", data.tabs)
        point = data.settling.points[0]
        yield from self.dialog(SettleDialog(window, point, point.answers[0], session.style))
        data.files.read_again()
        yield from self.dialog()
        yield from self.dialog(FormDialog(window, session, STUDY / "form.xlsx"))
        lab = Source(path=str(STUDY / "lab_2026.csv"))
        yield from self.dialog(JoinDialog(window, session, lab))

    def questions(self):
        page = self.window.estimates
        self.open(SURVEY.study.changed(analyses=()))
        yield from self.page("estimates", "questions")
        page.options.advanced.setChecked(True)
        page.view.disclosure.setChecked(True)
        for offer in offers(self.session.survey):
            if offer.kind.topic != "size" or offer.kind.statistic == "total":
                self.session.set_analyses([quick(offer.start(page.columns))])
                self.wait()
                yield from self.tabs(offer.kind.statistic, page.view.figures.tabs)
                if not page.view.result:
                    yield offer.kind.statistic, self.window
        yield from self.dialog(StatisticDialog(self.window, page.columns, "mean(age)"))

    def survey(self):
        window, session, card = self.window, self.session, self.window.estimates.card
        plan = SurveyPlan(runs=10, people=100)
        self.open(SURVEY.study.changed(analyses=[quick(SURVEY.study.analyses[1])], plan=plan))
        card.tabs.setCurrentIndex(1)
        yield from self.tabs("lesson", card.lesson.mode)
        yield from self.page("trees")
        window.show_page("diagnostics")
        yield from self.tabs("diagnostics", window.diagnostics.tabs)
        yield from self.page("plan")
        yield from self.dialog(EarlierDialog(window, session))
        yield from self.page("population")
        outside = Outside(estimate=9000, low=7000, high=12000)
        sizes = [
            analysis_of("ss-pse", prior_median=9000),
            analysis_of("multiplier", of="hiv", level="positive", service_count=900),
            analysis_of("recapture", typed=(400, 300, 60, 350, 50, 40, 9), are_totals=True),
            analysis_of("consensus", elsewhere=(outside,)),
        ]
        session.set_analyses([quick(each).changed(in_site="North") for each in sizes])
        for at, each in enumerate(sizes):
            window.population.listed.setCurrentRow(at)
            self.wait()
            yield from self.tabs(each.statistic, window.population.view.figures.tabs)

    def whole_study(self):
        window, session, page = self.window, self.session, self.window.estimates
        table = quick(WHOLE_STUDY.study.analyses[0])
        self.open(WHOLE_STUDY.study.changed(analyses=[table], key_indicators=["hiv_positive"]))
        yield from self.page("estimates")
        yield from self.dialog(IndicatorEditor(window, page.columns, table))
        yield from self.dialog(AmongDialog(window, session.survey, "", "aware"))
        for ask in (page._name, page.view.figures._edit):
            ask()
            yield from self.dialog()
        window.show_page("data")
        window.data.views.setCurrentIndex(1)
        yield from self.tabs("columns", window.data.tabs)
        yield from self.dialog(ComputeDialog(window, session, session.survey))
        yield from self.dialog(BandDialog(window, session, "person/age"))
        yield from self.dialog(ConditionDialog(window, session, "hiv_final", True))
        yield from self.dialog(CategoriesDialog(window, session, "hiv_final"))
        yield from self.dialog(AnswersDialog(window, session, [session.survey.column("aware")], ""))
        window.fieldwork.settings.more.click()
        yield from self.page("fieldwork")
        yield from self.dialog(draft := DraftDialog(window, session))
        draft.keep(session.study.key_indicators)
        self.wait()
        page.analyses.setCurrentRow(
            [each.statistic for each in session.study.analyses].index("trend")
        )
        yield from self.page("estimates", "trend")
        window.show_page("report")
        yield from self.tabs("report", window.report.tabs)
