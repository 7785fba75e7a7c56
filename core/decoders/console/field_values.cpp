#include "decoders/console/field_values.h"

#include "decoders/console/console_line.h"

#include <QObject>

#include <utility>

namespace cyclesight::console {
namespace {

QString unicodeOf(std::string_view text)
{
    return QString::fromUtf8(text.data(), std::ssize(text));
}

/// Reads the fields of one match, and keeps the first fault.
class FieldValues {
public:
    FieldValues(const LinePattern &pattern, const LineFields &fields) : m_pattern(pattern), m_fields(fields) {}

    QString name()
    {
        constexpr std::size_t longestName = 200;
        const std::string_view text = textOf(LineField::Name);
        if (text.size() > longestName) {
            m_fault = QObject::tr("a name is longer than 200 bytes");
        }
        return text.empty() ? m_pattern.name : unicodeOf(text).trimmed();
    }

    std::optional<std::uint64_t> count(LineField field)
    {
        const std::string_view text = textOf(field);
        const std::optional<std::uint64_t> number = text.empty() ? std::nullopt : wholeNumber(unicodeOf(text));
        return checked(text, number < maxTicks ? number : std::nullopt);
    }

    /// In seconds, or in cycles if `inCycles` says so afterwards. The first unit after a number is its own.
    std::optional<double> time(LineField field)
    {
        const auto place = std::ranges::find(m_fields, field, &FieldText::field);
        if (place == m_fields.end()) {
            return std::nullopt;
        }
        const auto after = std::ranges::find(place, m_fields.end(), LineField::Unit, &FieldText::field);
        std::string_view unit = after != m_fields.end() ? after->text : textOf(LineField::Unit);
        unit = unit.empty() ? m_pattern.unit : unit;
        const std::optional<double> seconds = secondsPerUnit(unit);
        if (!seconds || m_inCycles.value_or(seconds == 0.0) != (seconds == 0.0)) {
            m_fault = QObject::tr("the unit \"%1\" is unknown, or does not fit the others").arg(unicodeOf(unit));
            return std::nullopt;
        }
        m_inCycles = seconds == 0.0;
        if (inCycles() && place->text.find('.') == std::string_view::npos) {
            return count(field);
        }
        const std::optional<double> number = checked(place->text, decimalNumber(place->text));
        return number ? std::optional(*number * (inCycles() ? 1 : *seconds)) : std::nullopt;
    }

    std::optional<PrintedShare> share()
    {
        const std::string_view text = textOf(LineField::Share);
        const std::string_view digits = withoutIndent(text.substr(text.starts_with('<') ? 1 : 0));
        const std::optional<double> number = checked(text, decimalNumber(digits));
        if (!number) {
            return std::nullopt;
        }
        const std::size_t mark = digits.find_first_of(".,");
        const double decimals = mark == std::string_view::npos ? 0 : static_cast<double>(digits.size() - mark - 1);
        return text.starts_with('<') ? PrintedShare{0, *number} : PrintedShare{*number, std::pow(10, -decimals)};
    }

    std::optional<std::int32_t> priority()
    {
        const std::string_view text = textOf(LineField::Priority);
        bool fits = false;
        const int number = unicodeOf(text).toInt(&fits);
        return checked(text, fits ? std::optional(number) : std::nullopt);
    }

    bool inCycles() const { return m_inCycles.value_or(false); }
    const QString &fault() const { return m_fault; }

private:
    std::string_view textOf(LineField field) const
    {
        const auto found = std::ranges::find(m_fields, field, &FieldText::field);
        return found != m_fields.end() ? found->text : std::string_view();
    }

    template <typename Number>
    std::optional<Number> checked(std::string_view text, std::optional<Number> number)
    {
        if (!text.empty() && !number) {
            m_fault = (std::ranges::count(text, ',') == 1
                           ? QObject::tr("the comma in \"%1\" could mark thousands or decimals")
                           : QObject::tr("\"%1\" is not a number that can be used"))
                          .arg(unicodeOf(text));
        }
        return number;
    }

    const LinePattern &m_pattern;
    const LineFields &m_fields;
    std::optional<bool> m_inCycles;
    QString m_fault;
};

ParsedItem callOf(FieldValues &values)
{
    PrintedCall call{values.name(), values.time(LineField::Duration), values.count(LineField::Ticks)};
    if (values.inCycles()) {
        call.cycles = boundedTicks(std::exchange(call.seconds, std::nullopt).value_or(0));
    }
    if (call.name.isEmpty() || (!call.seconds && !call.cycles)) {
        return Problem{QObject::tr("the line has no name or no time, so it is left out.")};
    }
    return call;
}

ParsedItem statisticsOf(const LinePattern &pattern, FieldValues &values)
{
    PrintedStatistics row{.name = values.name(),
                          .perInterval = pattern.perInterval,
                          .calls = values.count(LineField::Calls),
                          .total = values.time(LineField::Total),
                          .min = values.time(LineField::Min),
                          .max = values.time(LineField::Max)};
    const std::optional<double> printedMean = values.time(LineField::Mean);
    row.inCycles = values.inCycles();
    if (const std::optional<PrintedShare> share = values.share()) {
        row.share = std::min(share->percent / 100, 1.0);
    }
    row.total = row.calls ? row.total : std::nullopt;
    row.mean = row.total ? *row.total / static_cast<double>(std::max<std::uint64_t>(row.calls.value_or(0), 1))
                         : printedMean.value_or(0);
    constexpr double rounding = 1 + 1e-9;
    const bool ordered =
        row.min.value_or(0) <= row.mean * rounding && row.mean <= row.max.value_or(HUGE_VAL) * rounding;
    if (row.name.isEmpty() || (!row.total && !printedMean) || (!ordered && row.calls != 0U)) {
        return Problem{
            QObject::tr("the figures of \"%1\" contradict each other, so that row is left out.").arg(row.name)};
    }
    return row;
}

ParsedItem taskOf(const LinePattern &pattern, FieldValues &values)
{
    TaskFigures task{values.name(),     values.count(LineField::Ticks),
                     values.share(),    std::nullopt,
                     values.priority(), pattern.perInterval};
    if (const std::optional<std::uint64_t> stack = values.count(LineField::Stack)) {
        task.stackFreeBytes = static_cast<std::int64_t>(*stack) * (pattern.unit == "words" ? 4 : 1);
    }
    return task;
}

} // namespace

ParsedItem itemOf(const LinePattern &pattern, const LineFields &fields)
{
    FieldValues values(pattern, fields);
    ParsedItem item = pattern.kind == LinePattern::Kind::Call      ? callOf(values)
                      : pattern.kind == LinePattern::Kind::Counter ? statisticsOf(pattern, values)
                                                                   : taskOf(pattern, values);
    if (!values.fault().isEmpty()) {
        return Problem{QObject::tr("%1, so the line is left out.").arg(values.fault())};
    }
    return item;
}

} // namespace cyclesight::console
