#include "decoders/console/console_decoder.h"

#include "decoders/console/console_line.h"

#include <QObject>

#include <re2/re2.h>

#include <utility>

namespace cyclesight {

void ConsoleDecoder::feed(std::string_view text, ArrivalTime arrival)
{
    m_arrival = arrival;
    m_firstArrival = m_firstArrival ? m_firstArrival : arrival;
    if (arrival) {
        release();
    }
    while (!text.empty()) {
        const auto lineEnd = std::ranges::find_if(text, [](char byte) { return byte == '\r' || byte == '\n'; });
        const std::size_t end = lineEnd != text.end() ? lineEnd - text.begin() : std::string_view::npos;
        const std::string_view piece = text.substr(0, end == std::string_view::npos ? end : end + 1);
        text.remove_prefix(piece.size());
        if (m_holding) {
            m_held.emplace_back(record::Text{std::string(piece)});
        } else if (auto *before = m_records.empty() ? nullptr : std::get_if<record::Text>(&m_records.back())) {
            before->bytes += piece;
        } else {
            m_records.emplace_back(record::Text{std::string(piece)});
        }
        m_lineTooLong = m_lineTooLong || m_line.size() + piece.size() > longestLine;
        if (!m_lineTooLong) {
            m_line += piece.substr(0, end);
        }
        const bool secondHalfOfEnd = std::exchange(m_afterReturn, piece.back() == '\r') && piece == "\n";
        if (end != std::string_view::npos && !secondHalfOfEnd) {
            readLine();
        }
    }
    constexpr std::size_t maxHeld = 100'000;
    if (m_converter.knowsRate() || m_held.size() > maxHeld) {
        release();
    }
    send();
}

void ConsoleDecoder::readLine()
{
    ++m_lineNumber;
    console::ParsedItems items;
    if (std::exchange(m_lineTooLong, false)) {
        items.emplace_back(console::Problem{QObject::tr("it is longer than 1 MiB, and was not searched for reports.")});
    } else {
        const std::string_view line = console::undecorate(m_line);
        const bool taken = readReportLine(line, items);
        if (!items.empty()) {
            m_pendingSince = m_arrival;
            // A table that a pattern has read comes before the report that begins here.
            console::ParsedItems earlier;
            m_patterns.finish(earlier);
            take(earlier);
        }
        if (!taken && m_patterns.read(line, m_lineNumber, items)) {
            m_lastRowAt = m_arrival;
        }
    }
    m_line.clear();
    m_pendingSince = m_pendingSince ? m_pendingSince : m_arrival;
    take(items);
}

/// True if the line is a row of a report that has a parser of its own.
bool ConsoleDecoder::readReportLine(std::string_view line, console::ParsedItems &items)
{
    // Converting a line and asking each parser takes far longer than this search for the words that begin a report.
    static const RE2 beginsReport(
        R"re((?i)" sequence|performance.report|call.{0,3}count|\[PERF\]|\xE2\x94\x82|\xE2\x95\x91)re", RE2::Latin1);
    const bool begins = RE2::PartialMatch({line.data(), line.size()}, beginsReport);
    const bool json = begins || m_json.isInside();
    const bool csv = begins || m_csv.mayBeRow(line);
    const bool table = begins || m_tables.mayBeRow(line);
    if (!json && !csv && !table && !m_stages.isInside()) {
        return false;
    }
    const QString text = QString::fromUtf8(line.data(), std::ssize(line));
    const bool isStage = m_stages.read(text, items);
    if (json) {
        m_json.read(text, items);
    }
    if (csv) {
        m_csv.read(text, items);
    }
    return (table && m_tables.read(text, items)) || isStage;
}

void ConsoleDecoder::setPatterns(std::shared_ptr<const LinePatterns> patterns)
{
    console::ParsedItems items;
    m_patterns.setPatterns(std::move(patterns), items);
    take(items);
}

void ConsoleDecoder::take(const console::ParsedItems &items)
{
    constexpr qsizetype maxProblems = 5;
    for (const console::ParsedItem &item : items) {
        if (const auto *problem = std::get_if<console::Problem>(&item)) {
            const QString text =
                QObject::tr("Line %1: %2")
                    .arg(QString::number(problem->line != 0 ? problem->line : m_lineNumber), problem->text);
            m_firstProblem = m_firstProblem.isEmpty() ? text : m_firstProblem;
            if (!m_problems.contains(problem->text)) {
                warn(m_problems.size() < maxProblems ? text : QObject::tr("More lines could not be read."));
                m_problems = (m_problems << problem->text).mid(0, maxProblems);
            }
            continue;
        }
        m_foundReports = m_foundReports || std::holds_alternative<console::CounterFigures>(item) ||
                         std::holds_alternative<console::StageRun>(item) ||
                         std::holds_alternative<console::TaskFigures>(item) ||
                         std::holds_alternative<console::PrintedCall>(item) ||
                         std::holds_alternative<console::PrintedStatistics>(item);
        if (!m_holding) {
            m_converter.add(item,
                            m_arrival && m_firstArrival
                                ? std::optional(std::chrono::duration<double>(*m_arrival - *m_firstArrival).count())
                                : std::nullopt,
                            m_records);
            continue;
        }
        m_held.emplace_back(item);
        if (const auto *rate = std::get_if<console::PrintedClockRate>(&item);
            rate != nullptr && rate->hz != 0 && !m_converter.knowsRate()) {
            m_converter.setRate(rate->hz);
        }
    }
}

/// A CSV report is in cycles, and stages and calls are in seconds. To share a session they need a rate, which the CSV's
/// mean times give to a few digits.
void ConsoleDecoder::deduceRate()
{
    bool anyTimes = false;
    const console::CounterFigures *longest = nullptr;
    for (const auto &held : m_held) {
        const auto *item = std::get_if<console::ParsedItem>(&held);
        const auto *call = std::get_if<console::PrintedCall>(item);
        const auto *statistics = std::get_if<console::PrintedStatistics>(item);
        anyTimes = anyTimes || std::get_if<console::StageRun>(item) != nullptr || (call != nullptr && !call->cycles) ||
                   (statistics != nullptr && !statistics->inCycles);
        if (const auto *row = std::get_if<console::CounterFigures>(item);
            row != nullptr && row->meanMicroseconds && (longest == nullptr || row->mean > longest->mean)) {
            longest = row;
        }
    }
    if (const std::optional<double> megahertz = longest != nullptr ? console::megahertzOf(*longest) : std::nullopt;
        megahertz && anyTimes && !m_converter.knowsRate()) {
        m_converter.setRate(console::boundedTicks(*megahertz * 1e6));
        warn(QObject::tr("The log names no clock rate. About %1 MHz follows from its mean times.").arg(*megahertz));
    }
}

void ConsoleDecoder::release()
{
    if (!std::exchange(m_holding, false)) {
        return;
    }
    deduceRate();
    for (auto &held : std::exchange(m_held, {})) {
        if (auto *text = std::get_if<record::Text>(&held)) {
            m_records.emplace_back(std::move(*text));
        } else {
            m_converter.add(std::get<console::ParsedItem>(held), std::nullopt, m_records);
        }
    }
}

void ConsoleDecoder::tick(std::chrono::system_clock::time_point now)
{
    if (m_lastRowAt && now - *m_lastRowAt >= std::chrono::milliseconds(300)) {
        m_lastRowAt.reset();
        console::ParsedItems rows;
        m_patterns.finish(rows);
        take(rows);
        send();
    }
    if (!m_pendingSince || now - *m_pendingSince < std::chrono::milliseconds(300) ||
        now - m_arrival.value_or(now) < std::chrono::milliseconds(m_line.empty() ? 20 : 300)) {
        return;
    }
    m_pendingSince.reset();
    console::ParsedItems items;
    if (now - m_arrival.value_or(now) >= std::chrono::milliseconds(300)) {
        m_stages.finish(items);
    } else {
        m_pendingSince = now;
    }
    take(items);
    m_converter.flush(m_records);
    send();
}

void ConsoleDecoder::finish()
{
    if (!m_line.empty() || m_lineTooLong) {
        readLine();
    }
    console::ParsedItems items;
    m_stages.finish(items);
    m_json.finish(items);
    m_patterns.finish(items);
    take(items);
    release();
    m_converter.flush(m_records);
    send();
}

void ConsoleDecoder::abandon()
{
    std::erase_if(m_held, [](const auto &held) { return !std::holds_alternative<record::Text>(held); });
    release();
    send();
}

std::string ConsoleDecoder::whyNoData() const
{
    if (m_firstProblem.isEmpty()) {
        const QString name = m_patterns.untrustedName();
        return name.isEmpty()
                   ? std::string()
                   : QObject::tr("%1 holds only text. \"%2\" has a time, but a name must come on three lines to "
                                 "become a counter. With --patterns, one line is enough.")
                         .arg(QString::fromStdString(m_inputName), name)
                         .toStdString();
    }
    return QObject::tr("%1 has no report that can be read. %2")
        .arg(QString::fromStdString(m_inputName), m_firstProblem)
        .toStdString();
}

void ConsoleDecoder::warn(const QString &text)
{
    m_records.emplace_back(record::Note{.text = text.toStdString()});
}

void ConsoleDecoder::send()
{
    if (!m_records.empty()) {
        m_sink(m_records);
        m_records.clear();
    }
}

} // namespace cyclesight
