#include "sources/serial/port_watcher.h"

#include <condition_variable>
#include <mutex>

namespace cyclesight {

PortWatcher::PortWatcher(QObject *parent, std::function<Ports()> list)
    : QObject(parent), m_thread([this, list = std::move(list)](const std::stop_token &stop) { watch(stop, list); })
{
}

void PortWatcher::watch(const std::stop_token &stop, const std::function<Ports()> &list)
{
    constexpr std::chrono::milliseconds period(700);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    std::optional<Ports> known;
    while (!stop.stop_requested()) {
        const Ports ports = list();
        if (ports != known) {
            known = ports;
            QMetaObject::invokeMethod(this, [this, ports] {
                m_ports = ports;
                emit changed();
            });
        }
        sleeper.wait_for(lock, stop, period, [] { return false; });
    }
}

} // namespace cyclesight
