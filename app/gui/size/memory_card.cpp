#include "gui/size/memory_card.h"

#include "config/limit_parser.h"
#include "model/input_error.h"
#include "text/figure_text.h"
#include "text/size_text.h"

#include <QLineEdit>
#include <QProgressBar>

namespace cyclesight {

MemoryCard::MemoryCard(const QString &name, const QString &title)
    : Panel(title), m_figure(plainLabel({}, "heading")), m_fill(new ElidedLabel({}, "dim")), m_capacity(new QLineEdit),
      m_bar(new QProgressBar)
{
    m_figure->setObjectName(name + "Bytes");
    m_fill->setObjectName(name + "Fill");
    m_capacity->setObjectName(name + "Capacity");
    m_capacity->setPlaceholderText(tr("Capacity"));
    m_capacity->setAccessibleName(tr("%1: the chip's capacity, such as 256 KiB").arg(title));
    m_capacity->setToolTip(m_capacity->accessibleName());
    m_capacity->setFixedWidth(96);
    m_capacity->setAlignment(Qt::AlignRight);
    addControl(m_capacity);
    m_bar->setTextVisible(false);
    m_bar->setRange(0, 1000);
    m_bar->setAccessibleName(tr("%1: fill level").arg(title));

    auto *figures = new QHBoxLayout;
    figures->setSpacing(12);
    figures->addWidget(m_figure);
    figures->addWidget(m_fill, 1);
    auto *inner = new QVBoxLayout;
    inner->setContentsMargins(12, 0, 12, 10);
    inner->setSpacing(6);
    inner->addLayout(figures);
    inner->addWidget(m_bar);
    body()->addLayout(inner);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(m_capacity, &QLineEdit::textChanged, this, &MemoryCard::showFill);
}

void MemoryCard::setBytes(std::int64_t bytes, std::optional<std::int64_t> before)
{
    m_bytes = bytes;
    m_figure->setText(tr("%1 bytes").arg(countText({static_cast<std::uint64_t>(bytes)})));
    setCaption(!before            ? QString()
               : *before == bytes ? tr("unchanged")
                                  : tr("%1 bytes").arg(sizeChangeText(bytes - *before)));
    showFill();
}

void MemoryCard::showFill()
{
    m_bar->setValue(0);
    if (m_capacity->text().trimmed().isEmpty()) {
        m_fill->setText(sizeText(m_bytes));
        return;
    }
    try {
        const std::uint64_t capacity = readByteLimit(m_capacity->text());
        const std::int64_t left = static_cast<std::int64_t>(capacity) - m_bytes;
        const double fill = fillLevel(m_bytes, capacity);
        m_bar->setValue(qRound(std::min(fill, 1.0) * m_bar->maximum()));
        m_fill->setText((left >= 0 ? tr("%1 full, %2 free") : tr("%1 full: %2 too much"))
                            .arg(shareText({fill}), sizeText(std::abs(left))));
    } catch (const InputError &error) {
        m_fill->setText(QString::fromUtf8(error.what()));
    }
}

} // namespace cyclesight
