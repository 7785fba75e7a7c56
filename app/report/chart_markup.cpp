#include "report/chart_markup.h"

#include "charts/painting/labels.h"
#include "charts/plots/chart_export.h"
#include "charts/plots/flame_plot.h"
#include "report/markup.h"

#include <QHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace cyclesight::report {
namespace {

/// As in style.css. A chart is drawn at the size that it has on a wide screen or on a phone, and scales from there.
constexpr int pageWidth = 960;
constexpr int phoneWidth = 364;
constexpr int pictureSpacing = 12;

/// The readouts of one chart, as report.js reads them. Each text is listed once, and is then given by its index.
class ReadoutList {
public:
    void add(const QRect &box, const Readout &readout, const CounterColours &colours)
    {
        QJsonArray area{box.x(), box.y(), box.width(), box.height(), indexOfText(readout.heading)};
        for (const Readout::Row &row : readout.rows) {
            area.append(QJsonArray{indexOfText(colourProperties(row.swatch.value_or(noCounter), colours)),
                                   indexOfText(row.label), indexOfText(row.figure), indexOfText(row.annotation)});
        }
        m_areas.append(area);
    }

    /// For an attribute in single quotes. Mustache's escaping would make it twice as long.
    std::string attribute() const
    {
        QByteArray json =
            QJsonDocument(QJsonObject{{"texts", m_texts}, {"areas", m_areas}}).toJson(QJsonDocument::Compact);
        return json.replace('&', "&amp;").replace('\'', "&#39;").replace('<', "&lt;").toStdString();
    }

private:
    qsizetype indexOfText(const QString &text)
    {
        const qsizetype index = *m_indexes.insert(text, m_indexes.value(text, m_texts.size()));
        if (index == m_texts.size()) {
            m_texts.append(printable(text));
        }
        return index;
    }

    QHash<QString, qsizetype> m_indexes;
    QJsonArray m_texts;
    QJsonArray m_areas;
};

/// Only one drawing of a chart keeps its title. A hatching's id must not be found in a drawing that is hidden.
std::string inlineSvg(const ChartDescription &chart, const Theme &theme, QSize size, const QString &variant,
                      bool titled)
{
    static const QRegularExpression title(R"(<(title|desc)>[^<]*</\1>\s*)");
    static const QRegularExpression id(R"(( id="|="url\(#))");
    QString svg = QString::fromUtf8(chartSvg(chart, theme, size));
    svg.remove(0, svg.indexOf("<svg"));
    if (!titled) {
        svg.remove(title);
    }
    return svg.replace(id, "\\1" + variant + '-').toStdString();
}

bool canHideSeries(const ChartDescription &chart)
{
    const auto *lines = std::get_if<TimeChart>(&chart.content);
    const auto *histogram = std::get_if<HistogramChart>(&chart.content);
    return (lines != nullptr && !lines->stacked && lines->series.size() > 1) ||
           (histogram != nullptr && histogram->series.size() > 1);
}

std::string percentText(double fraction)
{
    return QString::number(100 * fraction, 'f', 2).toStdString();
}

/// A button over a name in the legend. The script finds the series by its colours.
Fields legendButton(const ReadoutArea &area, QSizeF size, const CounterColours &colours)
{
    const CounterId counter = area.readout.counter;
    return {{"name", field(area.readout.heading)},
            {"colours", field(lightTheme().with(colours).counterColour(counter).name() + ' ' +
                              darkTheme().with(colours).counterColour(counter).name())},
            {"left", percentText(area.box.x() / size.width())},
            {"top", percentText(area.box.y() / size.height())},
            {"across", percentText(area.box.width() / size.width())},
            {"down", percentText(area.box.height() / size.height())}};
}

Fields layoutOf(const ChartDescription &chart, QSize size, bool wide, const CounterColours &colours)
{
    ReadoutList readouts;
    Items buttons;
    for (const ReadoutArea &area : chartReadouts(chart, size)) {
        if (canHideSeries(chart) && area.readout.rows.empty() && area.readout.counter != noCounter) {
            buttons.emplace_back(legendButton(area, size, colours));
        } else {
            readouts.add(area.box, area.readout, colours);
        }
    }
    const QString kind = wide ? "wide" : "narrow";
    return {{"kind", field(kind)},
            {"light", inlineSvg(chart, lightTheme().with(colours), size, kind + "-light", wide)},
            {"dark", inlineSvg(chart, darkTheme().with(colours), size, kind + "-dark", false)},
            {"readouts", readouts.attribute()},
            {"buttons", buttons}};
}

} // namespace

Html pictureMarkup(const std::vector<Picture> &row, const CounterColours &colours)
{
    const int room = pageWidth - pictureSpacing * (static_cast<int>(row.size()) - 1);
    Items items;
    for (const Picture &picture : row) {
        const int width = room * picture.gridColumns / 12;
        items.emplace_back(
            Fields{{"title", field(picture.chart.title)},
                   {"width", std::to_string(width)},
                   {"layouts", Items{layoutOf(picture.chart, {width, picture.height}, true, colours),
                                     layoutOf(picture.chart, {phoneWidth, picture.height}, false, colours)}}});
    }
    return rendered("pictures.html", {{"pictures", items}});
}

Html flamePicture(const ChartDescription &flame, const CounterColours &colours)
{
    const auto &chart = std::get<FlameChart>(flame.content);
    // Frame by frame, because Mustache's data takes about a hundred times the memory of its markup.
    kainjow::mustache::mustache frameTemplate = loadTemplate("flame_frame.html");
    std::string frames;
    for (const FlameChart::Frame &frame : chart.frames) {
        const auto fillIn = [&](const Theme &theme) { return flameFrameColour(frame, theme.with(colours)); };
        Readout readout{.heading = frame.counterLabel.name};
        readout.addDetails(frame.details);
        ReadoutList readouts;
        readouts.add({}, readout, colours);
        frames += frameTemplate.render(Fields{{"name", field(frame.counterLabel.name)},
                                              {"figure", field(frame.figure)},
                                              {"heading", Field(frame.heading)},
                                              {"depth", std::to_string(frame.depth)},
                                              {"start", field(QString::number(frame.start, 'f', 7))},
                                              {"width", field(QString::number(frame.width, 'f', 7))},
                                              {"colour", field(colourProperties(fillIn))},
                                              {"lightText", field(textColourOn(fillIn(lightTheme())).name())},
                                              {"darkText", field(textColourOn(fillIn(darkTheme())).name())},
                                              {"readouts", readouts.attribute()}});
    }
    constexpr int mostTallLevels = 8;
    return rendered("flame.html",
                    {{"title", field(flame.title)},
                     {"caption", field(flame.caption)},
                     {"search", field(QObject::tr("Find a name"))},
                     {"matches", field(QObject::tr("Matches: %1, %2 % of the width"))},
                     {"hint", field(QObject::tr("Click a frame to zoom in, and the top one to zoom out."))},
                     {"tall", Field(chart.levels() <= mostTallLevels)},
                     {"levels", std::to_string(chart.levels())},
                     {"frames", frames},
                     {"footnote", field(chart.footnote)}});
}

} // namespace cyclesight::report
