#pragma once

#include "gui/state/page.h"
#include "gui/state/query.h"
#include "text/size_text.h"

class QComboBox;
class QStackedLayout;
class QToolButton;

namespace cyclesight {

class AdviceList;
class ChartPanel;
class ElidedLabel;
class MemoryCard;
class NoteList;
class SizeTable;

/// What takes a build's flash and RAM, alone or against an earlier build. It shows the firmware attached to the
/// session, or any ELF file.
class SizePage : public Page {
    Q_OBJECT

public:
    explicit SizePage(ViewState &state);

    /// An ELF file, or a session with one attached.
    void openBuild(const QString &file);
    void compareWith(const QString &file);

    void refreshFigures() override;
    void saveSettings(QSettings &settings) const override;
    void restoreSettings(const QSettings &settings) override;

private:
    struct Build {
        Footprint footprint;
        std::vector<SizeFinding> findings;
    };

    static std::shared_ptr<const Build> buildOf(Footprint footprint);
    QWidget *makeEmptyState();
    QWidget *makeContents();
    void askForBuild(void (SizePage::*take)(const QString &));
    void attach();
    void showBuilds();
    void showFindings();
    void showRows();
    void showTreemap();

    Query m_rowsQuery;
    Query m_treemapQuery;
    std::stop_source m_buildRead;
    std::stop_source m_beforeRead;
    std::shared_ptr<const Build> m_build;
    std::shared_ptr<const Build> m_before;
    bool m_attached = false;         ///< The build is the session's own.
    bool m_firmwareLookedUp = false; ///< For its firmware, or the user has chosen a build instead.
    QStackedLayout *m_stack;
    ElidedLabel *m_heading;
    QToolButton *m_attach;
    QToolButton *m_stopComparing;
    MemoryCard *m_flash;
    MemoryCard *m_ram;
    SizeTable *m_table;
    ChartPanel *m_treemap;
    QComboBox *m_memory;
    NoteList *m_findings;
    AdviceList *m_warnings;
};

} // namespace cyclesight
