#include "gui/hot_spots/profile_widgets.h"

#include "analysis/profile/profile_findings.h"
#include "charts/widgets/chart_widget.h"
#include "gui/help/manual_places.h"
#include "gui/state/view_state.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/plain_text.h"
#include "text/figure_text.h"
#include "text/profile_text.h"

#include <QHBoxLayout>
#include <QToolButton>

namespace cyclesight {

class ProfileTable::Rows : public TableRows {
public:
    enum Column : std::uint8_t { Name, Place, Self, SelfMargin, Total, TotalMargin, Samples };

    static std::vector<TableColumn> columns(ProfileGrouping grouping)
    {
        const QStringList names{QObject::tr("Function"), QObject::tr("Line"), QObject::tr("File")};
        const QStringList places{QObject::tr("Defined at"), QObject::tr("Function"), QObject::tr("Folder")};
        const QString margin = QObject::tr("The margin in percentage points, at 95 % confidence");
        return {{names[static_cast<qsizetype>(grouping)], {}, 250},
                {places[static_cast<qsizetype>(grouping)], {}, 130, TableColumn::Kind::Text, 2, 20},
                {QObject::tr("Self"), QObject::tr("The share of the samples in its own code"), 130},
                {"±", margin, 54},
                {QObject::tr("Total"), QObject::tr("The same with all that it calls"), 74},
                {"±", margin, 54, TableColumn::Kind::Figure, 1},
                {QObject::tr("Samples"), QObject::tr("In its own code"), 90, TableColumn::Kind::Figure, 3}};
    }

    Rows(std::shared_ptr<const ShownProfile> shown, ProfileGrouping grouping, std::vector<ProfileRow> rows)
        : m_shown(std::move(shown)), m_profile(m_shown->profile), m_grouping(grouping), m_rows(std::move(rows))
    {
    }

    ProfileGrouping grouping() const { return m_grouping; }

    std::vector<std::size_t> children(std::size_t /*node*/) const override { return firstNodes(m_rows.size()); }
    std::uint64_t key(std::size_t node) const override { return keyOf(m_profile, m_rows[node], m_grouping); }
    TableRowInfo info(std::size_t node) const override { return {m_profile.colourOf(m_rows[node].function)}; }

    QString text(std::size_t node, int column) const override
    {
        const ProfileRow &row = m_rows[node];
        if (column == Name) {
            return profileRowName(m_profile, row, m_grouping);
        }
        return profileRowPlace(m_profile, row, m_grouping);
    }

    double number(std::size_t node, int column) const override
    {
        const ProfileRow &row = m_rows[node];
        if (column == Samples) {
            return static_cast<double>(row.self.samples);
        }
        return column <= SelfMargin ? row.self.weight : row.total.weight;
    }

    TableCell cell(std::size_t node, int column) const override
    {
        const ProfileRow &row = m_rows[node];
        const bool inlined = m_grouping == ProfileGrouping::Function && m_profile.functions[row.function].inlined;
        switch (column) {
        case Name:
            if (m_grouping != ProfileGrouping::File && isIdleFunction(m_profile.functions[row.function])) {
                const bool polls = m_profile.functions[row.function].isProbe();
                return {.text = text(node, Name),
                        .colour = &Theme::dimText,
                        .tag = polls ? QString() : QObject::tr("idle")};
            }
            return {.text = text(node, Name), .tag = inlined ? QObject::tr("inlined") : QString()};
        case Place:
            return {text(node, Place), &Theme::dimText};
        case Self:
            return {.text = sampledShareText(m_profile.share(row.self)), .bar = m_profile.share(row.self).share};
        case SelfMargin:
            return {marginText(m_profile.share(row.self)), &Theme::dimText};
        case Total:
            return {sampledShareText(m_profile.totalShare(row.total))};
        case TotalMargin:
            return {marginText(m_profile.totalShare(row.total)), &Theme::dimText};
        default:
            return {countText({row.self.samples})};
        }
    }

