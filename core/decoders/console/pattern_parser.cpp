#include "decoders/console/pattern_parser.h"

#include "decoders/console/console_line.h"
#include "decoders/console/field_values.h"
#include "decoders/console/task_totals.h"

#include <QObject>

#include <utility>

namespace cyclesight::console {
namespace {

/// Lines such as "frame 4711 took 3 ms" have a new name each, so what is kept per name needs a bound.
constexpr qsizetype maxRememberedNames = 10'000;
/// A longer table is read in parts.
constexpr std::size_t maxRows = 1024;

Problem unreadableRow(std::uint64_t line)
{
    return {QObject::tr("a line inside a table cannot be read, so a row may be missing."), line};
}

} // namespace

bool PatternParser::read(std::string_view line, std::uint64_t number, ParsedItems &found)
{
    const LineMatch match = m_matcher.match(line);
    if (match.pattern == nullptr) {
        addOtherLine(withoutIndent(line), number, found);
        return false;
    }
    if (match.isHeading) {
        finish(found);
    }
    bool isRow = false;
    for (const LineFields &fields : match.items) {
        ParsedItem item = itemOf(*match.pattern, fields);
        if (auto *call = std::get_if<PrintedCall>(&item)) {
            addCall(match, std::move(*call), found);
        } else if (auto *row = std::get_if<PrintedStatistics>(&item)) {
            addRow(*match.pattern, {std::move(*row)}, line, found);
            isRow = true;
        } else if (auto *task = std::get_if<TaskFigures>(&item); task == nullptr) {
            found.push_back(std::move(item));
        } else if (!task->name.isEmpty()) {
            addRow(*match.pattern, {std::move(*task)}, line, found);
            isRow = true;
        } else if (!continueRow(*task)) {
            found.emplace_back(Problem{QObject::tr("the task that these figures belong to is missing.")});
        }
    }
    return isRow;
}

void PatternParser::addCall(const LineMatch &match, PrintedCall call, ParsedItems &found)
{
    if (m_firstTags.size() > maxRememberedNames) {
        m_firstTags.removeIf([this](const auto &entry) { return !m_trustedNames.contains(entry.key()); });
        m_waitingCalls.clear();
    }
    // Two modules may use the same name.
    if (const auto first = m_firstTags.constFind(call.name); first == m_firstTags.cend()) {
        if (match.pattern->cautious || !match.tag.empty()) {
            m_firstTags.insert(call.name, std::string(match.tag));
        }
    } else if (*first != match.tag && !match.tag.empty() && !first->empty()) {
        call.name.prepend(QString::fromUtf8(match.tag.data(), std::ssize(match.tag)) + u'/');
        m_firstTags.insert(call.name, {});
    }
    if (match.pattern->cautious && !m_trustedNames.contains(call.name)) {
        std::vector<PrintedCall> &waiting = m_waitingCalls[call.name];
        if (waiting.size() + 1 < linesToTrustName || m_trustedNames.size() >= maxRememberedNames / 2) {
            waiting.resize(std::min(waiting.size() + 1, linesToTrustName - 1), call);
            return;
        }
        std::ranges::move(m_waitingCalls.take(call.name), std::back_inserter(found));
        m_trustedNames.insert(call.name);
    }
    found.emplace_back(std::move(call));
    remark(*match.pattern, found);
}

bool PatternParser::continueRow(const TaskFigures &more)
{
    auto *task = m_run.empty() ? nullptr : std::get_if<TaskFigures>(&m_run.back().figures);
    // After other lines, the row that it belongs to may have been one of them.
    if (task == nullptr || !m_others.empty() || (task->ticks && more.ticks)) {
        return false;
    }
    task->ticks = more.ticks ? more.ticks : task->ticks;
    task->share = more.share ? more.share : task->share;
    task->stackFreeBytes = more.stackFreeBytes ? more.stackFreeBytes : task->stackFreeBytes;
    task->priority = more.priority ? more.priority : task->priority;
    return true;
}

void PatternParser::addRow(const LinePattern &pattern, PatternRow row, std::string_view line, ParsedItems &found)
{
    std::vector<OtherLine> others = std::exchange(m_others, {});
    if (&pattern != m_pattern) {
        const OtherLine last = others.empty() ? OtherLine{} : others.back();
        m_others = std::move(others);
        finish(found);
        m_pattern = &pattern;
        others = last.number != 0 ? std::vector{last} : std::vector<OtherLine>{};
    }
    m_lastRow = withoutIndent(line);
    if (!others.empty()) {
        endRun(found);
        m_between = std::move(others);
    }
    // Tables that follow each other without a break must not wait for one.
    constexpr std::size_t manyRows = 64;
    if (m_run.size() >= std::clamp(4 * static_cast<std::size_t>(m_runNames.size()), manyRows, maxRows)) {
        endRun(found);
        if (m_table.size() >= maxRows / 2) {
            endTable(found);
        }
        m_run = std::exchange(m_table, {});
    }
    m_runNames.insert(row.name());
    m_run.push_back(std::move(row));
}

void PatternParser::addOtherLine(std::string_view line, std::uint64_t number, ParsedItems &found)
{
    if (line.empty()) {
        return;
    }
    if (std::ssize(m_others) == maxLinesInsideTable) {
        finish(found);
    }
    // Outside a table, only the last line is kept: it may be the first row of the next.
    m_others.resize(m_pattern == nullptr ? 1 : m_others.size() + 1);
    m_others.back().number = number;
    m_others.back().text = line.substr(0, longestRow);
}

bool PatternParser::resemblesRow(std::string_view line) const
{
    int numbers = 0;
    char previous = ' ';
    for (const char byte : line) {
        numbers +=
            byte >= '0' && byte <= '9' && std::string_view(" \t<=|").find(previous) != std::string_view::npos ? 1 : 0;
        previous = byte;
    }
    const auto bothHave = [&](char byte) {
        return line.find(byte) != std::string_view::npos && m_lastRow.find(byte) != std::string::npos;
    };
    // Another task may have printed its text behind the row.
    const std::string end = m_lastRow.substr(m_lastRow.size() - std::min<std::size_t>(m_lastRow.size(), 4));
    const bool sameEnd = line.find(end) != std::string_view::npos || (line.ends_with('%') && m_lastRow.ends_with('%'));
    const bool inColumns = bothHave('\t') || bothHave('|') ||
                           (line.find("   ") != std::string_view::npos && m_lastRow.find("   ") != std::string::npos);
    return numbers >= (inColumns ? 1 : 2) && (inColumns || sameEnd);
}

void PatternParser::endRun(ParsedItems &found)
{
    m_runNames.clear();
    const std::vector<OtherLine> between = std::exchange(m_between, {});
    std::vector<PatternRows> tables = splitIntoTables(std::exchange(m_run, {}));
    for (PatternRows &table : tables) {
        QSet<QString> names;
        for (const PatternRow &row : m_table) {
            names.insert(row.name());
        }
        const bool first = &table == &tables.front();
        const bool continues =
            first && !m_table.empty() && m_table.size() < maxRows &&
            std::ranges::none_of(table, [&](const PatternRow &row) { return names.contains(row.name()); });
        if (!continues) {
            endTable(found);
        }
        std::ranges::move(table, std::back_inserter(m_table));
        for (const OtherLine &other : first &&isTrusted(m_table) ? between : std::vector<OtherLine>()) {
            if (continues || resemblesRow(other.text)) {
                found.emplace_back(unreadableRow(other.number));
            }
        }
    }
}

bool PatternParser::isTrusted(const PatternRows &table) const
{
    const auto isIdle = [](const PatternRow &row) { return isIdleTask(row.name()); };
    return !m_pattern->cautious || m_lastRow.find('\t') != std::string::npos ||
           (table.size() > 1 && m_lastRow.find("  ") != std::string::npos) || std::ranges::any_of(table, isIdle);
}

void PatternParser::endTable(ParsedItems &found)
{
    PatternRows table = std::exchange(m_table, {});
    if (table.empty() || !isTrusted(table)) {
        return;
    }
    numberSharedNames(table);
    for (PatternRow &row : table) {
        std::visit([&](auto &figures) { found.emplace_back(std::move(figures)); }, row.figures);
    }
    found.emplace_back(TableEnd{});
    remark(*m_pattern, found);
}

void PatternParser::finish(ParsedItems &found)
{
    if (m_pattern != nullptr) {
        endRun(found);
        if (!m_others.empty() && isTrusted(m_table) && resemblesRow(m_others.front().text)) {
            found.emplace_back(unreadableRow(m_others.front().number));
        }
        endTable(found);
    }
    m_pattern = nullptr;
    m_others.clear();
}

void PatternParser::setPatterns(std::shared_ptr<const LinePatterns> own, ParsedItems &found)
{
    finish(found);
    m_own = std::move(own);
    m_matcher = LineMatcher(m_own.get());
}

void PatternParser::remark(const LinePattern &pattern, ParsedItems &found)
{
    if (!pattern.note.isEmpty() && !m_remarks.contains(pattern.note)) {
        m_remarks.insert(pattern.note);
        found.emplace_back(Remark{pattern.note});
    }
}

} // namespace cyclesight::console
