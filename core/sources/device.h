#pragma once

#include "sources/source.h"

#include <QObject>

#include <functional>

namespace cyclesight {

/// The part of a source that is made, used and destroyed on the source's thread, under its event loop.
class Device : public QObject {
public:
    explicit Device(Inbox &inbox) : m_inbox(inbox) {}

    virtual void send(const QByteArray &bytes) = 0;
    virtual void configure(const SerialSettings & /*settings*/) {}

protected:
    /// Hands over bytes that have just arrived.
    void deliver(QByteArray bytes);
    /// Tells of the link, unless that was the last thing told of it.
    void report(const Link &link);

private:
    Inbox &m_inbox;
    Link m_reported;
};

/// Runs the device that `make` returns on a new thread.
std::unique_ptr<Source> startDevice(const std::function<std::unique_ptr<Device>()> &make);

} // namespace cyclesight
