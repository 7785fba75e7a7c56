#pragma once

#include "model/units.h"

#include <optional>

namespace cyclesight {

/// A result and how far it can be trusted: exact, estimated, or, without a value, unavailable.
template <typename Value>
struct Figure {
    std::optional<Value> value;
    bool estimated = false;

    Value orZero() const { return value.value_or(Value{}); }
    bool operator==(const Figure &) const = default;
};

/// The true percentile of the calls that were counted lies between these two, or on one of them.
struct PercentileBounds {
    Figure<Cycles> low;
    Figure<Cycles> high;

    bool operator==(const PercentileBounds &) const = default;
};

} // namespace cyclesight
