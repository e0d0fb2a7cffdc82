"""The targets, and the settings that Treestrap can guess."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QWidget

from treestrap.core.messages import InputError
from treestrap.methods.fieldwork.progress import Fieldwork
from treestrap.methods.fieldwork.settings import MOST_FOLLOWED, FieldSettings, holds_times
from treestrap.study.diagnosed import outcome_names
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import GAP, button, column, empty, explain, label, panel, row
from treestrap_gui.widgets.labelled import ColumnChoice

_ABREAST = 4
_MOST_SITES = 60


def _number_box(name: str, finish: Callable[[int | None], object]) -> QLineEdit:
    box = QLineEdit()
    box.setAccessibleName(name)
    box.setValidator(QRegularExpressionValidator(QRegularExpression(r"([1-9]\d{0,4})?"), box))

    def finished() -> None:
        if box.isModified():
            box.setModified(False)
            finish(int(box.text()) if box.text() else None)

    box.editingFinished.connect(finished)
    return box


def _show_number(box: QLineEdit, value: int | None, otherwise: str) -> None:
    box.setPlaceholderText(otherwise)
    if not box.isModified():
        box.setText(str(value or ""))


def _captioned(control: QWidget) -> QWidget:
    layout = column(label(control.accessibleName(), "muted"), control)
    layout.setSpacing(2)
    return panel(layout)


def _grid() -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(GAP)
    for at in range(_ABREAST):
        grid.setColumnStretch(at, 1)
    return grid


class SettingsPanel(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.session = session
        self.targets: dict[str | None, QLineEdit] = {}
        self.validity = _number_box(tr("Days a coupon is valid"), partial(self._set, "valid_days"))
        self.coupons = _number_box(tr("Coupons for each person"), partial(self._set, "coupons"))
        self.columns = {
            "interviewer": ColumnChoice(tr("Interviewer")),
            "start": ColumnChoice(tr("Start of the interview")),
            "end": ColumnChoice(tr("End of the interview")),
        }
        self.followed = [
            ColumnChoice(tr("Who is reached: column {0}", at + 1)) for at in range(MOST_FOLLOWED)
        ]
        explain(tr("Older coupons count as expired."), self.validity)
        for field, choice in self.columns.items():
            choice.activated.connect(partial(self._choose_column, field))
        for choice in self.followed:
            choice.activated.connect(self._choose_followed)

        self._target_grid, others = _grid(), _grid()
        controls = [self.validity, *self.columns.values(), *self.followed, self.coupons]
        for at, control in enumerate(controls):
            others.addWidget(_captioned(control), *divmod(at, _ABREAST))
        self.others = panel(others)
        self.more = button(tr("More settings"), self._toggle, "link")
        targets = row(self._target_grid, column(None, self.more), grow=self._target_grid)
        self.setLayout(column(targets, self.others, margin=10))
        self.others.hide()

    def show_settings(self, settings: FieldSettings, fieldwork: Fieldwork | None) -> None:
        """Without `fieldwork`, a setting may be what keeps it from being worked out."""
        survey = self.session.survey
        if fieldwork:
            self._offer_targets([site.name for site in fieldwork.sites][:_MOST_SITES])
        for name, box in self.targets.items():
            _show_number(box, settings.target_of(name), tr("not given"))
        guessed = tr("{0} (guessed)", fieldwork.records.valid_days) if fieldwork else ""
        _show_number(self.validity, settings.valid_days, guessed)
        most = tr("{0} (guessed)", int(fieldwork.records.issued.min())) if fieldwork else ""
        _show_number(self.coupons, settings.coupons, most)
        if holder := self.coupons.parentWidget():
            holder.setVisible(not survey.design.issued)
        kinds = {name: each.kind for name, each in survey.table.columns.items()}
        times = [name for name, each in survey.table.columns.items() if holds_times(each)]
        for field, choice in self.columns.items():
            names = list(kinds) if field == "interviewer" else times
            choice.offer_columns(names, getattr(settings, field), tr("(none)"))
        followed = [*(settings.follow or ()), *[None] * MOST_FOLLOWED]
        names = [name for name in outcome_names(survey) if kinds[name] != "multiple"]
        names += [name for name in settings.follow or () if name not in names]
        for choice, name in zip(self.followed, followed, strict=False):
            choice.offer_columns(names, name, tr("(none)"))

    def _offer_targets(self, sites: list[str | None]) -> None:
        if sites == list(self.targets):
            return
        empty(self._target_grid)
        self.targets = {}
        for at, site in enumerate(sites):
            name = tr("Target for {0}", site) if site else tr("Target")
            self.targets[site] = box = _number_box(name, partial(self._set_target, site))
            explain(tr("How many people are to be enrolled, seeds included."), box)
            self._target_grid.addWidget(_captioned(box), *divmod(at, _ABREAST))
        boxes: list[QWidget] = [*self.targets.values(), self.more]
        for box_before, box_after in zip([self, *boxes], boxes, strict=False):
            QWidget.setTabOrder(box_before, box_after)

    def _toggle(self) -> None:
        self.others.setVisible(self.others.isHidden())
        self.more.setText(tr("More settings") if self.others.isHidden() else tr("Fewer settings"))

    def _set_target(self, site: str | None, target: int | None) -> None:
        if site is None:
            self._set("target", target)
            return
        settings = self.session.study.fieldwork
        # A site that is not in this week's file keeps its target.
        kept = dict(settings.target) if isinstance(settings.target, tuple) else {}
        targets = kept | {name: settings.target_of(name) for name in self.targets} | {site: target}
        self._set("target", tuple((n, size) for n, size in targets.items() if size) or None)

    def _choose_column(self, field: str, *_: object) -> None:
        self._set(field, self.columns[field].value or "")

    def _choose_followed(self) -> None:
        self._set("follow", tuple(dict.fromkeys(filter(None, (c.value for c in self.followed)))))

    def _set(self, field: str, value: Any) -> None:
        study = self.session.study
        try:
            self.session.change(study.changed(fieldwork=study.fieldwork.changed(**{field: value})))
        except InputError as problem:
            self.session.refused.emit(problem.message)
