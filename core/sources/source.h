#pragma once

#include "sources/inbox.h"
#include "sources/source_spec.h"

#include <memory>

namespace cyclesight {

/// Reads on a thread of its own into an inbox, which must outlive it. Its calls come from any other thread and never
/// wait. Destroying it hands over what was read and closes the device.
class Source {
public:
    virtual ~Source() = default;

    /// Bytes for the board. They are dropped while the link is down, or if it runs one way.
    virtual void send(const QByteArray &bytes) = 0;
    /// Applies to a serial port without closing it.
    virtual void configure(const SerialSettings &settings) = 0;
};

std::unique_ptr<Source> startSource(const SourceSpec &spec, Inbox &inbox);

} // namespace cyclesight
