#pragma once

#include "gui/widgets/appearance.h"

#include <QListWidget>

namespace cyclesight {

/// An entry of a NoteList. Its texts are plain.
struct Note {
    QString icon;
    ThemeColour colour = &Theme::dimText;
    QString title;
    QString detail; ///< Dim, and wrapped.
    QString aside;  ///< Dim, at the right of the title.

    bool operator==(const Note &) const = default;
};

/// A list of entries, each with a title and a few words, that the user can choose from.
class NoteList : public QListWidget {
    Q_OBJECT

public:
    NoteList(const QString &name, const QString &purpose);

    /// Keeps the scroll position and the current row.
    void setNotes(std::vector<Note> notes);
    const std::vector<Note> &notes() const { return m_notes; }
    /// Shown while there are no notes: what would fill the list.
    void setPlaceholder(const QString &text);

signals:
    /// By a click, Enter or Space.
    void chosen(int row);

protected:
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    std::vector<Note> m_notes;
    QString m_placeholder;
};

} // namespace cyclesight
