#include "gui/help/manual_window.h"

#include "gui/widgets/controls.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QScreen>

namespace cyclesight {

ManualWindow::ManualWindow(QWidget *parent) : QDialog(parent), m_view(new ManualView)
{
    setObjectName("manualWindow");
    setWindowTitle(tr("Cyclesight manual"));
    setWindowFlag(Qt::WindowMaximizeButtonHint);
    resize(QSize(940, 860).boundedTo(screen()->availableSize() * 0.9));

    QToolButton *back = iconButton("manualBack", "earlier", tr("Back (Alt+Left)"));
    back->setShortcut(QKeySequence("Alt+Left"));
    QToolButton *contents = textButton("manualContents", tr("Contents"), tr("The first page of the manual"));
    QLineEdit *search = searchField("manualSearch", tr("Search this page"));
    search->setFixedWidth(240);

    auto *controls = new QHBoxLayout;
    controls->addWidget(back);
    controls->addWidget(contents);
    controls->addStretch();
    controls->addWidget(search);
    auto *panel = new QFrame;
    panel->setProperty("role", "panel");
    (new QVBoxLayout(panel))->addWidget(m_view);
    panel->layout()->setContentsMargins(4, 4, 4, 4);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 10, 12, 12);
    layout->addLayout(controls);
    layout->addWidget(panel, 1);
    m_view->setFocus();

    connect(back, &QToolButton::clicked, m_view, &ManualView::goBack);
    connect(m_view, &ManualView::placeChanged, back, [this, back] { back->setEnabled(m_view->canGoBack()); });
    connect(contents, &QToolButton::clicked, m_view, [this] { m_view->showPlace("README.md"); });
    connect(search, &QLineEdit::textEdited, m_view, [this](const QString &text) { m_view->search(text, false); });
    connect(search, &QLineEdit::returnPressed, m_view, [this, search] { m_view->search(search->text(), true); });
}

} // namespace cyclesight
