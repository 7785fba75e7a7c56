#pragma once

#include "model/figure.h"

namespace cyclesight {

/// A sum is an estimate if any part is. An unavailable part adds nothing.
template <typename Value>
Figure<Value> &operator+=(Figure<Value> &sum, const Figure<Value> &part)
{
    if (part.value) {
        sum = {sum.orZero() + *part.value, sum.estimated || part.estimated};
    }
    return sum;
}

} // namespace cyclesight
