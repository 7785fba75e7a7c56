#pragma once

#include "store/read/session.h"

#include <QStringList>

namespace cyclesight::test {

/// Four seconds of a 100 Hz loop at 100 MHz, with all spans received. The counters run one after the other:
///   0  3 ms, give or take 0.1; its budget of 4 ms is missed once, by a call of 6 ms that ends at 2.006 s
///   1  exactly 1 ms
///   n  exactly n µs
Session sampleSession(const QStringList &names);

} // namespace cyclesight::test
