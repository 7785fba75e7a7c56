#include "store/write/sample_ingest.h"

#include <algorithm>

namespace cyclesight {

bool SampleIngest::add(const record::Sample &sample)
{
    constexpr std::size_t maxWaitingSamples = 20'000;
    if (sample.count == 0) {
        return true;
    }
    if (m_waiting.empty() && !awaitsName(sample)) {
        store(sample);
        return true;
    }
    // The others wait too. If they went ahead, a live profile would show their shares too large.
    m_waiting.push_back(sample);
    if (m_waiting.size() > maxWaitingSamples) {
        store(std::move(m_waiting.front()));
        m_waiting.pop_front();
    }
    return true;
}

bool SampleIngest::add(const record::Sampling &sampling)
{
    const std::uint64_t earlier = m_lost.value_or(m_clock.fromZero ? 0 : sampling.lost);
    m_recording.noteSampling(sampling.method, sampling.lost - std::min(earlier, sampling.lost));
    m_lost = sampling.lost;
    return true;
}

void SampleIngest::release(Seconds now)
{
    constexpr Seconds longestWait(5);
    for (; !m_waiting.empty(); m_waiting.pop_front()) {
        if (awaitsName(m_waiting.front()) && now - m_clock.moment(m_waiting.front().at) < longestWait) {
            return;
        }
        store(std::move(m_waiting.front()));
    }
}

bool SampleIngest::awaitsName(const record::Sample &sample)
{
    return sample.exception == 0 && sample.context != record::mainContext && !m_names.counterOf(sample.context);
}

void SampleIngest::store(record::Sample sample)
{
    SampledStack &stack = sample.stack;
    constexpr std::size_t most = SampledStack::maxEntries;
    if (stack.callers.size() > most) {
        stack.callers.resize(most);
        stack.form = stack.form == SampledStack::Form::WholeChain ? SampledStack::Form::CutChain : stack.form;
    }
    if (stack.words.size() > most) {
        stack.bytesSeen = stack.words[most].place;
        stack.reachesTop = false;
        stack.words.resize(most);
    }
    stack.registers.resize(std::min(stack.registers.size(), most));

    std::optional<std::vector<CounterId>> openCounters;
    if (sample.openCounters) {
        openCounters.emplace();
        for (const record::Key key : *sample.openCounters) {
            openCounters->push_back(m_names.counterOf(key).value_or(noCounter));
        }
    }
    const auto factor = [](double number) { return number > 1 ? std::min(number, Sample::maxFactor) : 1; };
    const bool inMain = sample.context == record::mainContext;
    const CounterId context = inMain ? noCounter : m_names.counterOf(sample.context).value_or(noCounter);
    m_recording.add(Sample{.at = std::max(m_clock.moment(sample.at), Seconds{}),
                           .context = context,
                           .core = m_clock.core,
                           .exception = sample.exception,
                           .count = sample.count,
                           .periods = factor(sample.periods),
                           .scale = factor(sample.scale),
                           .openCounters = std::move(openCounters),
                           .masked = sample.masked,
                           .asleep = sample.asleep,
                           .contextUnnamed = !inMain && context == noCounter,
                           .code = sample.code,
                           .stack = sample.asleep ? SampledStack{} : std::move(stack)});
}

} // namespace cyclesight
