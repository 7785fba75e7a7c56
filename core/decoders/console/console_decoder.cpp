#include "decoders/console/console_decoder.h"

#include "decoders/console/console_line.h"

#include <QObject>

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
        const std::size_t end = text.find_first_of("\r\n");
        const std::string_view piece = text.substr(0, end == std::string_view::npos ? end : end + 1);
        text.remove_prefix(piece.size());
        if (m_holding) {
            m_held.emplace_back(record::Text{std::string(piece)});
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
        const QString line = console::undecorated(QString::fromStdString(m_line));
        m_stages.read(line, items);
        m_json.read(line, items);
        m_csv.read(line, items);
        m_tables.read(line, items);
    }
    m_line.clear();
    if (!items.empty() || !m_pendingSince) {
        m_pendingSince = m_arrival;
    }
    take(items);
}

void ConsoleDecoder::take(const console::ParsedItems &items)
{
    constexpr qsizetype maxProblems = 5;
    for (const console::ParsedItem &item : items) {
        if (const auto *problem = std::get_if<console::Problem>(&item)) {
            const QString text = QObject::tr("Line %1: %2").arg(QString::number(m_lineNumber), problem->text);
            m_firstProblem = m_firstProblem.isEmpty() ? text : m_firstProblem;
            if (!m_problems.contains(problem->text)) {
                warn(m_problems.size() < maxProblems ? text : QObject::tr("More lines could not be read."));
                m_problems = (m_problems << problem->text).mid(0, maxProblems);
            }
            continue;
        }
        m_foundReports = m_foundReports || std::holds_alternative<console::CounterFigures>(item) ||
                         std::holds_alternative<console::StageRun>(item) ||
                         std::holds_alternative<console::TaskFigures>(item);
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

/// A CSV report is in cycles and a stage table in seconds. To share a session they need a rate, which the CSV's mean
/// times give to a few digits.
void ConsoleDecoder::deduceRate()
{
    bool anyStages = false;
    const console::CounterFigures *longest = nullptr;
    for (const auto &held : m_held) {
        const auto *item = std::get_if<console::ParsedItem>(&held);
        anyStages = anyStages || std::get_if<console::StageRun>(item) != nullptr;
        if (const auto *row = std::get_if<console::CounterFigures>(item);
            row != nullptr && row->meanMicroseconds && (longest == nullptr || row->mean > longest->mean)) {
            longest = row;
        }
    }
    if (anyStages && longest != nullptr && !m_converter.knowsRate()) {
        const double megahertz =
            QString::number(static_cast<double>(longest->mean) / longest->meanMicroseconds.value_or(1), 'g', 3)
                .toDouble();
        if (megahertz < 1e-6 || megahertz > 1e5) {
            return;
        }
        m_converter.setRate(console::boundedTicks(megahertz * 1e6));
        warn(QObject::tr("The log names no clock rate. About %1 MHz follows from its mean times.").arg(megahertz));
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
        return {};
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
