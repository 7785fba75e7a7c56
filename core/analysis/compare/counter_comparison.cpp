#include "analysis/compare/counter_comparison.h"

#include <algorithm>

namespace cyclesight {

Verdict CounterComparison::verdict() const
{
    if (faster) {
        return *faster == second.id ? Verdict::Faster : Verdict::Slower;
    }
    return ratio.value ? Verdict::Same : Verdict::Unsure;
}

CounterComparison compareCounters(const Table &table, CounterId first, CounterId second)
{
    const auto rowOf = [&](CounterId id) {
        const CounterRow *row = table.find(id);
        return row != nullptr ? *row : CounterRow{.id = id};
    };
    CounterComparison result{rowOf(first), rowOf(second)};
    if (result.first.mean.value && result.second.mean.value) {
        const Cycles firstMean = *result.first.mean.value;
        const Cycles secondMean = *result.second.mean.value;
        const auto ratioOf = [&](Cycles mean, Cycles base) {
            const bool estimated = result.first.mean.estimated || result.second.mean.estimated;
            return base > Cycles{} ? Figure<double>{mean / base, estimated} : Figure<double>{};
        };
        result.ratio = ratioOf(secondMean, firstMean);
        const auto [shorter, longer] = std::minmax(firstMean, secondMean);
        if (longer > shorter * 1.02) {
            result.faster = firstMean < secondMean ? first : second;
            result.speedup = ratioOf(longer, shorter);
        }
    }
    return result;
}

} // namespace cyclesight
