#include "gui/hot_spots/source_dialog.h"

#include "gui/hot_spots/source_panel.h"
#include "gui/state/view_state.h"
#include "model/cancellation.h"
#include "store/attachments/attached_symbols.h"
#include "symbols/firmware_image.h"

#include <QDialog>
#include <QVBoxLayout>

namespace cyclesight {
namespace {

class SourceDialog : public QDialog {
public:
    using Find = std::function<SourceMatch(const QString &source)>;

    SourceDialog(QWidget *parent, ViewState &state, Find find)
        : QDialog(parent), m_state(state), m_query(state), m_find(std::move(find)), m_panel(new SourcePanel(state))
    {
        setAttribute(Qt::WA_DeleteOnClose);
        resize(760, 480);
        (new QVBoxLayout(this))->addWidget(m_panel);
        connect(m_panel, &SourcePanel::folderChosen, this, &SourceDialog::search);
        connect(&state.events(), &WindowEvents::symbolsChanged, this, &SourceDialog::search);
        connect(&state, &ViewState::sessionReplaced, this, &QDialog::close);
        search();
    }

private:
    struct Found {
        bool hasSymbols = false;
        std::string file{};
        SourceMatch match{};
    };

    void search()
    {
        m_panel->showMessage(SourcePanel::tr("Searching the sources…"), false);
        m_query.run(
            [session = m_state.session(), find = m_find, folders = sourceFolders()] {
                const std::shared_ptr<const SessionSymbols> symbols = symbolsOf(session);
                Found found{symbols != nullptr};
                for (const std::string &file :
                     symbols ? symbols->image().sourceFiles() : std::span<const std::string>()) {
                    throwIfCancelled();
                    const SourceMatch match = find(readSourceFile(QString::fromStdString(file), folders).text);
                    found = match.certainty > found.match.certainty ? Found{true, file, match} : found;
                }
                return found;
            },
            [this](const Found &found) { showFound(found); });
    }

    void showFound(const Found &found)
    {
        if (found.match.certainty == 0) {
            m_panel->showMessage(
                found.hasSymbols ? SourcePanel::tr("It is in none of the source files that were found on this machine.")
                                 : SourcePanel::tr("The firmware's ELF file tells which sources to search. Choose "
                                                   "it in the menu, or pass --elf."),
                found.hasSymbols);
            return;
        }
        Profile profile;
        profile.files.push_back({found.file});
        m_panel->showSource(std::make_shared<const ShownProfile>(ShownProfile{ColouredProfile(std::move(profile))}), 1,
                            found.match.line, ++m_searches);
    }

    ViewState &m_state;
    Query m_query;
    Find m_find;
    SourcePanel *m_panel;
    std::uint64_t m_searches = 0;
};

} // namespace

void showInSource(QWidget *parent, ViewState &state, const QString &what,
                  std::function<SourceMatch(const QString &source)> find)
{
    auto *dialog = new SourceDialog(parent, state, std::move(find));
    dialog->setWindowTitle(what);
    dialog->show();
}

} // namespace cyclesight
