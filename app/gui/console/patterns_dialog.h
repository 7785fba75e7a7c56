#pragma once

#include "gui/state/query.h"

#include <QDialog>

class QLabel;
class QPlainTextEdit;
class QPushButton;
class QTreeWidget;

namespace cyclesight {

struct PreviewedLine;

/// Edits the user's patterns for console text, and shows what they and the built-in ones read from some lines.
class PatternsDialog : public QDialog {
    Q_OBJECT

public:
    /// `toml` is the text of the patterns in use. The sample lines start as the last of the session's console.
    PatternsDialog(ViewState &state, const QString &toml, QWidget *parent);

signals:
    /// The text is valid, or blank for no patterns.
    void patternsChosen(const QString &toml);

private:
    void arrange(QPushButton *open, QPushButton *cancel);
    void refreshPreview();
    void showPreview(const std::vector<PreviewedLine> &lines);
    void askToOpen();
    void askToSave();

    ViewState &m_state;
    Query m_previewQuery;
    QPlainTextEdit *m_toml;
    QPlainTextEdit *m_samples;
    QTreeWidget *m_preview;
    QLabel *m_status;
    QPushButton *m_save;
    QPushButton *m_use;
};

} // namespace cyclesight
