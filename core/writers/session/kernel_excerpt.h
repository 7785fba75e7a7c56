#pragma once

#include "store/read/kernel_history.h"

namespace cyclesight {

/// The kernel's totals of a time range, as a host would have them that attached at its start.
class KernelExcerpt {
public:
    /// `origin` becomes the time 0.
    KernelExcerpt(const Session &session, TimeRange selection, Seconds origin);

    KernelState upTo(Seconds moment) const;

private:
    const Session &m_session;
    Seconds m_origin;
    KernelState m_before;
    std::map<CounterId, std::vector<PeriodStep>> m_periodSteps;
};

} // namespace cyclesight