    QString toolTip(std::size_t node, int column) const override
    {
        const ProfileRow &row = m_rows[node];
        const QString name = m_grouping == ProfileGrouping::File ? text(node, Name)
                                                                 : fullFunctionName(m_profile.functions[row.function]);
        return column > Place ? QString()
                              : (name + '\n' + sourcePlaceText(m_profile, row.file, row.line, true)).trimmed();
    }

private:
    std::shared_ptr<const ShownProfile> m_shown;
    const ColouredProfile &m_profile;
    ProfileGrouping m_grouping;
    std::vector<ProfileRow> m_rows;
};

ProfileTable::ProfileTable(const QString &name)
    : TableView(name, QObject::tr("Shares of the samples"), Rows::columns(ProfileGrouping::Function))
{
    sortByColumn(Rows::Self, Qt::DescendingOrder);
}

void ProfileTable::showRows(std::shared_ptr<const ShownProfile> shown, ProfileGrouping grouping,
                            std::vector<ProfileRow> rows)
{
    if (m_rows && m_rows->grouping() != grouping) {
        tableModel().setRows(nullptr);
        tableModel().setColumns(Rows::columns(grouping));
    }
    setPlaceholder(rows.empty() ? QObject::tr("No samples here.") : QObject::tr("No name contains that text."));
    m_rows = std::make_shared<const Rows>(std::move(shown), grouping, std::move(rows));
    tableModel().setRows(m_rows);
}

std::uint64_t ProfileTable::keyOf(const Profile &profile, const ProfileRow &row, ProfileGrouping grouping)
{
    const std::uint64_t function = profile.functions[row.function].key;
    return grouping == ProfileGrouping::Function
               ? function
               : function + std::hash<std::string>()(profile.files[row.file].path) + row.line;
}

ProfileNotice::ProfileNotice(ViewState &state, const QString &name)
    : m_text(plainLabel()),
      m_chooseElf(textButton(name + "ChooseElf", QObject::tr("Choose the ELF file…"), QObject::tr("Name the samples")))
{
    setProperty("role", "panel");
    m_text->setObjectName(name);
    m_text->setWordWrap(true);
    m_chooseElf->setProperty("role", "link");
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 4, 6, 4);
    layout->addWidget(iconPicture(themedIcon("info"), 16));
    layout->addWidget(m_text, 1);
    layout->addWidget(m_chooseElf);
    QToolButton *more = textButton(name + "Help", QObject::tr("More"), QObject::tr("Read about this in the manual"));
    more->setProperty("role", "link");
    layout->addWidget(more);
    connect(more, &QToolButton::clicked, this,
            [this, &state] { emit state.events().helpRequested(cureOfProfileWarning(!m_chooseElf->isHidden()), {}); });
    connect(m_chooseElf, &QToolButton::clicked, &state.events(), &WindowEvents::symbolsRequested);
    hide();
}

void ProfileNotice::showProfile(const ShownProfile &shown)
{
    m_text->setText(shown.warnings.join(u' '));
    m_chooseElf->setVisible(!shown.profile.usesSymbols() || !shown.profile.symbolsNotes.empty());
    setVisible(!shown.warnings.isEmpty());
}

std::vector<Note> notesOfFindings(const ShownProfile &shown)
{
    std::vector<Note> notes;
    for (const ProfileFinding &finding : shown.findings) {
        const FindingText text = profileFindingText(shown.profile, finding);
        notes.push_back({"bottleneck", &Theme::caution, text.title, text.detail});
    }
    return notes;
}

ChartWidget *functionChart(ViewState &state, const QString &name)
{
    auto *chart = new ChartWidget;
    chart->setObjectName(name);
    chart->setTitleShown(false);
    chart->zoomPan().setSessionQuery([&state] {
        return ZoomPan::SessionState{state.session().rate().seconds({1}), false};
    });
    QObject::connect(chart, &ChartWidget::rangeSelected, &state, &ViewState::selectRange);
    return chart;
}

} // namespace cyclesight
