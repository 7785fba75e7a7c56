#pragma once

#include "sources/common/inbox.h"
#include "sources/common/source_spec.h"

#include <QObject>

#include <functional>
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

/// The part of a source that is made, used and destroyed on the source's thread, under its event loop.
class Device : public QObject {
public:
    explicit Device(Inbox &inbox) : m_inbox(inbox) {}

    virtual void send(const QByteArray &bytes) = 0;
    virtual void configure(const SerialSettings & /*settings*/) {}

protected:
    /// Hands over bytes that have just arrived.
    void deliver(QByteArray bytes);
    void deliver(RecordBatch batch) { m_inbox.put(std::move(batch)); }
    /// Reports the state of the link, if it has changed.
    void report(const Link &link);

private:
    Inbox &m_inbox;
    Link m_reported;
};

/// Runs the device that `make` returns on a new thread.
std::unique_ptr<Source> startDevice(const std::function<std::unique_ptr<Device>()> &make);

} // namespace cyclesight
