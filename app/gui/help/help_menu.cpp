#include "gui/help/help_menu.h"

#include "gui/help/manual_places.h"
#include "gui/help/manual_window.h"
#include "gui/widgets/appearance.h"

#include <QApplication>
#include <QMessageBox>

namespace cyclesight {

HelpMenu::HelpMenu(ViewState &state, std::function<QString()> currentPage, QWidget *window) : QMenu(tr("&Help"), window)
{
    setObjectName("helpMenu");
    const auto addPlace = [this](const QString &text, const QString &place) {
        addAction(text, this, [this, place] { showManual(place); });
    };
    addPlace(tr("&Manual"), "README.md");
    window->addAction(addAction(tr("Help on this &page"), Qt::Key_F1, this,
                                [this, page = std::move(currentPage)] { showManual(manualPlaceOfPage(page())); }));
    addPlace(tr("&Troubleshooting"), "troubleshooting.md");
    addPlace(tr("&Keys"), "window.md#keys");
    addSeparator();
    addAction(tr("&About Cyclesight"), this, &HelpMenu::showAbout);
    connect(&state.events(), &WindowEvents::helpRequested, this, &HelpMenu::showManual);
}

void HelpMenu::showManual(const QString &place, const QString &message)
{
    if (m_manual == nullptr) {
        m_manual = new ManualWindow(parentWidget());
    }
    m_manual->show();
    m_manual->raise();
    m_manual->activateWindow();
    m_manual->view().showPlace(place, message);
}

void HelpMenu::showAbout()
{
    auto *box = new QMessageBox(QMessageBox::NoIcon, tr("About Cyclesight"),
                                tr("Cyclesight %1").arg(QCoreApplication::applicationVersion()), QMessageBox::Close,
                                parentWidget());
    box->setIconPixmap(themedIcon("cyclesight").pixmap(QSize(56, 56), devicePixelRatio()));
    box->setInformativeText(tr("A live profiler for microcontroller firmware.\n\nIts sources are under the MIT "
                               "licence. This program links Qt Charts, and so is under the GNU GPL, version 3."));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace cyclesight
