#pragma once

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

} // namespace cyclesight
