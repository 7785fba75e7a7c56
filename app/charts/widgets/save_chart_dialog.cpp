#include "charts/widgets/save_chart_dialog.h"

#include "charts/widgets/widget_theme.h"
#include "model/cancellation.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>

namespace cyclesight {
namespace {

constexpr QSize previewSize(440, 220);

QSpinBox *pixelBox(const char *name, int least, int most, int value)
{
    auto *box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setSingleStep(100);
    box->setValue(value);
    box->setSuffix(SaveChartDialog::tr(" px"));
    box->setKeyboardTracking(false);
    return box;
}

Theme chosenTheme(const QComboBox &box)
{
    return (box.currentIndex() == 0 ? lightTheme() : darkTheme()).with(themeOf(box).counters);
}

} // namespace

SaveChartDialog::SaveChartDialog(ChartDescription chart, QWidget *parent, QSize size)
    : QDialog(parent), m_chart(std::move(chart)),
      m_width(pixelBox("width", smallestChartSize.width(), largestChartSize.width(), size.width())),
      m_height(pixelBox("height", smallestChartSize.height(), largestChartSize.height(), size.height())),
      m_format(new QComboBox), m_theme(new QComboBox), m_preview(new QLabel), m_error(new QLabel),
      m_progress(new QProgressBar), m_saveButton(new QPushButton(tr("&Save…")))
{
    setWindowTitle(tr("Save chart"));
    m_format->setObjectName("format");
    m_format->addItem(tr("PNG picture"), "png");
    m_format->addItem(tr("SVG drawing"), "svg");
    m_theme->addItems({tr("Light"), tr("Dark")});
    m_theme->setCurrentIndex(themeOf(parent->palette()).dark ? 1 : 0);
    m_preview->setFixedSize(previewSize);
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setAccessibleName(tr("Preview"));
    m_error->setObjectName("error");
    m_error->setTextFormat(Qt::PlainText);
    m_error->setWordWrap(true);
    m_error->setStyleSheet("color: " + themeOf(parent->palette()).trouble.name());
    m_error->hide();
    // Encoding a picture tells no progress, so the bar only shows that work goes on.
    m_progress->setRange(0, 0);
    m_progress->setAccessibleName(tr("Saving"));
    m_progress->hide();

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_saveButton, QDialogButtonBox::AcceptRole);
    auto *form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->addRow(m_preview);
    form->addRow(tr("&Format"), m_format);
    form->addRow(tr("&Width"), m_width);
    form->addRow(tr("&Height"), m_height);
    form->addRow(tr("&Theme"), m_theme);
    form->addRow(m_error);
    form->addRow(m_progress);
    form->addRow(buttons);

    connect(m_width, &QSpinBox::valueChanged, this, &SaveChartDialog::showPreview);
    connect(m_height, &QSpinBox::valueChanged, this, &SaveChartDialog::showPreview);
    connect(m_theme, &QComboBox::currentIndexChanged, this, &SaveChartDialog::showPreview);
    connect(buttons, &QDialogButtonBox::accepted, this, &SaveChartDialog::chooseFile);
    connect(buttons, &QDialogButtonBox::rejected, this, &SaveChartDialog::reject);
    showPreview();
}

QSize SaveChartDialog::chosenSize() const
{
    return {m_width->value(), m_height->value()};
}

void SaveChartDialog::showPreview()
{
    const QSize pixels = chosenSize().scaled(previewSize * devicePixelRatio(), Qt::KeepAspectRatio);
    // Painted at twice the size and then reduced, since tiny text is blotchy.
    QImage image = chartImage(m_chart, chosenTheme(*m_theme), chosenSize(), 2.0 * pixels.width() / m_width->value())
                       .scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    image.setDevicePixelRatio(devicePixelRatio());
    m_preview->setPixmap(QPixmap::fromImage(image));
}

void SaveChartDialog::chooseFile()
{
    const QString ending = m_format->currentData().toString();
    auto *chooser = new QFileDialog(this, windowTitle());
    chooser->setAttribute(Qt::WA_DeleteOnClose);
    chooser->setAcceptMode(QFileDialog::AcceptSave);
    chooser->setNameFilter(QString("%1 (*.%2)").arg(m_format->currentText(), ending));
    chooser->setDefaultSuffix(ending);
    chooser->selectFile(tr("chart") + '.' + ending);
    connect(chooser, &QFileDialog::fileSelected, this, &SaveChartDialog::save);
    chooser->open();
}

void SaveChartDialog::save(const QString &file)
{
    setSaving(true);
    m_error->hide();
    m_worker = std::jthread([this, file, theme = chosenTheme(*m_theme), size = chosenSize()](std::stop_token stop) {
        const CancellationScope scope(std::move(stop));
        try {
            saveChart(m_chart, theme, size, file);
            QMetaObject::invokeMethod(this, [this] { done(Accepted); });
        } catch (const Cancelled &) {
            QMetaObject::invokeMethod(this, [this] { done(Rejected); });
        } catch (const std::exception &error) {
            QMetaObject::invokeMethod(this, [this, message = QString::fromUtf8(error.what())] { showError(message); });
        }
    });
}

void SaveChartDialog::setSaving(bool saving)
{
    m_progress->setVisible(saving);
    for (QWidget *control : std::initializer_list<QWidget *>{m_format, m_width, m_height, m_theme, m_saveButton}) {
        control->setEnabled(!saving);
    }
}

void SaveChartDialog::showError(const QString &message)
{
    setSaving(false);
    m_error->setText(message);
    m_error->show();
}

void SaveChartDialog::reject()
{
    if (m_progress->isHidden()) {
        QDialog::reject();
    } else {
        m_worker.request_stop();
    }
}

} // namespace cyclesight
