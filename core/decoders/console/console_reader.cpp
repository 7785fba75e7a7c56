#include "decoders/console/console_reader.h"

#include "decoders/console/console_line.h"

#include <QObject>

namespace cyclesight {

void ConsoleReader::read(std::string_view text, Arrival arrival)
{
    m_arrival = arrival;
    m_firstArrival = m_firstArrival ? m_firstArrival : arrival;
    if (m_retired || arrival) {
        release();
    }
    while (!text.empty()) {
        const std::size_t end = m_retired ? std::string_view::npos : text.find_first_of("\r\n");
        const std::string_view piece = text.substr(0, end == std::string_view::npos ? end : end + 1);
        text.remove_prefix(piece.size());
        if (m_holding) {
            m_held.emplace_back(record::Text{std::string(piece)});
        } else {
            m_records.emplace_back(record::Text{std::string(piece)});
        }
        m_lineTooLong = m_lineTooLong || m_line.size() + piece.size() > longestLine;
        if (!m_retired && !m_lineTooLong) {
            m_line += piece.substr(0, end);
        }
        const bool secondHalfOfEnd = std::exchange(m_afterReturn, piece.back() == '\r') && piece == "\n";
        if (end != std::string_view::npos && !secondHalfOfEnd) {
            readLine();
        }
    }
    constexpr std::size_t maxHeld = 100'000;
    if (m_player.knowsRate() || m_held.size() > maxHeld) {
        release();
    }
    pass();
}

void ConsoleReader::readLine()
{
    ++m_lineNumber;
    console::Prints prints;
    if (std::exchange(m_lineTooLong, false)) {
        prints.emplace_back(
            console::Problem{QObject::tr("it is longer than 1 MiB, and was not searched for reports.")});
    } else {
        const QString line = console::undecorated(QString::fromStdString(m_line));
        m_stages.read(line, prints);
        m_json.read(line, prints);
        m_csv.read(line, prints);
        m_tables.read(line, prints);
    }
    m_line.clear();
    if (!prints.empty() || !m_unsettledSince) {
        m_unsettledSince = m_arrival;
    }
    take(prints);
}

void ConsoleReader::take(const console::Prints &prints)
{
    constexpr qsizetype maxProblems = 5;
    for (const console::Printed &printed : prints) {
        if (const auto *problem = std::get_if<console::Problem>(&printed)) {
            const QString text = QObject::tr("Line %1: %2").arg(QString::number(m_lineNumber), problem->text);
            m_firstProblem = m_firstProblem.isEmpty() ? text : m_firstProblem;
            if (!m_problems.contains(problem->text)) {
                m_builder.addNote(
                    (m_problems.size() < maxProblems ? text : QObject::tr("More lines could not be read."))
                        .toStdString());
                m_problems = (m_problems << problem->text).mid(0, maxProblems);
            }
            continue;
        }
        m_foundReports = m_foundReports || std::holds_alternative<console::CounterFigures>(printed) ||
                         std::holds_alternative<console::StageRun>(printed) ||
                         std::holds_alternative<console::TaskFigures>(printed);
        if (!m_holding) {
            m_player.play(printed,
                          m_arrival && m_firstArrival ? std::optional(Seconds(*m_arrival - *m_firstArrival).count())
                                                      : std::nullopt,
                          m_records);
            continue;
        }
        m_held.emplace_back(printed);
        if (const auto *rate = std::get_if<console::RateSeen>(&printed);
            rate != nullptr && rate->hz != 0 && !m_player.knowsRate()) {
            m_player.setRate(rate->hz);
        }
    }
}

/// A CSV report is in cycles and a stage table in seconds. To share a session they need a rate, which the CSV's mean
/// times give to a few digits.
void ConsoleReader::deduceRate()
{
    bool anyStages = false;
    const console::CounterFigures *longest = nullptr;
    for (const auto &held : m_held) {
        const auto *printed = std::get_if<console::Printed>(&held);
        anyStages = anyStages || std::get_if<console::StageRun>(printed) != nullptr;
        if (const auto *row = std::get_if<console::CounterFigures>(printed);
            row != nullptr && row->meanMicroseconds && (longest == nullptr || row->mean > longest->mean)) {
            longest = row;
        }
    }
    if (anyStages && longest != nullptr && !m_player.knowsRate()) {
        const double megahertz =
            QString::number(static_cast<double>(longest->mean) / longest->meanMicroseconds.value_or(1), 'g', 3)
                .toDouble();
        if (megahertz < 1e-6 || megahertz > 1e5) {
            return;
        }
        m_player.setRate(console::boundedTicks(megahertz * 1e6));
        m_builder.addNote(QObject::tr("The log names no clock rate. About %1 MHz follows from its mean times.")
                              .arg(megahertz)
                              .toStdString());
    }
}

void ConsoleReader::release()
{
    if (!std::exchange(m_holding, false)) {
        return;
    }
    deduceRate();
    for (auto &held : std::exchange(m_held, {})) {
        if (auto *text = std::get_if<record::Text>(&held)) {
            m_records.emplace_back(std::move(*text));
        } else if (!m_retired) {
            m_player.play(std::get<console::Printed>(held), std::nullopt, m_records);
        }
    }
}

bool ConsoleReader::settle(SessionBuilder::WallTime now)
{
    if (!m_unsettledSince || now - *m_unsettledSince < std::chrono::milliseconds(300) ||
        now - m_arrival.value_or(now) < std::chrono::milliseconds(m_line.empty() ? 20 : 300)) {
        return false;
    }
    m_unsettledSince.reset();
    console::Prints prints;
    if (now - m_arrival.value_or(now) >= std::chrono::milliseconds(300)) {
        m_stages.finish(prints);
    } else {
        m_unsettledSince = now;
    }
    take(prints);
    m_player.flush(m_records);
    const bool any = !m_records.empty();
    pass();
    return any;
}

void ConsoleReader::finish()
{
    if (!m_retired) {
        if (!m_line.empty() || m_lineTooLong) {
            readLine();
        }
        console::Prints prints;
        m_stages.finish(prints);
        m_json.finish(prints);
        take(prints);
        release();
        m_player.flush(m_records);
    }
    pass();
}

void ConsoleReader::retire()
{
    if (!std::exchange(m_retired, true)) {
        release();
        pass();
    }
}

void ConsoleReader::pass()
{
    if (!m_records.empty()) {
        m_builder.add(std::exchange(m_records, {}), m_arrival);
    }
    for (const QString &note : m_player.takeNotes()) {
        m_builder.addNote(note.toStdString());
    }
}

} // namespace cyclesight
