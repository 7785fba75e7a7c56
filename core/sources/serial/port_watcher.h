#pragma once

#include "sources/serial/ports.h"

#include <QObject>

#include <functional>
#include <thread>

namespace cyclesight {

/// Follows plugging. It lists the ports on a thread of its own, and signals on the thread that it lives in.
class PortWatcher : public QObject {
    Q_OBJECT

public:
    explicit PortWatcher(QObject *parent = nullptr, std::function<Ports()> list = listPorts);

    /// Empty until the first `changed`.
    const Ports &ports() const { return m_ports; }

signals:
    /// Once after the first look, even if it found nothing, and then for each difference.
    void changed();

private:
    void watch(const std::stop_token &stop, const std::function<Ports()> &list);

    Ports m_ports;
    std::jthread m_thread;
};

} // namespace cyclesight
