#pragma once

#include "model/ids.h"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

namespace cyclesight {

/// The element at `index`. The vector grows if it is too short.
template <typename Element>
Element &grownAt(std::vector<Element> &elements, std::size_t index)
{
    if (index >= elements.size()) {
        elements.resize(index + 1);
    }
    return elements[index];
}

/// The counters that a query is about. It never contains `noCounter`.
class CounterSet {
public:
    /// All of them.
    CounterSet() = default;
    explicit CounterSet(std::span<const CounterId> counters) : m_all(false)
    {
        for (const CounterId counter : counters) {
            if (counter != noCounter) {
                grownAt(m_members, indexOf(counter)) = 1;
            }
        }
    }
    explicit CounterSet(CounterId counter) : CounterSet(std::span(&counter, 1)) {}

    bool isAll() const { return m_all; }
    bool contains(CounterId counter) const
    {
        return m_all ? counter != noCounter : indexOf(counter) < m_members.size() && m_members[indexOf(counter)] != 0;
    }
    /// Whether it has any id from `first` up to and including `last`.
    bool containsAny(std::size_t first, std::size_t last) const
    {
        const std::size_t end = std::min(last + 1, m_members.size());
        return m_all || (first < end && std::char_traits<char>::find(&m_members[first], end - first, 1) != nullptr);
    }

private:
    bool m_all = true;
    std::vector<char> m_members; ///< By CounterId.
};

} // namespace cyclesight
