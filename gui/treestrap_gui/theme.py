"""Colours, spacing and icons, in light and dark."""

from dataclasses import dataclass

from PySide6.QtCore import QByteArray, QRect, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from treestrap_resources import ICONS


@dataclass(frozen=True)
class Theme:
    window: str
    paper: str
    stripe: str
    line: str
    ink: str
    muted: str
    accent: str
    on_accent: str
    chosen: str
    warning: str
    warning_paper: str
    error: str
    error_paper: str


LIGHT = Theme(
    window="#F3F5F7", paper="#FFFFFF", stripe="#F8F9FB", line="#D8DDE3", ink="#1F2328",
    muted="#5B6570", accent="#0072B2", on_accent="#FFFFFF", chosen="#DCECF7", warning="#8A5A00",
    warning_paper="#FFF6E0", error="#B3261E", error_paper="#FDECEA",
)  # fmt: skip
DARK = Theme(
    window="#1B1F24", paper="#24292F", stripe="#292F36", line="#3D444D", ink="#E6EAEE",
    muted="#A2ACB7", accent="#56B4E9", on_accent="#10151A", chosen="#264158", warning="#F0B84A",
    warning_paper="#3A3019", error="#FF9088", error_paper="#442624",
)  # fmt: skip

# Widgets opt in to a look with setProperty("role", ...).
_STYLE = """
[role="title"] {{ font-size: 20px; font-weight: 600; }}
[role="heading"] {{ font-weight: 600; }}
[role="lead"] {{ font-size: 15px; }}
[role="muted"] {{ color: {muted}; }}
[role="hint"] {{ color: {muted}; font-size: 11px; }}
[role="decision"] {{ background: {chosen}; border-radius: 6px; padding: 6px 8px; }}
[role="veil"] {{ background: #B0{paper_digits}; }}
[role="clear"], QScrollArea[role="clear"] > QWidget {{ background: transparent; }}
[role="card"] {{ background: {paper}; border: 1px solid {line}; border-radius: 8px; }}
[role="warning"] {{ background: {warning_paper}; border-radius: 6px; }}
[role="error"] {{ background: {error_paper}; border-radius: 6px; }}
QLineEdit {{ background: {paper}; border: 1px solid {line}; border-radius: 4px; padding: 3px; }}
QLineEdit:focus {{ border-color: {accent}; }}
QAbstractSpinBox QLineEdit, QComboBox QLineEdit {{ border: none; padding: 0; }}
QPushButton {{
    background: {paper}; border: 1px solid {line}; border-radius: 5px; padding: 5px 12px;
}}
QPushButton:hover, QPushButton:focus {{ border-color: {accent}; }}
QPushButton:pressed, QPushButton:checked {{ background: {chosen}; }}
QPushButton[role="primary"]:enabled {{
    background: {accent}; border-color: {accent}; color: {on_accent}; font-weight: 600;
}}
QPushButton[role="primary"]:focus {{ border-color: {ink}; }}
QPushButton[role="link"] {{
    background: none; border-color: transparent; color: {accent}; padding: 1px 5px;
    text-align: left;
}}
QPushButton[role="link"]:hover, QPushButton[role="link"]:focus {{ border-color: {accent}; }}
QPushButton:disabled, QPushButton[role="link"]:disabled {{ color: {muted}; }}
QListView[role="pages"] {{
    background: {window}; border: none; border-right: 1px solid {line}; outline: none;
}}
QListView[role="pages"]::item {{
    padding: 8px 5px; margin: 2px 6px; border: 1px solid transparent; border-radius: 6px;
}}
QListView[role="pages"]::item:focus {{ border-color: {accent}; }}
QListView[role="pages"]::item:selected {{ background: {chosen}; color: {ink}; }}
QTableView {{
    border: 1px solid {line}; gridline-color: {line};
    selection-background-color: {chosen}; selection-color: {ink};
}}
QGraphicsView {{ border: 1px solid {paper}; }}
QGraphicsView:focus, QTableView:focus {{ border-color: {accent}; }}
QTableView[role="sheet"]::item {{ padding: 0 3px; }}
QTableView[role="sheet"]::item:selected {{ background: {chosen}; color: {ink}; }}
QHeaderView {{ background: {stripe}; }}
QHeaderView::section {{
    background: {stripe}; color: {muted}; border: none; border-bottom: 1px solid {line};
    padding: 4px 6px;
}}
QHeaderView[role="ruled"]::section {{ border-right: 1px solid {line}; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QListView[role="list"] {{ border: 1px solid {line}; border-radius: 5px; outline: none; }}
QListView[role="list"]:focus {{ border-color: {accent}; }}
QListView[role="list"]::item {{ padding: 4px; }}
QListView[role="list"]::item:disabled {{ color: {muted}; }}
QListView[role="list"]::item:selected {{ background: {chosen}; color: {ink}; }}
QTabBar::tab {{
    color: {muted}; padding: 6px 10px; border: none; border-bottom: 2px solid transparent;
}}
QTabBar::tab:selected {{ color: {ink}; border-bottom-color: {accent}; }}
QTabBar[role="pills"]::tab {{
    padding: 3px 10px; margin-right: 2px; border: 1px solid transparent; border-radius: 5px;
}}
QTabBar[role="pills"]::tab:selected {{ background: {chosen}; }}
QTabBar::tab:hover {{ color: {accent}; }}
QTabBar::tab:selected:focus {{ color: {accent}; border-color: {accent}; }}
QToolButton[role="disclosure"] {{
    border: 1px solid transparent; border-radius: 5px; padding: 3px 2px; font-weight: 600;
}}
QToolButton[role="disclosure"]:hover, QToolButton[role="disclosure"]:focus {{
    border-color: {accent};
}}
QToolBar[role="links"] {{ border: none; }}
QToolBar[role="links"] QToolButton {{ color: {accent}; }}
QCheckBox::indicator:unchecked, QListView::indicator:unchecked {{
    background: {paper}; border: 1px solid {muted}; border-radius: 2px; width: 12px; height: 12px;
}}
QMenu {{ background: {paper}; border: 1px solid {muted}; }}
QMenu::item:selected {{ background: {chosen}; color: {ink}; }}
QToolTip {{ background: {paper}; color: {ink}; border: 1px solid {line}; padding: 4px; }}
QScrollArea {{ border: none; }}
QScrollBar {{ background: transparent; border: none; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: #70{muted_digits}; border-radius: 4px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:horizontal {{ min-width: 28px; }}
QScrollBar::handle:hover {{ background: {muted}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QProgressBar {{ background: {line}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 3px; }}
"""


