#include "writers/output/fields.h"

#include <charconv>

namespace cyclesight {
namespace {

Field countField(std::string name, const Figure<std::uint64_t> &count)
{
    return {std::move(name), count.value ? std::to_string(*count.value) : "", count.value && count.estimated};
}

Figure<double> inMicroseconds(const Figure<Cycles> &time, const ClockRate &rate)
{
    return time.value && rate.secondsKnown ? Figure<double>{rate.microseconds(*time.value), time.estimated}
                                           : Figure<double>{};
}

} // namespace

Field fieldOf(std::string name, const Figure<double> &number)
{
    return {std::move(name), number.value ? numberText(*number.value) : "", number.value && number.estimated};
}

Figure<double> inCycles(const Figure<Cycles> &time, const ClockRate &rate)
{
    return time.value && rate.cyclesKnown ? Figure<double>{time.value->count, time.estimated} : Figure<double>{};
}

Fields counterFields(const CounterRow &row, const ClockRate &rate)
{
    Fields fields = {countField("calls", row.calls),
                     fieldOf("share", row.share),
                     {"spans_received", std::to_string(row.spansReceived)},
                     countField("budget_misses", row.misses)};
    const std::array<std::pair<std::string, Figure<Cycles>>, 8> times = {{{"total", row.total},
                                                                          {"net", row.net},
                                                                          {"self", row.self},
                                                                          {"mean", row.mean},
                                                                          {"min", row.min},
                                                                          {"max", row.max},
                                                                          {"p50", row.p50},
                                                                          {"p99", row.p99}}};
    for (const auto &[name, time] : times) {
        fields.push_back(fieldOf(name + "_us", inMicroseconds(time, rate)));
    }
    for (const auto &[name, time] : times) {
        fields.push_back(fieldOf(name + "_cycles", inCycles(time, rate)));
    }
    return fields;
}

void appendMeans(Fields &fields, const std::string &prefix, const CounterRow &row, const ClockRate &rate)
{
    fields.push_back(fieldOf(prefix + "mean_us", inMicroseconds(row.mean, rate)));
    fields.push_back(fieldOf(prefix + "mean_cycles", inCycles(row.mean, rate)));
}

Fields taskFields(const TaskRow &task)
{
    return {fieldOf("run_ticks", task.runTicks),
            fieldOf("share", task.share),
            {"stack_free_bytes", task.stackFreeBytes ? std::to_string(*task.stackFreeBytes) : ""}};
}

Fields comparisonFields(const CounterComparison &comparison)
{
    // Two counters of one run are set side by side by their means alone, without a confidence interval.
    return {fieldOf("ratio", comparison.ratio), {"ratio_low"}, {"ratio_high"}};
}

std::string verdictOf(const CounterComparison &comparison)
{
    if (comparison.faster) {
        return *comparison.faster == comparison.second.id ? "faster" : "slower";
    }
    return comparison.ratio.value ? "same" : "unsure";
}

std::string numberText(double number)
{
    if (!std::isfinite(number)) {
        return {};
    }
    // Room for the longest double without an exponent.
    std::array<char, 400> digits{};
    const auto end = std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed);
    return {digits.data(), end.ptr};
}

std::string validUtf8(const std::string &text)
{
    return QString::fromStdString(text).toStdString();
}

} // namespace cyclesight
