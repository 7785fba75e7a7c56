#pragma once

#include "charts/model/chart_description.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QSpinBox;

namespace cyclesight {

/// Asks for a size, a theme and a file, with a preview, and saves the chart as it was when the dialog opened.
class SaveChartDialog : public QDialog {
    Q_OBJECT

public:
    SaveChartDialog(ChartDescription chart, QWidget *parent);

private:
    void showPreview();
    void chooseFile();
    void save(const QString &file);
    QSize chosenSize() const;

    ChartDescription m_chart;
    QSpinBox *m_width;
    QSpinBox *m_height;
    QComboBox *m_format;
    QComboBox *m_theme;
    QLabel *m_preview;
    QLabel *m_error;
};

} // namespace cyclesight
