#pragma once

#include "analysis/profile/profile.h"

#include <QPlainTextEdit>

#include <map>

class QSyntaxHighlighter;

namespace cyclesight {

/// A source file with each line's shares in its margin. Lines count from 1.
class SourceView : public QPlainTextEdit {
    Q_OBJECT

public:
    struct LineShares {
        double self = 0;
        double total = 0; ///< 0 if it is not known.

        bool operator==(const LineShares &) const = default;
    };

    SourceView();

    void setShares(std::map<int, LineShares> shares);
    const std::map<int, LineShares> &shares() const { return m_shares; }
    /// Puts the cursor there, in the middle of the view.
    void showLine(int line);
    int currentLine() const;

signals:
    /// By a click in the margin.
    void lineActivated(int line);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void changeEvent(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void tintLines();
    void paintMargin();

    QWidget *m_margin;
    QSyntaxHighlighter *m_highlighter;
    std::map<int, LineShares> m_shares;
};

} // namespace cyclesight
