#pragma once

#include "gui/hot_spots/profile_query.h"
#include "gui/hot_spots/source_files.h"
#include "gui/widgets/panel.h"

class QLabel;
class QToolButton;

namespace cyclesight {

class SourceView;

/// The source of a function, a line or a file. It asks for the source folder where the ELF's paths do not exist.
class SourcePanel : public Panel {
    Q_OBJECT

public:
    explicit SourcePanel(ViewState &state);

    /// The view moves to that line only when `place` differs from the one before, so it stays where the user scrolls.
    void showSource(std::shared_ptr<const ShownProfile> shown, std::uint32_t file, std::uint32_t line,
                    std::uint64_t place);
    /// In place of a file. With `offersFolder`, the user can choose a source folder.
    void showMessage(const QString &text, bool offersFolder);

signals:
    void folderChosen();

private:
    void read();
    void showFile();
    void showShares();
    void askForFolder();
    /// Then opens that line, unless it is 0.
    void askForEditor(int line);
    void openLine(int line);

    ViewState &m_state;
    Query m_query;
    std::shared_ptr<const ShownProfile> m_shown = std::make_shared<const ShownProfile>();
    std::uint32_t m_file = 0;
    int m_line = 0;
    std::uint64_t m_place = 0;
    QString m_builtAt;
    std::optional<SourceFile> m_source; ///< Unset while it is being read.
    SourceView *m_view;
    QLabel *m_message;
    QToolButton *m_chooseFolder;
    QToolButton *m_open;
};

} // namespace cyclesight
