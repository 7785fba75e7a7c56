#include "analysis/compare/counter_comparison.h"

#include "text/phrases.h"

namespace cyclesight {

CounterComparison compareCounters(const Table &table, CounterId first, CounterId second)
{
    const auto rowOf = [&](CounterId id) {
        const CounterRow *row = table.find(id);
        return row != nullptr ? *row : CounterRow{.id = id};
    };
    CounterComparison result{rowOf(first), rowOf(second)};
    const auto nameOf = [](const CounterRow &row) { return QString::fromStdString(row.name); };
    if (!result.first.mean.value || !result.second.mean.value) {
        result.sentence = Phrases::tr("%1 has no calls to compare")
                              .arg(nameOf(result.first.mean.value ? result.second : result.first));
        return result;
    }

    const bool estimated = result.first.mean.estimated || result.second.mean.estimated;
    if (result.first.mean.orZero() > Cycles{}) {
        result.ratio = {result.second.mean.orZero() / result.first.mean.orZero(), estimated};
    }
    const bool firstIsFaster = result.first.mean.value < result.second.mean.value;
    const CounterRow &faster = firstIsFaster ? result.first : result.second;
    const CounterRow &slower = firstIsFaster ? result.second : result.first;
    if (slower.mean.orZero() <= faster.mean.orZero() * 1.02) {
        result.sentence =
            Phrases::tr("%1 and %2 take about the same time").arg(nameOf(result.first), nameOf(result.second));
        return result;
    }
    result.faster = faster.id;
    if (faster.mean.orZero() == Cycles{}) {
        result.sentence =
            Phrases::tr("%1 is faster than %2, and too short for the clock").arg(nameOf(faster), nameOf(slower));
        return result;
    }
    const double factor = slower.mean.orZero() / faster.mean.orZero();
    const QString factorText = (estimated ? "~" : "") + QString::number(factor, 'f',
                                                                        factor < 1.1   ? 2
                                                                        : factor < 100 ? 1
                                                                                       : 0);
    result.sentence = Phrases::tr("%1 is %2× faster than %3").arg(nameOf(faster), factorText, nameOf(slower));
    return result;
}

} // namespace cyclesight
