#pragma once

#include "gui/hot_spots/profile_query.h"
#include "gui/table/table_view.h"
#include "gui/widgets/note_list.h"

#include <QFrame>

class QLabel;
class QToolButton;

/// What both the Hot spots page and the Overview show of a profile.
namespace cyclesight {

class ChartWidget;

/// Functions, lines or files with their shares.
class ProfileTable : public TableView {
public:
    explicit ProfileTable(const QString &name);

    void showRows(std::shared_ptr<const ShownProfile> shown, ProfileGrouping grouping, std::vector<ProfileRow> rows);
    /// Finds a row again in a later profile. That of a function is the function's.
    static std::uint64_t keyOf(const Profile &profile, const ProfileRow &row, ProfileGrouping grouping);

private:
    class Rows;
    std::shared_ptr<const Rows> m_rows;
};

/// The warnings of a profile, and a way to give it symbols. Hidden while there are none.
class ProfileNotice : public QFrame {
public:
    ProfileNotice(ViewState &state, const QString &name);
    void showProfile(const ShownProfile &shown);

private:
    QLabel *m_text;
    QToolButton *m_chooseElf;
};

std::vector<Note> notesOfFindings(const ShownProfile &shown);

/// A chart of functions. Its clicks do not select a counter, and a drag selects a time range.
ChartWidget *functionChart(ViewState &state, const QString &name);

} // namespace cyclesight
