#include "gui/console/patterns_dialog.h"

#include "analysis/system/console.h"
#include "decoders/console/pattern_preview.h"
#include "decoders/patterns/pattern_file.h"
#include "gui/state/view_state.h"
#include "gui/widgets/appearance.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/panel.h"
#include "gui/widgets/plain_text.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "writers/output/output_file.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace cyclesight {
namespace {

constexpr std::uint64_t maxSampleLines = 500;

QPlainTextEdit *codeEditor(const char *name, const QString &title, const QString &placeholder)
{
    auto *editor = new QPlainTextEdit;
    editor->setObjectName(name);
    editor->setAccessibleName(title);
    editor->setPlaceholderText(placeholder);
    editor->setFont(codeFont());
    editor->setLineWrapMode(QPlainTextEdit::NoWrap);
    editor->setTabChangesFocus(true);
    return editor;
}

QString lastConsoleLines(const Session &session)
{
    const std::uint64_t count = std::min(session.status().lines, maxSampleLines);
    QStringList lines;
    for (const Line &line : readLines(session, session.status().lines - count, count)) {
        lines << QString::fromStdString(line.text);
    }
    return lines.join(u'\n');
}

} // namespace

PatternsDialog::PatternsDialog(ViewState &state, const QString &toml, QWidget *parent)
    : QDialog(parent), m_state(state), m_previewQuery(state),
      m_toml(codeEditor("patternText", tr("Your patterns"), {})),
      m_samples(codeEditor("sampleLines", tr("Sample lines"), tr("Paste some lines that the firmware prints."))),
      m_preview(new QTreeWidget), m_status(plainLabel({}, "dim")), m_save(new QPushButton(tr("Save as…"))),
      m_use(new QPushButton(tr("Use")))
{
    setObjectName("patternsDialog");
    setWindowTitle(tr("Patterns for console text"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_toml->setPlainText(toml.isEmpty() ? "[[pattern]]\nline = \"{name} needed {duration} {unit}\"\n" : toml);
    m_samples->setMaximumBlockCount(maxSampleLines);
    m_samples->setPlainText(lastConsoleLines(state.session()));
    m_preview->setObjectName("patternPreview");
    m_preview->setAccessibleName(tr("Lines that match"));
    m_preview->setHeaderLabels({tr("Line"), tr("Read as"), tr("Pattern")});
    m_preview->setRootIsDecorated(false);
    m_preview->setUniformRowHeights(true);
    m_preview->header()->resizeSection(0, 330);
    m_preview->header()->resizeSection(1, 380);
    m_status->setObjectName("patternStatus");
    m_status->setWordWrap(true);
    m_status->setAlignment(Qt::AlignTop);
    m_status->setMinimumHeight(2 * fontMetrics().lineSpacing());
    auto *open = new QPushButton(tr("Open…"));
    open->setObjectName("openPatterns");
    m_save->setObjectName("savePatterns");
    m_use->setObjectName("usePatterns");
    m_use->setProperty("role", "primary");
    m_use->setDefault(true);
    auto *cancel = new QPushButton(tr("Cancel"));
    arrange(open, cancel);

    connect(m_toml, &QPlainTextEdit::textChanged, this, &PatternsDialog::refreshPreview);
    connect(m_samples, &QPlainTextEdit::textChanged, this, &PatternsDialog::refreshPreview);
    connect(&state, &ViewState::sessionReplaced, this, &PatternsDialog::refreshPreview, Qt::QueuedConnection);
    connect(open, &QPushButton::clicked, this, &PatternsDialog::askToOpen);
    connect(m_save, &QPushButton::clicked, this, &PatternsDialog::askToSave);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_use, &QPushButton::clicked, this, [this] {
        emit patternsChosen(m_toml->toPlainText());
        accept();
    });
    refreshPreview();
}

void PatternsDialog::arrange(QPushButton *open, QPushButton *cancel)
{
    const auto titled = [](QWidget *content) {
        auto *panel = new Panel(content->accessibleName());
        panel->body()->addWidget(content, 1);
        return panel;
    };
    QLabel *advice = plainLabel(tr("Copy a line, and put a field in place of each part that changes. One call: {name} "
                                   "{duration} {unit}. Statistics: {calls} {total} {min} {max} {mean}. A task: {ticks} "
                                   "{share} {stack} {priority}. {*} skips any text."),
                                "dim");
    advice->setWordWrap(true);
    auto *editors = new QHBoxLayout;
    editors->addWidget(titled(m_toml), 1);
    editors->addWidget(titled(m_samples), 1);
    auto *buttons = new QHBoxLayout;
    buttons->addWidget(open);
    buttons->addWidget(m_save);
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(m_use);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 16);
    layout->setSpacing(8);
    layout->addWidget(advice);
    layout->addLayout(editors, 1);
    layout->addWidget(titled(m_preview), 1);
    layout->addWidget(m_status);
    layout->addLayout(buttons);
    resize(1040, 620);
}

void PatternsDialog::refreshPreview()
{
    using LinesOrError = std::pair<std::vector<PreviewedLine>, QString>;
    m_use->setEnabled(false);
    m_previewQuery.cancel();
    m_previewQuery.run(
        [toml = m_toml->toPlainText(), samples = m_samples->toPlainText()]() -> LinesOrError {
            try {
                const auto own = toml.trimmed().isEmpty() ? nullptr : patternsFromToml(toml, tr("The text"));
                return {previewPatterns(own.get(), samples), {}};
            } catch (const InputError &error) {
                return {{}, QString::fromUtf8(error.what())};
            }
        },
        [this](const LinesOrError &result) {
            const auto &[lines, error] = result;
            m_use->setEnabled(error.isEmpty());
            setRole(m_status, error.isEmpty() ? "dim" : "trouble");
            m_status->setText(error.isEmpty()
                                  ? tr("Matches: %1. Your patterns are tried before those built in.").arg(lines.size())
                                  : error);
            showPreview(lines);
        });
}

void PatternsDialog::showPreview(const std::vector<PreviewedLine> &lines)
{
    m_preview->clear();
    for (const PreviewedLine &line : lines) {
        auto *item = new QTreeWidgetItem(m_preview, {line.line, line.reading, line.pattern});
        for (int column = 0; column < item->columnCount(); ++column) {
            item->setToolTip(column, plainToolTip(item->text(column)));
        }
        item->setIcon(1, line.usable ? QIcon() : themedIcon("warning", &Theme::caution));
        item->setForeground(2, currentTheme().dimText);
    }
}

void PatternsDialog::askToOpen()
{
    askForFileToOpen(this, tr("Open patterns"), tr("Patterns (*.toml);;All files (*)"), [this](const QString &file) {
        m_state.files().read(
            file, this, [file] { return readPatternText(toPath(file)); },
            [this](const QString &text) { m_toml->setPlainText(text); });
    });
}

void PatternsDialog::askToSave()
{
    askForFileToSave(this, tr("Save the patterns"), tr("Patterns (*.toml);;All files (*)"), "patterns.toml",
                     [this](const QString &file) {
                         m_state.files().write(file, [file, text = m_toml->toPlainText().toStdString()] {
                             writeOutputFile(toPath(file), text);
                             return tr("Saved %1").arg(QFileInfo(file).fileName());
                         });
                     });
}

} // namespace cyclesight
