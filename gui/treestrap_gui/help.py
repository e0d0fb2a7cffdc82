"""The manual and the About box."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from treestrap import __version__
from treestrap_gui.widgets.basics import MARGIN, button, column, label, row
from treestrap_resources import MANUAL


def _dialog(window: QWidget, title: str) -> QDialog:
    dialog = QDialog(window)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog


def show_manual(window: QWidget) -> None:
    dialog, topics, text = _dialog(window, window.tr("Manual")), QListWidget(), QTextBrowser()
    pages = {
        page.read_text("utf-8").partition("\n")[0].lstrip("# "): QUrl.fromLocalFile(page)
        for page in MANUAL.glob("*.md")
    }
    topics.setAccessibleName(window.tr("Topics"))
    topics.setFixedWidth(250)
    topics.setSpacing(2)
    topics.addItems(sorted(filter(None, pages)))
    topics.currentTextChanged.connect(lambda title: text.setSource(pages[title]))
    topics.setCurrentRow(0)
    text.setOpenLinks(False)  # the program goes nowhere outside this computer
    text.anchorClicked.connect(lambda link: text.setSource(link) if link.isRelative() else None)
    dialog.setLayout(row(topics, text, margin=MARGIN))
    dialog.resize(1000, 640)
    dialog.show()


def show_about(window: QWidget) -> None:
    dialog = _dialog(window, window.tr("About Treestrap"))
    about = window.tr(
        "Bootstrap confidence intervals for respondent-driven surveys and everyday data.\n\n"
        "Treestrap works offline and makes no network connection. Respondents' data are written "
        "only to the files that you save."
    )
    credit = window.tr("Built with Qt for Python, under the GNU LGPL version 3.")
    dialog.setLayout(
        column(
            label(f"Treestrap {__version__}", "title"),
            label(about),
            label(credit, "muted"),
            row(None, button(window.tr("Close"), dialog.close, "primary")),
            margin=2 * MARGIN,
        )
    )
    dialog.setMinimumWidth(460)
    dialog.show()
