#include "gui/size/size_page.h"

#include "capture/firmware_file.h"
#include "charts/model/describe_size.h"
#include "gui/size/memory_card.h"
#include "gui/size/size_table.h"
#include "gui/widgets/chart_panel.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/note_list.h"
#include "store/attachments/attached_firmware.h"
#include "text/size_text.h"

#include <QPushButton>
#include <QSettings>
#include <QStackedLayout>

namespace cyclesight {

SizePage::SizePage(ViewState &state)
    : Page(state, "size", tr("Size")), m_rowsQuery(state), m_treemapQuery(state), m_stack(new QStackedLayout(this)),
      m_heading(new ElidedLabel({}, "title")),
      m_attach(textButton("attachBuild", tr("Attach to session"),
                          tr("Keep these sizes in the session, so that comparisons of runs show them"))),
      m_stopComparing(iconButton("stopComparingBuilds", "close", tr("Stop comparing"))),
      m_flash(new MemoryCard("flash", tr("Flash"))), m_ram(new MemoryCard("ram", tr("RAM"))), m_table(new SizeTable),
      m_treemap(new ChartPanel(state, "treemap")),
      m_memory(choiceBox("treemapMemory", tr("Which memory the treemap shows"))),
      m_findings(new NoteList("sizeFindings", tr("Ways to save memory")))
{
    m_stack->addWidget(makeInvitation());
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
        emit attentionWanted();
    });
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        m_buildRead.request_stop();
        m_beforeRead.request_stop();
        m_sessionWasAsked = false;
        m_build.reset();
        m_before.reset();
        showBuilds();
    });
}

QWidget *SizePage::makeInvitation()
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
    auto *bar = new QFrame;
    bar->setProperty("role", "panel");
    auto *barRow = new QHBoxLayout(bar);
    barRow->setContentsMargins(13, 6, 8, 6);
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
    m_sessionWasAsked = true;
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
    if (m_sessionWasAsked || state().session().status().boots == 0) {
        return;
    }
    m_sessionWasAsked = true;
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
    std::vector<Note> notes;
    for (const QString &text : sizeNotes(m_build->footprint, m_before ? &m_before->footprint : nullptr)) {
        notes.push_back(
            {.icon = "warning", .ink = &Theme::caution, .title = tr("Not all could be read"), .detail = text});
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
