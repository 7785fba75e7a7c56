#include "gui/size/size_page.h"
#include "gui/help/advice_list.h"
#include "gui/help/manual_places.h"

#include "analysis/size/usage.h"
#include "capture/firmware_file.h"
#include "charts/describe/size_chart.h"
#include "config/limit_parser.h"
#include "gui/size/size_table.h"
#include "gui/widgets/chart_panel.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/note_list.h"
#include "gui/widgets/panel.h"
#include "model/input_error.h"
#include "store/attachments/attached_firmware.h"
#include "text/figure_text.h"
#include "text/size_text.h"

#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QStackedLayout>

namespace cyclesight {

/// How much of one memory a build takes, its change, and how full the chip is once the user has typed its capacity.
class MemoryCard : public Panel {
    Q_OBJECT

public:
    MemoryCard(const QString &name, const QString &title);

    void setBytes(std::int64_t bytes, std::optional<std::int64_t> before);
    QLineEdit &capacity() const { return *m_capacity; }

private:
    void showFill();

    QLabel *m_figure;
    ElidedLabel *m_fill;
    QLineEdit *m_capacity;
    QProgressBar *m_bar;
    std::int64_t m_bytes = 0;
};

MemoryCard::MemoryCard(const QString &name, const QString &title)
    : Panel(title), m_figure(plainLabel({}, "heading")), m_fill(new ElidedLabel({}, "dim")), m_capacity(new QLineEdit),
      m_bar(new QProgressBar)
{
    m_figure->setObjectName(name + "Bytes");
    m_fill->setObjectName(name + "Fill");
    m_capacity->setObjectName(name + "Capacity");
    m_capacity->setPlaceholderText(tr("Capacity"));
    m_capacity->setAccessibleName(tr("%1: the chip's capacity, such as 256 KiB").arg(title));
    m_capacity->setToolTip(m_capacity->accessibleName());
    m_capacity->setFixedWidth(96);
    m_capacity->setAlignment(Qt::AlignRight);
    addControl(m_capacity);
    m_bar->setTextVisible(false);
    m_bar->setRange(0, 1000);
    m_bar->setAccessibleName(tr("%1: fill level").arg(title));

    auto *figures = new QHBoxLayout;
    figures->setSpacing(12);
    figures->addWidget(m_figure);
    figures->addWidget(m_fill, 1);
    auto *inner = new QVBoxLayout;
    inner->setContentsMargins(12, 0, 12, 10);
    inner->setSpacing(6);
    inner->addLayout(figures);
    inner->addWidget(m_bar);
    body()->addLayout(inner);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(m_capacity, &QLineEdit::textChanged, this, &MemoryCard::showFill);
}

void MemoryCard::setBytes(std::int64_t bytes, std::optional<std::int64_t> before)
{
    m_bytes = bytes;
    m_figure->setText(tr("%1 bytes").arg(countText({static_cast<std::uint64_t>(bytes)})));
    setCaption(!before            ? QString()
               : *before == bytes ? tr("unchanged")
                                  : tr("%1 bytes").arg(sizeChangeText(bytes - *before)));
    showFill();
}

void MemoryCard::showFill()
{
    m_bar->setValue(0);
    if (m_capacity->text().trimmed().isEmpty()) {
        m_fill->setText(sizeText(m_bytes));
        return;
    }
    try {
        const std::uint64_t capacity = readByteLimit(m_capacity->text());
        const std::int64_t left = static_cast<std::int64_t>(capacity) - m_bytes;
        const double fill = fillLevel(m_bytes, capacity);
        m_bar->setValue(qRound(std::min(fill, 1.0) * m_bar->maximum()));
        m_fill->setText((left >= 0 ? tr("%1 full, %2 free") : tr("%1 full: %2 too much"))
                            .arg(shareText({fill}), sizeText(std::abs(left))));
    } catch (const InputError &error) {
        m_fill->setText(QString::fromUtf8(error.what()));
    }
}

SizePage::SizePage(ViewState &state)
    : Page(state, "size", tr("Size")), m_rowsQuery(state), m_treemapQuery(state), m_stack(new QStackedLayout(this)),
      m_heading(new ElidedLabel({}, "title")),
      m_attach(textButton("attachBuild", tr("Attach to session"),
                          tr("Keep these sizes in the session, so that comparisons of runs show them"))),
      m_stopComparing(iconButton("stopComparingBuilds", "close", tr("Stop comparing"))),
      m_flash(new MemoryCard("flash", tr("Flash"))), m_ram(new MemoryCard("ram", tr("RAM"))), m_table(new SizeTable),
      m_treemap(new ChartPanel(state, "treemap")),
      m_memory(choiceBox("treemapMemory", tr("Which memory the treemap shows"))),
      m_findings(new NoteList("sizeFindings", tr("Ways to save memory"))), m_warnings(new AdviceList(state, "caution"))
{
    m_stack->addWidget(makeEmptyState());
    m_stack->addWidget(makeContents());
    connect(m_attach, &QToolButton::clicked, this, &SizePage::attach);
    connect(m_stopComparing, &QToolButton::clicked, this, [this] {
        m_before.reset();
        showBuilds();
    });
    connect(m_table, &SizeTable::groupingChanged, this, &SizePage::showRows);
    connect(m_table, &SizeTable::rowPicked, this, &SizePage::showTreemap);
    connect(m_memory, &QComboBox::currentIndexChanged, this, &SizePage::showTreemap);
    connect(&state.events(), &WindowEvents::firmwareRequested, this, [this](const QString &file) {
        openBuild(file);
        emit showRequested();
    });
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        m_buildRead.request_stop();
        m_beforeRead.request_stop();
        m_firmwareLookedUp = false;
        m_build.reset();
        m_before.reset();
        showBuilds();
    });
}

