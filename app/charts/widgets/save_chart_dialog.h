#pragma once

#include "charts/plots/chart_export.h"

#include <QDialog>

#include <thread>

class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QSpinBox;

namespace cyclesight {

/// Asks for a size, a theme and a file, with a preview, and saves the chart as it was when the dialog opened. The file
/// is made on a thread of its own, while the dialog shows a progress bar.
class SaveChartDialog : public QDialog {
    Q_OBJECT

public:
    SaveChartDialog(ChartDescription chart, QWidget *parent, QSize size = defaultChartSize);

    /// While a file is being made, this stops that first.
    void reject() override;

private:
    void showPreview();
    void chooseFile();
    void save(const QString &file);
    void setSaving(bool saving);
    void showError(const QString &message);
    QSize chosenSize() const;

    ChartDescription m_chart;
    QSpinBox *m_width;
    QSpinBox *m_height;
    QComboBox *m_format;
    QComboBox *m_theme;
    QLabel *m_preview;
    QLabel *m_error;
    QProgressBar *m_progress;
    QPushButton *m_saveButton;
    std::jthread m_worker; ///< Last, so that it has ended before the other members are destroyed.
};

} // namespace cyclesight
