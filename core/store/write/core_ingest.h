#pragma once

#include "store/write/crash_ingest.h"
#include "store/write/kernel_ingest.h"
#include "store/write/sample_ingest.h"
#include "store/write/span_ingest.h"

namespace cyclesight {

/// Takes one core's records, for one boot. Each `add` is false if the record shows that a reboot went unseen.
class CoreIngest {
public:
    CoreIngest(Recording &recording, const CoreClock &clock, CallPaths &paths);
    CoreIngest(const CoreIngest &) = delete;
    CoreIngest &operator=(const CoreIngest &) = delete;

    bool add(const record::Frame &frame);
    bool add(const record::Span &span);
    bool add(const record::Name &name);
    bool add(const record::Report &report);
    bool add(const record::OpenSpan &open);
    bool add(const record::Fault &fault);
    bool add(const record::Health &health);
    bool add(const record::Value &value);
    bool add(const record::Log &log);
    bool add(const record::TaskState &task);
    bool add(const record::KernelEvent &event);
    bool add(const record::KernelTask &task);
    bool add(const record::KernelObject &object);
    bool add(const record::RefusedObjects &refused);
    bool add(const record::Period &period);
    bool add(const record::Crash &crash);
    bool add(const record::CrashSpan &span);
    bool add(const record::PrintedRow &row);
    bool add(const record::Heap &heap);
    bool add(const record::EventCounts &events);
    bool add(const record::Sample &sample) { return m_samples.add(sample); }
    bool add(const record::Sampling &sampling) { return m_samples.add(sampling); }

    void noteLoss();
    /// The boot or the session is over: stores what still waits.
    void finish();

    const CoreClock &clock() const { return m_clock; }
    const CounterTotals &counterTotals() const { return m_totals; }

private:
    void forgetOpenSpans(const std::function<bool(const OpenSpan &)> &ended);

    Recording &m_recording;
    CoreClock m_clock;
    CounterTotals m_totals;
    SpanIngest m_spans;
    SampleIngest m_samples{m_recording, m_clock, m_totals};
    Seconds m_frameTime{};
    KernelIngest m_kernel{m_recording, m_clock, m_totals};
    CrashIngest m_crashes{m_recording, m_clock};
    std::optional<record::Health> m_health;
    std::array<std::uint64_t, faultKinds> m_faults{};
    std::uint64_t m_heapFailures = 0;
    std::vector<std::pair<OpenSpan, Seconds>> m_openSpans; ///< With the time of their last mention.
    std::vector<record::Value> m_unnamedValues;
};

} // namespace cyclesight
