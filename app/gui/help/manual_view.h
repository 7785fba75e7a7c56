#pragma once

#include <QTextBlock>
#include <QTextBrowser>

namespace cyclesight {

/// Shows the pages of docs/, which are built into the program, and follows their links. Many systems have no program
/// that shows Markdown.
class ManualView : public QTextBrowser {
    Q_OBJECT

public:
    ManualView();

    /// `place` is a page with an optional anchor. If a table in that section has a row about the message, that row is
    /// shown and marked. Returns whether the page and the anchor exist.
    bool showPlace(const QString &place, const QString &message = {});
    const QString &page() const { return m_page; }

    bool canGoBack() const { return !m_history.empty(); }
    void goBack();

    /// Selects the text where it occurs first from the selection on, or after the selection. It wraps around.
    void search(const QString &text, bool next);

signals:
    void placeChanged();

protected:
    void resizeEvent(QResizeEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    struct Visit {
        QString page;
        int position = 0; ///< Of the text at the top.
    };

    void load(const QString &page);
    void follow(const QUrl &link);
    int topPosition() const;
    void scrollTo(int position);

    QString m_page;
    std::vector<Visit> m_history;
};

} // namespace cyclesight