def current() -> Theme:
    return DARK if QApplication.palette().window().color() == QColor(DARK.window) else LIGHT


def apply_theme(theme: Theme | None = None) -> None:
    """Without a theme, follows the system's."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    theme = theme or (DARK if app.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT)
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.paper), QColor(theme.window))
    for colour, roles in (
        (theme.paper, (role.Base, role.ToolTipBase)),
        (theme.stripe, (role.AlternateBase,)),
        (theme.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.accent, (role.Highlight, role.Link, role.Accent)),
        (theme.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor("#8C939B"))
    app.setStyle("Fusion")
    app.setPalette(palette)
    digits = {f"{name}_digits": colour[1:] for name, colour in vars(theme).items()}  # for #AARRGGBB
    app.setStyleSheet(_STYLE.format(**vars(theme), **digits))


class _ThemedIcon(QIconEngine):
    """Takes its colour when it is painted, so that it follows the theme."""

    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self.name, self.colour = name, colour

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        colour = getattr(current(), "line" if mode == QIcon.Mode.Disabled else self.colour)
        drawing = (ICONS / f"{self.name}.svg").read_text().replace("currentColor", colour)
        QSvgRenderer(QByteArray(drawing.encode())).render(painter, rect)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        picture = QPixmap(size)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            self.paint(painter, picture.rect(), mode, state)
        return picture

    def clone(self) -> QIconEngine:
        return _ThemedIcon(self.name, self.colour)


def icon(name: str, colour: str = "muted") -> QIcon:
    """`colour` names a field of the theme."""
    return QIcon(_ThemedIcon(name, colour))


THEMES = {"": None, "light": LIGHT, "dark": DARK}  # the first follows the system
