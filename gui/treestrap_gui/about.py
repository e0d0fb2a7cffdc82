"""The About box."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from treestrap import __version__
from treestrap_gui.widgets.basics import MARGIN, button, column, label, row


def show_about(window: QWidget) -> None:
    dialog = QDialog(window)
    dialog.setWindowTitle(window.tr("About Treestrap"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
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
