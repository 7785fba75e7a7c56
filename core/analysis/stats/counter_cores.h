#pragma once

#include "store/read/session.h"

#include <map>
#include <set>

namespace cyclesight {

/// The cores on which each counter was seen during the session. Those of one name on several cores are one counter.
class CounterCores {
public:
    explicit CounterCores(const Session &session);

    bool boardHasSeveral() const { return m_several; }
    /// Empty if nothing tells.
    std::set<unsigned> of(CounterId counter) const;

private:
    bool m_several = false;
    std::map<CounterId, std::set<unsigned>> m_cores;
};

} // namespace cyclesight
