#include "analysis/timeline/crash_spans.h"

#include <algorithm>
#include <map>

namespace cyclesight {

std::span<const Crash> crashesInCatalog(const Session &session)
{
    const std::span<const Crash> all(session.catalog().crashes);
    return all.first(std::min<std::size_t>(all.size(), session.status().board->crashes));
}

std::vector<SpanCutShort> spansCutShortOf(const Session &session)
{
    const auto contextNamed = [&session](const std::string &name) {
        for (std::uint32_t index = 0; index < session.counterCount(); ++index) {
            const Counter &counter = session.counter(CounterId{index});
            if (counter.name == name && (counter.kind == CounterKind::Task || counter.kind == CounterKind::Interrupt)) {
                return CounterId{index};
            }
        }
        return noCounter;
    };
    std::vector<SpanCutShort> spans;
    for (const Crash &crash : crashesInCatalog(session)) {
        std::map<Lane, std::uint8_t> depths;
        for (const CrashSpan &span : crash.spans) {
            if (crash.afterReset || !span.open || !ownsTime(span.kind)) {
                continue;
            }
            const std::string &context = span.kind == CounterKind::Interrupt ? span.name : span.context;
            const Lane lane = context.empty() ? Lane{Lane::Kind::Main, crash.core}
                                              : Lane{Lane::Kind::Context, crash.core, contextNamed(context)};
            const std::uint8_t depth = depths[lane]++;
            const std::optional<CounterId> counter = session.findCounter(span.name);
            if (counter && (context.empty() || lane.owner != noCounter)) {
                const Cycles soFar = session.rate().cycles(span.startedBefore);
                spans.push_back({lane, depth, {crash.at - span.startedBefore, crash.at, 1, soFar, soFar, *counter}});
            }
        }
    }
    return spans;
}

} // namespace cyclesight
