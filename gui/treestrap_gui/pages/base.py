"""What the window needs of a page."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from treestrap_gui.session import Session, State


class Page(QWidget):
    name: str  # also the name of its icon
    needs_links = False
    needs_data = True  # a study of typed counts alone has an empty table

    def __init__(self, session: Session, title: str) -> None:
        super().__init__()
        self.session, self.title = session, title
        self._stale = False
        session.survey_changed.connect(self._survey_changed)

    def is_offered(self, state: State | None) -> bool:
        if state is None or (self.needs_data and not len(state.table)):
            return False
        return not self.needs_links or state.survey.forest is not None

    def is_ready(self, state: State) -> bool:
        """Nothing is analysed while guessed links wait to be confirmed."""
        return state.confirmed

    def show_survey(self) -> None:
        """Catch up with a new survey. A hidden page is not asked until it is shown."""

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()
        super().showEvent(event)

    def _survey_changed(self) -> None:
        self._stale = True
        if self.isVisible():
            self._catch_up()

    def _catch_up(self) -> None:
        if self._stale and self.is_offered(self.session.state):
            self._stale = False
            self.show_survey()