QWidget *SizePage::makeEmptyState()
{
    auto *open = new QPushButton(tr("Open an ELF file…"));
    open->setObjectName("openFirstBuild");
    connect(open, &QPushButton::clicked, this, [this] { askForBuild(&SizePage::openBuild); });
    auto *panel = new QFrame;
    panel->setProperty("role", "panel");
    auto *layout = new QVBoxLayout(panel);
    layout->setSpacing(12);
    layout->addStretch();
    layout->addWidget(plainLabel(tr("What takes the flash and the RAM?"), "heading"), 0, Qt::AlignHCenter);
    layout->addWidget(
        plainLabel(tr("The firmware's ELF file tells it by section, source file and symbol, and what could go."),
                   "dim"),
        0, Qt::AlignHCenter);
    layout->addWidget(open, 0, Qt::AlignHCenter);
    layout->addStretch();
    return panel;
}

QWidget *SizePage::makeContents()
{
    QToolButton *open = textButton("openBuild", tr("Open…"), tr("Show another ELF file"));
    QToolButton *compare =
        textButton("compareBuild", tr("Compare with…"), tr("Show what changed since an earlier build"));
    connect(open, &QToolButton::clicked, this, [this] { askForBuild(&SizePage::openBuild); });
    connect(compare, &QToolButton::clicked, this, [this] { askForBuild(&SizePage::compareWith); });
    m_heading->setObjectName("builds");
    m_warnings->setObjectName("sizeWarnings");
    auto *bar = new QFrame;
    bar->setProperty("role", "panel");
    auto *barRow = new QHBoxLayout;
    auto *barColumn = new QVBoxLayout(bar);
    barColumn->setContentsMargins(13, 6, 8, 6);
    barColumn->setSpacing(0);
    barColumn->addLayout(barRow);
    barColumn->addWidget(m_warnings);
    barRow->addWidget(m_heading, 1);
    for (QToolButton *button : {m_attach, open, compare, m_stopComparing}) {
        barRow->addWidget(button);
    }

    auto *left = new QWidget;
    auto *cards = new QHBoxLayout;
    cards->addWidget(m_flash, 1);
    cards->addWidget(m_ram, 1);
    auto *leftColumn = new QVBoxLayout(left);
    leftColumn->setContentsMargins(0, 0, 0, 0);
    leftColumn->setSpacing(panelGap);
    leftColumn->addLayout(cards);
    leftColumn->addWidget(m_table, 1);

    m_memory->addItems({tr("Flash"), tr("RAM")});
    m_treemap->addControl(m_memory);
    auto *findings = new Panel(tr("Findings"));
    findings->body()->addWidget(m_findings, 1);
    m_findings->setPlaceholder(tr("Nothing that commonly wastes memory is linked in."));

    auto *contents = new QWidget;
    auto *layout = new QVBoxLayout(contents);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(panelGap);
    layout->addWidget(bar);
    QSplitter *right = panelSplitter("sizeRight", Qt::Vertical, {{m_treemap, 2}, {findings, 1}});
    layout->addWidget(panelSplitter("sizeSplit", Qt::Horizontal, {{left, 1}, {right, 1}}), 1);
    return contents;
}

std::shared_ptr<const SizePage::Build> SizePage::buildOf(Footprint footprint)
{
    std::vector<SizeFinding> findings = makeSizeFindings(footprint);
    return std::make_shared<const Build>(Build{std::move(footprint), std::move(findings)});
}

void SizePage::askForBuild(void (SizePage::*take)(const QString &))
{
    askForFileToOpen(this, tr("Choose a build"), tr("Firmware (*.elf *.axf *.out *.cys);;All files (*)"),
                     [this, take](const QString &file) { (this->*take)(file); });
}

