"""The About box."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from treestrap import __version__
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, button, column, label, row


def show_about(window: QWidget) -> None:
    dialog = QDialog(window)
    dialog.setWindowTitle(tr("About Treestrap"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    about = tr(
        "Bootstrap confidence intervals for respondent-driven surveys and everyday data.\n\n"
        "Treestrap works offline and makes no network connection. Respondents' data are written "
        "only to the files that you save."
    )
    credit = tr("Built with Qt for Python, under the GNU LGPL version 3.")
    translated = tr(
        "The translations are model-made, and no native speaker has checked them. The manual says "
        "how to correct one."
    )
    dialog.setLayout(
        column(
            label(f"Treestrap {__version__}", "title"),
            label(about),
            label(translated),
            label(credit, "muted"),
            row(None, button(tr("Close"), dialog.close, "primary")),
            margin=2 * MARGIN,
        )
    )
    dialog.setMinimumWidth(460)
    dialog.resize(460, dialog.heightForWidth(460))
    dialog.show()