void SizePage::openBuild(const QString &file)
{
    m_firmwareLookedUp = true;
    state().files().read(
        file, this, [file] { return buildOf(footprintOf(file)); },
        [this](std::shared_ptr<const Build> build) {
            m_build = std::move(build);
            m_attached = false;
            showBuilds();
        },
        replaceRead(m_buildRead));
}

void SizePage::compareWith(const QString &file)
{
    state().files().read(
        file, this, [file] { return buildOf(footprintOf(file)); },
        [this](std::shared_ptr<const Build> build) {
            m_before = std::move(build);
            showBuilds();
        },
        replaceRead(m_beforeRead));
}

void SizePage::refreshFigures()
{
    m_attach->setVisible(!m_attached && state().session().status().boots != 0);
    if (m_firmwareLookedUp || state().session().status().boots == 0) {
        return;
    }
    m_firmwareLookedUp = true;
    state().files().withSession(
        this,
        [](const Session &session) {
            std::optional<Footprint> attached = attachedFirmware(session);
            return attached ? buildOf(*std::move(attached)) : nullptr;
        },
        [this](std::shared_ptr<const Build> build) {
            if (!m_build) {
                m_build = std::move(build);
                m_attached = true;
                showBuilds();
            }
        });
}

void SizePage::attach()
{
    state().files().withSession(
        this,
        [build = m_build](const Session &session) {
            attachFirmware(session, build->footprint);
            return build;
        },
        [this](const std::shared_ptr<const Build> &build) {
            m_attached = build == m_build;
            showBuilds();
            emit state().events().announced(
                tr("%1 is attached to the session").arg(QString::fromStdString(build->footprint.name)));
        });
}

void SizePage::showBuilds()
{
    m_stack->setCurrentIndex(m_build ? 1 : 0);
    if (!m_build) {
        return;
    }
    const QString name = QString::fromStdString(m_build->footprint.name);
    const Usage usage = usageOf(m_build->footprint);
    const Usage before = m_before ? usageOf(m_before->footprint) : Usage{};
    m_heading->setText(
        m_before ? tr("%1 against %2: %3")
                       .arg(name, QString::fromStdString(m_before->footprint.name), sizeChangeSentence(before, usage))
                 : name);
    m_flash->setBytes(usage.flash, m_before ? std::optional(before.flash) : std::nullopt);
    m_ram->setBytes(usage.ram, m_before ? std::optional(before.ram) : std::nullopt);
    m_stopComparing->setVisible(m_before != nullptr);
    refreshFigures();
    showFindings();
    showRows();
}

void SizePage::showFindings()
{
    std::vector<Advice> warnings;
    for (const QString &text : sizeNotes(m_build->footprint, m_before ? &m_before->footprint : nullptr)) {
        warnings.push_back({text, cureOfSizeWarning()});
    }
    m_warnings->setAdvice(warnings);
    std::vector<Note> notes;
    if (const QString text = freeRamText(m_build->footprint); !text.isEmpty()) {
        notes.push_back({.icon = "info", .title = tr("Free RAM"), .detail = text});
    }
    for (const SizeFinding &finding : m_build->findings) {
        notes.push_back(
            {.icon = "info", .title = finding.title, .detail = finding.detail, .aside = usageText(finding.atStake)});
    }
    m_findings->setNotes(std::move(notes));
}

void SizePage::showRows()
{
    m_rowsQuery.run(
        [build = m_build, before = m_before, grouping = m_table->grouping()] {
            return std::make_shared<const std::vector<SizeRow>>(
                sizeRows(build->footprint, before ? &before->footprint : nullptr, grouping));
        },
        [this, compares = m_before != nullptr](SizeTable::Rows rows) {
            m_table->setRows(std::move(rows), compares);
            showTreemap();
        });
}

void SizePage::showTreemap()
{
    m_treemapQuery.run([rows = m_table->rows(), memory = static_cast<Memory>(m_memory->currentIndex()),
                        compares = m_before != nullptr,
                        marked = m_table->selectedRow()] { return describeSizes(*rows, memory, compares, marked); },
                       [this](ChartDescription description) { m_treemap->setDescription(std::move(description)); });
}

void SizePage::saveSettings(QSettings &settings) const
{
    settings.setValue("flashCapacity", m_flash->capacity().text());
    settings.setValue("ramCapacity", m_ram->capacity().text());
}

void SizePage::restoreSettings(const QSettings &settings)
{
    m_flash->capacity().setText(settings.value("flashCapacity").toString());
    m_ram->capacity().setText(settings.value("ramCapacity").toString());
}

} // namespace cyclesight

#include "size_page.moc"
